import { UNKNOWN } from '../../base/json/placeholder';
import { member, type Value } from '../../base/json/value';
import { tells } from '../../model/capabilities';
import { pathOf, type Slot } from '../diff/slot';
import type { NoiseVerdict, Rule, Subject } from './rule';

const TIMESTAMP =
  /^(last_(modified|updated?|modification|accessed|used|seen)(_(at|on|date|time|timestamp))*|(updated?|modified)_(at|on|date|time))$/;
/** These move with a write, and not with time or use. */
const WRITE_TOKEN = /etag|token|version|generation|fingerprint|modifi|update/;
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

/** Nothing where plan text may have left out the argument that tells. */
function readsContentBack({ change, input, provider }: Subject): boolean | undefined {
  const unread = provider.unreadArguments?.(change.type);
  if (usesWriteOnly(change.after) || unread?.some((name) => member(change.after, name))) return false;
  return unread && tells(input).values !== 'all' ? undefined : true;
}

/** A write-only argument is null in every state, but the counter that goes with it is not. */
function usesWriteOnly(value: Value): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return Object.entries(value).some(([key, each]) =>
    /_wo_(version|revision)$/.test(key) ? !!each : usesWriteOnly(each),
  );
}

export const selfChanging: Rule = {
  id: 'self-changing',
  title: 'Timestamp, etag or counter moved',
  explanation:
    'This read-only value moves with time, with use or with every write. It does not affect how the resource behaves, and no other change in the plan uses it.',
  assumption:
    'Whatever was written shows in another attribute, and no other configuration reads this value from the state.',
  fix: 'terraform apply -refresh-only stores the current value. To keep it out of ordinary plans, refer to single attributes, not to the whole resource.',
  covers(slot, subject) {
    const { change, observed, tracer } = subject;
    if (slot.freeForm || typeof slot.step !== 'string' || !(observed || slot.after === UNKNOWN)) return undefined;
    const verdict = certainty(slot, subject);
    if (!verdict || tracer.isUsed(change, pathOf(slot))) return undefined;
    const isRead = observed && WRITE_TOKEN.test(slot.name) ? readsContentBack(subject) : true;
    if (!isRead) return isRead === false ? undefined : 'likely-noise';
    // In a planned update the provider is still called.
    return observed ? verdict : 'likely-noise';
  },
};
