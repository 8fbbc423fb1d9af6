import { describe, expect, it } from 'vitest';
import { textFile } from '../../support/fixtures';
import { allow, configuredPlan, created, deleted, kept, managed, refers, updated } from '../../support/iam-plans';
import { planFile, policy, resource } from '../../support/plans';
import { reviewOf } from '../../support/review';

const AWS = (name) => `arn:aws:iam::aws:policy/${name}`;
const replaced = (address, before, edits, unknown = {}) =>
  updated(address, before, edits, { actions: ['delete', 'create'], unknown });
/** Of the first change. */
const changeIn = async (changes, blocks) => (await reviewOf(configuredPlan([changes].flat(), blocks))).changes[0];
const answers = (cases) =>
  it.each(cases)('%s', async (_, changes, access, blocks = {}) => {
    expect((await changeIn(changes, blocks)).access).toBe(access);
  });

describe('a permission', () => {
  const lambda = { action: 'lambda:InvokeFunction', principal: 's3.amazonaws.com', function_name: 'f' };
  const sourced = { ...lambda, source_arn: 'arn:aws:s3:::uploads' };
  const grant = { key_id: 'k', grantee_principal: 'arn:aws:iam::444455556666:role/r', operations: ['Decrypt'] };
  const constrained = { ...grant, constraints: [{ encryption_context_subset: { app: 'a' } }] };
  answers([
    ['widens without its source', replaced('aws_lambda_permission.x', sourced, { source_arn: null }), 'wider'],
    ['narrows with one', replaced('aws_lambda_permission.x', lambda, sourced), 'narrower'],
    ['widens with an unknown source', created('aws_lambda_permission.x', lambda, { source_arn: true }), 'wider'],
    ['moves to another function', replaced('aws_lambda_permission.x', lambda, { function_name: 'g' }), 'mixed'],
    ['keeps its meaning under a new id', replaced('aws_lambda_permission.x', lambda, { statement_id: 'b' }), 'same'],
    [
      'is only renamed',
      [created('aws_lambda_permission.x', lambda), deleted('aws_lambda_permission.y', lambda)],
      'same',
    ],
    ['gains an operation', replaced('aws_kms_grant.x', grant, { operations: ['Decrypt', 'Encrypt'] }), 'wider'],
    ['loses its encryption context', replaced('aws_kms_grant.x', constrained, { constraints: [] }), 'wider'],
    ['has unknown operations', replaced('aws_kms_grant.x', grant, {}, { operations: true }), 'undecided'],
    ['opens an event bus', created('aws_cloudwatch_event_permission.x', { principal: '444455556666' }), 'wider'],
  ]);

  it('has rows, unless it is sensitive', async () => {
    expect(
      (await changeIn(created('aws_kms_grant.x', grant, { grant_token: true }, { sensitive: { grant_token: true } })))
        .policies[0].gained,
    ).toMatchObject([
      { actions: [{ pattern: 'kms:Decrypt' }], resources: ['k'], principals: [`AWS ${grant.grantee_principal}`] },
    ]);
    const hidden = await changeIn(created('aws_kms_grant.x', grant, {}, { sensitive: { key_id: true } }));
    expect(hidden.policies).toMatchObject([{ access: 'wider', sensitive: true, gained: [] }]);
  });

  it('is read from plan text, which hides what stays the same', async () => {
    const text = `Terraform will perform the following actions:

  # aws_lambda_permission.x must be replaced
-/+ resource "aws_lambda_permission" "x" {
      ~ id         = "s" -> (known after apply)
      - source_arn = "arn:aws:s3:::uploads" -> null # forces replacement
        # (3 unchanged attributes hidden)
    }

Plan: 1 to add, 0 to change, 1 to destroy.
`;
    expect((await reviewOf(textFile(text))).changes[0].access).toBe('wider');
  });
});

describe('an assignment', () => {
  const entry = { cluster_name: 'c', principal_arn: 'r', type: 'STANDARD', kubernetes_groups: ['view'] };
  const scoped = (type, ...namespaces) => ({
    cluster_name: 'c',
    principal_arn: 'r',
    policy_arn: 'p',
    access_scope: [{ type, namespaces }],
  });
  const EKS = 'aws_eks_access_policy_association.x';
  const account = { principal_id: 'g', permission_set_arn: 'ps', target_id: '111122223333' };
  const blocked = {
    bucket: 'b',
    block_public_acls: true,
    block_public_policy: true,
    ignore_public_acls: true,
    restrict_public_buckets: true,
  };
  const BLOCK = 'aws_s3_bucket_public_access_block.x';
  answers([
    [
      'joins a Kubernetes group',
      updated('aws_eks_access_entry.x', entry, { kubernetes_groups: ['view', 'ops'] }),
      'wider',
    ],
    ['says nothing of a tag', updated('aws_eks_access_entry.x', entry, { tags: { a: 'b' } }), undefined],
    ['spreads to the cluster', replaced(EKS, scoped('namespace', 'a'), scoped('cluster')), 'wider'],
    ['shrinks to a namespace', replaced(EKS, scoped('cluster'), scoped('namespace', 'a')), 'narrower'],
    [
      'turns to another account',
      replaced('aws_ssoadmin_account_assignment.x', account, { target_id: '444455556666' }),
      'mixed',
    ],
    ['shares with an account', created('aws_ram_principal_association.x', { principal: '444455556666' }), 'wider'],
    ['is forgotten', deleted('aws_ssoadmin_account_assignment.x', account, { actions: ['forget'] }), undefined],
    ['lifts a block on public access', updated(BLOCK, blocked, { block_public_policy: false }), 'wider'],
    ['blocks public access', created(BLOCK, blocked), 'narrower'],
    ['blocks it on a new bucket', created(BLOCK, { ...blocked, bucket: undefined }, { bucket: true }), 'narrower'],
    [
      'follows its bucket when that is replaced',
      [replaced(BLOCK, blocked, {}, { bucket: true }), replaced('aws_s3_bucket.b', { id: 'b' }, {}, { id: true })],
      'same',
      { [BLOCK]: { expressions: { bucket: refers('aws_s3_bucket.b.id') } } },
    ],
    ['goes with its bucket', [deleted(BLOCK, blocked), deleted('aws_s3_bucket.b', { bucket: 'b' })], undefined],
    [
      'is a private ACL',
      created('aws_s3_bucket_acl.x', { bucket: 'b', acl: 'private' }, { access_control_policy: true }),
      'same',
    ],
  ]);
});

describe('a control policy', () => {
  const ATTACHMENT = 'aws_organizations_policy_attachment';
  const deny = policy({ Effect: 'Deny', Action: 'ec2:*', Resource: '*' });
  const control = (content, type = 'SERVICE_CONTROL_POLICY') =>
    kept('aws_organizations_policy.p', { id: 'p-1', type, content });
  const on = (target_id, policy_id = 'p-1') => ({ policy_id, target_id });
  const fresh = created('aws_organizations_policy.p', { content: deny }, { id: true });
  answers([
    [
      'of resources is detached',
      [deleted(`${ATTACHMENT}.x`, on('ou-1')), control(deny, 'RESOURCE_CONTROL_POLICY')],
      'wider',
    ],
    ['moves to another unit', [replaced(`${ATTACHMENT}.x`, on('ou-1'), on('ou-2')), control(deny)], 'mixed'],
    ['allows everything again', created(`${ATTACHMENT}.x`, on('ou-1', 'p-FullAWSAccess')), 'wider'],
    ['is not in the plan', created(`${ATTACHMENT}.x`, on('ou-1')), 'undecided'],
    ['is about tags', [deleted(`${ATTACHMENT}.x`, on('ou-1')), control('{"tags":{}}', 'TAG_POLICY')], undefined],
    ['stays attached', [deleted(`${ATTACHMENT}.x`, { ...on('ou-1'), skip_destroy: true }), control(deny)], undefined],
    [
      'only changes its address',
      [deleted(`${ATTACHMENT}.x`, on('ou-1')), created(`${ATTACHMENT}.y`, on('ou-1'))],
      'same',
    ],
    [
      'is new and only denies',
      [created(`${ATTACHMENT}.x`, { target_id: 'ou-1' }, { policy_id: true }), fresh],
      'narrower',
      { [`${ATTACHMENT}.x`]: { expressions: { policy_id: refers('aws_organizations_policy.p.id') } } },
    ],
  ]);
});

describe('a permission set', () => {
  const MANAGED = 'aws_ssoadmin_managed_policy_attachment.x';
  const CUSTOMER = 'aws_ssoadmin_customer_managed_policy_attachment.x';
  const BOUNDARY = 'aws_ssoadmin_permissions_boundary_attachment.x';
  const has = (name, permission_set_arn = 'ps') => ({ permission_set_arn, managed_policy_arn: AWS(name) });
  const own = { permission_set_arn: 'ps', customer_managed_policy_reference: [{ name: 'guard', path: '/' }] };
  const guard = kept(
    'aws_iam_policy.guard',
    managed('guard', policy({ Effect: 'Deny', Action: 'iam:*', Resource: '*' })),
  );
  const bounded = (name) => ({ permission_set_arn: 'ps', permissions_boundary: [{ managed_policy_arn: AWS(name) }] });
  answers([
    [
      'swaps for a stronger policy',
      replaced(MANAGED, has('AmazonS3ReadOnlyAccess'), has('AdministratorAccess')),
      'wider',
    ],
    [
      'swaps for a weaker one',
      replaced(MANAGED, has('AdministratorAccess'), has('AmazonS3ReadOnlyAccess')),
      'undecided',
    ],
    ['hands its policy to another', replaced(MANAGED, has('IAMFullAccess'), has('IAMFullAccess', 'other')), 'mixed'],
    ['loses a policy', deleted(MANAGED, has('IAMFullAccess')), 'narrower'],
    ['loses a policy that denies', [deleted(CUSTOMER, own), guard], 'wider'],
    ['gets a boundary', created(BOUNDARY, bounded('IAMFullAccess')), 'narrower'],
    ['gets a wider boundary', replaced(BOUNDARY, bounded('IAMFullAccess'), bounded('AdministratorAccess')), 'wider'],
  ]);

  it('becomes an administrator by losing its boundary', async () => {
    const changes = [deleted(BOUNDARY, bounded('AmazonS3ReadOnlyAccess')), kept(MANAGED, has('AdministratorAccess'))];
    expect((await reviewOf(planFile(changes))).findings).toMatchObject([
      { id: 'privilege-escalation', address: BOUNDARY },
    ]);
  });
});

describe('what is not understood', () => {
  const permissions = { principal: 'r', permissions: ['SELECT'] };
  answers([
    ['is undecided when created', created('aws_lakeformation_permissions.x', permissions), 'undecided'],
    ['is undecided when destroyed', deleted('aws_controltower_control.x', { control_identifier: 'c' }), 'undecided'],
    [
      'is undecided for a type of tomorrow',
      created('aws_newservice_workspace_membership.x', { user: 'u' }),
      'undecided',
    ],
    [
      'is undecided for an argument',
      updated('aws_vpc_endpoint_service.x', { allowed_principals: [] }, { allowed_principals: ['a'] }),
      'undecided',
    ],
    [
      'is undecided for an account that moves',
      updated('aws_organizations_account.x', { parent_id: 'a' }, { parent_id: 'b' }),
      'undecided',
    ],
    ['is absent for a tag', updated('aws_ram_resource_share.x', { name: 's' }, { tags: { a: 'b' } }), undefined],
    [
      'is absent for an unset argument',
      created('aws_vpc_endpoint_service.x', {}, { allowed_principals: true }),
      undefined,
    ],
    ['is absent for a look-alike', created('aws_storagegateway_nfs_file_share.x', { location_arn: 'a' }), undefined],
  ]);
});

describe('a policy that moves', () => {
  const open = (Action) => policy({ Effect: 'Allow', Principal: '*', Action, Resource: '*' });
  const secret = { id: 'arn:s1', secret_arn: 'arn:s1', policy: open('secretsmanager:GetSecretValue') };
  const POLICY = 'aws_secretsmanager_secret_policy.x';
  const toUnknown = replaced(POLICY, secret, {}, { id: true, secret_arn: true });
  const from = (reference) => ({ [POLICY]: { expressions: { secret_arn: refers(reference) } } });
  const successor = replaced('aws_secretsmanager_secret.s', { arn: 'arn:s1' }, {}, { arn: true });
  const domain = { domain_name: 'logs', access_policies: open('es:*') };

  it.each([
    ['to a known secret', [replaced(POLICY, secret, { secret_arn: 'arn:s2' })], {}],
    ['in an update', [updated('aws_opensearch_domain_policy.x', domain, { domain_name: 'orders' })], {}],
    [
      'to a new secret',
      [toUnknown, created('aws_secretsmanager_secret.s', {}, { arn: true })],
      from('aws_secretsmanager_secret.s.arn'),
    ],
  ])('%s makes that public', async (_, changes, blocks) => {
    const review = await reviewOf(configuredPlan(changes, blocks));
    expect(review.changes[0].access).toBe('mixed');
    expect(review.findings).toMatchObject([{ id: 'public-access', address: changes[0].address }]);
  });

  answers([
    ['to a target that the plan does not give', toUnknown, 'undecided', from('local.secret')],
    ['to the replacement of its target', [toUnknown, successor], undefined, from('aws_secretsmanager_secret.s.arn')],
  ]);

  it('to an unknown target is undecided without a configuration too, unlike one whose registry is only read back', async () => {
    const repository = { repository: 'r', registry_id: '111122223333', policy: open('ecr:*') };
    const changes = [toUnknown, replaced('aws_ecr_repository_policy.x', repository, {}, { registry_id: true })];
    expect((await reviewOf(planFile(changes))).changes.map(({ access }) => access)).toEqual(['undecided', undefined]);
  });

  it('to another permission set raises that one', async () => {
    const before = { permission_set_arn: 'ops', inline_policy: allow('*') };
    const change = resource('aws_ssoadmin_permission_set_inline_policy.x', {
      before,
      after: { ...before, permission_set_arn: 'support' },
      actions: ['delete', 'create'],
    });
    expect((await reviewOf(planFile([change]))).findings).toMatchObject([{ id: 'privilege-escalation' }]);
  });
});
