/**
 * For each rule: the noise, and the real change that looks just like it. Wherever a rule is a mechanism, its fixtures
 * use resource types that the corpus does not have.
 */
import { planOfLabel } from '../../support/computed-plans';
import { policy, resource, stateOf } from '../../support/plans';

const json = JSON.stringify;
/** A planned update from `before` to `after`, with the attributes in `same` on both sides. */
const update = (type, before, after, { same = {}, plan = {}, ...rest } = {}) => ({
  changes: [
    resource(`${type}.it`, {
      before: { id: 'it', ...same, ...before },
      after: { id: 'it', ...same, ...after },
      ...rest,
    }),
  ],
  plan,
});
const drift = (...args) => ({ changes: [], plan: { resource_drift: update(...args).changes } });
/** `[noise, real]`: the same old value against two new ones. */
const pair = (make, type, name, before, noise, real, options) =>
  [noise, real].map((after) => make(type, { [name]: before }, { [name]: after }, options));
const configured = (type, expressions, provider = {}) => ({
  configuration: {
    provider_config: { aws: { name: 'aws', expressions: provider } },
    root_module: {
      resources: [
        { address: `${type}.it`, mode: 'managed', type, name: 'it', provider_config_key: 'aws', expressions },
      ],
    },
  },
});

const allow = (Action) => ({ Effect: 'Allow', Action, Resource: '*' });
const pem = (body, end = '\n') => ['-----BEGIN CERTIFICATE-----', body, '-----END CERTIFICATE-----', ''].join(end);
const VNET =
  '/subscriptions/11111111-2222-4333-8444-555555555555/resourceGroups/net/providers/Microsoft.Network/virtualNetworks/hub';
const rule = (cidr_blocks, port = 443) => ({
  cidr_blocks,
  description: '',
  from_port: port,
  protocol: 'tcp',
  self: false,
  to_port: port,
});
const job = (environment, rest) =>
  json({ image: 'tool', environment: environment.map((name) => ({ name, value: '1' })), ...rest });
const route = (name, priority) => ({ name, priority, action: 'Allow' });

function predicted(actions) {
  const document = resource('data.aws_iam_policy_document.it', {
    actions: ['read'],
    after: { statement: [{ actions, resources: ['*'], principals: [], not_principals: [], condition: [] }] },
    unknown: { id: true, json: true },
    action_reason: 'read_because_dependency_pending',
  });
  const references = ['data.aws_iam_policy_document.it.json', 'data.aws_iam_policy_document.it'];
  const plan = configured('aws_iam_group_policy', { policy: { references } });
  const { address, mode, type, name } = document;
  plan.configuration.root_module.resources.push({ address, mode, type, name, expressions: {} });
  const { changes } = update(
    'aws_iam_group_policy',
    { policy: policy(allow('s3:GetObject')) },
    {},
    { unknown: { policy: true } },
  );
  return { changes: [...changes, document], plan };
}

function fragmentWith(action) {
  const text = `  # data.aws_iam_policy_document.it will be read during apply
  # (depends on a resource or a module with changes pending)
 <= data "aws_iam_policy_document" "it" {
      + json = (known after apply)

      + statement {
          + actions   = [
              + "${action}",
            ]
          + resources = [
              + "*",
            ]
        }
    }

  # aws_iam_policy.it will be updated in-place
  ~ resource "aws_iam_policy" "it" {
      ~ policy = ${JSON.stringify(policy({ Effect: 'Allow', Action: 's3:GetObject', Resource: '*' }))} -> (known after apply)
    }
`;
  return { name: 'plan.txt', bytes: new TextEncoder().encode(text) };
}

export const FIXTURES = {
  'same-access': pair(
    update,
    'aws_glue_resource_policy',
    'policy',
    policy({ ...allow(['glue:GetTable', 'glue:GetTables']), Principal: { AWS: '111122223333' } }),
    policy({ ...allow(['glue:gettables', 'glue:GetTable']), Principal: { AWS: 'arn:aws:iam::111122223333:root' } }),
    policy({ ...allow(['glue:GetTables', 'glue:GetTable']), Principal: { AWS: '111122223334' } }),
  ),
  'predicted-same': [predicted(['s3:GetObject']), predicted(['s3:GetObject', 's3:PutObject'])],
  'null-or-empty': pair(drift, 'google_pubsub_subscription', 'push_config', null, [], [{ attributes: null }]),
  'self-changing': [
    drift('google_spanner_instance_iam_member', { etag: 'a' }, { etag: 'b' }),
    drift('aws_s3_object_copy', { etag: 'a' }, { etag: 'b' }),
  ],
  'merged-tags': [
    update('aws_sqs_queue', { tags: null }, { tags: { team: 'a' } }, { same: { tags_all: { team: 'a' } } }),
    update('aws_sqs_queue', { tags: null }, { tags: { team: 'b' } }, { same: { tags_all: { team: 'a' } } }),
  ],
  'read-only-unknown': [
    update(
      'aws_api_gateway_stage',
      { invoke_url: 'a' },
      {},
      {
        unknown: { invoke_url: true },
        plan: configured('aws_api_gateway_stage', { stage_name: { constant_value: 'v1' } }),
      },
    ),
    update(
      'aws_api_gateway_stage',
      { deployment_id: 'a' },
      {},
      {
        unknown: { deployment_id: true },
        plan: configured('aws_api_gateway_stage', { deployment_id: { references: ['local.id'] } }),
      },
    ),
  ],
  'provider-default': pair(drift, 'aws_dynamodb_table', 'table_class', null, 'STANDARD', 'STANDARD_INFREQUENT_ACCESS'),
  'no-effect': pair(update, 'aws_ecr_repository', 'force_delete', null, false, true),
  'set-order': pair(
    update,
    'aws_dynamodb_table',
    'attribute',
    [
      { name: 'a', type: 'S' },
      { name: 'b', type: 'N' },
    ],
    [
      { name: 'b', type: 'N' },
      { name: 'a', type: 'S' },
    ],
    [
      { name: 'b', type: 'S' },
      { name: 'a', type: 'N' },
    ],
  ),
  'set-member-zero': [0, 5].map((read_capacity) =>
    update(
      'aws_dynamodb_table',
      { global_secondary_index: [{ name: 'a', read_capacity }] },
      { global_secondary_index: [{ name: 'a', read_capacity: null }] },
    ),
  ),
  'list-order': pair(
    update,
    'azurerm_firewall_policy_rule_collection_group',
    'network_rule_collection',
    [route('a', 100), route('b', 200)],
    [route('b', 200), route('a', 100)],
    [route('b', 100), route('a', 200)],
  ),
  'json-layout': pair(
    update,
    'aws_cloudwatch_dashboard',
    'dashboard_body',
    '{"a":[1,2],"b":1}',
    '{ "b": 1, "a": [1, 2] }',
    '{ "b": 1, "a": [2, 1] }',
  ),
  'yaml-layout': pair(
    update,
    'kubectl_manifest',
    'yaml_body',
    'kind: Pod\nready: "on"\n',
    "# pod\nready: 'on'\nkind: Pod\n",
    'kind: Pod\nready: on\n',
  ),
  'xml-layout': pair(
    update,
    'aws_iam_saml_provider',
    'saml_metadata_document',
    '<e><k>a b</k></e>',
    '<e>\r\n\t<k>a b</k>\r\n</e>\n',
    '<e>\n<k> a b</k>\n</e>',
  ),
  'pem-layout': pair(
    update,
    'aws_iam_server_certificate',
    'certificate_body',
    pem('QUJDREVG'),
    pem('QUJD\r\nREVG', '\r\n'),
    pem('QUJDREVH'),
  ),
  'container-defaults': pair(
    update,
    'aws_batch_job_definition',
    'container_properties',
    job(['A', 'B'], { command: ['a', 'b'] }),
    job(['B', 'A'], { command: ['a', 'b'], volumes: [] }),
    job(['A', 'B'], { command: ['b', 'a'] }),
  ),
  'event-pattern': pair(
    update,
    'aws_sns_topic_subscription',
    'filter_policy',
    json({ size: ['s', { numeric: ['>', 1, '<', 9] }] }),
    json({ size: [{ numeric: ['>', 1, '<', 9] }, 's'] }),
    json({ size: ['s', { numeric: ['<', 1, '>', 9] }] }),
  ),
  'bigquery-schema': pair(
    update,
    'google_bigquery_table',
    'external_data_configuration',
    ...[{ type: 'INTEGER', mode: 'NULLABLE' }, { type: 'int64' }, { type: 'int64', mode: 'REPEATED' }].map((column) => [
      { schema: json([{ name: 'r', type: 'RECORD', fields: [{ name: 'n', ...column }] }]) },
    ]),
  ),
  'dashboard-keys': pair(
    update,
    'grafana_dashboard',
    'config_json',
    json({ title: 'a', id: 7, version: 3, uid: 'u' }),
    json({ title: 'a', uid: 'u' }),
    json({ title: 'a' }),
  ),
  'google-bindings': pair(
    update,
    'google_storage_bucket_iam_policy',
    'policy_data',
    json({ bindings: [{ role: 'r', members: ['user:A@example.com', 'user:b@example.com'] }] }),
    json({
      bindings: [
        { role: 'r', members: ['user:b@example.com'] },
        { role: 'x', members: [] },
        { role: 'r', members: ['user:a@example.com'] },
      ],
    }),
    json({
      bindings: [
        { role: 'r', members: ['user:b@example.com'] },
        { role: 'x', members: ['user:a@example.com'] },
      ],
    }),
  ),
  'azure-id-case': pair(
    update,
    'azurerm_virtual_network_peering',
    'remote_virtual_network_id',
    VNET,
    VNET.toLowerCase(),
    `${VNET.toLowerCase()}2`,
  ),
  'google-link': pair(
    update,
    'google_compute_instance',
    'network_interface',
    ...[
      'https://www.googleapis.com/compute/v1/projects/p/regions/us-east1/subnetworks/s',
      's',
      'projects/p/regions/us-west1/subnetworks/s',
    ].map((subnetwork) => [{ subnetwork }]),
    { same: { project: 'p', zone: 'us-east1-b' } },
  ),
  'arn-or-id': ['eu-west-1', 'us-east-1'].map((region) =>
    update(
      'aws_ebs_volume',
      { kms_key_id: `arn:aws:kms:${region}:111122223333:key/k-1` },
      { kms_key_id: 'k-1' },
      { same: { region: 'eu-west-1' } },
    ),
  ),
  'dns-name': ['azurerm_dns_cname_record', 'azurerm_dns_txt_record'].map((type) =>
    update(type, { record: 'Edge.example.net.' }, { record: 'edge.example.net' }),
  ),
  'ip-address': pair(
    update,
    'azurerm_kubernetes_cluster',
    'api_server_access_profile',
    ...['198.51.100.7/32', '198.51.100.7', '198.51.100.7/31'].map((range) => [
      { authorized_ip_ranges: ['10.0.0.0/8', range] },
    ]),
  ),
  duration: pair(update, 'google_pubsub_topic', 'message_retention_duration', '86400s', '86400.000s', '86400ms'),
  quantity: pair(
    update,
    'kubernetes_resource_quota_v1',
    'spec',
    ...['500m', '0.5', '500M'].map((cpu) => [{ hard: { 'limits.cpu': cpu } }]),
  ),
  'firewall-rules': pair(
    update,
    'aws_default_security_group',
    'egress',
    [rule(['10.0.0.0/8', '192.0.2.0/24'])],
    [rule(['192.0.2.0/24']), rule(['10.0.0.0/8'])],
    [rule(['192.0.2.0/24'], 22), rule(['10.0.0.0/8'])],
  ),
  'sensitivity-only': ['same', 'same '].map((description) =>
    update(
      'aws_iam_role',
      { description: 'same' },
      { description },
      { change: { after_sensitive: { description: true } } },
    ),
  ),
  'deferred-read': ['google_project', 'azapi_resource_action'].map((type) => ({
    changes: [resource(`data.${type}.it`, { actions: ['read'], after: {}, unknown: { id: true } })],
    plan: {},
  })),
  'empty-lifecycle-filter': ['', 'tmp/'].map((prefix) =>
    update(
      'aws_s3_bucket_lifecycle_configuration',
      { rule: [{ id: 'a', prefix, filter: [] }] },
      { rule: [{ id: 'a', prefix, filter: [{ prefix: null, tag: [] }] }] },
    ),
  ),
  'service-default': ['10%', '33%'].map((max_surge) =>
    update(
      'azurerm_kubernetes_cluster_node_pool',
      { upgrade_settings: [{ max_surge, drain_timeout_in_minutes: 0 }] },
      { upgrade_settings: [] },
    ),
  ),
  'zero-block': [0, 250].map((throughput) =>
    update('acme_disk', { boost: [{ enabled: false, throughput }] }, { boost: [] }),
  ),
  'upgrade-placeholder': ['', './patch'].map((binary_path) =>
    update('helm_release', { postrender: { args: [], binary_path } }, { postrender: null }),
  ),
  unspecified: pair(
    update,
    'google_workflows_workflow',
    'call_log_level',
    '',
    'CALL_LOG_LEVEL_UNSPECIFIED',
    'LOG_NONE',
  ),
  'two-names': pair(update, 'github_team_repository', 'team_id', '4711', 'platform', 'payments', {
    plan: { prior_state: stateOf({ ...resource('data.github_team.it'), values: { id: '4711', slug: 'platform' } }) },
  }),
  timestamp: pair(
    update,
    'pagerduty_maintenance_window',
    'start_time',
    '2030-05-01T12:00:00+02:00',
    '2030-05-01T10:00:00Z',
    '2030-05-01T12:00:00Z',
  ),
  'letter-case': ['protocol', 'name'].map((name) => update('acme_listener', { [name]: 'HTTP' }, { [name]: 'http' })),
  'number-spelling': ['limit_amount', 'runtime_version'].map((name) =>
    update('acme_budget', { [name]: '3.10' }, { [name]: '3.1' }),
  ),
  'final-newline': ['description', 'content'].map((name) =>
    update('acme_page', { [name]: 'Hello' }, { [name]: 'Hello\n' }),
  ),
  'switched-off': [false, true].map((allow_squash_merge) =>
    update(
      'github_repository',
      { squash_merge_commit_title: 'PR_TITLE' },
      { squash_merge_commit_title: 'COMMIT_OR_PR_TITLE' },
      { same: { allow_squash_merge } },
    ),
  ),
  'computed-same': ['A', 'B'].map((old) => ({ file: planOfLabel('upper("a")', old) })),
  'assumed-same': ['123', '456'].map((old) => ({ file: planOfLabel('data.aws_caller_identity.me.account_id', old) })),
  'mirrored-drift': ['igw-1', 'igw-2'].map((gateway_id) => {
    const route = { cidr_block: '0.0.0.0/0', gateway_id };
    const declared = { route_table_id: 'rtb-1', destination_cidr_block: '0.0.0.0/0', gateway_id: 'igw-1' };
    const table = resource('aws_route_table.it', {
      before: { id: 'rtb-1', route: [] },
      after: { id: 'rtb-1', route: [route] },
    });
    return {
      changes: [resource('aws_route.it', { before: declared, after: declared, actions: ['no-op'] })],
      plan: { resource_drift: [table] },
    };
  }),
  'predicted-in-fragment': ['s3:GetObject', 's3:*'].map((action) => ({ file: fragmentWith(action) })),
  'update-acts': pair(
    update,
    'kubernetes_stateful_set_v1',
    'spec',
    ...[null, {}, { a: 'b' }].map((annotations) => [{ template: [{ metadata: [{ annotations }] }] }]),
  ),
};
