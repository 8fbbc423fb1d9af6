import { fieldOf } from '../diff/slot';
import { holdsUnknown } from '../json/placeholder';
import { steady } from './fields';
import type { Rule } from './rule';

/** Flags that only tell Terraform how to act, with their defaults. An import or an upgrade leaves them null. */
const STATE_ONLY_FLAGS = new Map<string, boolean>([
  ['allow_overwrite', false],
  ['apply_immediately', false],
  ['force_delete', false],
  ['force_destroy', false],
  ['force_detach_policies', false],
  ['force_overwrite_replica_secret', false],
  ['bypass_policy_lockout_safety_check', false],
  ['retain_on_delete', false],
  ['revoke_rules_on_delete', false],
  ['skip_destroy', false],
  ['user_data_replace_on_change', false],
  ['wait_for_deployment', true],
  ['wait_for_rollout', true],
  ['wait_for_steady_state', false],
]);

export const noEffect: Rule = {
  id: 'no-effect',
  title: 'Argument without effect',
  explanation:
    'The argument does not reach the resource: a timeout, a flag in the state that takes its default, the name of the tool that deployed last, or the apply method of a parameter whose value stays.',
  assumption: 'The provider uses the argument only as its documentation says.',
  fix: 'Apply once, so that the state holds the argument. For one that another tool keeps rewriting, add it to ignore_changes.',
  covers(slot, { change }) {
    if (slot.freeForm || typeof slot.step !== 'string' || holdsUnknown(slot.after)) return undefined;
    const field = fieldOf(slot);
    // The `timeouts` block that Terraform itself defines has only these keys.
    const isWaitLimit = (side: unknown): boolean =>
      side == null ||
      (typeof side === 'object' && Object.keys(side).every((key) => /^(create|read|update|delete|default)$/.test(key)));
    if (field === 'timeouts' && isWaitLimit(slot.before) && isWaitLimit(slot.after)) return 'noise';
    if (slot.before == null && STATE_ONLY_FLAGS.has(field) && STATE_ONLY_FLAGS.get(field) === slot.after)
      return slot.facts ? 'noise' : 'likely-noise';
    if (change.type.startsWith('google_cloud_run_v2_') && /^client(_version)?$/.test(field)) return 'likely-noise';
    const isApplyMethod = field === 'parameter.apply_method' && /^aws_\w+_parameter_group$/.test(change.type);
    return isApplyMethod && steady(slot.parent, 'name') && steady(slot.parent, 'value') !== undefined
      ? 'likely-noise'
      : undefined;
  },
};
