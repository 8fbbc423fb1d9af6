/**
 * For lists whose entries each grant one thing to several grantees, such as a role to members or a port to sources.
 * Two such lists mean the same if they hold the same pairs of thing and grantee, however those are grouped.
 */
import { oncePer } from '../../base/collections';
import { holdsPlaceholder } from '../../base/json/placeholder';
import { fingerprint, isMap, member, type Value, type ValueMap } from '../../base/json/value';
import type { Slot } from '../diff/slot';

export interface Grouping {
  /** The keys of an entry that list its grantees. */
  granteeKeys: string[];
  /** What an entry grants, from its other keys, in canonical form. */
  granted(rest: ValueMap): Value;
  grantee(value: Value): Value;
}

interface Grants extends Record<'before' | 'after', Set<string>> {
  /** Both sides are wholly known, and grant the same. */
  areSame: boolean;
}

const grantsByGrouping = oncePer((grouping: Grouping) => oncePer((list: Slot) => grantsIn(list, grouping)));

function grantsIn(list: Slot, grouping: Grouping): Grants {
  const sides = [list.before ?? [], list.after ?? []];
  const [before = new Set<string>(), after = new Set<string>()] = sides.map(
    (side) => new Set(Array.isArray(side) ? side.flatMap((each) => grantsOf(each, grouping)) : []),
  );
  const areSame =
    sides.every((side) => Array.isArray(side) && side.every(isMap)) &&
    before.size === after.size &&
    [...before].every((grant) => after.has(grant)) &&
    !holdsPlaceholder(fingerprint(sides));
  return { before, after, areSame };
}

/** Whether what `slot` removes from `list` is still granted, and what it adds was granted before. */
export function onlyRegroups(list: Slot, slot: Slot, grouping: Grouping): boolean {
  let group = slot;
  while (group !== list && group.parent && group.parent !== list) group = group.parent;
  const key = group === slot ? undefined : slot.name;
  // A pair of lists or entries is compared key by key, so that a real difference in it gets its own verdict.
  if (key === undefined && slot.before !== undefined && slot.after !== undefined) return false;

  const known = grantsByGrouping(grouping)(list);
  // Entries that grant different things were paired only for their common grantees, so the whole list decides.
  if (slot === list || (key !== undefined && !grouping.granteeKeys.includes(key))) return known.areSame;

  const isKept = (side: 'before' | 'after', other: Set<string>): boolean => {
    const [whole, part] = [group[side], slot[side]];
    if (part === undefined) return true;
    const grants = key === undefined ? grantsOf(part, grouping) : grantsOf(whole, grouping, { [key]: part });
    // What is unknown, or left out of plan text, proves nothing.
    return isMap(whole) && grants.every((grant) => other.has(grant) && !holdsPlaceholder(grant));
  };
  return isKept('before', known.after) && isKept('after', known.before);
}

function grantsOf(group: Value | undefined, grouping: Grouping, grantees = group): string[] {
  if (!isMap(group)) return [];
  const rest = Object.entries(group).filter(([key]) => !grouping.granteeKeys.includes(key));
  const granted = fingerprint(grouping.granted(Object.fromEntries(rest)));
  return grouping.granteeKeys.flatMap((key) => {
    const held = member(grantees, key) || [];
    return (Array.isArray(held) ? held : [held]).map(
      (grantee) => `${granted} ${key} ${fingerprint(grouping.grantee(grantee))}`,
    );
  });
}
