import { member } from '../../../base/json/value';
import { fieldOf } from '../../../engine/diff/slot';
import { isBlank, soleBlock } from '../../../engine/rules/fields';
import type { Rule } from '../../../engine/rules/rule';
import { tells } from '../../../model/capabilities';

export const emptyLifecycleFilter: Rule = {
  id: 'empty-lifecycle-filter',
  title: 'Empty S3 lifecycle filter instead of none',
  explanation: 'The rule has no prefix, so it covers the whole bucket with an empty filter block and without one.',
  assumption: 'S3 reads a missing filter as an empty one. A rule that has the older prefix argument is never covered.',
  fix: 'Write filter {} in the rule.',
  covers(slot, { change, input }) {
    if (change.type !== 'aws_s3_bucket_lifecycle_configuration' || fieldOf(slot) !== 'rule.filter') return undefined;
    // Plan text does not print an unchanged prefix.
    if (tells(input).values !== 'all' || typeof slot.step !== 'string') return undefined;
    const filtersNothing = [slot.before, slot.after].every((side) => {
      const fields = soleBlock(side);
      return fields ? Object.values(fields).every(isBlank) : isBlank(side);
    });
    const hasPrefix = [slot.parent?.before, slot.parent?.after].some((rule) => !isBlank(member(rule, 'prefix')));
    return filtersNothing && !hasPrefix ? 'likely-noise' : undefined;
  },
};
