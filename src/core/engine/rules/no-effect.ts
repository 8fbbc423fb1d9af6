import { holdsUnknown } from '../../base/json/placeholder';
import type { Value } from '../../base/json/value';
import { fieldOf, type Slot } from '../diff/slot';
import type { NoiseVerdict, Rule } from './rule';

/** Flags that only tell Terraform how to act, with their defaults. An import or an upgrade leaves them null. */
const STATE_ONLY_FLAGS = new Map<string, boolean>([
  ['allow_overwrite', false],
  ['allow_stopping_for_update', false],
  ['apply_immediately', false],
  ['archive_on_destroy', false],
  ['bypass_policy_lockout_safety_check', false],
  ['delete_contents_on_destroy', false],
  ['delete_default_routes_on_create', false],
  ['force_delete', false],
  ['force_delete_warm_pool', false],
  ['force_destroy', false],
  ['force_detach_policies', false],
  ['force_overwrite_replica_secret', false],
  ['ignore_failed_scaling_activities', false],
  ['retain_on_delete', false],
  ['revoke_rules_on_delete', false],
  ['skip_destroy', false],
  ['skip_final_snapshot', false],
  ['user_data_replace_on_change', false],
  ['wait_for_deployment', true],
  ['wait_for_rollout', true],
  ['wait_for_steady_state', false],
]);

/** For a flag that only tells Terraform how to act: whether it goes from null to its default. */
export function takesItsDefault({ before, after, facts }: Slot, fallback: Value | undefined): NoiseVerdict | undefined {
  if (before != null || fallback === undefined || fallback !== after) return undefined;
  return facts ? 'noise' : 'likely-noise';
}

export const noEffect: Rule = {
  id: 'no-effect',
  title: 'Argument that does not affect the resource',
  explanation:
    'Only Terraform or a deployment tool uses this argument: a timeout, a flag such as force_destroy that takes its default, the name of the client that deployed last, or the apply_method of a parameter whose value stays.',
  assumption: 'The provider uses the argument only as its documentation says.',
  fix: 'Apply once, so that the state holds the argument. For one that another tool keeps rewriting, add it to ignore_changes.',
  covers(slot, { change, provider }) {
    if (slot.freeForm || typeof slot.step !== 'string' || holdsUnknown(slot.after)) return undefined;
    const field = fieldOf(slot);
    // The `timeouts` block that Terraform itself defines has only these keys.
    const isWaitLimit = (side: unknown): boolean =>
      side == null ||
      (typeof side === 'object' && Object.keys(side).every((key) => /^(create|read|update|delete|default)$/.test(key)));
    if (field === 'timeouts' && isWaitLimit(slot.before) && isWaitLimit(slot.after)) return 'noise';
    return takesItsDefault(slot, STATE_ONLY_FLAGS.get(field)) ?? provider.hasNoEffect?.(slot, change);
  },
};
