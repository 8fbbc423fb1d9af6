import { describe, expect, it } from 'vitest';
import { allow } from '../../support/changes';
import { deleted, kept, updated } from '../../support/iam-plans';
import { planFile, policy } from '../../support/plans';
import { reviewOf } from '../../support/review';

/** The verdict of the owner's drift, beside these other resources. */
async function verdictOf([address, stored, drift], others, { otherDrift = [], planned } = {}) {
  const now = { ...stored, ...drift };
  const changes = [planned ? updated(address, now, planned) : kept(address, now), ...others];
  const review = await reviewOf(
    planFile(changes, { resource_drift: [updated(address, stored, drift), ...otherDrift] }),
  );
  return review.changes.find((change) => change.section === 'drift' && change.address === address).verdict;
}

const ADMIN = 'arn:aws:iam::aws:policy/AdministratorAccess';
const READ = 'arn:aws:iam::aws:policy/ReadOnlyAccess';
const role = (before, after) => ['aws_iam_role.app', { id: 'app', name: 'app', ...before }, after];
const attached = (...arns) => role({ managed_policy_arns: [] }, { managed_policy_arns: arns });
const attachment = (name, policy_arn, role = 'app') =>
  kept(`aws_iam_role_policy_attachment.${name}`, { role, policy_arn });
const inline = (action) => ({ name: 'p', policy: policy(allow(action)) });
const rolePolicy = (action) => kept('aws_iam_role_policy.p', { role: 'app', ...inline(action) });
const count = (now) => ['aws_iam_policy.p', { arn: READ, attachment_count: 0 }, { attachment_count: now }];
const ssh = (...cidr_blocks) => ({
  protocol: 'tcp',
  from_port: 22,
  to_port: 22,
  cidr_blocks,
  description: '',
  self: false,
});
const group = (...ingress) => ['aws_security_group.g', { id: 'sg-1', ingress: [] }, { ingress }];
const groupRule = (type, cidr, security_group_id = 'sg-1') =>
  kept('aws_security_group_rule.r', { ...ssh(cidr), type, security_group_id });
const newRule = kept('aws_vpc_security_group_ingress_rule.r', {
  security_group_id: 'sg-1',
  ip_protocol: 'tcp',
  from_port: 22,
  to_port: 22,
  cidr_ipv4: '10.1.0.0/16',
});
const table = (gateway_id) => [
  'aws_route_table.t',
  { id: 'rtb-1', route: [] },
  { route: [{ cidr_block: '0.0.0.0/0', gateway_id, nat_gateway_id: '' }] },
];
const route = kept('aws_route.r', {
  id: 'r-1',
  route_table_id: 'rtb-1',
  destination_cidr_block: '0.0.0.0/0',
  gateway_id: 'igw-1',
  state: 'active',
});
const bucket = (was, enabled) => [
  'aws_s3_bucket.b',
  { id: 'b', versioning: [{ enabled: was }] },
  { versioning: [{ enabled }] },
];
const versioning = kept('aws_s3_bucket_versioning.b', {
  id: 'b',
  bucket: 'b',
  versioning_configuration: [{ status: 'Enabled', mfa_delete: '' }],
});
const nsgRule = (source_address_prefix) => ({ name: 'ssh', access: 'Allow', priority: 100, source_address_prefix });
const nsg = (source) => [
  'azurerm_network_security_group.g',
  { id: '/g', name: 'g', security_rule: [] },
  { security_rule: [nsgRule(source)] },
];
const azureRule = kept('azurerm_network_security_rule.r', {
  ...nsgRule('10.0.0.0/8'),
  network_security_group_name: 'g',
});

describe('drift that another resource accounts for', () => {
  it.each([
    ['an attachment', attached(READ), [attachment('a', READ)]],
    [
      'an inline policy that AWS respelled',
      role({ inline_policy: [inline('s3:List*')] }, { inline_policy: [inline(['s3:Get*', 's3:Put*'])] }),
      [rolePolicy(['s3:Put*', 's3:Get*'])],
    ],
    ['a count', count(2), [attachment('a', READ), attachment('b', READ, 'other')]],
    [
      'two rules that AWS merges',
      group(ssh('10.0.0.0/16', '10.1.0.0/16')),
      [groupRule('ingress', '10.0.0.0/16'), newRule],
    ],
    ['a route', table('igw-1'), [route]],
    ['a bucket setting', bucket(false, true), [versioning]],
  ])('is noise for %s', async (_, owner, others) => {
    expect(await verdictOf(owner, others)).toBe('noise');
  });

  it.each([
    ["another cloud's rule", nsg('10.0.0.0/8'), [azureRule]],
    [
      'an association',
      ['aws_eip.a', { id: 'eipalloc-1', instance: '' }, { instance: 'i-123' }],
      [kept('aws_eip_association.a', { allocation_id: 'eipalloc-1', instance_id: 'i-123' })],
    ],
  ])('is likely noise for %s, which no table lists', async (_, owner, others) => {
    expect(await verdictOf(owner, others)).toBe('likely-noise');
  });
});

describe('drift that no resource accounts for', () => {
  it.each([
    ['one more policy', attached(READ, ADMIN), [attachment('a', READ)]],
    ["another role's attachment", attached(ADMIN), [attachment('a', ADMIN, 'other')]],
    ['a removal', role({ managed_policy_arns: [ADMIN] }, { managed_policy_arns: [READ] }), [attachment('a', READ)]],
    [
      'a role of the same name',
      attached(ADMIN),
      [attachment('a', ADMIN), kept('aws_iam_role.twin', { id: 'app', name: 'app' })],
    ],
    ['another text', role({ inline_policy: [] }, { inline_policy: [inline('*')] }), [rolePolicy('s3:Get*')]],
    ['a higher count', count(2), [attachment('a', READ)]],
    ['one more range', group(ssh('10.0.0.0/16', '0.0.0.0/0')), [groupRule('ingress', '10.0.0.0/16')]],
    ['a rule of the other direction', group(ssh('0.0.0.0/0')), [groupRule('egress', '0.0.0.0/0')]],
    ['another target', table('igw-2'), [route]],
    ['the opposite setting', bucket(true, false), [versioning]],
    ["another cloud's wider rule", nsg('*'), [azureRule]],
  ])('stays real for %s', async (_, owner, others) => {
    expect(await verdictOf(owner, others)).toBe('real');
  });

  it('stays real where the other resource was edited by hand too', async () => {
    const owner = role({ inline_policy: [inline('s3:Get*')] }, { inline_policy: [inline('*')] });
    const otherDrift = [updated('aws_iam_role_policy.p', { role: 'app', ...inline('s3:Get*') }, inline('*'))];
    expect(await verdictOf(owner, [rolePolicy('*')], { otherDrift })).toBe('real');
  });

  it('does not count an attachment that is gone', async () => {
    const otherDrift = [deleted('aws_iam_role_policy_attachment.a', { role: 'app', policy_arn: READ })];
    expect(await verdictOf(count(1), [attachment('a', READ)], { otherDrift })).toBe('real');
  });

  it('stays real where the plan undoes it', async () => {
    expect(await verdictOf(attached(READ), [attachment('a', READ)], { planned: { managed_policy_arns: [] } })).toBe(
      'real',
    );
  });
});
