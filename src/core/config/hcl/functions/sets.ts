import type { Environment } from '../scope';
import { convert } from '../values/convert';
import { contentOf, setOf } from '../values/sets';
import { unify } from '../values/types';
import { ANY, fail, list, summaryOf, tuple, type HclValue, type Sequence, type Type } from '../values/value';
import { anyList, anySet, arranging, reading, rest, sequence, type Functions } from './define';

/** The members of the first set, or of all, that `keeps` accepts, given which of the other sets hold each. */
function combine(sets: Sequence[], keeps?: (isInOthers: boolean[]) => boolean): HclValue {
  const element = unify(sets.map((set) => set.element ?? ANY)) ?? fail('the sets have no common type');
  const members = sets.map(({ items }) => items.map((item) => convert(item, element)));
  if (!keeps) return setOf(members.flat(), element);
  const [first = [], ...others] = members;
  const contents = others.map((items) => new Set(items.map(contentOf)));
  return setOf(
    first.filter((item) => keeps(contents.map((content) => content.has(contentOf(item))))),
    element,
  );
}

function product(factors: Sequence[], { budget }: Environment): HclValue {
  if (factors.length < 2) fail('there are fewer than two lists');
  budget.spend(factors.reduce((size, factor) => size * factor.items.length, factors.length));
  const lists = factors.map((factor) => sequence.read(convert(factor, anyList.type)));
  const rows = lists.reduce<HclValue[][]>(
    (heads, { items }) => heads.flatMap((head) => items.map((item) => [...head, item])),
    [[]],
  );
  const element: Type = { kind: 'tuple', elements: lists.map((factor) => factor.element ?? ANY) };
  const result = list(rows.map(tuple), element);
  if (!factors.some(({ kind }) => kind === 'set')) return result;
  budget.spend(summaryOf(result).size);
  return setOf(result.items, element);
}

export const SET_FUNCTIONS: Functions = {
  setintersection: reading([anySet, rest(anySet)], (first, others) =>
    combine([first, ...others], (isIn) => isIn.every(Boolean)),
  ),
  setproduct: arranging([rest(sequence)], product),
  setsubtract: reading([anySet, anySet], (first, second) => combine([first, second], ([isIn]) => !isIn)),
  setunion: reading([anySet, rest(anySet)], (first, others) => combine([first, ...others])),
};
