import type { Value } from '../../base/json/value';
import type { Slot } from '../diff/slot';
import { mayBeUserData } from './fields';
import type { NoiseKnowledge, Rule } from './rule';
import { isUnwritten } from './unset';

/** By resource type, then field. */
export type Defaults = Record<string, Record<string, string | number | boolean>>;

/** From a list of names, apart by white space. */
export function namesIn(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}

/** Whether the value is false or 0, and no type of the provider has another default under this name. */
export function isDefaultZero({ name }: Slot, value: Value | undefined, { nonZeroDefaults }: NoiseKnowledge): boolean {
  return (value === false || value === 0) && !nonZeroDefaults?.has(name);
}

export const providerDefault: Rule = {
  id: 'provider-default',
  title: 'New attribute gets its default',
  explanation:
    'The state had no value for this attribute, as after a provider upgrade or an import, and it now takes its default.',
  assumption: 'The resource had this default all along, and only the state lacked it.',
  fix: 'Apply once. If it shows only as drift, terraform apply -refresh-only is enough.',
  covers(slot, subject) {
    const { change, observed, provider } = subject;
    if (slot.before != null || slot.freeForm || typeof slot.step !== 'string') return undefined;
    // Without a schema, a new key may be an entry of a map.
    if (mayBeUserData(slot) || (!slot.facts && slot.before === undefined)) return undefined;
    const known = provider.defaultOf?.(slot, change);
    const isDefault = known === undefined ? isDefaultZero(slot, slot.after, provider) : slot.after === known;
    if (!isDefault || slot.facts?.freeForm) return undefined;
    // In a plan, a value that somebody wrote may be a change to one that the provider has never read.
    return observed || isUnwritten(slot, subject) ? 'likely-noise' : undefined;
  },
};
