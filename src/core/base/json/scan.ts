/**
 * Checks JSON in UTF-8 without decoding or building it, at a fraction of the cost of `JSON.parse`. That lets a reader
 * skip the parts of a plan that repeat the rest, and gives a fault's position without the engine's message, which
 * quotes the input. An object that equals an earlier one, byte for byte, needs no second check.
 */
import { MAX_DOCUMENT_DEPTH, tooDeep } from '../limits';
import { Repeats, type Original } from './repeats';

export interface Span {
  start: number;
  end: number;
}

export interface Outline extends Span {
  /** The members of the outermost object. */
  members: { key: Span; value: Span }[];
  /** The numbers that a double may round or respell, in order. Those of a repeat are listed only for its original. */
  numbers: Span[];
  /** Where the outermost objects that `mayRepeat` picks begin, in order, and the first object that equals each. */
  repeatable: { starts: number[]; originals: Original[] };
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
  const scanner = new Scanner(bytes);
  const end = scanner.endOfValue(start, 0, true);
  const { members, numbers, repeatable, depth } = scanner;
  return end < 0 ? { faultAt: ~end } : { start, end, members, numbers, repeatable, depth };
}

class Scanner {
  readonly members: Outline['members'] = [];
  readonly numbers: Span[] = [];
  readonly repeatable: Outline['repeatable'] = { starts: [], originals: [] };
  depth = 0;
  private readonly words: DataView;
  private repeats: Repeats | undefined;

  constructor(private readonly bytes: Uint8Array) {
    this.words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /**
   * For a value with `level` containers around it. Like each `endOf` function, it gives the complement of the position
   * of a fault.
   */
  endOfValue(start: number, level: number, seeksRepeats: boolean): number {
    const { bytes, words } = this;
    let at = skipSpace(bytes, start);
    const opening = bytes[at];
    if (opening !== OPEN_MAP && opening !== OPEN_LIST)
      return opening === QUOTE ? endOfString(bytes, words, at) : endOfLiteral(bytes, at, this.numbers);
    this.reach(level + 1);
    at = skipSpace(bytes, at + 1);
    if (bytes[at] === opening + TO_CLOSING) return at + 1;
    // Terraform writes no white space, so each step tries the next byte before it calls `skipSpace`.
    for (;;) {
      const keyStart = at;
      let keyEnd = at;
      if (opening === OPEN_MAP) {
        keyEnd = bytes[at] === QUOTE ? endOfString(bytes, words, at) : ~at;
        if (keyEnd < 0) return keyEnd;
        at = bytes[keyEnd] === COLON ? keyEnd : skipSpace(bytes, keyEnd);
        if (bytes[at++] !== COLON) return ~(at - 1);
      }
      const valueStart = at;
      if (bytes[at] === SPACE) at++;
      if (bytes[at] === QUOTE) at = endOfString(bytes, words, at);
      else if (seeksRepeats && bytes[at] === OPEN_MAP && mayRepeat(bytes, keyStart, keyEnd, level + 1))
        at = this.endOfRepeatable(at, level + 1);
      else at = this.endOfValue(at, level + 1, seeksRepeats);
      if (at < 0) return at;
      if (level === 0 && opening === OPEN_MAP)
        this.members.push({ key: { start: keyStart, end: keyEnd }, value: { start: valueStart, end: at } });

      if (bytes[at] !== COMMA) at = skipSpace(bytes, at);
      if (bytes[at] !== COMMA) return bytes[at] === opening + TO_CLOSING ? at + 1 : ~at;
      if (bytes[++at] !== QUOTE) at = skipSpace(bytes, at);
    }
  }

  private endOfRepeatable(start: number, level: number): number {
    const repeats = (this.repeats ??= new Repeats(this.bytes, this.words));
    let original = repeats.originalOf(start);
    if (!original) {
      const { depth } = this;
      this.depth = level;
      const end = this.endOfValue(start, level, false);
      if (end - start >= WORTH_SHARING) original = repeats.add(start, end, this.depth - level);
      this.reach(depth);
      if (!original) return end;
    }
    this.reach(level + original.depth);
    this.repeatable.starts.push(start);
    this.repeatable.originals.push(original);
    return start + original.end - original.start;
  }

  /** The limit also bounds the recursion. */
  private reach(depth: number): void {
    if (depth > MAX_DOCUMENT_DEPTH) throw tooDeep();
    if (depth > this.depth) this.depth = depth;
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
/** In bytes. A shorter object is cheaper to parse again than to set apart. */
const WORTH_SHARING = 160;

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
