/** Read-only fields that move with time, with use or with every write. */
import { fieldOf, type Slot } from '../../../engine/diff/slot';
import type { NoiseVerdict } from '../../../engine/rules/rule';
import { fieldsOnTypes } from '../../../engine/rules/self-changing';
import type { InputChange } from '../../../model/input';

const isListed = fieldsOnTypes({
  asset_size_bytes: 'aws_codeartifact_domain',
  'auto_adjust_data.last_auto_adjust_time': 'aws_budgets_budget',
  date_last_run: 'aws_imagebuilder_image_pipeline',
  date_next_run: 'aws_imagebuilder_image_pipeline',
  estimated_number_of_users: 'aws_cognito_user_pool',
  etag: `aws_cloudfront_cache_policy aws_cloudfront_continuous_deployment_policy
    aws_cloudfront_distribution aws_cloudfront_function aws_cloudfront_key_group
    aws_cloudfront_key_value_store aws_cloudfront_origin_access_control
    aws_cloudfront_origin_access_identity aws_cloudfront_origin_request_policy
    aws_cloudfront_public_key aws_cloudfront_response_headers_policy
    aws_cloudfront_vpc_origin`,
  last_accessed_time: 'aws_glue_partition',
  last_analyzed_time: 'aws_glue_partition',
  last_launched_time: 'aws_ami aws_ami_copy aws_ami_from_instance',
  last_modified: `aws_codebuild_fleet aws_lakeformation_resource aws_lambda_code_signing_config
    aws_lambda_event_source_mapping aws_lambda_function aws_schemas_schema`,
  last_modified_date: `aws_codecommit_approval_rule_template aws_cognito_user_pool
    aws_cognito_user_pool_ui_customization`,
  last_modified_time: `aws_cloudfront_continuous_deployment_policy aws_cloudfront_distribution
    aws_cloudfront_key_value_store`,
  last_update_date: 'aws_cloudwatch_metric_stream',
  last_update_timestamp: 'aws_kinesis_analytics_application aws_kinesisanalyticsv2_application',
  last_updated_date: `aws_api_gateway_api_key aws_appmesh_gateway_route aws_appmesh_mesh aws_appmesh_route
    aws_appmesh_virtual_gateway aws_appmesh_virtual_node aws_appmesh_virtual_router
    aws_appmesh_virtual_service aws_lex_bot aws_lex_bot_alias aws_lex_intent
    aws_lex_slot_type`,
  last_updated_time: `aws_quicksight_analysis aws_quicksight_dashboard aws_quicksight_folder
    aws_quicksight_template aws_quicksight_theme aws_verifiedaccess_group
    aws_verifiedaccess_instance`,
  latest_restorable_time: 'aws_db_instance',
  modified_at: 'aws_eks_access_entry aws_eks_access_policy_association aws_s3tables_table',
  next_invocation_time: 'aws_timestreamquery_scheduled_query',
  policy_update_token: 'aws_fms_policy',
  pool_count: 'aws_vpc_ipam_scope',
  registration_count: 'aws_ssm_activation',
  'replica.last_accessed_date': 'aws_secretsmanager_secret',
  repository_count: 'aws_codeartifact_domain',
  role_last_used: 'aws_iam_role',
  scope_count: 'aws_vpc_ipam',
  size_in_bytes: 'aws_efs_file_system',
  table_count: 'aws_timestreamwrite_database',
  total_size_in_bytes: 'aws_cloudfrontkeyvaluestore_key aws_cloudfrontkeyvaluestore_keys_exclusive',
  update_token: `aws_networkfirewall_firewall aws_networkfirewall_firewall_policy
    aws_networkfirewall_rule_group aws_networkfirewall_tls_inspection_configuration`,
  updated_at: `aws_bedrockagent_knowledge_base aws_kendra_data_source aws_kendra_faq aws_kendra_index
    aws_macie2_account aws_macie2_member`,
  updated_date: 'aws_route53domains_registered_domain',
  volume_usage_in_bytes: 'aws_detective_member',
});

export function changesByItself(slot: Slot, { type }: InputChange): NoiseVerdict | undefined {
  const field = fieldOf(slot);
  return isListed(field, type) || (type.startsWith('aws_wafv2_') && field === 'lock_token') ? 'noise' : undefined;
}
