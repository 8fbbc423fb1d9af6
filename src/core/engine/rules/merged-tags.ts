import { holdsUnknown, UNKNOWN } from '../../base/json/placeholder';
import { equalValues, isMap, member, type Value } from '../../base/json/value';
import { planIndex } from '../../config/plan-index';
import { bodiesOf, constantOf } from '../../model/configuration';
import { MERGED_INTO } from '../../model/merged-tags';
import type { Slot } from '../diff/slot';
import { againstUnset, unchangedValue } from './fields';
import type { Rule, Subject } from './rule';

/** Whether the merged map held the tag's value all along, and still does. */
function isMergedAlready(tags: Slot, key: string): boolean {
  const name = tags.freeForm ? undefined : MERGED_INTO.get(tags.name);
  if (!name) return false;
  const merged = unchangedValue(
    { before: member(tags.parent?.before, name), after: member(tags.parent?.after, name) },
    key,
  );
  return typeof merged === 'string' && merged === (member(tags.after, key) ?? member(tags.before, key));
}

function defaultTags({ change, input }: Subject): Value | undefined {
  const provider = planIndex(input).providerOf(change);
  if (!provider?.names().length) return undefined;
  const [block] = bodiesOf(provider.get('default_tags'));
  return block ? constantOf(block.get('tags')) : {};
}

/** Whether the unknown `tags_all` of this object will be what it was. */
function mergesToOldMap(owner: Slot | undefined, subject: Subject): boolean {
  if (member(owner?.after, 'tags_all') !== UNKNOWN) return false;
  const [defaults, tags] = [defaultTags(subject), member(owner?.after, 'tags') ?? {}];
  if (!isMap(defaults) || !isMap(tags) || holdsUnknown(tags)) return false;
  return equalValues({ ...defaults, ...tags }, member(owner?.before, 'tags_all') ?? {});
}

export const mergedTags: Rule = {
  id: 'merged-tags',
  title: 'Tags that the resource already has',
  explanation:
    "The resource's own tags and the provider's default tags merge to the same map as before, so nothing is written.",
  assumption: "Where the merged map is unknown: the provider's default tags are the constants in its block.",
  fix: "Set each tag in one place only, either in the provider's defaults or on the resource.",
  covers(slot, subject) {
    const { parent, step, before, after } = slot;
    if (!parent || typeof step !== 'string' || slot.document) return undefined;
    if (parent.step === parent.name && isMergedAlready(parent, step)) return 'noise';
    if ((step === 'tags' || step === 'tags_all') && !slot.freeForm && mergesToOldMap(parent, subject))
      return 'likely-noise';
    if (step === 'tags_all' && !slot.freeForm) {
      const isFirstRead = subject.observed && before == null && equalValues(after, unchangedValue(parent, 'tags'));
      return isFirstRead && isMap(after) && Object.keys(after).length > 0 ? 'likely-noise' : undefined;
    }
    const map = againstUnset(slot);
    const keys = MERGED_INTO.has(step) && isMap(map) ? Object.keys(map) : [];
    return keys.length > 0 && keys.every((key) => isMergedAlready(slot, key)) ? 'noise' : undefined;
  },
};
