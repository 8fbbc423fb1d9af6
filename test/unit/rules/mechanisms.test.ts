/** The rules that go by a value's shape or a field's name, each against real edits of the same shape. */
import { describe, expect, test } from 'vitest';
import { planFile, resource, stateOf } from '../../support/plans';
import { reviewOf } from '../../support/review';
import { expectVerdicts, json, LIKELY, NOISE, REAL } from './cases';

describe('a block of zeros', () => {
  const removed = (verdict, place, block) => [verdict, place, [block], []];
  expectVerdicts(
    ['plan'],
    [
      removed(LIKELY, 'aws_ecs_service deployment_circuit_breaker', { enable: false, rollback: false }),
      removed(LIKELY, 'google_cloud_run_v2_service scaling', { min_instance_count: 0, scaling_mode: '' }),
      removed(LIKELY, 'acme_app audit', { enabled: false, retry_limit: 0, sink: [{ batch: 0 }] }),
      [LIKELY, 'acme_app cache', { enabled: false, size: 0 }, null],
      [REAL, 'acme_app cache', [], [{ enabled: false, size: 0 }]],
      removed(REAL, 'acme_app cache', { enabled: false, size: 5 }),
      removed(REAL, 'acme_app cache', { size: 0, bypass: [{}] }),
      removed(REAL, 'aws_wafv2_web_acl default_action[].allow', { custom_request_handling: [] }),
      removed(REAL, 'kubernetes_network_policy_v1 spec[].ingress', { from: [], ports: [] }),
      removed(REAL, 'kubernetes_pod_v1 spec[].container[].security_context', { allow_privilege_escalation: false }),
      removed(REAL, 'github_branch_protection required_status_checks', { strict: false, contexts: [] }),
      removed(REAL, 'google_container_cluster master_authorized_networks_config', { gcp_cidrs_enabled: false }),
      removed(REAL, 'google_container_cluster addons_config[].istio_config', { disabled: false }),
      removed(REAL, 'google_alloydb_cluster continuous_backup_config', { enabled: false }),
      removed(REAL, 'google_storage_bucket soft_delete_policy', { retention_duration_seconds: 0 }),
      removed(REAL, 'aws_cloudwatch_event_target retry_policy', { maximum_retry_attempts: 0 }),
      removed(REAL, 'acme_database maintenance', { day_of_week: 0, start_hour: 0 }),
      [REAL, 'acme_app port', [{ number: 0 }, { number: 0 }], []],
      [REAL, 'terraform_data input.limits', { size: 0 }, null],
    ],
  );
  expectVerdicts(['drift', 'states'], [removed(REAL, 'acme_app cache', { enabled: false })]);
});

describe('placeholders of an upgrade', () => {
  const revision = (verdict, same) => [verdict, 'helm_release set_wo_revision', 1, null, { same }];
  expectVerdicts(
    ['plan'],
    [
      [LIKELY, 'acme_app hook', { args: [], program: '' }, null],
      [REAL, 'acme_app hook', { args: [], program: null }, null],
      [REAL, 'acme_app hook', [{ args: [], program: '' }], []],
      [REAL, 'acme_app pod_selector', { match_expressions: [], name: '' }, null],
      revision(LIKELY, { set_wo: [] }),
      revision(REAL, { set_wo: null }),
    ],
  );
});

describe('a feature that is off', () => {
  const beside = (verdict, place, same, before = 1, after = 2) => [verdict, place, before, after, { same }];
  const inBlock = (verdict, place, same, name, before = 1, after = 2) => [
    verdict,
    place,
    ...[before, after].map((value) => [{ ...same, [name]: value }]),
  ];
  expectVerdicts(
    ['plan', 'drift'],
    [
      beside(LIKELY, 'datadog_monitor no_data_timeframe', { notify_no_data: false }),
      beside(LIKELY, 'acme_app tracing_sample', { tracing_enabled: false }),
      inBlock(LIKELY, 'aws_dynamodb_table ttl', { enabled: false }, 'attribute_name', '', 'expires'),
      inBlock(LIKELY, 'aws_opensearch_domain ebs_options', { ebs_enabled: false }, 'volume_size'),
      beside(LIKELY, 'acme_app zone_config', { zone_enabled: false }, [], [{ count: 2 }]),
      beside(REAL, 'acme_app zone_config', { zone_enabled: false }, [], [{ enabled: true }]),
      beside(REAL, 'acme_app tracing_sample', { tracing_enabled: true }),
      beside(REAL, 'acme_app tracing_sample', { tracing_enabled: null }),
      beside(REAL, 'acme_app tracings', { tracing_enabled: false }),
      beside(REAL, 'acme_alarm threshold', { enabled: false }),
      beside(REAL, 'acme_server storage_size', { storage_enabled: false }),
      beside(REAL, 'acme_server backup_retention_days', { backup_enabled: false }, 30, 1),
      beside(REAL, 'acme_app audit_policy', { audit_enabled: false }, json({ a: 1 }), json({ a: 2 })),
      inBlock(REAL, 'acme_firewall rule', { enabled: false }, 'port'),
      inBlock(REAL, 'google_container_cluster binary_authorization', { enabled: false }, 'evaluation_mode', 'A', 'B'),
      inBlock(
        REAL,
        'google_container_cluster cluster_autoscaling',
        { enabled: false },
        'autoscaling_profile',
        'A',
        'B',
      ),
      [REAL, 'acme_app variables', { enabled: false, size: 1 }, { enabled: false, size: 2 }],
      [REAL, 'acme_app cache', { enabled: true, size: 1 }, { enabled: false, size: 2 }],
    ],
  );
});

describe('spellings', () => {
  const ID = '0a1b2c3d-1111-4222-8333-44445555aaaa';
  expectVerdicts(
    ['plan', 'drift'],
    [
      [LIKELY, 'google_compute_router_nat mode', null, 'MODE_UNSPECIFIED'],
      [REAL, 'google_compute_router_nat mode', 'AUTO', 'MODE_UNSPECIFIED'],
      [REAL, 'acme_app description', '', 'UNSPECIFIED'],
      [REAL, 'google_project labels', {}, { tier: 'UNSPECIFIED' }],
      [LIKELY, 'acme_token expires_at', '2030-01-01T00:00:00Z', '2030-01-01T02:00:00.000+02:00'],
      [REAL, 'acme_token expires_at', '2030-01-01T00:00:00Z', '2030-01-01T00:00:00+02:00'],
      [REAL, 'acme_token expires_at', '2030-01-01T00:00:00.0001Z', '2030-01-01T00:00:00.0002Z'],
      [REAL, 'null_resource triggers.at', '2030-01-01T00:00:00Z', '2030-01-01T00:00:00.0Z'],
      [LIKELY, 'acme_schedule time_zone', 'UTC', 'Etc/UTC'],
      [LIKELY, 'azurerm_lb_rule protocol', 'Tcp', 'tcp'],
      [LIKELY, 'acme_user email', 'Ops@example.com', 'ops@example.com'],
      [LIKELY, 'acme_member group_id', ID, ID.toUpperCase()],
      [REAL, 'acme_login client_id', ID, ID.toUpperCase()],
      [REAL, 'acme_rule event_type', 'Created', 'created'],
      [REAL, 'acme_role policy', 'Admin', 'admin'],
      [REAL, 'acme_bucket name', 'Logs', 'logs'],
      [REAL, 'acme_user username', 'Root', 'root'],
      [LIKELY, 'github_membership username', 'Octo', 'octo'],
      [LIKELY, 'acme_alert threshold', '80.0', '8e1'],
      [LIKELY, 'acme_rule protocol', '17', 'UDP'],
      [REAL, 'acme_database engine_version', '1.10', '1.1'],
      [REAL, 'acme_file size', '010', '10'],
      [LIKELY, 'acme_alert query', 'up == 0', 'up == 0\n'],
      [REAL, 'acme_alert query', 'up == 0', 'up ==\n0'],
      [REAL, 'aws_instance user_data', 'echo', 'echo\n'],
      [REAL, 'aws_ssm_parameter value', 'a', 'a\n'],
      [REAL, 'acme_app settings.query', 'a', 'a\n'],
    ],
  );
});

describe('lists of members', () => {
  const swapped = (verdict, place, ...members) => [verdict, place, members, members.toReversed()];
  expectVerdicts(
    ['plan', 'drift'],
    [
      swapped(LIKELY, 'acme_client scopes', 'read', 'write'),
      swapped(LIKELY, 'acme_check regions', 'ams', 'sin'),
      swapped(REAL, 'acme_database regions', 'ams', 'sin'),
      swapped(REAL, 'acme_schedule layer[].users', 'a', 'b'),
      swapped(REAL, 'acme_listener allowed_ciphers', 'a', 'b'),
      swapped(REAL, 'acme_client allowed_logout_urls', 'a', 'b'),
      swapped(REAL, 'acme_trigger included_files', '*.tf', '!test.tf'),
      swapped(REAL, 'acme_share permissions', { effect: 'deny' }, { effect: 'allow' }),
    ],
  );
});

describe('defaults', () => {
  expectVerdicts(
    ['drift', 'states'],
    [
      [LIKELY, 'azurerm_storage_account sftp_enabled', null, false],
      [REAL, 'azurerm_storage_account https_traffic_only_enabled', null, false],
      [REAL, 'aws_rds_cluster backup_retention_period', null, 0],
      [REAL, 'google_container_cluster enable_shielded_nodes', null, false],
      [REAL, 'kubernetes_service_account_v1 automount_service_account_token', null, false],
      [REAL, 'github_repository allow_squash_merge', null, false],
    ],
  );
  expectVerdicts(
    ['plan'],
    [
      [LIKELY, 'acme_app preview', null, false, { expressions: {} }],
      [REAL, 'acme_app preview', null, false, { expressions: { preview: { constant_value: false } } }],
      [LIKELY, 'acme_app settings.preview', null, false, { expressions: {} }],
      [REAL, 'acme_app settings[].preview', null, false, { expressions: {} }],
      [REAL, 'acme_app preview', null, true, { expressions: {} }],
      [REAL, 'acme_app preview', false, null, { expressions: {} }],
      [REAL, 'google_bigquery_analytics_hub_query_template deletion_policy', null, 'DELETE'],
    ],
  );

  test.each([
    [null, LIKELY],
    [true, REAL],
  ])('false is unset again after the state held %s', async (stored, verdict) => {
    const step = (before, after) => resource('acme_app.it', { before: { preview: before }, after: { preview: after } });
    const { changes } = await reviewOf(planFile([step(false, null)], { resource_drift: [step(stored, false)] }));
    expect(changes[0].verdict).toBe(verdict);
  });
});

describe("a token's drift", () => {
  const moved = (verdict, place, same) => [verdict, place, 'a', 'b', { same }];
  expectVerdicts(
    ['states'],
    [
      moved(REAL, 'aws_wafv2_rule_group lock_token', { rules_json: '[]' }),
      moved(NOISE, 'aws_wafv2_rule_group lock_token', { rules_json: null }),
      moved(REAL, 'kubernetes_secret metadata[].resource_version', { binary_data_wo_revision: 2 }),
      moved(NOISE, 'kubernetes_secret metadata[].resource_version', { binary_data_wo_revision: 0 }),
      moved(NOISE, 'aws_db_instance latest_restorable_time', { password_wo_version: 1 }),
    ],
  );
});

describe('a value that the configuration lacks turns unknown', () => {
  const CREATED = resource('acme_pool.new', { after: {}, unknown: { id: true } });

  async function verdictOf(type, before, { others = [], dependsOn = [], expressions = {} } = {}) {
    const change = resource(`${type}.it`, { before: { ingress: before }, after: {}, unknown: { ingress: true } });
    const { address, mode, name } = change;
    const configuration = { root_module: { resources: [{ address, mode, type, name, expressions }] } };
    const prior_state = stateOf({ ...change, values: change.change.before, depends_on: dependsOn });
    return (await reviewOf(planFile([change, ...others], { configuration, prior_state }))).changes[0].verdict;
  }

  test.each([
    [LIKELY, 'acme_app', null, { others: [CREATED] }],
    [LIKELY, 'acme_app', { a: 1 }, { others: [CREATED] }],
    [LIKELY, 'acme_app', [{ a: 1 }], {}],
    [REAL, 'acme_app', { a: 1 }, { others: [CREATED], dependsOn: [CREATED.address] }],
    [REAL, 'acme_app', [{ a: 1 }], { others: [CREATED] }],
    [REAL, 'acme_app', null, { expressions: { ingress: { references: ['local.rules'] } } }],
    [REAL, 'aws_security_group', [], { others: [CREATED] }],
  ])('%s: %s from %j', async (verdict, ...rest) => {
    expect(await verdictOf(...rest)).toBe(verdict);
  });
});

describe('two names that the plan ties', () => {
  const object = (address, values) => ({ ...resource(address), values });
  const PROJECT = object('data.google_project.a', { name: 'shop', project_id: 'shop-1', number: '41' });
  const group = (name, id) => object(`aws_security_group.${id}`, { name, id });
  const ALIAS = object('aws_kms_alias.a', { name: 'alias/a', target_key_id: 'k1' });

  test.each([
    [LIKELY, 'google_pubsub_subscription topic', 'projects/41/topics/t', 'projects/shop-1/topics/t', [PROJECT]],
    [REAL, 'google_pubsub_subscription topic', 'projects/41/topics/t', 'projects/shop-1/topics/u', [PROJECT]],
    [REAL, 'google_pubsub_subscription topic', 'projects/p/topics/41', 'projects/p/topics/shop-1', [PROJECT]],
    [REAL, 'google_pubsub_subscription project', '41', 'shop', [PROJECT]],
    [LIKELY, 'aws_instance security_groups', ['web'], ['sg1'], [group('web', 'sg1')]],
    [REAL, 'aws_instance security_groups', ['web'], ['sg1'], [group('web', 'sg1'), group('web', 'sg2')]],
    [LIKELY, 'aws_sns_topic kms_master_key_id', 'k1', 'alias/a', [ALIAS, object('aws_kms_key.a', { id: 'k1' })]],
    [REAL, 'aws_sns_topic kms_master_key_id', 'k2', 'alias/a', [ALIAS]],
    [
      REAL,
      'aws_ecs_service task_definition',
      'arn:aws:ecs:r:1:task-definition/web:3',
      'web',
      [object('aws_ecs_task_definition.a', { id: 'web', arn: 'arn:aws:ecs:r:1:task-definition/web:3' })],
    ],
  ])('%s: %s from %j to %j', async (verdict, place, before, after, objects) => {
    const [type, name] = place.split(' ');
    const change = resource(`${type}.it`, { before: { [name]: before }, after: { [name]: after } });
    const { changes } = await reviewOf(planFile([change], { prior_state: stateOf(...objects) }));
    expect(changes[0].verdict).toBe(verdict);
  });

  test('an alias that the plan points elsewhere ties nothing', async () => {
    const moved = resource(ALIAS.address, { before: ALIAS.values, after: { ...ALIAS.values, target_key_id: 'k2' } });
    const change = resource('aws_sns_topic.it', { before: { kms_key_id: 'k1' }, after: { kms_key_id: 'alias/a' } });
    const { changes } = await reviewOf(planFile([change, moved], { prior_state: stateOf(ALIAS) }));
    expect(changes[0].verdict).toBe(REAL);
  });
});
