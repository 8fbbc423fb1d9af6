import { describe, expect, it } from 'vitest';
import { created, deleted, kept, stateFile, updated } from '../../support/iam-plans';
import { planFile, resource } from '../../support/plans';
import { reviewOf } from '../../support/review';

const find = async (changes) =>
  (await reviewOf(planFile([changes].flat()))).findings.filter(({ id }) => id === 'data-loss');

describe('a store that is destroyed', () => {
  it.each(['aws_efs_file_system', 'google_sql_database_instance', 'azurerm_storage_account'])(
    'names what forces a new %s',
    async (type) => {
      const change = resource(`${type}.x`, {
        before: { zone: 'a' },
        after: { zone: 'b' },
        actions: ['create', 'delete'],
        change: { replace_paths: [['zone']] },
      });
      expect((await find(change))[0].message).toContain('the change to zone forces');
    },
  );

  it.each([
    deleted('aws_s3_bucket.x', { id: 'x' }, { actions: ['forget'] }),
    deleted('aws_s3_bucket_policy.x', { id: 'x' }),
    deleted('aws_db_instance.x', { replicate_source_db: 'main' }),
    deleted('azurerm_postgresql_flexible_server.x', { create_mode: 'Replica' }),
    deleted('google_alloydb_cluster.x', { cluster_type: 'SECONDARY' }),
    deleted('aws_elasticache_cluster.x', { replication_group_id: 'main' }),
    deleted('aws_cloudwatch_log_group.x', { skip_destroy: true }),
    deleted('google_bigquery_table.x', { view: [{ query: 'SELECT 1' }] }),
  ])('passes over $address, whose data survives', async (change) => {
    expect(await find(change)).toEqual([]);
  });

  it('tells a move between two states from a deletion', async () => {
    const older = stateFile(1, { 'aws_s3_bucket.a': { id: 'a' }, 'aws_s3_bucket.b': { id: 'b' } });
    const { findings } = await reviewOf(older, stateFile(2, { 'aws_s3_bucket.moved': { id: 'a' } }));
    expect(findings).toMatchObject([{ id: 'data-loss', address: 'aws_s3_bucket.b' }]);
  });
});

describe('a store that no table lists', () => {
  it.each([
    'cloudflare_r2_bucket',
    'digitalocean_database_cluster',
    'mongodbatlas_advanced_cluster',
    'hcloud_volume',
    'snowflake_schema',
    'confluent_kafka_topic',
    'azuredevops_git_repository',
    'openstack_blockstorage_volume_v3',
    'google_healthcare_dicom_store',
    'aws_memorydb_snapshot',
    'azurerm_elastic_san_volume',
  ])('takes %s for one, and says that it is a guess', async (type) => {
    const [finding] = await find(deleted(`${type}.x`, { id: 'x' }));
    expect(finding.title).toMatch(/^What seems to be an? /);
    expect(finding.message).toContain('goes by its name and settings');
  });

  it('goes by a setting that only stores have', async () => {
    expect(await find(deleted('acme_service.x', { backup_retention_period: 7 }))).toHaveLength(1);
  });

  it.each(['azurerm_resource_group', 'kubernetes_namespace_v1', 'gitlab_project'])(
    'counts %s, which takes its contents along',
    async (type) => {
      expect(await find(deleted(`${type}.x`, { id: 'x' }))).toHaveLength(1);
    },
  );

  it.each([
    deleted('aws_route_table.x', { id: 'x' }),
    deleted('aws_lb_trust_store.x', { id: 'x' }),
    deleted('aws_rds_cluster_instance.x', { id: 'x' }),
    deleted('google_compute_backend_bucket.x', { id: 'x' }),
    deleted('google_compute_attached_disk.x', { id: 'x' }),
    deleted('github_team_repository.x', { id: 'x' }),
    deleted('azurerm_data_factory_linked_service_key_vault.x', { id: 'x' }),
    deleted('aws_organizations_account.x', { close_on_deletion: false }),
    deleted('gitlab_project.x', { archive_on_destroy: true }),
  ])('passes over $address', async (change) => {
    expect(await find(change)).toEqual([]);
  });
});

describe('an update that deletes data', () => {
  const rule = (days, prefix = '', rest = {}) => ({
    status: 'Enabled',
    filter: [{ prefix }],
    expiration: [{ days }],
    ...rest,
  });
  const lifecycle = (before, after) =>
    updated('aws_s3_bucket_lifecycle_configuration.x', { bucket: 'b', rule: before }, { rule: after });
  const gcs = (before, after) => {
    const rules = (condition) => [{ action: [{ type: 'Delete' }], condition: [condition] }];
    return updated(
      'google_storage_bucket.x',
      { id: 'b', lifecycle_rule: rules(before) },
      { lifecycle_rule: rules(after) },
    );
  };
  const blobs = (prefix_match, days) => [
    {
      enabled: true,
      filters: [{ prefix_match }],
      actions: [{ base_blob: [{ delete_after_days_since_modification_greater_than: days }] }],
    },
  ];
  const azure = (before, after) =>
    updated('azurerm_storage_management_policy.x', { storage_account_id: 'a', rule: before }, { rule: after });
  const images = (countNumber) =>
    JSON.stringify({
      rules: [
        { action: { type: 'expire' }, selection: { tagStatus: 'any', countType: 'imageCountMoreThan', countNumber } },
      ],
    });
  const setting = (type, name, before, after) => updated(`${type}.x`, { [name]: before }, { [name]: after });
  const bucket = kept('aws_s3_bucket.b', { bucket: 'b' });
  const newRules = created('aws_s3_bucket_lifecycle_configuration.x', { bucket: 'b', rule: [rule(7)] });

  it('says what a rule that loses its prefix deletes', async () => {
    const [finding] = await find(lifecycle([rule(7, 'tmp/')], [rule(7)]));
    expect(finding.message).toBe('aws_s3_bucket_lifecycle_configuration.x newly deletes all objects after 7 days.');
  });

  it.each([
    ['fewer days', lifecycle([rule(90)], [rule(9)])],
    ['a rule that is switched on', lifecycle([rule(9, '', { status: 'Disabled' })], [rule(9)])],
    ['a tag filter that goes', lifecycle([rule(9, '', { filter: [{ tag: [{ key: 'a', value: 'b' }] }] })], [rule(9)])],
    ['a first rule on a bucket that exists', [bucket, newRules]],
    ['a Google prefix that goes', gcs({ age: 30, matches_prefix: ['tmp/'] }, { age: 30, matches_prefix: [] })],
    [
      'a Google rule that reaches live objects',
      gcs({ age: 30, with_state: 'ARCHIVED' }, { age: 30, with_state: 'ANY' }),
    ],
    ['an Azure prefix that goes', azure(blobs(['logs/tmp'], 30), blobs([], 30))],
    ['fewer images', setting('aws_ecr_lifecycle_policy', 'policy', images(100), images(5))],
    [
      'a time to live',
      setting('aws_dynamodb_table', 'ttl', [{ enabled: false }], [{ enabled: true, attribute_name: 'at' }]),
    ],
    ['logs that were kept for ever', setting('aws_cloudwatch_log_group', 'retention_in_days', 0, 30)],
    ['backups that are switched off', setting('aws_db_instance', 'backup_retention_period', 7, 0)],
    [
      "any provider's retention",
      setting('kafka_topic', 'config', { 'retention.ms': '-1' }, { 'retention.ms': '60000' }),
    ],
  ])('finds %s', async (_, changes) => {
    expect(await find(changes)).toHaveLength(1);
  });

  it.each([
    ['more days', lifecycle([rule(9)], [rule(90)])],
    ['a longer prefix', lifecycle([rule(9, 'a/')], [rule(9, 'a/b/')])],
    ['a rule that another covers', lifecycle([rule(9)], [rule(9), rule(30, 'a/')])],
    ['a rule on a new bucket', [created('aws_s3_bucket.b', { bucket: 'b' }), newRules]],
    [
      'a rule that moves to its own resource',
      [
        kept('aws_s3_bucket.b', { bucket: 'b', lifecycle_rule: [{ enabled: true, expiration: [{ days: 7 }] }] }),
        newRules,
      ],
    ],
    ['a Google rule that gains a prefix', gcs({ age: 30 }, { age: 30, matches_prefix: ['tmp/'] })],
    ['logs that are kept for ever', setting('aws_cloudwatch_log_group', 'retention_in_days', 30, 0)],
    [
      'a shorter lock',
      setting('google_storage_bucket', 'retention_policy', [{ retention_period: 90 }], [{ retention_period: 9 }]),
    ],
    ['a tag', setting('aws_vpc', 'tags', { retention: '90' }, { retention: '9' })],
  ])('passes over %s', async (_, changes) => {
    expect(await find(changes)).toEqual([]);
  });
});
