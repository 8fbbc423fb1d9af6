import { fieldOf, type Slot } from '../diff/slot';
import { mayBeUserData, steady } from './fields';
import type { Rule } from './rule';

type Default = string | number | boolean;

const LOAD_BALANCER = {
  client_keep_alive: 3600,
  desync_mitigation_mode: 'defensive',
  dns_record_client_routing_policy: 'any_availability_zone',
  enable_http2: true,
  idle_timeout: 60,
  xff_header_processing_mode: 'append',
};
const TARGET_GROUP = {
  deregistration_delay: '300',
  load_balancing_algorithm_type: 'round_robin',
  load_balancing_anomaly_mitigation: 'off',
  load_balancing_cross_zone_enabled: 'use_load_balancer_configuration',
  protocol_version: 'HTTP1',
};

const DATABASE = { delete_automated_backups: true, engine_lifecycle_support: 'open-source-rds-extended-support' };
const WEB_APP = { ftp_publish_basic_authentication_enabled: true, public_network_access_enabled: true };

/** Schemas carry no defaults, so those other than false and 0 come from the providers' documentation. */
const DEFAULTS = new Map<string, Record<string, Default>>([
  ['aws_lb', LOAD_BALANCER],
  ['aws_alb', LOAD_BALANCER],
  ['aws_lb_target_group', TARGET_GROUP],
  ['aws_alb_target_group', TARGET_GROUP],
  ['aws_elb', { desync_mitigation_mode: 'defensive', cross_zone_load_balancing: true }],
  ['aws_cloudwatch_event_rule', { event_bus_name: 'default', state: 'ENABLED' }],
  ['aws_cloudwatch_event_target', { event_bus_name: 'default' }],
  ['aws_cloudwatch_log_group', { log_group_class: 'STANDARD' }],
  ['aws_cloudwatch_metric_alarm', { actions_enabled: true, treat_missing_data: 'missing' }],
  ['aws_db_instance', { ...DATABASE, backup_target: 'region' }],
  ['aws_dynamodb_table', { table_class: 'STANDARD' }],
  ['aws_ecr_repository', { image_tag_mutability: 'MUTABLE' }],
  ['aws_iam_role', { max_session_duration: 3600 }],
  ['aws_instance', { source_dest_check: true }],
  ['aws_kms_key', { customer_master_key_spec: 'SYMMETRIC_DEFAULT', is_enabled: true, key_usage: 'ENCRYPT_DECRYPT' }],
  ['aws_lambda_function', { package_type: 'Zip', reserved_concurrent_executions: -1 }],
  ['aws_nat_gateway', { availability_mode: 'zonal', connectivity_type: 'public' }],
  ['aws_rds_cluster', DATABASE],
  ['aws_sns_topic_subscription', { filter_policy_scope: 'MessageAttributes' }],
  [
    'aws_sqs_queue',
    { deduplication_scope: 'queue', fifo_throughput_limit: 'perQueue', kms_data_key_reuse_period_seconds: 300 },
  ],
  ['aws_ssm_parameter', { data_type: 'text' }],
  ['aws_vpc', { enable_dns_support: true }],
  ['azurerm_container_registry', { export_policy_enabled: true, network_rule_bypass_option: 'AzureServices' }],
  ['azurerm_key_vault', { public_network_access_enabled: true }],
  ['azurerm_linux_web_app', WEB_APP],
  ['azurerm_redis_cache', { access_keys_authentication_enabled: true, public_network_access_enabled: true }],
  ['azurerm_servicebus_namespace', { local_auth_enabled: true, public_network_access_enabled: true }],
  [
    'azurerm_storage_account',
    {
      dns_endpoint_type: 'Standard',
      local_user_enabled: true,
      public_network_access_enabled: true,
      queue_encryption_key_type: 'Service',
      shared_access_key_enabled: true,
      table_encryption_key_type: 'Service',
    },
  ],
  ['azurerm_windows_web_app', WEB_APP],
  ['google_compute_network', { network_firewall_policy_enforcement_order: 'AFTER_CLASSIC_FIREWALL' }],
  ['google_compute_subnetwork', { stack_type: 'IPV4_ONLY' }],
  ['google_storage_bucket', { public_access_prevention: 'inherited', rpo: 'DEFAULT' }],
]);

/** Version 6 of the AWS provider stores the region that the resource's ARN has named all along. */
function isOwnRegion({ name, after, parent }: Slot): boolean {
  const arn = name === 'region' ? steady(parent, 'arn') : undefined;
  return typeof arn === 'string' && arn.split(':')[3] === after;
}

export const providerDefault: Rule = {
  id: 'provider-default',
  title: 'Default filled in by a newer provider',
  explanation: 'The state had no value for this attribute, and the provider now reads its default.',
  assumption: 'The provider that wrote the state did not know the attribute, and nobody has changed it since.',
  fix: 'Run a refresh-only apply once after upgrading the provider.',
  covers(slot, { change, observed }) {
    if (!observed || slot.before != null || slot.freeForm || typeof slot.step !== 'string') return undefined;
    // Without a schema, a new key may be an entry of a map.
    if (mayBeUserData(slot) || (!slot.facts && slot.before === undefined)) return undefined;
    const [defaults, field] = [DEFAULTS.get(change.type) ?? {}, fieldOf(slot)];
    const isDefault = Object.hasOwn(defaults, field)
      ? slot.after === defaults[field]
      : slot.after === false || slot.after === 0;
    return (isDefault || isOwnRegion(slot)) && !slot.facts?.freeForm ? 'likely-noise' : undefined;
  },
};
