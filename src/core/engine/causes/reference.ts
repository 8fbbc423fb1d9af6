/** Addresses and references, as `configuration` spells them. */
import { remember } from '../../base/collections';
import { isMap, listAt, type Path, type Value } from '../../base/json/value';

export type Key = string | number;

/** `worker["dune"]` in an address. */
export interface Segment {
  name: string;
  keys: Key[];
}

export interface Reference {
  text: string;
  /** `own-key` is `each.key` or `count.index`. `other` is `path.module` and its like, and what is not understood. */
  kind: 'resource' | 'module' | 'var' | 'local' | 'each-value' | 'own-key' | 'other';
  /** A resource's is its address in the module, without a key: `data.aws_region.here`. */
  name: string;
  /** The literal key of a resource or module. */
  key?: Key;
  /** The attributes and indexes that follow. */
  rest: Path;
}

const STEP = /(?:^|\.)([\p{ID_Continue}-]+)|\[(\d+)\]|\[("(?:[^"\\]|\\.)*")\]/uy;
const BUILT_IN = new Set(['path', 'terraform', 'tofu', 'self', 'ephemeral', 'action', 'each', 'count']);

/** Each call of a module repeats all its references in `configuration`. */
const byText = new Map<string, Reference>();
const KEPT_REFERENCES = 20_000;

export function parseAddress(text: string): Segment[] | undefined {
  const segments: Segment[] = [];
  for (STEP.lastIndex = 0; STEP.lastIndex < text.length;) {
    const [, name, index, quoted] = STEP.exec(text) ?? [];
    const last = segments.at(-1);
    if (name !== undefined) segments.push({ name, keys: [] });
    else if (last && index !== undefined) last.keys.push(Number(index));
    else if (last && quoted !== undefined) last.keys.push(unquote(quoted));
    else return undefined;
  }
  return segments;
}

function unquote(quoted: string): string {
  const text = quoted.replace(/([$%])\1\{/g, '$1{');
  try {
    return JSON.parse(text) as string;
  } catch {
    return text.slice(1, -1);
  }
}

export function parseReference(text: string): Reference {
  if (byText.size >= KEPT_REFERENCES) byText.clear();
  return remember(byText, text, () => readReference(text));
}

function readReference(text: string): Reference {
  const segments = parseAddress(text) ?? [];
  const head = segments[0]?.name ?? '';
  const length = head === 'data' ? 3 : 2;
  const subject = segments[length - 1];
  if (!subject) return { text, kind: 'other', name: text, rest: [] };
  const tail = segments.slice(length).flatMap(({ name, keys }): Path => [name, ...keys]);
  const rest = [...subject.keys, ...tail];
  if (text === 'each.key' || text === 'count.index') return { text, kind: 'own-key', name: text, rest };
  if (head === 'each' && subject.name === 'value') return { text, kind: 'each-value', name: text, rest };
  if (head === 'var' || head === 'local') return { text, kind: head, name: subject.name, rest };
  if (BUILT_IN.has(head)) return { text, kind: 'other', name: text, rest };
  const keyed = { text, key: subject.keys[0], rest: subject.keys.length ? rest.slice(1) : rest };
  if (head === 'module') return { ...keyed, kind: 'module', name: subject.name };
  const names = segments.slice(0, length).map(({ name }) => name);
  return { ...keyed, kind: 'resource', name: names.join('.') };
}

/** An argument, as opposed to a nested block. */
export function isExpression(node: Value | undefined): boolean {
  if (!isMap(node)) return false;
  return typeof listAt(node, 'references')[0] === 'string' || 'constant_value' in node || !Object.keys(node).length;
}

const parsed = new WeakMap<object, Reference[]>();

/** The references of an expression, or of all expressions in nested blocks, in the order written. */
export function referencesIn(node: Value | undefined): Reference[] {
  if (typeof node !== 'object' || node === null) return [];
  return remember(parsed, node, () =>
    isExpression(node)
      ? withoutPrefixes(parseAll(listAt(node, 'references')))
      : Object.values(node).flatMap(referencesIn),
  );
}

/** What a resource, an output or a module call names in `depends_on`. */
export function dependsOnOf(block: Value | undefined): Reference[] {
  return parseAll(listAt(block, 'depends_on'));
}

function parseAll(texts: Value[]): Reference[] {
  return texts.map((text) => parseReference(typeof text === 'string' ? text : ''));
}

/** Terraform follows `a.b[0].id` with `a.b[0]` and `a.b`. A further `a.b` after those is a reference of its own. */
function withoutPrefixes(references: Reference[]): Reference[] {
  return references.filter((reference, index) => {
    const longer = references[index - 1];
    if (!longer || longer.text === reference.text || !longer.text.startsWith(reference.text)) return true;
    if (!'.['.includes(longer.text.charAt(reference.text.length))) return true;
    // The prefixes of `module.m["a"].out` stop at the key.
    const afterOutput = longer.kind === 'module' && !longer.rest.length && references[index - 2]?.rest.length;
    return Boolean(afterOutput && references[index - 2]?.text.startsWith(longer.text));
  });
}
