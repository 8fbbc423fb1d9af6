/** Fills the unknown parts of a planned value from the configuration. What the plan knows always stands. */
import { marksAnything, maskBelow, type Mask } from '../../base/json/mask';
import { exactDigits, holdsUnknown, isText, UNKNOWN } from '../../base/json/placeholder';
import { equalValues, isMap, member, type Value } from '../../base/json/value';
import type { Budget } from '../../config/hcl/budget';
import { orUnknown } from '../../config/hcl/named-values';
import { convert } from '../../config/hcl/values/convert';
import { fromPlan, toPlan } from '../../config/hcl/values/json';
import { joinMarks, SENSITIVE } from '../../config/hcl/values/marks';
import { setOf } from '../../config/hcl/values/sets';
import {
  ANY,
  BOOL,
  entriesOf,
  isMapping,
  isSequence,
  marked,
  NUMBER,
  stoppedBy,
  STRING,
  summaryOf,
  type HclValue,
  type Mapping,
  type Type,
} from '../../config/hcl/values/value';
import type { Facts } from '../schema/types';
import { isEmpty, isZero } from './sameness';

/** One place in a resource's value. */
export interface Place {
  /** What was there before, which also shows the place's type. */
  old: Value | undefined;
  sensitive: Mask;
  facts: Facts | undefined;
  /** The keys that lead here, without positions. */
  field: string[];
}

export interface Filler {
  budget: Budget;
  /** Values keep the types that the configuration gives them, as in an output. */
  isUntyped: boolean;
  /** The value of a place that is unknown although the configuration gives it none. `isNull`: it is set, to null. */
  unset(place: Place, isNull: boolean): HclValue;
  /** What the provider stores where nothing is set, if that is known. */
  defaultAt?(place: Place): Value | undefined;
}

export function fill(planned: Value, given: HclValue | undefined, place: Place, filler: Filler): HclValue {
  filler.budget.spend(1);
  if (!holdsUnknown(planned)) return known(planned, place);
  const marks = place.sensitive === true || place.facts?.sensitive ? SENSITIVE : undefined;
  if (!given || given.kind === 'null') {
    if (planned === UNKNOWN) return marked(filler.unset(place, given !== undefined), given?.marks, marks);
  } else if (planned === UNKNOWN) {
    filler.budget.spend(summaryOf(given).size);
    return marked(typed(given, place, filler), marks);
  }
  if (!Array.isArray(planned)) {
    const entries = Object.entries(planned as object).map(([key, entry]: [string, Value]) => {
      const part = holdsUnknown(entry) ? partOf(given, key) : undefined;
      return [key, fill(entry, part, below(place, key), filler)] as const;
    });
    return { kind: 'object', entries: new Map(entries), isTypeGuessed: true, marks };
  }

  const parts = given && isMapping(given) ? [given] : given && isSequence(given) ? given.items : undefined;
  // The plan puts a set's unknown members last, wherever they will belong.
  const paired =
    parts &&
    given?.kind !== 'set' &&
    pair(
      planned,
      parts.map((part) => marked(part, given?.marks)),
      place.facts,
      filler.budget,
    );
  // The plan's marks are by position, so they cannot follow members that are put in another order.
  if (parts && !paired) return fill(UNKNOWN, given, { ...place, sensitive: marksAnything(place.sensitive) }, filler);
  const olds = oldMembers(planned, place);
  const items = planned.map((item, at) =>
    fill(item, paired ? paired[at] : partOf(given, at), { ...below(place, at), old: olds[at] }, filler),
  );
  return marked(sequenceOf(items, place.facts), marks);
}

export function known(value: Value, { sensitive, facts }: Pick<Place, 'sensitive' | 'facts'>): HclValue {
  return fromPlan(value, { sensitive, facts, obstacle: 'the plan does not hold a value that it takes' });
}

export function below({ old, sensitive, facts, field }: Place, step: string | number): Place {
  return {
    old: member(old, step),
    sensitive: maskBelow(sensitive, step),
    facts: typeof step === 'number' ? facts : facts?.child(step),
    field: typeof step === 'number' ? field : [...field, step],
  };
}

function partOf(given: HclValue | undefined, step: string | number): HclValue | undefined {
  if (given?.kind === 'unknown') return stoppedBy(given);
  const part = given && isMapping(given) ? given.entries.get(String(step)) : undefined;
  return part && marked(part, given?.marks);
}

function sequenceOf(items: HclValue[], facts: Facts | undefined): HclValue {
  const list: HclValue = { kind: 'list', items, element: ANY, isTypeGuessed: true };
  // With an unknown member a set has no order, but its other members are still worth showing.
  if (!facts?.set || summaryOf(list).firstUnknown) return list;
  const set = setOf(items, ANY);
  return isSequence(set) ? { ...set, isTypeGuessed: true } : set;
}

/** The configured member behind each planned one, or nothing if that is not clear. A plan has sets in an order of its own. */
function pair(planned: Value[], parts: HclValue[], facts: Facts | undefined, budget: Budget): HclValue[] | undefined {
  if (parts.length !== planned.length || parts.some((part, at) => part.kind === 'unknown' && isMap(planned[at])))
    return undefined;
  if (planned.length === 1 || (facts && !facts.set)) return parts;
  const values = parts.map(toPlan);
  if (!facts && planned.every((item, at) => agreement(item, values[at]) >= 0)) return parts;
  budget.spend(planned.length * summaryOf({ kind: 'tuple', items: parts }).size);
  const matches = bestMatches(planned, values);
  return matches.includes(-1) ? undefined : matches.map((at) => parts[at] as HclValue);
}

/** A set's old members, each beside the new member that it may have become. */
function oldMembers(members: Value[], { old, facts }: Place): (Value | undefined)[] {
  const olds = Array.isArray(old) ? old : [];
  if (!facts?.set || !members.some(isMap)) return members.map((_, at) => olds[at] ?? olds[0]);
  return bestMatches(members, olds).map((at) => olds[at] ?? blankLike(olds[0]));
}

/** For a new member of a set of blocks: the types of an old one, but none of its values to keep. */
function blankLike(old: Value | undefined): Value | undefined {
  return isMap(old)
    ? Object.fromEntries(Object.keys(old).map((key) => [key, isZero(old[key]) ? (old[key] as Value) : null]))
    : undefined;
}

/** For each member, the position of the candidate that agrees with it most, or -1. Known members choose first. */
function bestMatches(members: Value[], candidates: Value[]): number[] {
  const matches = members.map(() => -1);
  const taken = new Set<number>();
  const order = [...members.keys()].sort((a, b) => Number(holdsUnknown(members[a])) - Number(holdsUnknown(members[b])));
  for (const at of order) {
    let best = -1;
    candidates.forEach((candidate, position) => {
      const score = taken.has(position) ? -1 : agreement(members[at], candidate);
      if (score > best) [best, matches[at]] = [score, position];
    });
    taken.add(matches[at] as number);
  }
  return matches;
}

/** How many values two partly known members share, or less than zero if they contradict each other. */
function agreement(a: Value | undefined, b: Value | undefined): number {
  if (isEmpty(a) || isEmpty(b)) return 0;
  if (isMap(a) && isMap(b)) return Object.keys(a).reduce((sum, key) => sum + agreement(a[key], member(b, key)), 0);
  if (holdsUnknown(a) || holdsUnknown(b)) return 0;
  if (!Array.isArray(a) || !Array.isArray(b)) return String(a) === String(b) ? 1 : -Infinity;
  if (a.some(isMap)) return a.length === 1 && b.length === 1 ? agreement(a[0], b[0]) : 0;
  const spelled = (items: Value[]): string => JSON.stringify([...new Set(items.map(String))].sort());
  return spelled(a) === spelled(b) ? 1 : -Infinity;
}

/** A configured value as the provider will store it. A plan has no schema, so the old value shows the types. */
function typed(given: HclValue, place: Place, filler: Filler): HclValue {
  const { old, facts } = place;
  if (filler.isUntyped) return given;
  if (isMapping(given)) {
    // JSON gives one block as the object itself.
    return Array.isArray(old)
      ? typed({ kind: 'tuple', items: [given] }, place, filler)
      : typedMapping(given, place, filler);
  }
  if (isSequence(given)) {
    const olds = oldMembers(given.items.map(toPlan), place);
    const items = given.items.map((item, at) => typed(item, { ...below(place, at), old: olds[at] }, filler));
    return marked(sequenceOf(items, facts), given.marks);
  }
  const type = primitiveTypeOf(old);
  const converted = type && given.kind !== 'unknown' ? orUnknown(() => convert(given, type)) : given;
  return converted.kind === 'unknown' ? given : converted;
}

function typedMapping(given: Mapping, place: Place, filler: Filler): HclValue {
  const { old, facts } = place;
  const entries = new Map<string, HclValue>();
  const dropped: HclValue[] = [];
  // Only a block, or an object of a fixed type, has attributes that the configuration leaves out.
  const isBlock =
    isMap(old) && !facts?.freeForm && (given.isBlock || Object.values(old).some((value) => !isText(value)));
  const sibling = !isBlock && isMap(old) ? Object.values(old)[0] : undefined;
  for (const [key, entry] of entriesOf(given)) {
    const inner = below(place, key);
    if (entry.kind === 'null') dropped.push(entry);
    else {
      const example = inner.old ?? sibling ?? (facts?.freeForm ? '' : undefined);
      entries.set(
        key,
        marked(typed(entry, { ...inner, old: example }, filler), inner.facts?.sensitive ? SENSITIVE : undefined),
      );
    }
  }
  for (const key of isBlock ? Object.keys(old as object) : []) {
    if (entries.has(key)) continue;
    const inner = below(place, key);
    // Even a `false` may have been set until now, against a default of `true`.
    const wasUnset = isEmpty(inner.old) || equalValues(inner.old, filler.defaultAt?.(inner));
    entries.set(key, wasUnset ? known(inner.old ?? null, inner) : filler.unset(inner, true));
  }
  return {
    kind: 'object',
    entries,
    isTypeGuessed: true,
    marks: joinMarks([given.marks, ...dropped.map(({ marks }) => marks)]),
  };
}

function primitiveTypeOf(old: Value | undefined): Type | undefined {
  if (typeof old === 'number' || exactDigits(old) !== undefined) return NUMBER;
  return typeof old === 'boolean' ? BOOL : typeof old === 'string' ? STRING : undefined;
}
