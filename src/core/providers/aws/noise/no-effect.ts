import { valueAt } from '../../../base/json/value';
import { fieldOf, type Slot } from '../../../engine/diff/slot';
import { unchangedValue } from '../../../engine/rules/fields';
import { takesItsDefault } from '../../../engine/rules/no-effect';
import type { Defaults } from '../../../engine/rules/provider-default';
import type { NoiseVerdict } from '../../../engine/rules/rule';
import type { InputChange } from '../../../model/input';

/** Flags that only tell Terraform how to act. Their names mean something else on other types. */
const STATE_ONLY_FLAGS: Defaults = {
  aws_autoscaling_group: { wait_for_capacity_timeout: '10m' },
  aws_ebs_volume: { final_snapshot: false },
  aws_instance: { get_password_data: false },
  aws_kms_key: { deletion_window_in_days: 30 },
  aws_lambda_function: { publish: false },
  aws_secretsmanager_secret: { recovery_window_in_days: 30 },
  aws_sns_topic_subscription: { confirmation_timeout_in_minutes: 1, endpoint_auto_confirms: false },
};

export function hasNoEffect(slot: Slot, { type }: InputChange): NoiseVerdict | undefined {
  const field = fieldOf(slot);
  if (field === 'parameter.apply_method' && /^aws_\w+_parameter_group$/.test(type)) {
    const keepsValue = unchangedValue(slot.parent, 'name') && unchangedValue(slot.parent, 'value') !== undefined;
    return keepsValue ? 'likely-noise' : undefined;
  }
  return takesItsDefault(slot, valueAt(STATE_ONLY_FLAGS, [type, field]));
}
