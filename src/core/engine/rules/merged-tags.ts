import type { Slot } from '../diff/slot';
import { holdsUnknown, UNKNOWN } from '../../base/json/placeholder';
import { equalValues, isMap, listAt, member, valueAt, type Value } from '../../base/json/value';
import { againstUnset, steady } from './fields';
import type { Rule, Subject } from './rule';

/** The map that the provider really writes, by the maps that feed it. */
const MERGED_INTO = new Map([
  ['tags', 'tags_all'],
  ['labels', 'effective_labels'],
  ['resource_labels', 'effective_labels'],
  ['user_labels', 'effective_labels'],
  ['terraform_labels', 'effective_labels'],
  ['annotations', 'effective_annotations'],
]);

/** Whether the merged map held the tag's value all along, and still does. */
function isMergedAlready(tags: Slot, key: string): boolean {
  const name = tags.freeForm ? undefined : MERGED_INTO.get(tags.name);
  if (!name) return false;
  const merged = steady({ before: member(tags.parent?.before, name), after: member(tags.parent?.after, name) }, key);
  return typeof merged === 'string' && merged === (member(tags.after, key) ?? member(tags.before, key));
}

function defaultTags({ change, tracer }: Subject): Value | undefined {
  const provider = tracer.providerExpressions(change);
  if (!isMap(provider)) return undefined;
  const [block] = listAt(provider, 'default_tags');
  return block === undefined ? {} : valueAt(block, ['tags', 'constant_value']);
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
  title: 'Tag already set through the defaults',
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
      const isFirstRead = subject.observed && before == null && equalValues(after, steady(parent, 'tags'));
      return isFirstRead && isMap(after) && Object.keys(after).length > 0 ? 'likely-noise' : undefined;
    }
    const map = againstUnset(slot);
    const keys = MERGED_INTO.has(step) && isMap(map) ? Object.keys(map) : [];
    return keys.length > 0 && keys.every((key) => isMergedAlready(slot, key)) ? 'noise' : undefined;
  },
};
