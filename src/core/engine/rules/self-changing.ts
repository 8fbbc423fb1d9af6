import { UNKNOWN } from '../../base/json/placeholder';
import { pathOf, type Slot } from '../diff/slot';
import type { NoiseVerdict, Rule, Subject } from './rule';

const TIMESTAMP =
  /^(last_(modified|updated?|modification|accessed|used|seen)(_(at|on|date|time|timestamp))*|(updated?|modified)_(at|on|date|time))$/;
/** What these hold cannot be read back, so a timestamp may be the only sign of an overwrite. */
const HOLDS_CONTENT = /secret|password|credential|token|_key($|_)|certificate|object|blob|_file$|parameter|variable/;

/** Tests a field against a provider's table of read-only fields that move by themselves, each with its resource types. */
export function fieldsOnTypes(typesByField: Record<string, string>): (field: string, type: string) => boolean {
  const types = new Map(Object.entries(typesByField).map(([field, list]) => [field, new Set(list.split(/\s+/))]));
  return (field, type) => types.get(field)?.has(type) ?? false;
}

/**
 * Other names need the provider's word: the `etag` of a stored object follows its content, and `attachment_count`
 * follows who has access.
 */
function certainty(slot: Slot, { change, provider }: Subject): NoiseVerdict | undefined {
  const known = provider.changesByItself?.(slot, change);
  if (known) return known;
  if (!slot.facts?.readOnly || HOLDS_CONTENT.test(change.type)) return undefined;
  return TIMESTAMP.test(slot.name) ? 'likely-noise' : undefined;
}

export const selfChanging: Rule = {
  id: 'self-changing',
  title: 'Changes by itself',
  explanation:
    'This read-only value moves with time, with use or with every write. It says nothing of how the resource behaves, and no other change uses it.',
  assumption:
    'A write that moved it shows in another attribute, and nothing outside this plan reads it from the state.',
  fix: 'Refer to single attributes, not to the whole resource, so that Terraform has no reason to report it. A refresh-only apply stores the current value.',
  covers(slot, subject) {
    const { change, observed, tracer } = subject;
    if (slot.freeForm || typeof slot.step !== 'string' || !(observed || slot.after === UNKNOWN)) return undefined;
    const verdict = certainty(slot, subject);
    if (!verdict || tracer.isUsed(change, pathOf(slot))) return undefined;
    // In a planned update the provider is still called.
    return observed ? verdict : 'likely-noise';
  },
};
