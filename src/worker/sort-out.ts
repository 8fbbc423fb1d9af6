/** Sorts the files of one drop into what is reviewed, mute rules, and what is left out. */
import { Refusal } from '../core/base/refusal';
import type { Reading } from '../core/model/input';
import type { Notice } from '../core/model/review';
import { readingOf, type Found, type Unreadable } from '../core/read';
import { serialsOf } from '../core/read/state/compare';
import { parseMuteFile } from '../core/review/mute-file';
import type { MuteSet } from '../store/database';
import { listOf } from './list/hint';

export interface Sorted {
  /** Missing where the files hold nothing but rules and schemas. */
  reading?: Reading;
  ruleFiles: MuteSet[];
  /** Names what was left out. */
  notice?: Notice;
}

const MOST_EXPLAINED = 5;
const MOST_NAMED = 12;

export function sortOut(found: Found[], unreadable: Unreadable[]): Sorted {
  const { ruleFiles, faults } = rulesIn(found);
  const rest = found.filter(({ kind }) => kind !== 'mute-rules' && kind !== 'schemas');
  if (rest.length === 0 && unreadable.length === 0) {
    if (faults.length > 0) throw new Refusal(faults.join('\n'));
    return { ruleFiles };
  }

  const kind = ['plan', 'state'].find((each) => rest.some((content) => content.kind === each));
  if (!kind && rest.length !== 1) return { reading: readingOf(rest, unreadable), ruleFiles };
  const isOutranked = (content: Found): boolean =>
    kind !== undefined && content.kind !== kind && (content.kind === 'state' || content.kind === 'review');
  const taken = rest.filter((content) => !isOutranked(content));
  const missed = unreadable.filter((file) => !file.isOtherContent || isNamedLike(file.name, taken));
  const others = [
    ...rest.filter(isOutranked).map(({ file, kind }) => `${file} (a ${kind}: open it by itself)`),
    ...unreadable.filter((file) => !missed.includes(file)).map(({ name }) => name),
  ];
  return { reading: readingOf(olderFirst(taken), missed), ruleFiles, notice: noticeOf(missed, others, faults) };
}

/** Dropped files come in no order that the user chose. */
function olderFirst(found: Found[]): Found[] {
  const [first, second] = found;
  if (first?.kind !== 'state' || second?.kind !== 'state') return found;
  const [one = 0, other = 0] = serialsOf(first.snapshot, second.snapshot) ?? [];
  return one > other ? found.toReversed() : found;
}

function rulesIn(found: Found[]): { ruleFiles: MuteSet[]; faults: string[] } {
  const faults: string[] = [];
  const ruleFiles = found.flatMap((content) => {
    if (content.kind !== 'mute-rules') return [];
    try {
      return [{ name: content.file, rules: parseMuteFile(content.text, content.file) }];
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      faults.push(error.message);
      return [];
    }
  });
  return { ruleFiles, faults };
}

/** A command that fails may leave anything in the file that was meant for its plan. */
function isNamedLike(path: string, taken: Found[]): boolean {
  const ending = (each: string): string | undefined => /\.[^./]*$/.exec(each)?.[0].toLowerCase();
  return /(plan|state)[^/]*$/i.test(path) || taken.some(({ file }) => ending(file) === ending(path));
}

/** Only a file that may have held changes makes the review partial. */
function noticeOf(missed: Unreadable[], others: string[], faults: string[]): Notice | undefined {
  const unexplained = missed.slice(MOST_EXPLAINED).map(({ name }) => name);
  const lines = [
    ...missed.slice(0, MOST_EXPLAINED).map(({ name, message }) => `${name}: ${message}`),
    unexplained.length > 0 && `These cannot be read either: ${listOf(unexplained, MOST_NAMED)}.`,
    others.length > 0 && `Not part of this review: ${listOf(others, MOST_NAMED)}.`,
    ...faults.map((fault) => `Mute rules that do not apply: ${fault}`),
  ].filter(Boolean);
  return lines.length > 0 ? { id: missed.length > 0 ? 'unreadable' : 'skipped', message: lines.join('\n') } : undefined;
}
