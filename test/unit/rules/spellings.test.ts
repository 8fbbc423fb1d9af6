import { describe } from 'vitest';
import { expectVerdicts, LIKELY, NOISE, REAL } from './cases';

const EVERYWHERE = ['plan', 'drift', 'states'];

describe('Azure ids', () => {
  const id =
    '/subscriptions/11111111-2222-4333-8444-555555555555/resourceGroups/Net/providers/Microsoft.Web/sites/Shop';
  const recased = (verdict, place) => [verdict, place, id, id.toLowerCase()];
  expectVerdicts(EVERYWHERE, [
    recased(NOISE, 'azurerm_linux_web_app identity[].identity_ids[]'),
    recased(NOISE, 'azurerm_monitor_metric_alert scopes[]'),
    recased(NOISE, 'azurerm_key_vault_secret key_vault_id'),
    recased(NOISE, 'azurerm_container_app secret[].identity'),
    recased(LIKELY, 'databricks_storage_credential azure_managed_identity[].access_connector_id'),
    recased(REAL, 'azurerm_linux_web_app app_settings.TARGET_ID'),
    recased(REAL, 'azurerm_eventgrid_event_subscription subject_filter[].subject_begins_with'),
    recased(REAL, 'azurerm_application_gateway probe[].path'),
    recased(REAL, 'azurerm_storage_management_policy rule[].filters[].prefix_match[]'),
    recased(REAL, 'azurerm_container_group container[].commands[]'),
    recased(REAL, 'azuredevops_variable_group variable[].value'),
    recased(LIKELY, 'azapi_resource body.properties.subnet.id'),
    recased(REAL, 'azapi_resource body.properties.appSettings.subnetId'),
    recased(REAL, 'azurerm_subnet tags.subnet_id'),
    recased(REAL, 'nomad_variable items.subnet_id'),
    [LIKELY, 'azurerm_subnet resource_group_name', 'Net', 'net'],
  ]);
});

describe('long and short references', () => {
  const google = { same: { project: 'p', region: 'us-east1' } };
  const aws = { same: { region: 'eu-west-1' } };
  const network = 'https://www.googleapis.com/compute/v1/projects/p/global/networks/n';
  const task = 'arn:aws:ecs:eu-west-1:111122223333:task-definition/web:17';
  const key = 'arn:aws:kms:eu-west-1:111122223333:key/k';
  expectVerdicts(EVERYWHERE, [
    [NOISE, 'google_sql_database_instance settings[].ip_configuration[].private_network', network, network.slice(38)],
    [LIKELY, 'google_compute_router network', network, 'global/networks/n', google],
    [LIKELY, 'google_pubsub_subscription dead_letter_policy[].dead_letter_topic', 'projects/p/topics/t', 't', google],
    [REAL, 'google_project_iam_member role', 'projects/p/roles/viewer', 'roles/viewer', google],
    [REAL, 'google_storage_transfer_job transfer_spec[].gcs_data_sink[].path', 'projects/p/in/a', 'a', google],
    [REAL, 'google_cloud_run_v2_job template[].template[].containers[].args[]', network, 'n', google],
    [REAL, 'google_compute_router_nat subnetwork[].name', 'projects/p/regions/us-west1/subnetworks/s', 's', google],
    [LIKELY, 'google_compute_router_nat subnetwork[].name', 'projects/p/regions/us-east1/subnetworks/s', 's', google],
    [LIKELY, 'aws_ecs_service task_definition', task, 'web:17', aws],
    [REAL, 'aws_ecs_service task_definition', task, 'web', aws],
    [LIKELY, 'aws_sns_topic kms_master_key_id', key, 'k', aws],
    [REAL, 'aws_sns_topic kms_master_key_id', key, 'alias/k', aws],
    [LIKELY, 'aws_codebuild_project encryption_key', key.replace('key/', 'alias/'), 'alias/k', aws],
    [NOISE, 'google_project_iam_member project', 'projects/p', 'p'],
    [REAL, 'google_project_iam_member project', 'projects/123', 'p'],
    [REAL, 'aws_efs_file_system kms_key_id', key, 'k', { same: { ...aws.same, owner_id: '444455556666' } }],
  ]);
});

describe('DNS names and addresses', () => {
  const of = (type) => ({ same: { type } });
  const bare = (verdict, place) => [verdict, place, '192.0.2.1/32', '192.0.2.1'];
  expectVerdicts(EVERYWHERE, [
    [NOISE, 'aws_route53_record records[]', '10 Mail.example.com.', '10 mail.example.com', of('MX')],
    [NOISE, 'google_dns_record_set rrdatas[]', '2001:db8:0:0::1', '2001:DB8::1', of('AAAA')],
    [NOISE, 'azurerm_dns_srv_record record[].target', 'sip.example.com.', 'sip.example.com'],
    [NOISE, 'digitalocean_record value', 'Edge.example.com.', 'edge.example.com.', of('CNAME')],
    [NOISE, 'openstack_dns_recordset_v2 records[]', 'Edge.example.com.', 'edge.example.com.', of('CNAME')],
    [NOISE, 'aws_route53_record alias[].name', 'Front.elb.amazonaws.com.', 'front.elb.amazonaws.com'],
    [REAL, 'digitalocean_record value', 'edge.example.com.', 'edge.example.com', of('CNAME')],
    [REAL, 'dnsimple_zone_record name', 'www.example.com.', 'www.example.com', of('A')],
    [REAL, 'crm_contact_record name', 'J.Doe', 'j.doe'],
    [REAL, 'aws_route53_record records[]', '2001:db8:0:0::1', '2001:db8::1', of('TXT')],
    [REAL, 'aws_route53_record records[]', '{"a": 1}', '{"a":1}', of('TXT')],
    bare(NOISE, 'google_sql_database_instance settings[].ip_configuration[].authorized_networks[].value'),
    bare(NOISE, 'azurerm_cosmosdb_account ip_range_filter[]'),
    bare(NOISE, 'azurerm_network_security_rule source_address_prefix'),
    bare(NOISE, 'azurerm_storage_account network_rules[].ip_rules[]'),
    bare(REAL, 'aws_s3_bucket_lifecycle_configuration rule[].filter[].prefix'),
    bare(REAL, 'aws_s3_bucket_logging target_prefix'),
    bare(REAL, 'aws_ec2_tag value'),
    bare(REAL, 'consul_node meta.ip'),
    bare(REAL, 'google_compute_address name'),
  ]);
});

describe('durations and quantities', () => {
  const container = 'spec[].container[].resources[].limits.memory';
  expectVerdicts(EVERYWHERE, [
    [NOISE, 'google_cloud_tasks_queue retry_config[].max_backoff', '3600s', '3600.0s'],
    [NOISE, 'google_app_engine_standard_app_version automatic_scaling[].max_pending_latency', '3s', '3.000s'],
    [NOISE, 'azurerm_monitor_autoscale_setting profile[].rule[].scale_action[].cooldown', 'PT60M', 'PT1H'],
    [NOISE, 'grafana_notification_policy policy[].group_wait', '90s', '1m30s'],
    [NOISE, 'google_monitoring_alert_policy alert_strategy[].auto_close', '1800s', '1800.0s'],
    [REAL, 'azurerm_mssql_database long_term_retention_policy[].monthly_retention', 'P1M', 'P30D'],
    [REAL, 'grafana_rule_group rule[].labels.for', '60m', '1h'],
    [REAL, 'heroku_pipeline_config_var sensitive.timeout', '60m', '1h'],
    [REAL, 'vault_generic_endpoint options.ttl', '60m', '1h'],
    [REAL, 'acme_report time_window_name', '60m', '1h'],
    [NOISE, `kubernetes_pod_v1 ${container}`, '1024Mi', '1Gi'],
    [NOISE, 'kubernetes_limit_range_v1 spec[].limit[].default_request.cpu', '0.5', '500m'],
    [NOISE, 'kubernetes_horizontal_pod_autoscaler_v2 spec[].metric[].pods[].target[].average_value', '1k', '1000'],
    [NOISE, 'kubernetes_limit_range_v1 spec[].limit[].max_limit_request_ratio.cpu', '2', '2000m'],
    [LIKELY, 'kubernetes_manifest manifest.spec.resources.requests.storage', '1024Mi', '1Gi'],
    [REAL, 'kubernetes_manifest manifest.data.resources\\.limits\\.cpu', '0.5', '500m'],
    [REAL, 'kubernetes_storage_class_v1 parameters.size_limit', '1024Mi', '1Gi'],
    [REAL, 'kubernetes_service_v1 spec[].selector.resources\\.limits\\.cpu', '0.5', '500m'],
    [REAL, 'kubernetes_config_map_v1 data.divisor', '1024Mi', '1Gi'],
  ]);
});

describe('e-mail members and trimmed messages', () => {
  expectVerdicts(EVERYWHERE, [
    [NOISE, 'google_project_iam_binding members[]', 'user:Ann@example.com', 'user:ann@example.com'],
    [REAL, 'google_project_iam_binding members[]', 'principal://pool/subject/Ann', 'principal://pool/subject/ann'],
    [REAL, 'google_project_iam_binding members[]', 'user:kim@example.com', 'user:\u212aim@example.com'],
    [LIKELY, 'datadog_monitor message', 'Disk full @ops\n', 'Disk full @ops'],
    [REAL, 'datadog_monitor message', 'Disk full @ops', 'Disk full@ops'],
  ]);
});
