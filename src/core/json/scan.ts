/**
 * Checks JSON without building it, at a fraction of the cost of `JSON.parse`. That lets a reader skip the parts of a
 * plan that repeat the rest, and gives a fault's position without the engine's message, which quotes the input.
 */
import { tooDeep } from '../limits';

export interface Span {
  start: number;
  end: number;
}

export interface Outline extends Span {
  /** The values of the outermost object's members. */
  members: Map<string, Span>;
  /** The numbers that a double may not hold, in order. */
  numbers: Span[];
  depth: number;
}

export interface Fault {
  faultAt: number;
}

/** Room for what surrounds a value at its own limit: modules, a raw state's types, the nodes of a Review. */
const MAX_DOCUMENT_DEPTH = 1000;
const SAFE_DIGITS = 15;

const [TAB, LINE_FEED, RETURN, SPACE, QUOTE, COMMA, MINUS, POINT, ZERO, NINE, COLON] = [
  9, 10, 13, 32, 34, 44, 45, 46, 48, 57, 58,
] as const;
const [UPPER_E, OPEN_LIST, BACKSLASH, LOWER_E, LOWER_F, LOWER_N, LOWER_T, OPEN_MAP] = [
  69, 91, 92, 101, 102, 110, 116, 123,
] as const;
/** From an opening bracket's code to its closing one's. */
const TO_CLOSING = 2;

const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y;
const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?/y;

/** Outlines the one JSON value that begins at `start`, and ignores what follows it. */
export function scanJson(text: string, start: number): Outline | Fault {
  const outline: Outline = { start, end: start, members: new Map(), numbers: [], depth: 0 };
  const enclosing: number[] = [];
  let container = 0;
  let span: Span | undefined;
  let at = start;
  for (;;) {
    at = skipSpace(text, at);
    if (container === OPEN_MAP) {
      const keyEnd = text.charCodeAt(at) === QUOTE ? endOfString(text, at) : ~at;
      if (keyEnd < 0) return { faultAt: ~keyEnd };
      const colon = skipSpace(text, keyEnd);
      if (text.charCodeAt(colon) !== COLON) return { faultAt: colon };
      if (enclosing.length === 1) {
        span = { start: colon + 1, end: colon + 1 };
        outline.members.set(JSON.parse(text.slice(at, keyEnd)) as string, span);
      }
      at = skipSpace(text, colon + 1);
    }

    const code = text.charCodeAt(at);
    if (code === OPEN_MAP || code === OPEN_LIST) {
      at = skipSpace(text, at + 1);
      if (enclosing.length >= outline.depth && ++outline.depth > MAX_DOCUMENT_DEPTH) throw tooDeep();
      if (text.charCodeAt(at) !== code + TO_CLOSING) {
        enclosing.push(container);
        container = code;
        continue;
      }
      at++;
    } else {
      at = code === QUOTE ? endOfString(text, at) : endOfLiteral(text, at, outline.numbers);
      if (at < 0) return { faultAt: ~at };
    }

    for (;;) {
      if (container === 0) return { ...outline, end: at };
      if (span && enclosing.length === 1) span.end = at;
      at = skipSpace(text, at);
      const next = text.charCodeAt(at++);
      if (next === COMMA) break;
      if (next !== container + TO_CLOSING) return { faultAt: at - 1 };
      container = enclosing.pop() as number;
    }
  }
}

export function skipSpace(text: string, start: number): number {
  let at = start;
  for (; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code > SPACE || (code !== SPACE && code !== LINE_FEED && code !== RETURN && code !== TAB)) break;
  }
  return at;
}

/** Like `endOfLiteral`, it gives the complement of a fault's position. */
function endOfString(text: string, start: number): number {
  for (let at = start + 1; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) return at + 1;
    if (code < SPACE) return ~at;
    if (code !== BACKSLASH) continue;
    if (text.charCodeAt(at + 1) !== QUOTE && endOfMatch(ESCAPE, text, at) < 0) return ~at;
    at++;
  }
  return ~text.length;
}

function endOfLiteral(text: string, start: number, numbers: Span[]): number {
  const first = text.charCodeAt(start);
  if (first === LOWER_N) return endOfWord(text, start, 'null');
  if (first === LOWER_F) return endOfWord(text, start, 'false');
  if (first === LOWER_T) return endOfWord(text, start, 'true');

  let at = start;
  let code = first;
  while (code >= ZERO && code <= NINE) code = text.charCodeAt(++at);
  const isInteger = at > start && code !== POINT && code !== LOWER_E && code !== UPPER_E;
  if (isInteger && at - start <= (first === ZERO ? 1 : SAFE_DIGITS)) return at;

  const end = first === MINUS || at > start ? endOfMatch(NUMBER, text, start) : ~start;
  if (end < 0) return end;
  const literal = text.slice(start, end);
  if (/e/i.test(literal) || String(Number(literal)) !== literal) numbers.push({ start, end });
  return end;
}

function endOfWord(text: string, start: number, word: string): number {
  for (let at = 1; at < word.length; at++) if (text.charCodeAt(start + at) !== word.charCodeAt(at)) return ~start;
  return start + word.length;
}

function endOfMatch(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : ~start;
}
