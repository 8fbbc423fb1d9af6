/**
 * Read-only fields that move by themselves, and the resource types on which they do. A name alone is not enough: the
 * `etag` of a stored object follows its content, and `attachment_count` follows who has access.
 */
const TYPES_BY_FIELD: Record<string, string> = {
  approximate_row_count: 'google_chronicle_data_table',
  asset_size_bytes: 'aws_codeartifact_domain',
  'auto_adjust_data.last_auto_adjust_time': 'aws_budgets_budget',
  backup_count: 'google_backup_dr_backup_vault',
  cold_tier_size_used_gib: 'google_netapp_storage_pool',
  date_last_run: 'aws_imagebuilder_image_pipeline',
  date_next_run: 'aws_imagebuilder_image_pipeline',
  estimated_number_of_users: 'aws_cognito_user_pool',
  etag: `aws_cloudfront_cache_policy aws_cloudfront_continuous_deployment_policy
    aws_cloudfront_distribution aws_cloudfront_function aws_cloudfront_key_group
    aws_cloudfront_key_value_store aws_cloudfront_origin_access_control
    aws_cloudfront_origin_access_identity aws_cloudfront_origin_request_policy
    aws_cloudfront_public_key aws_cloudfront_response_headers_policy aws_cloudfront_vpc_origin
    google_bigquery_dataset google_bigquery_table google_cloud_run_v2_job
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
    google_compute_region_url_map google_compute_service_attachment google_compute_ssl_policy
    google_compute_target_http_proxy google_compute_target_https_proxy google_compute_url_map`,
  gateway_manager_etag: 'azurerm_express_route_circuit_peering',
  generation: 'google_cloud_run_v2_job google_cloud_run_v2_service google_cloud_run_v2_worker_pool',
  hot_tier_size_used_gib: 'google_netapp_storage_pool google_netapp_volume',
  job_count: 'google_data_pipeline_pipeline',
  label_fingerprint: `google_compute_address google_compute_disk google_compute_forwarding_rule
    google_compute_global_address google_compute_image google_compute_instance
    google_compute_region_disk google_compute_snapshot google_container_cluster`,
  last_accessed_time: 'aws_glue_partition',
  last_analyzed_time: 'aws_glue_partition',
  last_execute_time: 'google_os_config_patch_deployment',
  last_launched_time: 'aws_ami aws_ami_copy aws_ami_from_instance',
  last_modification_time: 'google_storage_transfer_job',
  last_modified: `aws_codebuild_fleet aws_lakeformation_resource aws_lambda_code_signing_config
    aws_lambda_event_source_mapping aws_lambda_function aws_schemas_schema`,
  last_modified_date:
    'aws_codecommit_approval_rule_template aws_cognito_user_pool aws_cognito_user_pool_ui_customization',
  last_modified_time: `aws_cloudfront_continuous_deployment_policy aws_cloudfront_distribution
    aws_cloudfront_key_value_store google_bigquery_dataset google_bigquery_table`,
  last_output_time: 'azurerm_stream_analytics_job_schedule',
  last_run_time: 'google_data_loss_prevention_discovery_config google_data_loss_prevention_job_trigger',
  last_seen_date_time: 'azurerm_automation_hybrid_runbook_worker',
  last_sync_time: 'google_discovery_engine_data_connector',
  last_update_date: 'aws_cloudwatch_metric_stream',
  last_update_timestamp: 'aws_kinesis_analytics_application aws_kinesisanalyticsv2_application',
  last_updated_date: `aws_api_gateway_api_key aws_appmesh_gateway_route aws_appmesh_mesh aws_appmesh_route
    aws_appmesh_virtual_gateway aws_appmesh_virtual_node aws_appmesh_virtual_router
    aws_appmesh_virtual_service aws_lex_bot aws_lex_bot_alias aws_lex_intent aws_lex_slot_type`,
  last_updated_time: `aws_quicksight_analysis aws_quicksight_dashboard aws_quicksight_folder
    aws_quicksight_template aws_quicksight_theme aws_verifiedaccess_group
    aws_verifiedaccess_instance`,
  last_updated_time_utc: 'azurerm_sentinel_threat_intelligence_indicator',
  last_used_at: 'tfe_scim_token',
  last_viewed_time: 'google_chronicle_native_dashboard',
  latest_created_execution: 'google_cloud_run_v2_job',
  latest_restorable_time: 'aws_db_instance',
  listing_count: 'google_bigquery_analytics_hub_data_exchange',
  metadata_fingerprint: 'google_compute_instance google_compute_instance_from_template',
  modified_at: 'aws_eks_access_entry aws_eks_access_policy_association aws_s3tables_table',
  next_execution_time: 'azurerm_mssql_managed_instance_start_stop_schedule',
  next_invocation_time: 'aws_timestreamquery_scheduled_query',
  next_run_action: 'azurerm_mssql_managed_instance_start_stop_schedule',
  num_bytes: 'google_bigquery_table',
  num_long_term_bytes: 'google_bigquery_table',
  num_rows: 'google_bigquery_table',
  number_of_record_sets: 'azurerm_dns_zone azurerm_private_dns_zone',
  observed_generation: 'google_cloud_run_v2_job google_cloud_run_v2_service google_cloud_run_v2_worker_pool',
  policy_update_token: 'aws_fms_policy',
  pool_count: 'aws_vpc_ipam_scope',
  protected_namespace_count: 'google_gke_backup_backup_plan',
  protected_pod_count: 'google_gke_backup_backup_plan',
  registration_count: 'aws_ssm_activation',
  'replica.last_accessed_date': 'aws_secretsmanager_secret',
  repository_count: 'aws_codeartifact_domain',
  resource_count: 'tfe_workspace',
  role_last_used: 'aws_iam_role',
  run_count: 'google_vertex_ai_tensorboard',
  scope_count: 'aws_vpc_ipam',
  size_in_bytes: 'aws_efs_file_system',
  storage_bytes: 'google_compute_snapshot google_filestore_backup',
  table_count: 'aws_timestreamwrite_database',
  tags_fingerprint: 'google_compute_instance google_compute_instance_from_template',
  time_modified: 'azurerm_application_insights_analytics_item',
  total_core_count: 'azurerm_arc_kubernetes_cluster azurerm_arc_kubernetes_provisioned_cluster',
  total_node_count: 'azurerm_arc_kubernetes_cluster azurerm_arc_kubernetes_provisioned_cluster',
  total_size_in_bytes: 'aws_cloudfrontkeyvaluestore_key aws_cloudfrontkeyvaluestore_keys_exclusive',
  total_stored_bytes: 'google_backup_dr_backup_vault',
  update_time: 'google_cloud_run_v2_job google_cloud_run_v2_service google_cloud_run_v2_worker_pool',
  update_token: `aws_networkfirewall_firewall aws_networkfirewall_firewall_policy
    aws_networkfirewall_rule_group aws_networkfirewall_tls_inspection_configuration`,
  updated: 'google_storage_bucket',
  updated_at: `aws_bedrockagent_knowledge_base aws_kendra_data_source aws_kendra_faq aws_kendra_index
    aws_macie2_account aws_macie2_member tfe_registry_gpg_key tfe_registry_provider tfe_stack`,
  updated_date: 'aws_route53domains_registered_domain',
  used_bytes: 'google_netapp_volume_snapshot',
  used_gib: 'google_netapp_volume',
  volume_count: 'google_netapp_storage_pool',
  volume_usage_in_bytes: 'aws_detective_member',
};

/** Fields by resource type. */
export const SELF_CHANGING = new Map<string, Set<string>>();
for (const [field, types] of Object.entries(TYPES_BY_FIELD)) {
  for (const type of types.split(/\s+/))
    SELF_CHANGING.set(type, (SELF_CHANGING.get(type) ?? new Set<string>()).add(field));
}
