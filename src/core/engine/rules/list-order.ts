import type { Value } from '../../base/json/value';
import { fieldOf, type Slot } from '../diff/slot';
import { hasDistinct } from './fields';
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

export const listOrder: Rule = {
  id: 'list-order',
  title: 'Order that the service ignores',
  explanation:
    'The schema keeps these members in a list, but the service applies all of them, or orders them by a priority that each one carries.',
  assumption: 'Nothing else reads the list by position.',
  fix: 'Write the members in the order that the service returns, or sort them in the configuration.',
  ignoresOrder(slot, { change, provider }) {
    const known = provider.ignoresOrder?.(slot, change);
    const isRanked = known !== 'noise' && isNamedList(slot) && RANKS.some((rank) => hasDistinct(slot, rank, isRank));
    if (!isRanked) return known;
    return slot.facts ? 'noise' : 'likely-noise';
  },
};
