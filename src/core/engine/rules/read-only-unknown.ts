import { UNKNOWN } from '../../base/json/placeholder';
import { member } from '../../base/json/value';
import { MERGED_COPIES } from '../../model/merged-tags';
import type { Slot } from '../diff/slot';
import { unchangedValue } from './fields';
import type { Rule, Subject } from './rule';
import { isLeftToProvider } from './unset';

const PUBLISHED = /^(version|qualified_\w*arn)$/;

function standsForAChange(slot: Slot, { change, provider }: Subject): boolean {
  // The provider fills these in from other settings, so they can change although the resource's own block does not.
  if (MERGED_COPIES.has(slot.name) || slot.name.startsWith('effective_')) return true;
  // An id that only repeats the name stays as the name does.
  if (slot.name === 'id' && !slot.parent?.parent)
    return !slot.before || slot.before !== unchangedValue(slot.parent, 'name');
  if (isPublishedVersion(slot) && member(change.after, 'publish') === true) return true;
  return provider.unknownMeansChange?.(slot, change) ?? false;
}

export function isPublishedVersion({ name }: Slot): boolean {
  return PUBLISHED.test(name);
}

export const readOnlyUnknown: Rule = {
  id: 'read-only-unknown',
  title: 'Computed value becomes "known after apply"',
  explanation:
    'The configuration does not set this value. The provider computes it again whenever the resource is updated. It stays real if nothing else differs and another change uses it.',
  assumption: 'The value is only recomputed, and whatever the update really changes shows in the other attributes.',
  fix: 'Remove whatever else makes the resource update. If nothing does, upgrade the provider: newer versions keep such values from the state.',
  covers(slot, subject) {
    const { change } = subject;
    if (slot.after !== UNKNOWN || slot.freeForm || change.actions.join() !== 'update') return undefined;
    return isLeftToProvider(slot, subject) && !standsForAChange(slot, subject) ? 'likely-noise' : undefined;
  },
};
