/** Reads through one layer of escapes. Undoing them in the text finds every spelling of a secret, mixed ones too. */
import type { Span } from '../types';
import { triggerFor, type Triggers } from './prefilter';

export interface Escaping {
  trigger: Triggers;
  pattern: RegExp;
  decode(escape: string): string;
}

const CONTROLS: Record<string, string> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f' };
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

const character = (code: number): string => (code <= 0x10ffff ? String.fromCodePoint(code) : '');

/** As in JSON, HCL, YAML and the shell. */
export const BACKSLASHES: Escaping = {
  trigger: triggerFor('\\'),
  pattern: /\\(?:u[\da-fA-F]{4}|U[\da-fA-F]{8}|x[\da-fA-F]{2}|.)/g,
  decode: (escape) =>
    escape.length > 2 ? character(parseInt(escape.slice(2), 16)) : (CONTROLS[escape.charAt(1)] ?? escape.charAt(1)),
};

/** Kept apart, since a secret may itself hold what looks like an escape of another kind. */
export const ESCAPINGS: Escaping[] = [
  BACKSLASHES,
  {
    trigger: triggerFor('%'),
    pattern: /%[0-7][\da-f]|%[c-f][\da-f](?:%[89ab][\da-f]){1,3}/gi,
    decode: (escape) => {
      try {
        return decodeURIComponent(escape);
      } catch {
        return escape;
      }
    },
  },
  {
    trigger: triggerFor('&'),
    pattern: /&(?:amp|lt|gt|quot|apos|#\d{1,7}|#x[\da-fA-F]{1,6});/g,
    decode: (escape) => ENTITIES[escape.slice(1, -1)] ?? character(Number(`0${escape.slice(2, -1)}`)),
  },
];

export function unescape(text: string, { pattern, decode }: Escaping): string {
  return text.replace(pattern, decode);
}

/** Where spans of the unescaped text lie in `text`. They must be in order, and apart. */
export function spansBeforeUnescaping(spans: readonly Span[], text: string, { pattern, decode }: Escaping): Span[] {
  const escapes = text.matchAll(pattern);
  let next = escapes.next().value;
  let shift = 0;
  const locate = (position: number): number => {
    for (; next && next.index < position + shift; next = escapes.next().value) {
      shift += next[0].length - decode(next[0]).length;
    }
    return position + shift;
  };
  return spans.map(({ start, end }) => ({ start: locate(start), end: locate(end) }));
}
