/** Schemas carry no defaults, so those other than false and 0 come from the provider's documentation. */
import { valueAt, type Value } from '../../../base/json/value';
import { fieldOf, type Slot } from '../../../engine/diff/slot';
import type { Defaults } from '../../../engine/rules/provider-default';
import { serviceDefaults } from '../../../engine/rules/service-default';
import type { InputChange } from '../../../model/input';

const DEFAULTS: Defaults = {
  google_compute_network: { network_firewall_policy_enforcement_order: 'AFTER_CLASSIC_FIREWALL' },
  google_compute_subnetwork: { stack_type: 'IPV4_ONLY' },
  google_storage_bucket: { public_access_prevention: 'inherited', rpo: 'DEFAULT' },
};

export const isServiceDefault = serviceDefaults({
  'google_cloud_run_v2_service template.scaling': [{}],
  'google_firebase_ai_logic_config traffic_filter': [{}],
  'google_firestore_document fields': '{}',
});

export function defaultOf(slot: Slot, { type }: InputChange): Value | undefined {
  return valueAt(DEFAULTS, [type, fieldOf(slot)]);
}
