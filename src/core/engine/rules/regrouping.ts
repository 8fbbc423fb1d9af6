/**
 * For lists whose members each give one thing to several parties: a role to members, a port to sources. Such a list
 * means the set of its single grants, however they are grouped.
 */
import { remember } from '../../base/collections';
import type { Slot } from '../diff/slot';
import { holdsPlaceholder } from '../../base/json/placeholder';
import { fingerprint, isMap, member, type Value, type ValueMap } from '../../base/json/value';

export interface Grouping {
  /** The keys that hold the parties. */
  partyKeys: string[];
  /** What the other keys of a member give, in canonical form. */
  gift(rest: ValueMap): Value;
  party(value: Value): Value;
}

interface Grants extends Record<'before' | 'after', Set<string>> {
  /** Both sides are wholly known, and grant the same. */
  areSame: boolean;
}

const grantsBySlot = new WeakMap<Slot, Grants>();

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
  // Two lists or members that stand side by side are taken apart, so that a real difference between them is named.
  if (key === undefined && slot.before !== undefined && slot.after !== undefined) return false;

  const known = remember(grantsBySlot, list, () => grantsIn(list, grouping));
  // Members that give different things stand side by side only because they share parties.
  if (slot === list || (key !== undefined && !grouping.partyKeys.includes(key))) return known.areSame;

  const isKept = (side: 'before' | 'after', other: Set<string>): boolean => {
    const [whole, part] = [group[side], slot[side]];
    if (part === undefined) return true;
    const grants = key === undefined ? grantsOf(part, grouping) : grantsOf(whole, grouping, { [key]: part });
    // What is unknown, or left out of plan text, proves nothing.
    return isMap(whole) && grants.every((grant) => other.has(grant) && !holdsPlaceholder(grant));
  };
  return isKept('before', known.after) && isKept('after', known.before);
}

function grantsOf(group: Value | undefined, grouping: Grouping, parties = group): string[] {
  if (!isMap(group)) return [];
  const rest = Object.entries(group).filter(([key]) => !grouping.partyKeys.includes(key));
  const gift = fingerprint(grouping.gift(Object.fromEntries(rest)));
  return grouping.partyKeys.flatMap((key) => {
    const held = member(parties, key) || [];
    return (Array.isArray(held) ? held : [held]).map((party) => `${gift} ${key} ${fingerprint(grouping.party(party))}`);
  });
}
