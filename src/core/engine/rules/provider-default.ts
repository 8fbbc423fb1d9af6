import { mayBeUserData } from './fields';
import type { Rule } from './rule';

/** By resource type, then field. */
export type Defaults = Record<string, Record<string, string | number | boolean>>;

export const providerDefault: Rule = {
  id: 'provider-default',
  title: 'Default filled in by a newer provider',
  explanation: 'The state had no value for this attribute, and the provider now reads its default.',
  assumption: 'The provider that wrote the state did not know the attribute, and nobody has changed it since.',
  fix: 'Run a refresh-only apply once after upgrading the provider.',
  covers(slot, { change, observed, provider }) {
    if (!observed || slot.before != null || slot.freeForm || typeof slot.step !== 'string') return undefined;
    // Without a schema, a new key may be an entry of a map.
    if (mayBeUserData(slot) || (!slot.facts && slot.before === undefined)) return undefined;
    const known = provider.defaultOf?.(slot, change);
    const isDefault = known === undefined ? slot.after === false || slot.after === 0 : slot.after === known;
    return isDefault && !slot.facts?.freeForm ? 'likely-noise' : undefined;
  },
};
