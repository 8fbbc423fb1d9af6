import { isAlias, isMap, isScalar, isSeq, parseDocument, type Document } from 'yaml';
import type { Environment } from '../scope';
import { toJsonText } from '../values/json';
import { Exact, parseNumber } from '../values/number';
import {
  bool,
  entriesOf,
  fail,
  isMapping,
  isSequence,
  NULL,
  number,
  object,
  STRING,
  string,
  tuple,
  unknown,
  type HclValue,
} from '../values/value';
import { nullable, reading, text, type Functions } from './define';

const UNSURE = 'it uses a part of YAML on which libraries differ';
const STEPS_PER_CHARACTER = 2;
const LINE_WIDTH = 80;
const MAX_KEY_LENGTH = 128;
const INDENT = '  ';
const ASTRAL = /[\u{10000}-\u{10ffff}]/gu;

function decode(source: string, { budget }: Environment): HclValue {
  budget.spend(source.length * STEPS_PER_CHARACTER);
  // Terraform resolves plain scalars by rules of its own, so the library leaves them as text.
  const document: Document = parseDocument(source, { schema: 'failsafe', uniqueKeys: false });
  if (document.errors.length > 0 || !document.contents) return unknown(UNSURE);
  const read = (node: unknown): HclValue => {
    budget.spend(1);
    if (isAlias(node)) return read(node.resolve(document) ?? fail('an alias has no anchor'));
    if (isScalar(node)) {
      if (node.tag) return node.tag.endsWith(':str') ? string(String(node.value)) : unknown(UNSURE);
      return node.type === 'PLAIN' ? resolvePlain(node.source ?? '') : string(String(node.value));
    }
    if (isSeq(node)) return tuple(node.items.map(read));
    if (!isMap(node)) return NULL;
    const entries: [string, HclValue][] = [];
    for (const item of node.items) {
      const [key, value] = [read(item.key), read(item.value)];
      if (!('value' in key)) return unknown(UNSURE);
      const name = key.kind === 'string' ? key.value : toJsonText(key);
      if (name !== '<<') entries.push([name, value]);
      else if (isMapping(value)) entries.push(...entriesOf(value));
      else return unknown(UNSURE);
    }
    return object(entries);
  };
  return read(document.contents);
}

function resolvePlain(plain: string): HclValue {
  if (/^(~|null|Null|NULL|)$/.test(plain)) return NULL;
  if (/^(y|Y|yes|Yes|YES|on|On|ON|true|True|TRUE)$/.test(plain)) return bool(true);
  if (/^(n|N|no|No|NO|off|Off|OFF|false|False|FALSE)$/.test(plain)) return bool(false);
  if (/^\d{4}-\d\d-\d\d$/.test(plain)) return string(`${plain}T00:00:00Z`);
  if (/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/.test(plain)) return string(plain);
  if (/^(0x[\da-fA-F]{1,15}|0o[0-7]{1,20})$/.test(plain)) return number(new Exact(plain));
  if (/^\d{4}-\d\d?-\d\d?([Tt ]|$)|^[-+]?(\.(inf|nan)$|0[xob]|0\d+$|\d[\d.]*_[\d_.]*$)/i.test(plain))
    return unknown(UNSURE);
  const parsed = parseNumber(plain);
  return parsed ? number(parsed) : string(plain);
}

function escapeAstral(char: string): string {
  return `\\U${(char.codePointAt(0) as number).toString(16).toUpperCase().padStart(8, '0')}`;
}

/** Terraform's layout, byte for byte, which no option of the library gives: the text is compared with the old one. */
function encode(root: HclValue): HclValue {
  let isSure = true;
  const quoted = (value: string, column: number, indent: string): string => {
    if (/[^\n\t\r\x20-\x7e\xa1-\u2027\u202a-\ud7ff\u{10000}-\u{10ffff}]/u.test(value)) isSure = false;
    const words = JSON.stringify(value).replace(ASTRAL, escapeAstral).split(' ');
    return words.reduce((written, word, at) => {
      const lineStart = written.lastIndexOf('\n') + 1;
      const isPastWidth = (lineStart ? 0 : column) + written.length - lineStart > LINE_WIDTH;
      const canBreak = words[at - 1] !== '' && written !== '"' && word !== '"';
      return isPastWidth && canBreak ? `${written}\n${indent}${word === '' ? '\\' : ''}${word}` : `${written} ${word}`;
    });
  };
  const scalar = (value: HclValue, column: number, indent: string): string => {
    if (value.kind !== 'string') return `${toJsonText(value)}\n`;
    const content = value.value;
    const asQuoted = `${quoted(content, column, indent)}\n`;
    if (!content.includes('\n') || / \n| $|[\t\r\u{10000}-\u{10ffff}]/u.test(content)) return asQuoted;
    if (/^\n$|\n\n$/.test(content)) isSure = false;
    const header = `|${/^[ \n]/.test(content) ? INDENT.length : ''}${content.endsWith('\n') ? '' : '-'}`;
    return `${header}\n${content.replace(/\n$/, '').replace(/^(?=.)/gm, indent)}\n`;
  };
  /** The first line continues one that is already `indent` long. */
  const block = (value: HclValue, indent: string): string | undefined => {
    const inner = indent + INDENT;
    if (isSequence(value)) {
      return value.items.map((item) => `- ${block(item, inner) || scalar(item, inner.length, inner)}`).join(indent);
    }
    if (!isMapping(value)) return undefined;
    const lines = entriesOf(value).map(([key, entry]) => {
      if (key.length > MAX_KEY_LENGTH || key.includes('\n')) isSure = false;
      const head = `${quoted(key, -Infinity, '')}:`;
      const below = isSequence(entry) ? indent : inner;
      const nested = block(entry, below);
      return nested ? `${head}\n${below}${nested}` : `${head} ${scalar(entry, indent.length + head.length + 1, inner)}`;
    });
    return lines.join(indent);
  };
  const isPlain = root.kind === 'null' || root.kind === 'number' || root.kind === 'bool';
  const written = block(root, '') || scalar(root, 0, INDENT) + (isPlain ? '...\n' : '');
  return isSure ? string(written) : unknown(UNSURE, STRING);
}

export const YAML_FUNCTIONS: Functions = {
  yamldecode: reading([text], decode),
  yamlencode: reading([nullable], encode, STRING),
};
