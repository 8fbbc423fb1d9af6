import { UNKNOWN } from '../../base/json/placeholder';
import { member } from '../../base/json/value';
import { MERGED_COPIES } from '../../model/merged-tags';
import { pathOf, type Slot } from '../diff/slot';
import type { Rule, Subject } from './rule';

const PUBLISHED = /^(version|qualified_\w*arn)$/;

function standsForAChange(slot: Slot, { change, provider }: Subject): boolean {
  // The provider fills these in from other settings, so they can change although the resource's own block does not.
  if (MERGED_COPIES.has(slot.name) || slot.name.startsWith('effective_')) return true;
  if (slot.name === 'id' && !slot.parent?.parent) return true;
  if (isPublishedVersion(slot) && member(change.after, 'publish') === true) return true;
  return provider.unknownMeansChange?.(slot, change) ?? false;
}

export function isPublishedVersion({ name }: Slot): boolean {
  return PUBLISHED.test(name);
}

export const readOnlyUnknown: Rule = {
  id: 'read-only-unknown',
  title: 'Read-only value turns unknown',
  explanation:
    'The configuration does not set this value. The provider marks it "known after apply" whenever the resource is updated. Where it is the only difference and another change uses it, it is real.',
  assumption: 'The value only echoes the update. What the update does shows in the other attributes.',
  fix: 'Remove whatever else makes the resource update. If nothing does, upgrade the provider: newer versions keep such values from the state.',
  covers(slot, subject) {
    const { change, tracer } = subject;
    if (slot.after !== UNKNOWN || slot.freeForm || change.actions.join() !== 'update') return undefined;
    const path = pathOf(slot);
    const isReadOnly = slot.facts?.readOnly === true;
    const isConfigured = tracer.isConfigured(change, path);
    if (isReadOnly ? isConfigured === true && path.length === 1 : isConfigured !== false) return undefined;
    return standsForAChange(slot, subject) ? undefined : 'likely-noise';
  },
};
