import { isAlias, isMap, isScalar, isSeq, parseAllDocuments, type Scalar } from 'yaml';
import { MAX_DEPTH } from '../../../base/json/embedded';
import { exactNumber } from '../../../base/json/placeholder';
import type { Value } from '../../../base/json/value';
import type { Format } from './format';

export const MAX_LENGTH = 2 ** 20;
const NAMED_AS_YAML = /ya?ml|values|manifest|buildspec/i;
const OTHER_FILE = /\.(?!ya?ml$)\w+$|^(Make|Docker)file$/i;
/** These are comments to YAML, and instructions to whoever reads the text. */
const DIRECTIVE = /^\s*#(!|cloud-|include|#\s*template)|#@|# ?\{[{%]/;
/** Bare words that YAML 1.1 and 1.2 read differently, or whose spelling a reader may keep. */
const AMBIGUOUS =
  /^(y|n|yes|no|on|off|true|false|null|~|=|<<|[-+]?\.(inf|nan)|[-+]?\.?\d[\w:.+-]*|\d{4}-\d\d?-\d\d? +\d.*)$/i;
const NUMBER_OR_DATE = /^[-+]?(0[xob]\w+|[\d_.:]+(e[-+]?\d+)?|\d{4}-\d.*)$/i;

interface Reader {
  source: string;
  anchors: Map<string, unknown>;
  /** Counts down with each node, so that aliases cannot multiply a small text. */
  budget: number;
  /** Without a telling name, prose and code that merely parse as YAML are turned away. */
  isNamed: boolean;
}

export const yaml: Format = {
  language: 'yaml',
  read(text, name) {
    const isNamed = NAMED_AS_YAML.test(name);
    if (text.length > MAX_LENGTH || DIRECTIVE.test(text) || OTHER_FILE.test(name)) return undefined;
    if (!(isNamed || text.trim().includes('\n')) || !/:\s|":|^\s*- /.test(text)) return undefined;
    const reader: Reader = { source: text, anchors: new Map(), budget: 1000 + 2 * text.length, isNamed };
    try {
      // The library's own check for repeated keys is quadratic.
      const documents = parseAllDocuments(text, { uniqueKeys: false, prettyErrors: false });
      const values = documents.map(({ contents, errors, warnings }) => {
        if (errors.length || warnings.length || !(isMap(contents) || isSeq(contents))) throw new TypeError('not YAML');
        return toValue(contents, reader, 0);
      });
      if (values.length < 2) return values[0] === undefined ? undefined : { value: values[0] };
      return { value: Object.fromEntries(values.map((value, index) => [`--- document ${index + 1}`, value])) };
    } catch {
      return undefined;
    }
  },
};

function toValue(node: unknown, reader: Reader, depth: number): Value {
  if (reader.budget-- < 0 || depth > MAX_DEPTH) throw new RangeError('expands past the limit');
  if (node === null) return null;
  if (isAlias(node)) return toValue(reader.anchors.get(node.source), reader, depth + 1);
  if (!(isScalar(node) || isSeq(node) || isMap(node)) || node.tag) throw new TypeError('only its reader knows a tag');
  if (node.anchor) reader.anchors.set(node.anchor, node);
  if (isScalar(node)) return scalarValue(node, reader);
  if (isSeq(node)) return node.items.map((item) => toValue(item, reader, depth + 1));

  const entries = node.items.map(
    ({ key, value }) => [keyText(key, reader), toValue(value, reader, depth + 1)] as const,
  );
  if (new Set(entries.map(([key]) => key)).size < entries.length) throw new TypeError('repeats a key');
  return Object.fromEntries(entries);
}

function scalarValue(node: Scalar, reader: Reader): Value {
  if (node.type !== 'PLAIN') return String(node.value);
  const [start, end] = node.range ?? [0, 0];
  const written = reader.source.slice(start, end);
  if (written.includes('\n') && !reader.isNamed) throw new TypeError('looks like code');
  if (node.value === null) return null;
  if (typeof node.value !== 'string')
    return String(node.value) === written ? (node.value as Value) : exactNumber(written);
  return AMBIGUOUS.test(written) && !isPlainlyText(written) ? exactNumber(written) : node.value;
}

/** `500m`, `1h30m` and `1.2.3` begin like numbers, yet are text to every reader. */
function isPlainlyText(written: string): boolean {
  return /^\d+\.\d+\.\d/.test(written) || (/^[-+]?\.?\d/.test(written) && !NUMBER_OR_DATE.test(written));
}

function keyText(key: unknown, reader: Reader): string {
  if (!isScalar(key) || key.tag || key.anchor) throw new TypeError('a key that is not text');
  const text = key.source ?? '';
  if (key.type === 'PLAIN' && /[\s(]/.test(text) && !reader.isNamed) throw new TypeError('looks like prose');
  // Quoted, `on` is a word; bare, it is a Boolean to some readers.
  return key.type !== 'PLAIN' && (AMBIGUOUS.test(text) || text.startsWith('"')) ? JSON.stringify(text) : text;
}
