/** Lines up the two sides of a string's lines, or of a list whose order counts. */
import { diffArrays } from 'diff';
import type { DiffNode } from '../../model/diff-tree';
import { lineText, only, type Line, type Side } from './line';

/** Past this many edits, the part between the common start and end is all old, then all new. */
const MAX_EDITS = 400;

export interface Aligned<T> {
  item: T;
  on: Side | 'both';
}

function align<T>(before: T[], after: T[], keyOf: (item: T) => string | number): Aligned<T>[] {
  const [oldKeys, newKeys] = [before.map(keyOf), after.map(keyOf)];
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && oldKeys[start] === newKeys[start]) start++;
  let end = 0;
  while (start + end < shorter && oldKeys.at(-1 - end) === newKeys.at(-1 - end)) end++;

  const oldMiddle = oldKeys.slice(start, before.length - end);
  const newMiddle = newKeys.slice(start, after.length - end);
  const middle = diffArrays(oldMiddle, newMiddle, { maxEditLength: MAX_EDITS }) ?? [
    { count: oldMiddle.length, removed: true, added: false },
    { count: newMiddle.length, removed: false, added: true },
  ];
  const common = (count: number): { count: number; removed: boolean; added: boolean } => ({
    count,
    removed: false,
    added: false,
  });

  const aligned: Aligned<T>[] = [];
  let [from, to] = [0, 0];
  for (const { count, removed, added } of [common(start), ...middle, common(end)]) {
    const items = removed ? before.slice(from, from + count) : after.slice(to, to + count);
    for (const item of items) aligned.push({ item, on: removed ? 'before' : added ? 'after' : 'both' });
    if (!added) from += count;
    if (!removed) to += count;
  }
  return aligned;
}

export function alignLines(before: Line[], after: Line[]): Line[] {
  if (before.length < 2 || after.length < 2) return [...only('before', before), ...only('after', after)];
  return align(before, after, lineText).map(({ item, on }) => ({ ...item, on }));
}

/** The indexes of a list's members, each side in its own order. One that moves is on each side apart. */
export function alignByPosition(members: DiffNode[]): Aligned<number>[] {
  const ordered = (absent: DiffNode['status'], position: 'from' | 'to'): number[] =>
    members
      .map((member, index) => ({ index, member }))
      .filter(({ member }) => member.status !== absent)
      .sort((a, b) => (a.member[position] ?? a.index) - (b.member[position] ?? b.index))
      .map(({ index }) => index);
  return align(ordered('added', 'from'), ordered('removed', 'to'), (index) => index);
}
