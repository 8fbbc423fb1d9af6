import { pathOf, type Slot } from '../diff/slot';
import { policyKindAt } from '../../providers/aws/iam/policy-attributes';
import { UNKNOWN } from '../../base/json/placeholder';
import { equalValues, member } from '../../base/json/value';
import type { InputChange } from '../../model/input';
import type { Rule, Subject } from './rule';

/** The provider fills these in from other settings, so they can change although the resource's own block does not. */
const DERIVED = /^(tags_all|effective_\w+|terraform_labels|managed_policy_arns|inline_policy)$/;
const PUBLISHED = /^(version|qualified_\w*arn)$/;

/** Text leaves an unchanged `publish` out. */
function mayPublish({ type, after }: InputChange): boolean {
  return (member(after, 'publish') ?? type === 'aws_lambda_function') === true;
}

function standsForAChange(slot: Slot, { change }: Subject): boolean {
  if (DERIVED.test(slot.name) || (slot.name === 'id' && !slot.parent?.parent)) return true;
  if (PUBLISHED.test(slot.name) && mayPublish(change)) return true;
  // `output` repeats `input`. Where that shows no difference, its type changed or the text left it out.
  if (change.type === 'terraform_data')
    return equalValues(member(change.before, 'input'), member(slot.parent?.after, 'input'));
  const kind = policyKindAt(change.type, pathOf(slot), change.after);
  return kind !== undefined && kind !== 'look-alike';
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
