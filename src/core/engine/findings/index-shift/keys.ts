/** The key that each old instance of a `count` would have under `for_each`. */
import { marksAnything, maskAt } from '../../../base/json/mask';
import { isText } from '../../../base/json/placeholder';
import { valueAt, type Path } from '../../../base/json/value';
import { pathText } from '../../../base/words';
import { planIndex } from '../../../config/plan-index';
import { constantBehind } from '../../../config/sources';
import type { Input } from '../../../model/input';
import { isRewritten, type Series, type Shift } from './shifts';

const MAX_KEY_LENGTH = 200;

export interface Keys {
  byOldIndex: Map<number, string>;
  /** Where they come from: a variable, or an attribute. */
  origin: { list: string } | { attribute: string };
}

export function keysFor(series: Series, shifts: Shift[], input: Input): Keys | undefined {
  const byAttribute = keysByAttribute(series, shifts);
  const byList = keysByList(series, shifts, input);
  // Only the attribute also has the key of the instance that leaves.
  const agree = byList && [...byList.byOldIndex].every(([index, key]) => byAttribute?.byOldIndex.get(index) === key);
  return agree && byAttribute ? { ...byList, byOldIndex: byAttribute.byOldIndex } : (byList ?? byAttribute);
}

/** The `count` is the length of a list of strings, whose items are the keys that `toset` would give. */
function keysByList({ counted, byIndex }: Series, shifts: Shift[], input: Input): Keys | undefined {
  const [change] = byIndex.values();
  const index = planIndex(input);
  const count =
    change?.address.slice(0, change.address.lastIndexOf('[')) === counted ? index.blockOf(change)?.count : undefined;
  const list = change && count && constantBehind(index, change, count);
  const staying = [...byIndex].filter(([, { after }]) => after !== null);
  if (!Array.isArray(list) || !list.every(isText) || new Set(list).size !== staying.length) return undefined;

  const shifted = new Set(shifts.flatMap(({ from, to }) => [from, to]));
  const unmoved = staying.filter(([at, { before }]) => before !== null && !shifted.has(at));
  const first = Math.min(...shifted);
  // Past the first shift, an instance that is rewritten to nothing known holds a new item.
  const kept = unmoved.filter(([at, each]) => at < first || !isRewritten(each)).map(([at]) => ({ from: at, to: at }));
  const byOldIndex = new Map([...kept, ...shifts].map(({ from, to }) => [from, list[to] ?? '']));
  return { byOldIndex, origin: { list: count?.references[0]?.text ?? '' } };
}

function keysByAttribute({ byIndex }: Series, shifts: Shift[]): Keys | undefined {
  const old = [...byIndex].filter(([, { before }]) => before !== null);
  const names = (shifts[0]?.attributes ?? []).toSorted((a, b) => Number(/name/.test(b)) - Number(/name/.test(a)));
  const paths = names.flatMap((name): Path[] => [[name], [name, 'Name'], [name, 0]]);
  for (const path of paths) {
    const keys = old.map(([, { before, beforeSensitive }]) => {
      const value = marksAnything(maskAt(beforeSensitive, path)) ? undefined : valueAt(before, path);
      return (isText(value) && value.length <= MAX_KEY_LENGTH) || typeof value === 'number' ? String(value) : '';
    });
    if (keys.every(Boolean) && new Set(keys).size === keys.length)
      return {
        byOldIndex: new Map(old.map(([at], position) => [at, keys[position] as string])),
        origin: { attribute: pathText(path) },
      };
  }
  return undefined;
}
