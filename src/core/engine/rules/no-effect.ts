import { fieldOf, type Slot } from '../diff/slot';
import { holdsUnknown } from '../../base/json/placeholder';
import type { InputChange } from '../../model/input';
import { steady } from './fields';
import type { NoiseVerdict, Rule } from './rule';

type Default = boolean | number | string;

/** Flags that only tell Terraform how to act, with their defaults. An import or an upgrade leaves them null. */
const STATE_ONLY_FLAGS = new Map<string, Default>([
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
  // These names mean something else on other types.
  ['aws_autoscaling_group.wait_for_capacity_timeout', '10m'],
  ['aws_ebs_volume.final_snapshot', false],
  ['aws_instance.get_password_data', false],
  ['aws_kms_key.deletion_window_in_days', 30],
  ['aws_lambda_function.publish', false],
  ['aws_secretsmanager_secret.recovery_window_in_days', 30],
  ['aws_sns_topic_subscription.confirmation_timeout_in_minutes', 1],
  ['aws_sns_topic_subscription.endpoint_auto_confirms', false],
  ['google_active_directory_domain.deletion_protection', true],
  ['google_bigquery_table.deletion_protection', true],
  ['google_cloud_run_v2_job.deletion_protection', true],
  ['google_cloud_run_v2_service.deletion_protection', true],
  ['google_container_cluster.deletion_protection', true],
  ['google_folder.deletion_protection', true],
  ['google_sql_database_instance.deletion_protection', true],
]);

/** Google's `deletion_policy` is DELETE by default, except on these. */
const OWN_DELETION_POLICY =
  /^google_(alloydb_cluster|billing_|chronicle_|compute_shared_vpc|container_attached|datastream_private|firebase_data|firestore_database|looker_|netapp_volume|project$|secret_manager_\w*version|secure_source|sql_provision|vertex_ai_reasoning)/;

function takesItsDefault({ after, facts }: Slot, field: string, { type }: InputChange): NoiseVerdict | undefined {
  const fallback = STATE_ONLY_FLAGS.get(field) ?? STATE_ONLY_FLAGS.get(`${type}.${field}`);
  if (fallback !== undefined && fallback === after) return facts ? 'noise' : 'likely-noise';
  const isPlainDeletion = field === 'deletion_policy' && after === 'DELETE' && type.startsWith('google_');
  return isPlainDeletion && !OWN_DELETION_POLICY.test(type) ? 'likely-noise' : undefined;
}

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
    const flag = slot.before == null ? takesItsDefault(slot, field, change) : undefined;
    if (flag) return flag;
    if (change.type.startsWith('google_cloud_run_v2_') && /^client(_version)?$/.test(field)) return 'likely-noise';
    const isApplyMethod = field === 'parameter.apply_method' && /^aws_\w+_parameter_group$/.test(change.type);
    return isApplyMethod && steady(slot.parent, 'name') && steady(slot.parent, 'value') !== undefined
      ? 'likely-noise'
      : undefined;
  },
};
