import { exactNumber } from './placeholder';
import { isMap, type Value } from './value';

export const MAX_DEPTH = 200;

export interface EmbeddedJson {
  value: Value;
  /** Parsers disagree on which copy of a repeated key wins, so such a document equals only its own text. */
  repeatsKey: boolean;
}

const QUOTE = 34;
const MINUS = 45;
const ZERO = 48;
const NINE = 57;
const COLON = 58;
const OPEN_LIST = 91;
const BACKSLASH = 92;
const CLOSE_LIST = 93;
const OPEN_MAP = 123;
const CLOSE_MAP = 125;
const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?/y;

/**
 * Parses a JSON object or list held in a string. A number keeps its spelling (`300.0` is not `300` to every reader).
 * Anything else, or a document nested past the limit, gives `undefined`.
 */
export function parseEmbeddedJson(text: string): EmbeddedJson | undefined {
  if (!/^\s*[{[]/.test(text)) return undefined;
  let value: Value;
  try {
    value = JSON.parse(text) as Value;
  } catch {
    return undefined;
  }
  const { members, depth, exactText } = scan(text);
  if (depth > MAX_DEPTH) return undefined;
  if (exactText !== undefined) value = JSON.parse(exactText) as Value;
  return { value, repeatsKey: members !== countMembers(value) };
}

/** Walks valid JSON outside its strings. */
function scan(text: string): { members: number; depth: number; exactText?: string } {
  let members = 0;
  let level = 0;
  let depth = 0;
  let rewritten = '';
  let copied = 0;
  const hasEscapes = text.includes('\\');
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) at = hasEscapes ? endOfString(text, at) : text.indexOf('"', at + 1);
    else if (code === COLON) members++;
    else if (code === OPEN_MAP || code === OPEN_LIST) depth = Math.max(depth, ++level);
    else if (code === CLOSE_MAP || code === CLOSE_LIST) level--;
    else if (code === MINUS || (code >= ZERO && code <= NINE)) {
      NUMBER.lastIndex = at;
      const digits = NUMBER.exec(text)?.[0] ?? text.charAt(at);
      if (String(Number(digits)) !== digits) {
        rewritten += `${text.slice(copied, at)}"${exactNumber(digits)}"`;
        copied = at + digits.length;
      }
      at += digits.length - 1;
    }
  }
  return { members, depth, exactText: copied ? rewritten + text.slice(copied) : undefined };
}

function endOfString(text: string, start: number): number {
  let at = start + 1;
  for (let code = text.charCodeAt(at); code !== QUOTE; code = text.charCodeAt(at)) at += code === BACKSLASH ? 2 : 1;
  return at;
}

function countMembers(value: Value | undefined): number {
  let count = 0;
  if (Array.isArray(value)) {
    for (const item of value) if (typeof item === 'object') count += countMembers(item);
  } else if (isMap(value)) {
    for (const key in value) count += typeof value[key] === 'object' ? 1 + countMembers(value[key]) : 1;
  }
  return count;
}
