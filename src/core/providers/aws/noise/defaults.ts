/** Schemas carry no defaults, so those other than false and 0 come from the provider's documentation. */
import { valueAt, type Value } from '../../../base/json/value';
import { fieldOf, type Slot } from '../../../engine/diff/slot';
import { unchangedValue } from '../../../engine/rules/fields';
import type { Defaults } from '../../../engine/rules/provider-default';
import { serviceDefaults } from '../../../engine/rules/service-default';
import type { InputChange } from '../../../model/input';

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

const DEFAULTS: Defaults = {
  aws_lb: LOAD_BALANCER,
  aws_alb: LOAD_BALANCER,
  aws_lb_target_group: TARGET_GROUP,
  aws_alb_target_group: TARGET_GROUP,
  aws_elb: { desync_mitigation_mode: 'defensive', cross_zone_load_balancing: true },
  aws_cloudwatch_event_rule: { event_bus_name: 'default', state: 'ENABLED' },
  aws_cloudwatch_event_target: { event_bus_name: 'default' },
  aws_cloudwatch_log_group: { log_group_class: 'STANDARD' },
  aws_cloudwatch_metric_alarm: { actions_enabled: true, treat_missing_data: 'missing' },
  aws_db_instance: { ...DATABASE, backup_target: 'region' },
  aws_dynamodb_table: { table_class: 'STANDARD' },
  aws_ecr_repository: { image_tag_mutability: 'MUTABLE' },
  aws_iam_role: { max_session_duration: 3600 },
  aws_instance: { source_dest_check: true },
  aws_kms_key: { customer_master_key_spec: 'SYMMETRIC_DEFAULT', is_enabled: true, key_usage: 'ENCRYPT_DECRYPT' },
  aws_lambda_function: { package_type: 'Zip', reserved_concurrent_executions: -1 },
  aws_nat_gateway: { availability_mode: 'zonal', connectivity_type: 'public' },
  aws_rds_cluster: DATABASE,
  aws_s3_bucket_server_side_encryption_configuration: { 'rule.bucket_key_enabled': false },
  aws_security_group: { 'ingress.self': false, 'egress.self': false },
  aws_sns_topic_subscription: { filter_policy_scope: 'MessageAttributes' },
  aws_sqs_queue: {
    deduplication_scope: 'queue',
    fifo_throughput_limit: 'perQueue',
    kms_data_key_reuse_period_seconds: 300,
  },
  aws_ssm_parameter: { data_type: 'text' },
  aws_vpc: { enable_dns_support: true },
};

export const isServiceDefault = serviceDefaults({
  'aws_cognito_user_pool user_attribute_update_settings': [{}],
});

export function defaultOf(slot: Slot, { type }: InputChange): Value | undefined {
  // Version 6 of the provider stores the region that the resource's ARN has named all along.
  const arn = slot.name === 'region' ? unchangedValue(slot.parent, 'arn') : undefined;
  return typeof arn === 'string' ? arn.split(':')[3] : valueAt(DEFAULTS, [type, fieldOf(slot)]);
}
