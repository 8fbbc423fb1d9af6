/**
 * Checks JSON in UTF-8 without decoding or building it, at a fraction of the cost of `JSON.parse`. That lets a reader
 * skip the parts of a plan that repeat the rest, and gives a fault's position without the engine's message, which
 * quotes the input.
 */
import { MAX_DOCUMENT_DEPTH, tooDeep } from '../limits';

export interface Span {
  start: number;
  end: number;
}

export interface Outline extends Span {
  /** The members of the outermost object. */
  members: { key: Span; value: Span }[];
  /** The numbers that a double may round or respell, in order. */
  numbers: Span[];
  /** The outermost objects that `mayRepeat` picks, in order. */
  repeatable: Span[];
  depth: number;
}

export interface Fault {
  faultAt: number;
}

const TAB = 9;
const LINE_FEED = 10;
const RETURN = 13;
const SPACE = 32;
const QUOTE = 34;
const PLUS = 43;
const COMMA = 44;
const MINUS = 45;
const POINT = 46;
const ZERO = 48;
const NINE = 57;
const COLON = 58;
const UPPER_E = 69;
const OPEN_LIST = 91;
const BACKSLASH = 92;
const LOWER_E = 101;
const LOWER_F = 102;
const LOWER_N = 110;
const LOWER_T = 116;
const LOWER_U = 117;
const OPEN_MAP = 123;
/** From an opening bracket's code to its closing one's. */
const TO_CLOSING = 2;

const SAFE_LENGTH = 15;
const SHORT_ESCAPES = tableOf('"\\/bfnrt');
const HEX_DIGITS = tableOf('0123456789abcdefABCDEF');

/** Outlines the one JSON value that begins at `start`, and ignores what follows it. */
export function scanJson(bytes: Uint8Array, start: number): Outline | Fault {
  const members: Outline['members'] = [];
  const numbers: Span[] = [];
  const repeatable: Span[] = [];
  const enclosing: number[] = [];
  // The number of containers around the repeatable object that the scan is in, or 0.
  let repeatableLevel = 0;
  let depth = 0;
  let container = 0;
  let value: Span | undefined;
  let at = start;
  const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (;;) {
    at = skipSpace(bytes, at);
    if (container === OPEN_MAP) {
      const keyEnd = bytes[at] === QUOTE ? endOfString(bytes, words, at) : ~at;
      if (keyEnd < 0) return { faultAt: ~keyEnd };
      const colon = skipSpace(bytes, keyEnd);
      if (bytes[colon] !== COLON) return { faultAt: colon };
      if (enclosing.length === 1) {
        value = { start: colon + 1, end: colon + 1 };
        members.push({ key: { start: at, end: keyEnd }, value });
      }
      const keyStart = at;
      at = skipSpace(bytes, colon + 1);
      if (repeatableLevel === 0 && bytes[at] === OPEN_MAP && mayRepeat(bytes, keyStart, keyEnd, enclosing.length)) {
        repeatable.push({ start: at, end: at });
        repeatableLevel = enclosing.length;
      }
    }

    const code = bytes[at];
    if (code === OPEN_MAP || code === OPEN_LIST) {
      at = skipSpace(bytes, at + 1);
      if (enclosing.length >= depth && ++depth > MAX_DOCUMENT_DEPTH) throw tooDeep();
      if (bytes[at] !== code + TO_CLOSING) {
        enclosing.push(container);
        container = code;
        continue;
      }
      at++;
    } else {
      at = code === QUOTE ? endOfString(bytes, words, at) : endOfLiteral(bytes, at, numbers);
      if (at < 0) return { faultAt: ~at };
    }

    for (;;) {
      if (container === 0) return { start, end: at, members, numbers, repeatable, depth };
      if (enclosing.length === repeatableLevel) {
        (repeatable.at(-1) as Span).end = at;
        repeatableLevel = 0;
      }
      if (value && enclosing.length === 1) value.end = at;
      at = skipSpace(bytes, at);
      const next = bytes[at++];
      if (next === COMMA) break;
      if (next !== container + TO_CLOSING) return { faultAt: at - 1 };
      container = enclosing.pop() as number;
    }
  }
}

/**
 * A plan holds most objects several times: a resource's values before, after and in the prior state, the same masks for
 * each resource of a type, and a module once for each call.
 */
const REPEATED_KEYS = [
  'before',
  'after',
  'values',
  'after_unknown',
  'before_sensitive',
  'after_sensitive',
  'sensitive_values',
  'module',
];
/** Higher up, `values` is a whole state. */
const FIRST_REPEATED_LEVEL = 3;

function mayRepeat(bytes: Uint8Array, keyStart: number, keyEnd: number, level: number): boolean {
  if (level < FIRST_REPEATED_LEVEL) return false;
  for (const key of REPEATED_KEYS) {
    if (
      key.length === keyEnd - keyStart - 2 &&
      bytes[keyStart + 1] === key.charCodeAt(0) &&
      endOfWord(bytes, keyStart + 1, key) > 0
    )
      return true;
  }
  return false;
}

export function skipSpace(bytes: Uint8Array, start: number): number {
  let at = start;
  for (; at < bytes.length; at++) {
    const code = bytes[at] as number;
    if (code > SPACE || (code !== SPACE && code !== LINE_FEED && code !== RETURN && code !== TAB)) break;
  }
  return at;
}

/** Like each `endOf` function, it gives the complement of the position of a fault. */
function endOfString(bytes: Uint8Array, words: DataView, start: number): number {
  const { length } = bytes;
  for (let at = start + 1; at < length; at++) {
    // Most of a plan is the inside of strings, which is passed four bytes at a time. The arithmetic sets the top bit
    // of the first byte that is a control character or a quote (left half), or a backslash (right half).
    for (; at + 4 < length; at += 4) {
      const word = words.getInt32(at, true);
      const stops = (((word ^ 0x02020202) - 0x21212121) | ((word ^ 0x5c5c5c5c) - 0x01010101)) & ~word & 0x80808080;
      if (stops === 0) continue;
      at += (31 - Math.clz32(stops & -stops)) >> 3;
      break;
    }
    const code = bytes[at] as number;
    if (code === QUOTE) return at + 1;
    if (code < SPACE || (code === BACKSLASH && !isEscape(bytes, ++at))) return ~at;
  }
  return ~length;
}

function isEscape(bytes: Uint8Array, at: number): boolean {
  if (bytes[at] !== LOWER_U) return SHORT_ESCAPES[bytes[at] ?? 0] === 1;
  for (let digit = 1; digit <= 4; digit++) if (!HEX_DIGITS[bytes[at + digit] ?? 0]) return false;
  return true;
}

function endOfLiteral(bytes: Uint8Array, start: number, numbers: Span[]): number {
  const first = bytes[start];
  if (first === LOWER_N) return endOfWord(bytes, start, 'null');
  if (first === LOWER_F) return endOfWord(bytes, start, 'false');
  if (first === LOWER_T) return endOfWord(bytes, start, 'true');
  return endOfNumber(bytes, start, numbers);
}

function endOfWord(bytes: Uint8Array, start: number, word: string): number {
  for (let at = 1; at < word.length; at++) if (bytes[start + at] !== word.charCodeAt(at)) return ~(start + at);
  return start + word.length;
}

function endOfNumber(bytes: Uint8Array, start: number, numbers: Span[]): number {
  const digits = bytes[start] === MINUS ? start + 1 : start;
  let end = bytes[digits] === ZERO ? digits + 1 : endOfDigits(bytes, digits);
  if (end < 0) return end;
  const hasFraction = bytes[end] === POINT;
  // JavaScript writes a tiny number with an exponent, and Terraform writes it in full.
  const mayBeTiny = hasFraction && bytes[end + 1] === ZERO;
  if (hasFraction) end = endOfDigits(bytes, end + 1);
  if (end < 0) return end;
  const hasExponent = bytes[end] === LOWER_E || bytes[end] === UPPER_E;
  if (hasExponent) end = endOfDigits(bytes, end + (bytes[end + 1] === PLUS || bytes[end + 1] === MINUS ? 2 : 1));
  if (end > 0 && (hasExponent || mayBeTiny || end - start > SAFE_LENGTH)) numbers.push({ start, end });
  return end;
}

function endOfDigits(bytes: Uint8Array, start: number): number {
  let at = start;
  for (let code = bytes[at] ?? 0; code >= ZERO && code <= NINE; code = bytes[at] ?? 0) at++;
  return at > start ? at : ~start;
}

function tableOf(characters: string): Uint8Array {
  const table = new Uint8Array(256);
  for (const character of characters) table[character.charCodeAt(0)] = 1;
  return table;
}
