import { holdsUnknown } from '../../base/json/placeholder';
import { isMap, member, type Value } from '../../base/json/value';
import type { AttributeFacts } from '../../config/hcl/values/json';

/** Providers store these for what is not set. */
export function isEmpty(value: Value | undefined): boolean {
  return typeof value === 'object' && value !== null ? Object.keys(value).length === 0 : value == null || value === '';
}

export function isZero(value: Value | undefined): boolean {
  return isEmpty(value) || value === false || value === 0;
}

/** Whether a provider finds nothing to update: the values are equal but for the order of sets, and for unset against empty. */
export function isUnchanged(
  old: Value | undefined,
  next: Value | undefined,
  facts: AttributeFacts | undefined,
): boolean {
  if (old == null || next == null) return isEmpty(old) && isEmpty(next);
  if (isMap(old) && isMap(next)) {
    const keys = new Set([...Object.keys(old), ...Object.keys(next)]);
    // In a map, a key with an empty value is not the same as no key.
    const hasKey = (key: string): boolean => Object.hasOwn(old, key) === Object.hasOwn(next, key);
    return [...keys].every((key) => hasKey(key) && isUnchanged(member(old, key), member(next, key), facts?.child(key)));
  }
  if (!Array.isArray(old) || !Array.isArray(next)) return old === next && !holdsUnknown(next);
  if (old.length !== next.length) return false;
  if (old.every((item, at) => isUnchanged(item, next[at], facts))) return true;
  return facts?.set === true && !holdsUnknown(next) && membersOf(old) === membersOf(next);

  function membersOf(items: Value[]): string {
    return items
      .map((item) => contentOf(item, facts))
      .sort()
      .join();
  }
}

function contentOf(value: Value, facts: AttributeFacts | undefined): string {
  if (isMap(value)) {
    const keys = Object.keys(value).sort();
    return `{${keys.map((key) => JSON.stringify(key) + contentOf(value[key] as Value, facts?.child(key))).join()}}`;
  }
  if (isEmpty(value)) return '';
  if (!Array.isArray(value)) return JSON.stringify(value);
  const members = value.map((item) => contentOf(item, facts));
  return `[${(facts?.set ? members.sort() : members).join()}]`;
}
