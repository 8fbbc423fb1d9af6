/**
 * Decides which old member of a list stands beside which new one. It decides no verdict: every pair is compared leaf
 * by leaf afterwards, so a poor pairing makes a longer diff and never a hidden change.
 */
import { diffArrays } from 'diff';
import { groupBy } from '../../base/collections';
import { isPlaceholder } from '../../base/json/placeholder';
import { fingerprint, type Value } from '../../base/json/value';
import { essenceReader, pairByLikeness } from './likeness';

export interface Pair {
  from?: number;
  to?: number;
}

/** Old position by new position. */
type Partners = Map<number, number>;

/** Past this many edits an ordered list is paired by position, which keeps the time near linear. */
const MAX_EDITS = 500;
const MAX_RESPELLING_TRIALS = 400;

export function pairByPosition(before: Value[], after: Value[]): Pair[] {
  return Array.from({ length: Math.max(before.length, after.length) }, (_, index) => ({
    from: index < before.length ? index : undefined,
    to: index < after.length ? index : undefined,
  }));
}

/** Pairs never cross, so a member that moves is removed and added. */
export function pairInOrder(before: Value[], after: Value[]): Pair[] {
  if (before.length <= 1 && after.length <= 1) return pairByPosition(before, after);
  const essence = essenceReader(after);
  const [oldKeys, newKeys] = [before.map(essence.key), after.map(essence.key)];
  const runs = diffArrays(oldKeys, newKeys, { maxEditLength: MAX_EDITS });
  // Among equal members, an edit of one would read as an insertion here and a removal elsewhere.
  const edits = runs?.reduce((sum, { added, removed, count }) => sum + (added || removed ? count : 0), 0) ?? 0;
  const editsInPlace =
    before.length === after.length ? oldKeys.filter((key, at) => key !== newKeys[at]).length : Infinity;
  if (!runs || 2 * editsInPlace <= edits) return pairByPosition(before, after);

  const partners: Partners = new Map();
  let [from, to, gapFrom, gapTo] = [0, 0, 0, 0];
  const closeGap = (): void => {
    const [old, next] = [range(gapFrom, from), range(gapTo, to)];
    const alike = old.length === next.length ? [] : pairByLikeness(before, after, old, next, essence);
    const candidates = alike.length ? alike : pairLookalikes(before, after, old, next);
    let last = -1;
    for (const [i, j] of candidates.sort((a, b) => a[1] - b[1])) if (i > last) partners.set(j, (last = i));
  };
  for (const { added, removed, count } of runs) {
    if (added) to += count;
    else if (removed) from += count;
    else {
      closeGap();
      for (let step = 0; step < count; step++) partners.set(to++, from++);
      [gapFrom, gapTo] = [from, to];
    }
  }
  closeGap();
  return interleave(before.length, after.length, partners);
}

/** `respelled` tells whether two differing scalars mean the same. */
export function pairAnyOrder(
  before: Value[],
  after: Value[],
  respelled: (from: number, to: number) => boolean,
): Pair[] {
  const partners: Partners = new Map();
  let [old, next] = [range(0, before.length), range(0, after.length)];
  const accept = (pairs: [number, number][]): void => {
    for (const [from, to] of pairs) partners.set(to, from);
    const taken = new Set(pairs.map(([from]) => from));
    [old, next] = [old.filter((from) => !taken.has(from)), next.filter((to) => !partners.has(to))];
  };
  const essence = essenceReader(after);
  accept(pairByKey(before, after, old, next, fingerprint));
  accept(pairByKey(before, after, old, next, essence.key));
  accept(pairByLikeness(before, after, old, next, essence));
  accept(pairByKey(before, after, old, next, roughSpelling).filter(([from, to]) => respelled(from, to)));
  if (old.length * next.length <= MAX_RESPELLING_TRIALS) {
    for (const from of old)
      accept(
        next
          .filter((to) => respelled(from, to))
          .map((to): [number, number] => [from, to])
          .slice(0, 1),
      );
  }
  if (before.length === 1 && after.length === 1) accept(pairLookalikes(before, after, old, next));
  return interleave(before.length, after.length, partners);
}

function pairByKey(
  before: Value[],
  after: Value[],
  old: number[],
  next: number[],
  keyOf: (value: Value | undefined) => string,
): [number, number][] {
  if (!old.length || !next.length) return [];
  const waiting = groupBy(old.toReversed(), (from) => keyOf(before[from]));
  return next.flatMap((to): [number, number][] => {
    const from = waiting.get(keyOf(after[to]))?.pop();
    return from === undefined ? [] : [[from, to]];
  });
}

/** Brings likely respellings of one id, link, host or address together, for the rules to confirm. */
function roughSpelling(value: Value | undefined): string {
  if (typeof value !== 'string') return '';
  const text = value.toLowerCase().replace(/(\.|\/32)$/, '');
  return text.slice(text.lastIndexOf('/') + 1);
}

/** By position, as long as the members are of one kind. */
function pairLookalikes(before: Value[], after: Value[], old: number[], next: number[]): [number, number][] {
  const kindOf = (value: Value | undefined): string => (isPlaceholder(value) ? 'placeholder' : typeof value);
  return old.flatMap((from, index): [number, number][] => {
    const to = next[index];
    const alike = to !== undefined && (old.length === next.length || kindOf(before[from]) === kindOf(after[to]));
    return alike ? [[from, to]] : [];
  });
}

/** The new order, with each removed member placed before the first later member that stays. */
function interleave(oldLength: number, newLength: number, partners: Partners): Pair[] {
  const kept = new Set(partners.values());
  const pairs: Pair[] = [];
  let from = 0;
  const flushRemoved = (until: number): void => {
    for (; from < oldLength && (from < until || !kept.has(from)); from++) if (!kept.has(from)) pairs.push({ from });
  };
  for (let to = 0; to < newLength; to++) {
    const partner = partners.get(to);
    flushRemoved(partner ?? 0);
    pairs.push({ from: partner, to });
    if (partner === from) from++;
  }
  flushRemoved(oldLength);
  return pairs;
}

function range(start: number, end: number): number[] {
  return Array.from({ length: end - start }, (_, index) => start + index);
}
