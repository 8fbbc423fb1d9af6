import { isText } from '../../base/json/placeholder';
import { listAt, type Value } from '../../base/json/value';
import { fieldOf, type Slot } from '../diff/slot';
import { hasDistinct, isUserData } from './fields';
import type { NoiseKnowledge, Rule } from './rule';

/** Where each member has its own, this number orders the members and their position does not. */
const RANKS = [
  'priority',
  'order',
  'evaluation_order',
  'rule_no',
  'rule_number',
  'precedence',
  'sequence_number',
  'rule_sequence',
];
export const isRank = (value?: Value): boolean => typeof value === 'number' || /^[1-9]\d*$/.test(String(value));

/** Whether the schema knows this list, so that its name means something. */
export function isNamedList(slot: Slot): boolean {
  return !slot.freeForm && !slot.facts?.freeForm && typeof slot.step === 'string';
}

/**
 * Tests a list against a provider's table of resource types and fields. Unique names prove nothing about order, so each
 * entry is a fact about the service.
 */
export function unorderedLists(table: [type: RegExp, field: RegExp][]): NonNullable<NoiseKnowledge['ignoresOrder']> {
  return (slot, change) =>
    isNamedList(slot) && table.some(([type, field]) => type.test(change.type) && field.test(fieldOf(slot)))
      ? 'noise'
      : undefined;
}

/** Lists that say who or what is in, whichever provider has them. */
const MEMBERSHIP =
  /^(allowed|permitted|denied|blocked|excluded|included|exempt(ed)?|trusted|ignored|notify)_|(^|_)(scopes|permissions|privileges|tags|events|event_types|grant_types|emails|email_addresses|recipients|countries|days_of_week|(allow|white|deny|block)_?list|security_groups|security_group_ids)$/;
/** The first of these is preferred, or is the default. */
const BY_PREFERENCE = /cipher|algorithm|protocol|curve|ur[il]s$|values$|languages|locales|idps|providers$/;

function isMembership(slot: Slot, type: string): boolean {
  // A database's first region may be its primary, but a check runs from all of its own.
  const isProbed = /^(regions|locations|probes)$/.test(slot.name) && /monitor|check|synthetic/.test(type);
  if (!(isProbed || MEMBERSHIP.test(slot.name)) || BY_PREFERENCE.test(slot.name)) return false;
  // Among patterns, a later one may take back an earlier one.
  const isPlain = (each: Value): boolean => typeof each === 'number' || (isText(each) && !each.startsWith('!'));
  return (
    isNamedList(slot) && !isUserData(slot) && [slot.before, slot.after].every((side) => listAt(side).every(isPlain))
  );
}

export const listOrder: Rule = {
  id: 'list-order',
  title: 'List order that the service ignores',
  explanation:
    'The provider keeps these in a list, but their order means nothing to the service: it applies all of them, as with scopes or allowed addresses, or each carries its own priority.',
  assumption: 'The service ignores the order, and nothing reads the list by position.',
  fix: 'Write the members in the order that the service returns, or sort them in the configuration.',
  ignoresOrder(slot, { change, provider }) {
    const known = provider.ignoresOrder?.(slot, change);
    const isRanked = known !== 'noise' && isNamedList(slot) && RANKS.some((rank) => hasDistinct(slot, rank, isRank));
    if (!isRanked) return known ?? (isMembership(slot, change.type) ? 'likely-noise' : undefined);
    return slot.facts ? 'noise' : 'likely-noise';
  },
};
