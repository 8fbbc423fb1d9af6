import { convert } from './values/convert';
import { joinMarks } from './values/marks';
import {
  entriesOf,
  fail,
  isMapping,
  marked,
  NUMBER,
  number,
  stoppedBy,
  STRING,
  string,
  type HclValue,
  type Mapping,
  type Sequence,
} from './values/value';

export function attributeOf(value: HclValue, name: string): HclValue {
  if (value.kind === 'unknown') {
    const { type } = value;
    return stoppedBy(
      value,
      type.kind === 'object' ? type.attributes.get(name) : type.kind === 'map' ? type.element : undefined,
    );
  }
  const entry = isMapping(value) ? value.entries.get(name) : undefined;
  return marked(entry ?? fail('an attribute that it takes is missing', value.marks), value.marks);
}

export function indexOf(collection: HclValue, key: HclValue): HclValue {
  const marks = joinMarks([collection.marks, key.marks]);
  if (collection.kind === 'null' || key.kind === 'null') fail('it indexes null, or by null', marks);
  if (collection.kind === 'unknown') return marked(stoppedBy(collection), key.marks);
  let member: HclValue | undefined;
  if (isMapping(collection)) {
    const name = convert(key, STRING);
    member = name.kind === 'string' ? collection.entries.get(name.value) : name;
  } else if (collection.kind === 'list' || collection.kind === 'tuple') {
    const at = convert(key, NUMBER);
    member = at.kind !== 'number' ? at : at.value.isInteger() ? collection.items[at.value.toNumber()] : undefined;
  }
  if (!member) fail('an element that it takes is missing', marks);
  return marked(key.kind === 'unknown' ? stoppedBy(key) : member, marks);
}

/** The keys and values that `for` and `for_each` go through. A set's members are their own keys. */
export function pairsOf(collection: Sequence | Mapping): [key: HclValue, value: HclValue][] {
  if (isMapping(collection)) return entriesOf(collection).map(([key, value]) => [string(key), value]);
  return collection.items.map((item, at) => [collection.kind === 'set' ? item : number(at), item]);
}
