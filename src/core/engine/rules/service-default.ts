import { oncePer } from '../../base/collections';
import { OMITTED_KEY } from '../../base/json/placeholder';
import { equalValues, isMap, valueAt, type Value } from '../../base/json/value';
import type { Input, InputChange } from '../../model/input';
import { fieldOf, pathOf, type Slot } from '../diff/slot';
import { isBlank, mayBeUserData } from './fields';
import { isDefaultZero } from './provider-default';
import type { NoiseKnowledge, Rule, Subject } from './rule';

/** A block without the fields that are unset, which a provider may write as null, as empty or as zero. */
function essenceOf(value: Value): Value {
  if (Array.isArray(value)) return value.map(essenceOf);
  if (!isMap(value)) return value;
  const set = Object.entries(value).filter(([key, each]) => key !== OMITTED_KEY && each && !isBlank(each));
  return Object.fromEntries(set.map(([key, each]) => [key, essenceOf(each)]));
}

/** From a table of `TYPE FIELD` to what the service makes of leaving that field out. */
export function serviceDefaults(table: Record<string, Value>): NonNullable<NoiseKnowledge['isServiceDefault']> {
  const defaults = new Map(Object.entries(table));
  return (value: Value, slot: Slot, { type }: InputChange) => {
    const known = defaults.get(`${type} ${fieldOf(slot)}`);
    return known !== undefined && equalValues(essenceOf(value), known);
  };
}

const driftIn = oncePer(({ drift }: Input) => new Map(drift.map((change) => [change.address, change])));

/** The last apply left the argument unset, the refresh read false or 0, and the plan unsets it again. */
function clearsFilledZero(slot: Slot, { change, input, observed, provider }: Subject): boolean {
  if (observed || slot.after !== null || !isDefaultZero(slot, slot.before, provider) || mayBeUserData(slot))
    return false;
  const [drift, path] = [driftIn(input).get(change.address), pathOf(slot)];
  return valueAt(drift?.before, path) === null && valueAt(drift?.after, path) === slot.before;
}

export const serviceDefault: Rule = {
  id: 'service-default',
  title: "Service's default instead of no value",
  explanation:
    'One side leaves the setting out, and the other has exactly what the service uses when it is left out: a known default, or a false or 0 that the refresh has just filled in.',
  assumption: "That value is still the service's default.",
  fix: 'Write the setting in the configuration as the state has it, or leave it out if the state has none.',
  covers(slot, subject) {
    const { change, provider } = subject;
    if (slot.freeForm || typeof slot.step !== 'string') return undefined;
    if (clearsFilledZero(slot, subject)) return 'likely-noise';
    const [value, ...others] = [slot.before, slot.after].filter((side) => !isBlank(side));
    return value != null && others.length === 0 && provider.isServiceDefault?.(value, slot, change)
      ? 'likely-noise'
      : undefined;
  },
};
