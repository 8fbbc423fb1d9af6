import { append } from '../../../base/collections';
import { operand } from '../operators';
import type { Environment } from '../scope';
import { convert } from '../values/convert';
import { joinMarks, type Marks } from '../values/marks';
import { areEqual, contentOf } from '../values/sets';
import { sameType, typeOf, unify } from '../values/types';
import {
  ANY,
  BOOL,
  entriesOf,
  fail,
  isMapping,
  isSequence,
  keysOf,
  knownText,
  list,
  marked,
  NULL,
  NUMBER,
  object,
  stoppedBy,
  STRING,
  string,
  summaryOf,
  tuple,
  type HclValue,
  type Mapping,
  type Sequence,
  type Type,
  type Unknown,
} from '../values/value';
import {
  anyList,
  anything,
  arranging,
  listOf,
  mapping,
  nullable,
  ordered,
  reading,
  rest,
  sequence,
  text,
  whole,
  type Functions,
  type Parameter,
} from './define';
import { graphemesOf } from './strings';

const isTrue: Parameter<boolean> = { type: BOOL, read: (value) => value.kind === 'bool' && value.value };
const STRINGS: Type = { kind: 'list', element: STRING };

/** The same kind of sequence, with other members. */
function like({ kind, element, isTypeGuessed }: Sequence, items: HclValue[]): Sequence {
  return { kind: kind === 'tuple' ? kind : 'list', element, isTypeGuessed, items };
}

function concat(sequences: Sequence[], { budget }: Environment): HclValue {
  if (sequences.length === 0) fail('there is no list');
  budget.spend(sequences.reduce((sum, { items }) => sum + items.length, 0));
  const joined = tuple(sequences.flatMap(({ items }) => items));
  const type = sequences.every(({ kind }) => kind === 'list') ? unify(sequences.map(typeOf)) : undefined;
  if (type) budget.spend(summaryOf(joined).size);
  return type ? convert(joined, type) : joined;
}

function flatten(outer: Sequence, { budget }: Environment): HclValue {
  const items: HclValue[] = [];
  const marks: (Marks | undefined)[] = [];
  let missing: Unknown | undefined;
  const add = (item: HclValue): void => {
    budget.spend(1);
    if (isSequence(item)) {
      marks.push(item.marks);
      return item.items.forEach(add);
    }
    if (item.kind === 'unknown' && ['any', 'list', 'set', 'tuple'].includes(item.type.kind)) missing ??= item;
    items.push(item);
  };
  outer.items.forEach(add);
  return marked(missing ? stoppedBy(missing) : tuple(items), joinMarks(marks));
}

function merge(args: HclValue[], { budget }: Environment): HclValue {
  const maps = args.filter(({ kind }) => kind !== 'null').map(mapping.read);
  const merged = object(maps.flatMap(entriesOf));
  budget.spend(keysOf(merged).length);
  const [first] = maps;
  const areAlike = first?.kind === 'map' && args.every((arg) => sameType(typeOf(first), typeOf(arg)));
  if (areAlike) return { ...merged, kind: 'map', element: first.element };
  return maps.some(({ isTypeGuessed }) => isTypeGuessed) ? { ...merged, isTypeGuessed: true } : merged;
}

/** The default bears on the result only where it is used. */
function lookup([map, key, fallback, ...extra]: HclValue[]): HclValue {
  if (!map || !key || extra.length > 0) fail('the number of arguments is wrong');
  const name = operand(key, STRING);
  if (map.kind === 'unknown') return stoppedBy(map);
  const { entries, element } = mapping.read(map);
  if (name.kind === 'unknown') return stoppedBy(name);
  const converted = fallback && convert(fallback, element ?? ANY);
  return marked(entries.get(knownText(name)) ?? converted ?? fail('the key is missing'), map.marks, name.marks);
}

/** The first argument that `isFilled`. Later ones bear only on its type. */
function firstFilled(args: HclValue[], isFilled: (value: HclValue) => boolean): HclValue {
  const at = args.findIndex((arg) => arg.kind === 'unknown' || (arg.kind !== 'null' && isFilled(arg)));
  const found = args[at] ?? fail('every argument is empty');
  const passed = args.slice(0, at).map(({ marks }) => marks);
  return marked(found.kind === 'unknown' ? stoppedBy(found, found.type) : found, ...passed);
}

function coalesce(args: HclValue[], { budget }: Environment): HclValue {
  budget.spend(summaryOf(tuple(args)).size);
  const type = unify(args.map(typeOf)) ?? fail('the arguments have no common type');
  return convert(
    firstFilled(args, (arg) => arg.kind !== 'string' || arg.value !== ''),
    type,
  );
}

function matchKeys(values: Sequence, keys: Sequence, wanted: Sequence): HclValue {
  const type = unify([typeOf(keys), typeOf(wanted)]);
  if (!type || values.items.length !== keys.items.length) fail('the lists do not match');
  const [own, sought] = [keys, wanted].map((side) => sequence.read(convert(side, type)).items.map(contentOf)) as [
    string[],
    string[],
  ];
  const isSought = new Set(sought);
  return like(
    values,
    values.items.filter((_, at) => isSought.has(own[at] as string)),
  );
}

function transpose(map: Mapping): HclValue {
  const keys = new Map<string, HclValue[]>();
  for (const [key, values] of entriesOf(map))
    for (const value of listOf(text).read(values)) append(keys, value, string(key));
  return {
    kind: 'map',
    element: STRINGS,
    entries: new Map([...keys].map(([key, items]) => [key, list(items, STRING)])),
  };
}

function zipmap(keys: Sequence, values: Sequence): HclValue {
  const { marks, firstUnknown } = summaryOf(keys);
  if (firstUnknown) return stoppedBy(firstUnknown);
  if (keys.items.length !== values.items.length) fail('the lists differ in length');
  const zipped = object(keys.items.map((key, at) => [text.read(key), values.items[at] as HclValue]));
  return marked(values.kind === 'list' ? { ...zipped, kind: 'map', element: values.element } : zipped, marks);
}

function positionOf({ items }: Sequence, sought: HclValue): number {
  return items.findIndex((item) => areEqual(item, sought) !== false);
}

const lengthOfText = reading([text], (value) => graphemesOf(value).length, NUMBER);
const lengthOfCollection = arranging(
  [anything],
  (value) => (isMapping(value) ? keysOf(value) : sequence.read(value).items).length,
);

export const COLLECTION_FUNCTIONS: Functions = {
  alltrue: reading([listOf(isTrue)], (items) => items.every(Boolean), BOOL),
  anytrue: reading([listOf(isTrue)], (items) => items.some(Boolean), BOOL),
  chunklist: arranging([anyList, whole], (whole, size) => {
    if (size < 0) fail('the size is negative');
    const step = size || whole.items.length;
    const length = whole.items.length && Math.ceil(whole.items.length / step);
    return list(
      Array.from({ length }, (_, at) => like(whole, whole.items.slice(at * step, (at + 1) * step))),
      typeOf(whole),
    );
  }),
  coalesce,
  coalescelist: (args) => {
    for (const arg of args) if (arg.kind !== 'null' && arg.kind !== 'unknown') ordered.read(arg);
    return firstFilled(args, (arg) => ordered.read(arg).items.length > 0);
  },
  concat: arranging([rest(ordered)], concat),
  contains: reading([sequence, anything], (items, sought) => positionOf(items, sought) >= 0, BOOL),
  distinct: reading([anyList], (all) =>
    like(all, [...new Map(all.items.map((item) => [contentOf(item), item])).values()]),
  ),
  element: arranging([ordered, whole], ({ items }, at) => items.at(at % items.length) ?? fail('the list is empty')),
  flatten: arranging([sequence], flatten),
  index: reading(
    [ordered, anything],
    (items, sought) => (positionOf(items, sought) < 0 ? fail('the item is missing') : positionOf(items, sought)),
    NUMBER,
  ),
  keys: arranging([mapping], (map) =>
    map.kind === 'map' ? keysOf(map) : { ...tuple(keysOf(map).map(string)), isTypeGuessed: map.isTypeGuessed },
  ),
  length: (args, environment) =>
    convert((args[0]?.kind === 'string' ? lengthOfText : lengthOfCollection)(args, environment), NUMBER),
  lookup,
  matchkeys: reading([anyList, anyList, anyList], matchKeys),
  merge: arranging([rest(nullable)], merge),
  one: arranging([sequence], ({ items, element }) =>
    items.length > 1 ? fail('there are several') : (items[0] ?? convert(NULL, element ?? ANY)),
  ),
  reverse: arranging([sequence], (all) => like(all, all.items.toReversed())),
  slice: arranging([ordered, whole, whole], (all, start, end) =>
    start < 0 || start > end || end > all.items.length
      ? fail('an index is out of range')
      : like(all, all.items.slice(start, end)),
  ),
  transpose: reading([{ ...mapping, type: { kind: 'map', element: STRINGS } }], transpose),
  values: arranging([mapping], (map) => {
    const items = entriesOf(map).map(([, value]) => value);
    return {
      kind: map.kind === 'map' ? 'list' : 'tuple',
      items,
      element: map.element,
      isTypeGuessed: map.isTypeGuessed,
    };
  }),
  zipmap: arranging([{ ...sequence, type: STRINGS }, ordered], zipmap),
};
