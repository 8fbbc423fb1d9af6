import { describe, expect, it } from 'vitest';
import { runGate } from '../../../src/core/review/gate';
import { corpusFile } from '../../support/fixtures';
import {
  allow,
  arn,
  configuredPlan,
  created,
  deleted,
  kept,
  managed,
  refers,
  role,
  roleArn,
  updated,
} from '../../support/iam-plans';
import { policy, resource } from '../../support/plans';
import { reviewOf } from '../../support/review';

const codes = (review, id) =>
  [false, true].map((strict) => runGate(review, { detailed: false, failOn: [id], strict }).code);
const sets = (address, attribute, ...references) => ({
  [address]: { expressions: { [attribute]: refers(...references) } },
});
const unknownIn = (address, before, attribute) => updated(address, before, {}, { unknown: { [attribute]: true } });
const attachment = (policy_arn) => ({ role: 'a', policy_arn });

const READ = allow('s3:GetObject');
const BUCKET = 'aws_s3_bucket_policy.b';
const own = policy({ Effect: 'Allow', Action: 's3:GetObject', Resource: '*', Principal: { AWS: roleArn('a') } });
const document = resource('data.aws_iam_policy_document.d', {
  after: { statement: [{ actions: ['s3:GetObject'], resources: ['*'] }] },
  actions: ['read'],
  unknown: { json: true },
});
const list = unknownIn('aws_iam_role.a', role('a', { managed_policy_arns: [arn('old')] }), 'managed_policy_arns');
const lambda = { action: 'lambda:InvokeFunction', function_name: 'f' };

describe('a strict gate', () => {
  it.each([
    [
      'public-access',
      'an unknown policy',
      [unknownIn(BUCKET, { policy: own }, 'policy')],
      sets(BUCKET, 'policy', 'local.p'),
    ],
    [
      'public-access',
      'an unknown setting',
      [created('aws_s3_bucket_acl.x', { bucket: 'b' }, { acl: true })],
      sets('aws_s3_bucket_acl.x', 'acl', 'local.acl'),
    ],
    [
      'public-access',
      'everyone from an unknown source',
      [created('aws_lambda_permission.x', { ...lambda, principal: '*' }, { source_arn: true })],
      sets('aws_lambda_permission.x', 'source_arn', 'local.arn'),
    ],
    [
      'public-access',
      'an unknown address range',
      [
        created(
          'aws_vpc_security_group_ingress_rule.x',
          { security_group_id: 'sg-1', ip_protocol: '-1' },
          { cidr_ipv4: true },
        ),
      ],
      sets('aws_vpc_security_group_ingress_rule.x', 'cidr_ipv4', 'local.range'),
    ],
    [
      'privilege-escalation',
      'a prediction',
      [unknownIn('aws_iam_policy.p', managed('p', READ), 'policy'), document],
      sets('aws_iam_policy.p', 'policy', 'data.aws_iam_policy_document.d.json'),
    ],
    [
      'privilege-escalation',
      'a policy that is not in the plan',
      [created('aws_iam_role_policy_attachment.x', attachment(arn('p')))],
      {},
    ],
    ['privilege-escalation', 'an unknown list', [list], sets('aws_iam_role.a', 'managed_policy_arns', 'local.arns')],
    ['exclusive-detach', 'an unknown list', [list], sets('aws_iam_role.a', 'managed_policy_arns', 'local.arns')],
    [
      'wider',
      'the loss of a policy that may deny',
      [deleted('aws_iam_role_policy_attachment.x', attachment(arn('p')))],
      {},
    ],
    [
      'data-loss',
      'an unknown retention',
      [unknownIn('aws_cloudwatch_log_group.x', { retention_in_days: 90 }, 'retention_in_days')],
      sets('aws_cloudwatch_log_group.x', 'retention_in_days', 'local.days'),
    ],
    [
      'permission-race',
      'an order that a local hides',
      [
        created('aws_lambda_function.f', { role: roleArn('a') }),
        kept('aws_iam_role.a', role('a')),
        created('aws_iam_role_policy.p', { role: 'a', name: 'p', policy: READ }),
      ],
      sets('aws_lambda_function.f', 'role', 'local.role'),
    ],
  ])('on %s exits 3 for %s', async (id, _, changes, blocks) => {
    expect(codes(await reviewOf(configuredPlan(changes, blocks)), id)).toEqual([0, 3]);
  });

  it.each([
    [
      'public-access',
      'an unknown identity policy',
      [unknownIn('aws_iam_policy.p', managed('p', READ), 'policy')],
      sets('aws_iam_policy.p', 'policy', 'local.p'),
    ],
    [
      'public-access',
      'what only the provider fills in',
      [created('aws_s3_bucket.b', { bucket: 'b' }, { arn: true, acl: true, policy: true, grant: true })],
      {},
    ],
    [
      'public-access',
      'a service with an unknown source',
      [created('aws_lambda_permission.x', { ...lambda, principal: 's3.amazonaws.com' }, { source_arn: true })],
      sets('aws_lambda_permission.x', 'source_arn', 'local.arn'),
    ],
    [
      'privilege-escalation',
      'a policy that is in the plan',
      [created('aws_iam_role_policy_attachment.x', attachment(arn('p'))), kept('aws_iam_policy.p', managed('p', READ))],
      {},
    ],
    [
      'data-loss',
      'an unknown policy',
      [unknownIn(BUCKET, { policy: own }, 'policy')],
      sets(BUCKET, 'policy', 'local.p'),
    ],
  ])('on %s passes %s', async (id, _, changes, blocks) => {
    expect(codes(await reviewOf(configuredPlan(changes, blocks)), id)).toEqual([0, 0]);
  });

  it('exits 2 where there is a finding too', async () => {
    const changes = [created('aws_iam_policy.admin', managed('admin', allow('*'))), list];
    expect(
      codes(
        await reviewOf(configuredPlan(changes, sets('aws_iam_role.a', 'managed_policy_arns', 'local.arns'))),
        'privilege-escalation',
      ),
    ).toEqual([2, 2]);
  });

  it('names what is uncertain', async () => {
    const review = await reviewOf(corpusFile('iam-module-depends-on/plan.json'));
    const { reasons } = runGate(review, { detailed: false, failOn: ['public-access'], strict: true });
    expect(reasons.join()).toMatch(/\npublic-access of module\.\S+: Its policy is only predicted/);
  });

  it('refuses a review that does not say what is uncertain', async () => {
    const review = { ...(await reviewOf(configuredPlan([list]))), uncertainties: undefined };
    expect(() => codes(review, 'public-access')).toThrow(/--strict cannot pass it/);
  });
});
