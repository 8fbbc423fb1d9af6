/**
 * A script or a settings file can give a credential to any program in any syntax. So a word in one that looks
 * generated is taken for a credential, unless the word before it says that it identifies something.
 */
import { IDENTIFYING, wordsOf } from '../name-words';
import type { Span } from '../types';
import { isLocator, looksGenerated, MIN_GENERATED_LENGTH } from '../value-forms';
import { MIN_MIXED_RUN } from './prefilter';

const WORD = new RegExp(String.raw`[^\s"'\`=:,;@?()<>|&{}[\]\\]{${MIN_MIXED_RUN},}={0,2}`, 'g');
/** Several words, an assignment, a URL or a record of fields. One value alone is judged by its name. */
const IS_TEXT = /\S\s+\S|=[^=]|:\/\/|\w:[^:]|","/;
/** Its structure tells more than its words do. */
const IS_JSON = /^\s*(?:\{\s*"|\[\s*[{["])/;
const NAME_BEFORE = /([\w.-]+)(?:\W{1,8}(?:is|equals|like))?[^\w\n]{1,8}$/;
const SHORT_FLAG_BEFORE = /\s-[A-Za-z] +["']?$/;
/** A certificate's next line, a key of an address, or the rest of an ARN. */
const PART_OF_OTHER_VALUE = /[\w+/]{40}\r?\n\s*$|\w\["$|\barn:\S*$/;
const PUBLIC_VALUE = /^(?:AAAA|MI[GI]|sha\d+-)/;
const MIN_WRAPPED_LINE = 60;
const MAX_LENGTH = 128;
/** Paths of URLs hold ids of twenty characters more often than credentials. */
const MIN_LENGTH_IN_PATH = 24;
const LOOK_BACK = 120;

export function findGeneratedWords(text: string, found: Span[]): void {
  if (!IS_TEXT.test(text) || IS_JSON.test(text) || isLocator(text)) return;
  for (const { 0: match, index: start } of text.matchAll(WORD)) {
    const word = match.endsWith('.') ? match.slice(0, -1) : match;
    if (word.startsWith('//')) findInPath(word, start, found);
    else if (isCredentialAt(text, word, start)) found.push({ start, end: start + word.length });
  }
}

function findInPath(url: string, offset: number, found: Span[]): void {
  for (const { 0: step, index } of url.matchAll(/[^/]+/g)) {
    const isHost = index === '//'.length;
    if (!isHost && looksGenerated(step, MIN_LENGTH_IN_PATH))
      found.push({ start: offset + index, end: offset + index + step.length });
  }
}

function isCredentialAt(text: string, word: string, start: number): boolean {
  if (word.length > MAX_LENGTH || PUBLIC_VALUE.test(word) || !looksGenerated(word, MIN_MIXED_RUN)) return false;
  const before = text.slice(Math.max(0, start - LOOK_BACK), start);
  if (word.length < MIN_GENERATED_LENGTH) return SHORT_FLAG_BEFORE.test(before);
  if (PART_OF_OTHER_VALUE.test(before) || (word.length >= MIN_WRAPPED_LINE && /\n\s*$/.test(before))) return false;
  return !IDENTIFYING.has(wordsOf(NAME_BEFORE.exec(before)?.[1] ?? '').at(-1) ?? '');
}
