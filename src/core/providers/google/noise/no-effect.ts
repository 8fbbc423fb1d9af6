import { valueAt } from '../../../base/json/value';
import { fieldOf, type Slot } from '../../../engine/diff/slot';
import { takesItsDefault } from '../../../engine/rules/no-effect';
import type { Defaults } from '../../../engine/rules/provider-default';
import type { NoiseVerdict } from '../../../engine/rules/rule';
import type { InputChange } from '../../../model/input';

/** Flags that only tell Terraform how to act. Their names mean something else on other types. */
const STATE_ONLY_FLAGS: Defaults = {
  google_active_directory_domain: { deletion_protection: true },
  google_bigquery_table: { deletion_protection: true },
  google_cloud_run_v2_job: { deletion_protection: true },
  google_cloud_run_v2_service: { deletion_protection: true },
  google_container_cluster: { deletion_protection: true },
  google_folder: { deletion_protection: true },
  google_sql_database_instance: { deletion_protection: true },
};

/** `deletion_policy` is DELETE by default, except on these. */
const OWN_DELETION_POLICY =
  /^google_(alloydb_cluster|bigquery_analytics_hub_query|billing_|chronicle_|compute_shared_vpc|container_attached|datastream_private|firebase_data|firestore_database|looker_|netapp_volume|oracle_database_goldengate|project$|secret_manager_\w*version|secure_source|sql_provision|vertex_ai_reasoning)/;

export function hasNoEffect(slot: Slot, { type }: InputChange): NoiseVerdict | undefined {
  const field = fieldOf(slot);
  const isPlainDeletion = field === 'deletion_policy' && slot.before == null && slot.after === 'DELETE';
  if (isPlainDeletion && !OWN_DELETION_POLICY.test(type)) return 'likely-noise';
  if (type.startsWith('google_cloud_run_v2_') && /^client(_version)?$/.test(field)) return 'likely-noise';
  return takesItsDefault(slot, valueAt(STATE_ONLY_FLAGS, [type, field]));
}
