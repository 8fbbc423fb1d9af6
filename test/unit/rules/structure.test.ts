import { describe } from 'vitest';
import { expectVerdicts, json, LIKELY, NOISE, REAL, UNKNOWN } from './cases';

const EVERYWHERE = ['plan', 'drift', 'states'];
const OBSERVED = ['drift', 'states'];

describe('order', () => {
  const swapped = (verdict, place, ...members) => [verdict, place, members, members.toReversed()];
  const inJson = (verdict, place, rules) => [verdict, place, json({ rules }), json({ rules: rules.toReversed() })];
  const ranked = (key, ...ranks) => ranks.map((rank, index) => ({ name: `n${index}`, [key]: rank }));
  expectVerdicts(EVERYWHERE, [
    swapped(NOISE, 'aws_lb_listener default_action', ...ranked('order', 1, 2)),
    swapped(NOISE, 'azurerm_linux_web_app site_config[].ip_restriction', ...ranked('priority', 10, 20)),
    swapped(NOISE, 'google_network_services_edge_cache_service routing[].route_rule', ...ranked('priority', '1', '2')),
    swapped(LIKELY, 'acme_gateway rule', ...ranked('priority', 1, 2)),
    swapped(REAL, 'acme_gateway rule', ...ranked('priority', 1, 1)),
    swapped(REAL, 'acme_board column', ...ranked('priority', 'high', 'low')),
    swapped(REAL, 'google_firestore_index fields', ...ranked('order', 'ASCENDING', 'DESCENDING')),
    swapped(REAL, 'terraform_data input', ...ranked('priority', 1, 2)),
    swapped(NOISE, 'azurerm_storage_management_policy rule', { name: 'logs' }, { name: 'backups' }),
    inJson(NOISE, 'aws_ecr_lifecycle_policy policy', ranked('rulePriority', 1, 2)),
    inJson(NOISE, 'aws_wafv2_rule_group rules_json', ranked('Priority', 1, 2)),
    inJson(REAL, 'aws_ecr_lifecycle_policy policy', ranked('rulePriority', 1, 1)),
    inJson(REAL, 'aws_sfn_state_machine definition', ranked('Priority', 1, 2)),
    swapped(LIKELY, 'helm_release set', { name: 'image.tag' }, { name: 'image.tagged' }),
    swapped(REAL, 'helm_release set', { name: 'hosts' }, { name: 'hosts[0].name' }),
    swapped(REAL, 'helm_release set', { name: 'a', value: '1,b=2' }, { name: 'b', value: '3' }),
    swapped(REAL, 'aws_codepipeline stage', { name: 'build' }, { name: 'deploy' }),
    swapped(REAL, 'aws_vpc_dhcp_options domain_name_servers', '192.0.2.1', '192.0.2.2'),
    swapped(
      NOISE,
      'azurerm_firewall_policy_rule_collection_group network_rule_collection[].rule[].source_addresses',
      '192.0.2.1',
      '192.0.2.2',
    ),
    swapped(NOISE, 'google_compute_firewall_policy_rule match[].src_ip_ranges', '10.0.0.0/8', '192.0.2.0/24'),
  ]);
});

describe('null against empty', () => {
  expectVerdicts(EVERYWHERE, [
    [NOISE, 'azurerm_resource_group tags', null, {}],
    [LIKELY, 'cloudflare_dns_record tags', null, []],
    [LIKELY, 'acme_thing block[].note', '', null],
    [REAL, 'acme_thing selector', null, {}],
    [REAL, 'acme_thing options', { a: 'b' }, { a: 'b', c: '' }],
    // The schema's version of these types has no such maps.
    [REAL, 'azurerm_subnet tags', { a: 'b' }, { a: 'b', c: '' }],
    [REAL, 'aws_sqs_queue options', { a: 'b' }, { a: 'b', c: '' }],
    [REAL, 'aws_wafv2_web_acl default_action[].allow', [], [{}]],
    [REAL, 'kubernetes_manifest manifest.spec.ingress', null, []],
    [REAL, 'google_compute_instance metadata', {}, { 'ssh-keys': '' }],
  ]);
});

describe('zeros in the members of a set', () => {
  const listener = (verdict, block) => [
    verdict,
    'azurerm_application_gateway http_listener[].require_sni',
    null,
    false,
    { expressions: { http_listener: [block] } },
  ];
  expectVerdicts(
    ['plan'],
    [
      listener(LIKELY, {}),
      listener(REAL, { require_sni: { constant_value: false } }),
      [LIKELY, 'aws_default_network_acl egress[].icmp_code', 0, null],
      [REAL, 'aws_lb_listener_rule action[].forward[].target_group[].weight', 0, null],
      [REAL, 'aws_instance ebs_block_device[].delete_on_termination', false, null],
    ],
  );
});

describe('values that change by themselves', () => {
  const moved = (verdict, place) => [verdict, place, 'a', 'b'];
  expectVerdicts(OBSERVED, [
    moved(NOISE, 'google_certificate_manager_certificate_map update_time'),
    moved(NOISE, 'google_tags_tag_key update_time'),
    moved(NOISE, 'google_kms_crypto_key_iam_binding etag'),
    moved(NOISE, 'kubernetes_secret_v1 metadata[].resource_version'),
    moved(LIKELY, 'google_compute_security_policy fingerprint'),
    moved(LIKELY, 'google_compute_vpn_tunnel label_fingerprint'),
    moved(LIKELY, 'google_beta_only_thing update_time'),
    moved(REAL, 'google_os_login_ssh_public_key fingerprint'),
    moved(REAL, 'google_compute_instance_template metadata.etag'),
    moved(REAL, 'google_storage_bucket_object generation'),
    moved(REAL, 'github_dependabot_secret updated_at'),
    moved(REAL, 'github_repository_webhook configuration[].etag'),
    moved(REAL, 'kubernetes_namespace_v1 metadata[].uid'),
    moved(REAL, 'aws_lambda_event_source_mapping last_processing_result'),
    moved(REAL, 'acme_thing updated_at'),
  ]);
});

describe('defaults and flags', () => {
  expectVerdicts(OBSERVED, [
    [LIKELY, 'aws_rds_cluster engine_lifecycle_support', null, 'open-source-rds-extended-support'],
    [LIKELY, 'aws_sns_topic_subscription filter_policy_scope', null, 'MessageAttributes'],
    [LIKELY, 'azurerm_linux_web_app ftp_publish_basic_authentication_enabled', null, true],
    [REAL, 'azurerm_linux_web_app ftp_publish_basic_authentication_enabled', null, false],
    [LIKELY, 'aws_sns_topic region', null, 'eu-west-1', { same: { arn: 'arn:aws:sns:eu-west-1:111122223333:t' } }],
    [REAL, 'aws_sns_topic region', null, 'us-east-1', { same: { arn: 'arn:aws:sns:eu-west-1:111122223333:t' } }],
    [REAL, 'aws_lb desync_mitigation_mode', null, 'monitor'],
  ]);
  expectVerdicts(
    ['plan'],
    [
      [NOISE, 'aws_secretsmanager_secret recovery_window_in_days', null, 30],
      [REAL, 'aws_secretsmanager_secret recovery_window_in_days', null, 0],
      [NOISE, 'aws_lambda_function publish', null, false],
      [REAL, 'aws_lambda_function publish', null, true],
      [NOISE, 'google_bigquery_dataset delete_contents_on_destroy', null, false],
      [LIKELY, 'google_pubsub_topic deletion_policy', null, 'DELETE'],
      [REAL, 'google_project deletion_policy', null, 'DELETE'],
      [REAL, 'google_pubsub_topic deletion_policy', 'PREVENT', 'DELETE'],
      [NOISE, 'google_cloud_run_v2_service deletion_protection', null, true],
      [REAL, 'google_cloud_run_v2_service deletion_protection', null, false],
      [REAL, 'google_compute_instance deletion_protection', null, true],
      [REAL, 'acme_page publish', null, false],
      [REAL, 'aws_instance associate_public_ip_address', null, false],
    ],
  );
});

describe('merged tags that turn unknown', () => {
  const defaults = (tags) => ({ expressions: {}, provider: { default_tags: [{ tags }] } });
  const constant = defaults({ constant_value: { team: 'a' } });
  const tagged = (verdict, old, next, options) => [
    verdict,
    'aws_sqs_queue',
    { tags: old, tags_all: { team: 'a', app: 'b' } },
    { tags: next, tags_all: UNKNOWN },
    options,
  ];
  expectVerdicts(
    ['plan'],
    [
      tagged(LIKELY, { app: 'b' }, { app: 'b', team: 'a' }, constant),
      tagged(LIKELY, { app: 'b', team: 'a' }, { app: 'b' }, constant),
      tagged(REAL, { app: 'b' }, { app: 'b', team: 'c' }, constant),
      tagged(REAL, { app: 'b' }, { team: 'a' }, constant),
      tagged(REAL, { app: 'b' }, { app: 'b', team: 'a' }, defaults({ references: ['local.tags'] })),
      tagged(REAL, { app: 'b' }, { app: 'b', team: 'a' }),
    ],
  );
});

describe('unknown values', () => {
  const unset = { expressions: {} };
  expectVerdicts(
    ['plan'],
    [
      [LIKELY, 'azurerm_storage_account primary_blob_endpoint', 'a', UNKNOWN],
      [LIKELY, 'acme_thing modified_on', 'a', UNKNOWN, unset],
      [LIKELY, 'acme_thing modified_on', null, UNKNOWN, unset],
      [LIKELY, 'aws_lambda_function version', '1', UNKNOWN, { same: { publish: false } }],
      [REAL, 'aws_lambda_function version', '1', UNKNOWN],
      [REAL, 'acme_thing settings', null, UNKNOWN, unset],
      [REAL, 'acme_thing modified_on', 'a', UNKNOWN],
      [REAL, 'acme_thing origin', 'a', UNKNOWN, { expressions: { origin: { references: ['var.origin'] } } }],
      [REAL, 'aws_security_group ingress', [{ from_port: 22 }], UNKNOWN, unset],
      [REAL, 'google_storage_bucket effective_labels', { a: 'b' }, UNKNOWN, unset],
    ],
  );
});

describe('updates that act', () => {
  const emptied = (verdict, type, same) => [verdict, `${type} tags`, {}, null, { same }];
  expectVerdicts(
    ['plan'],
    [
      emptied(NOISE, 'aws_ecs_service', { force_new_deployment: false }),
      emptied(LIKELY, 'aws_ecs_service', { force_new_deployment: true }),
      emptied(LIKELY, 'aws_sfn_state_machine', { publish: true }),
      emptied(LIKELY, 'azurerm_resource_group_template_deployment'),
      [LIKELY, 'azurerm_container_app template[].container[].args', [], null],
      [LIKELY, 'kubernetes_cron_job_v1 spec[].job_template[].spec[].template[].metadata[].labels', {}, null],
    ],
  );
});
