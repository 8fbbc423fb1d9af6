/** Between Terraform's values and JSON, as a plan holds it and as `jsonencode` writes it. */
import { escapeAsGo } from '../../../base/json/go';
import { maskBelow, type Mask } from '../../../base/json/mask';
import { numberFrom } from '../../../base/json/number';
import { exactDigits, holdsPlaceholder } from '../../../base/json/placeholder';
import { isMap, put, type Value, type ValueMap } from '../../../base/json/value';
import { SENSITIVE } from './marks';
import { digitsOf, Exact } from './number';
import { sameType, typeOf } from './types';
import {
  ANY,
  bool,
  entriesOf,
  isMapping,
  isSequence,
  knownText,
  marked,
  NULL,
  number,
  object,
  string,
  tuple,
  unknown,
  type HclValue,
} from './value';

/** As much of a provider's schema as bears on a value. */
export interface AttributeFacts {
  set: boolean;
  sensitive: boolean;
  child(name: string): AttributeFacts;
}

export interface PlanValueSource {
  sensitive?: Mask;
  facts?: AttributeFacts;
  /** Why a part that holds `UNKNOWN` is missing. */
  obstacle: string;
}

/** As `jsondecode` reads it: tuples and objects. */
export function fromJson(value: Value): HclValue {
  if (Array.isArray(value)) return tuple(value.map(fromJson));
  if (isMap(value)) return object(Object.entries(value).map(([key, entry]) => [key.normalize(), fromJson(entry)]));
  if (typeof value === 'number') return number(value);
  if (typeof value !== 'string') return value === null ? NULL : bool(value);
  const digits = exactDigits(value);
  return digits === undefined ? string(value) : number(new Exact(digits));
}

/** An attribute of a resource, whose types of collection the plan does not give. */
export function fromPlan(value: Value, source: PlanValueSource): HclValue {
  const { sensitive, facts, obstacle } = source;
  const marks = sensitive === true || facts?.sensitive ? SENSITIVE : undefined;
  if (isMap(value)) {
    const entries = Object.entries(value).map(([key, entry]): [string, HclValue] => [
      key,
      fromPlan(entry, { sensitive: maskBelow(sensitive, key), facts: facts?.child(key), obstacle }),
    ]);
    return { kind: 'object', entries: new Map(entries), isTypeGuessed: true, marks };
  }
  if (Array.isArray(value)) {
    const items = value.map((item, at) => fromPlan(item, { ...source, sensitive: maskBelow(sensitive, at) }));
    const [first = ANY, ...rest] = items.map(typeOf);
    const element = rest.every((type) => sameType(first, type)) ? first : ANY;
    // A plan has a set's members in Terraform's own order already.
    return { kind: facts?.set ? 'set' : 'list', items, element, isTypeGuessed: true, marks };
  }
  const isMissing = typeof value === 'string' && holdsPlaceholder(value) && exactDigits(value) === undefined;
  return marked(isMissing ? { ...unknown(obstacle), parts: value } : fromJson(value), marks);
}

/** What is unknown becomes `UNKNOWN`, or a string with `UNKNOWN` in it. */
export function toPlan(value: HclValue): Value {
  if (isSequence(value)) return value.items.map(toPlan);
  if (isMapping(value)) {
    const map: ValueMap = {};
    for (const [key, entry] of entriesOf(value)) put(map, key, toPlan(entry));
    return map;
  }
  if (value.kind === 'number') return numberFrom(digitsOf(value.value));
  return value.kind === 'null' ? null : value.kind === 'bool' ? value.value : knownText(value);
}

export function toJsonText(value: HclValue): string {
  if (isSequence(value)) return `[${value.items.map(toJsonText).join()}]`;
  if (isMapping(value)) {
    return `{${entriesOf(value)
      .map(([key, entry]) => `${quoteJson(key)}:${toJsonText(entry)}`)
      .join()}}`;
  }
  if (value.kind === 'number') return digitsOf(value.value);
  return value.kind === 'null' ? 'null' : value.kind === 'bool' ? String(value.value) : quoteJson(knownText(value));
}

export function quoteJson(text: string): string {
  return escapeAsGo(JSON.stringify(text));
}
