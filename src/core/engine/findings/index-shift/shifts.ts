/** Finds instances of one `count` that take over each other's values. */
import { append, groupBy, remember } from '../../../base/collections';
import { marksAnything, maskBelow } from '../../../base/json/mask';
import { exactDigits, isPlaceholder, readable } from '../../../base/json/placeholder';
import { fingerprint, isMap, member, type Value } from '../../../base/json/value';
import { withoutZeros } from '../../../base/json/zeros';
import { leadingSegments } from '../../../model/address';
import type { Input, InputChange } from '../../../model/input';
import { MERGED_COPIES } from '../../../model/merged-tags';

/** The instances of one block whose addresses differ only in one index: their own, or that of a module around them. */
export interface Series {
  /** The address up to that index, such as `module.app.TYPE.NAME` or `module.app`. */
  counted: string;
  byIndex: Map<number, InputChange>;
}

export interface Shift {
  from: number;
  to: number;
  /** The attributes whose values go along. */
  attributes: string[];
}

/** Only those in which something is rewritten. */
export function seriesIn({ changes }: Input): Series[] {
  const all = new Map<string, Series>();
  const blocks = new Set(
    changes
      .filter(isRewritten)
      .filter(hasIndex)
      .map(({ type, name }) => `${type}.${name}`),
  );
  for (const change of blocks.size > 0 ? changes : []) {
    const { address, mode, deposed, type, name } = change;
    if (mode !== 'managed' || deposed !== undefined || !blocks.has(`${type}.${name}`)) continue;
    for (const { keys, end } of leadingSegments(address)) {
      const [index] = keys;
      if (typeof index !== 'number') continue;
      const counted = address.slice(0, end - `[${index}]`.length);
      const series = remember(all, `${counted}[*]${address.slice(end)}`, () => ({ counted, byIndex: new Map() }));
      series.byIndex.set(index, change);
    }
  }
  return [...all.values()].filter(({ byIndex }) => byIndex.size > 1 && [...byIndex.values()].some(isRewritten));
}

function hasIndex({ address }: InputChange): boolean {
  return /\[\d+\]/.test(address);
}

export function isRewritten({ actions, before, after }: InputChange): boolean {
  return before !== null && after !== null && actions[0] !== 'no-op';
}

export function shiftsIn({ byIndex }: Series): Shift[] {
  const leavers = new Map<string, number[]>();
  for (const [index, change] of byIndex) {
    for (const [name, value] of differingValues(change, 'before')) append(leavers, `${name} ${value}`, index);
  }
  const shifts = [...byIndex].flatMap(([to, change]): Shift[] => {
    const arriving = differingValues(change, 'after');
    // A value that several instances give up tells none of them apart.
    const telling = arriving.flatMap(([name, value]) => {
      const [from, other] = leavers.get(`${name} ${value}`) ?? [];
      return from === undefined || other !== undefined ? [] : [{ from, name }];
    });
    const [best] = [...groupBy(telling, ({ from }) => from).values()].sort((a, b) => b.length - a.length);
    if (!best) return [];
    const { from } = best[0];
    const old = byIndex.get(from)?.before;
    const strays = arriving.filter(([name, value]) => valueOf(old, name) !== value);
    return strays.length <= best.length ? [{ from, to, attributes: best.map(({ name }) => name) }] : [];
  });
  // One match in a list that keeps its length may be chance.
  const isResized = [...byIndex.values()].some(({ before, after }) => before === null || after === null);
  const isOneToOne = new Set(shifts.map(({ from }) => from)).size === shifts.length;
  return isOneToOne && (isResized || shifts.length > 1) ? shifts : [];
}

/** The known values that this side has and the other lacks. */
function differingValues(change: InputChange, side: 'before' | 'after'): [name: string, value: string][] {
  const [own, other] = side === 'before' ? [change.before, change.after] : [change.after, change.before];
  if (change.actions[0] === 'no-op' || !isMap(own)) return [];
  return Object.keys(own).flatMap((name): [string, string][] => {
    const value = valueOf(own, name);
    const isKnown = !marksAnything(maskBelow(change.afterUnknown, name)) && !MERGED_COPIES.has(name);
    return value && isKnown && value !== valueOf(other, name) && typeof own[name] !== 'boolean' ? [[name, value]] : [];
  });
}

/** Plan text numbers its gaps anew in each block. */
function valueOf(values: Value | undefined, name: string): string {
  const value = member(values, name);
  return isPlaceholder(value) && exactDigits(value) === undefined ? '' : readable(fingerprint(withoutZeros(value)));
}
