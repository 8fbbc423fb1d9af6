/** Read-only fields that move with time, with use or with every write. */
import { fieldOf, type Slot } from '../../../engine/diff/slot';
import type { NoiseVerdict } from '../../../engine/rules/rule';
import { fieldsOnTypes } from '../../../engine/rules/self-changing';
import type { InputChange } from '../../../model/input';

const isListed = fieldsOnTypes({
  approximate_row_count: 'google_chronicle_data_table',
  backup_count: 'google_backup_dr_backup_vault',
  cold_tier_size_used_gib: 'google_netapp_storage_pool',
  etag: `google_bigquery_dataset google_bigquery_table google_cloud_run_v2_job
    google_cloud_run_v2_service google_cloud_run_v2_worker_pool
    google_clouddeploy_delivery_pipeline google_clouddeploy_target google_eventarc_trigger
    google_filestore_instance google_firestore_database google_folder_organization_policy
    google_iam_deny_policy google_org_policy_policy google_organization_policy
    google_project_organization_policy`,
  execution_count: 'google_cloud_run_v2_job',
  filesystem_used_bytes: 'google_filestore_snapshot',
  fingerprint: `google_compute_backend_service google_compute_firewall_policy
    google_compute_instance_group_manager google_compute_network_firewall_policy
    google_compute_region_backend_service google_compute_region_instance_group_manager
    google_compute_region_url_map google_compute_service_attachment
    google_compute_ssl_policy google_compute_target_http_proxy
    google_compute_target_https_proxy google_compute_url_map`,
  generation: 'google_cloud_run_v2_job google_cloud_run_v2_service google_cloud_run_v2_worker_pool',
  hot_tier_size_used_gib: 'google_netapp_storage_pool google_netapp_volume',
  job_count: 'google_data_pipeline_pipeline',
  label_fingerprint: `google_compute_address google_compute_disk google_compute_forwarding_rule
    google_compute_global_address google_compute_image google_compute_instance
    google_compute_region_disk google_compute_snapshot google_container_cluster`,
  last_execute_time: 'google_os_config_patch_deployment',
  last_modification_time: 'google_storage_transfer_job',
  last_modified_time: 'google_bigquery_dataset google_bigquery_table',
  last_run_time: 'google_data_loss_prevention_discovery_config google_data_loss_prevention_job_trigger',
  last_sync_time: 'google_discovery_engine_data_connector',
  last_viewed_time: 'google_chronicle_native_dashboard',
  latest_created_execution: 'google_cloud_run_v2_job',
  listing_count: 'google_bigquery_analytics_hub_data_exchange',
  metadata_fingerprint: 'google_compute_instance google_compute_instance_from_template',
  num_bytes: 'google_bigquery_table',
  num_long_term_bytes: 'google_bigquery_table',
  num_rows: 'google_bigquery_table',
  observed_generation: 'google_cloud_run_v2_job google_cloud_run_v2_service google_cloud_run_v2_worker_pool',
  protected_namespace_count: 'google_gke_backup_backup_plan',
  protected_pod_count: 'google_gke_backup_backup_plan',
  run_count: 'google_vertex_ai_tensorboard',
  storage_bytes: 'google_compute_snapshot google_filestore_backup',
  tags_fingerprint: 'google_compute_instance google_compute_instance_from_template',
  total_stored_bytes: 'google_backup_dr_backup_vault',
  update_time: 'google_cloud_run_v2_job google_cloud_run_v2_service google_cloud_run_v2_worker_pool',
  updated: 'google_storage_bucket',
  used_bytes: 'google_netapp_volume_snapshot',
  used_gib: 'google_netapp_volume',
  volume_count: 'google_netapp_storage_pool',
});

export function changesByItself(slot: Slot, { type }: InputChange): NoiseVerdict | undefined {
  const field = fieldOf(slot);
  if (isListed(field, type)) return 'noise';
  if (/^google_\w+_iam_(member|binding|policy|audit_config)$/.test(type) && field === 'etag') return 'noise';
  // The shipped schema lacks the types that only google-beta, or a later release, has.
  if (!slot.facts) return field === 'update_time' ? 'likely-noise' : undefined;
  if (!slot.facts.readOnly) return undefined;
  if (field === 'etag' || field === 'update_time') return 'noise';
  // Compute Engine's fingerprints are locks against concurrent writes. Elsewhere one may identify a key.
  const isLock = type.startsWith('google_compute_') && /^((label|metadata|tags)_)?fingerprint$/.test(field);
  return isLock ? 'likely-noise' : undefined;
}
