import { describe, expect, it } from 'vitest';
import {
  allow,
  arn,
  configuredPlan,
  created,
  kept,
  managed,
  NEW_ROLE,
  refers,
  role,
  roleArn,
  updated,
} from '../../support/iam-plans';
import { planFile } from '../../support/plans';
import { reviewOf } from '../../support/review';

const found = async (...files) => (await reviewOf(...files)).findings.map(({ id, address }) => `${id} ${address}`);
const attach = (name, policy_arn = arn(name)) =>
  created(`aws_iam_role_policy_attachment.${name}`, { role: 'a', policy_arn });
const exclusive = (...policy_arns) => ({ role_name: 'a', policy_arns });
const EXCLUSIVE = 'aws_iam_role_policy_attachments_exclusive.a';
const roleA = (...arns) => kept('aws_iam_role.a', role('a', { managed_policy_arns: arns }));

describe('across units', () => {
  const unit = (name, ...changes) => ({ ...planFile(changes), name: `${name}/plan.json` });

  it('sees an exclusive list detach what another unit shows', async () => {
    const { findings } = await reviewOf(
      unit('iam', roleA(arn('p'), arn('q'))),
      unit('app', created(EXCLUSIVE, exclusive(arn('p')))),
    );
    expect(findings).toMatchObject([
      { id: 'exclusive-detach', address: EXCLUSIVE, message: expect.stringContaining(arn('q')) },
    ]);
    expect(findings[0].unit).toContain('app');
  });

  it('matches roles by account and name', async () => {
    const owner = unit('iam', roleA(), kept(EXCLUSIVE, exclusive()));
    expect(await found(owner, unit('app', attach('p')))).toEqual(['attachment-conflict aws_iam_role.a']);
    expect(await found(owner, unit('app', attach('p', arn('p', '444455556666'))))).toEqual([]);
  });

  it('keeps two environments apart that each create the role', async () => {
    const newRole = created('aws_iam_role.a', { name: 'a' }, NEW_ROLE);
    expect(
      await found(unit('dev', newRole, attach('p')), unit('prod', newRole, created(EXCLUSIVE, exclusive()))),
    ).toEqual([]);
  });
});

describe('attachment-conflict', () => {
  it('is not raised by a list that the role only reads back', async () => {
    expect(await found(configuredPlan([roleA(arn('p')), attach('q')]))).toEqual([]);
  });

  it.each([{ constant_value: null }, refers('var.arns')])(
    'is not raised by an argument that is null',
    async (managed_policy_arns) => {
      const blocks = { 'aws_iam_role.a': { expressions: { managed_policy_arns } } };
      expect(
        await found(configuredPlan([roleA(arn('p')), attach('q')], blocks, { variables: { arns: { value: null } } })),
      ).toEqual([]);
    },
  );

  it('is raised by a variable that is an empty list', async () => {
    const blocks = { 'aws_iam_role.a': { expressions: { managed_policy_arns: refers('var.arns') } } };
    expect(await found(configuredPlan([roleA(), attach('q')], blocks, { variables: { arns: { value: [] } } }))).toEqual(
      ['attachment-conflict aws_iam_role.a', 'deprecated-argument aws_iam_role.a'],
    );
  });

  it('is raised only for the instances whose each.value sets the list', async () => {
    const block = {
      for_each_expression: { constant_value: { a: { arns: null }, b: { arns: [] } } },
      expressions: { managed_policy_arns: refers('each.value.arns') },
    };
    const changes = [kept('aws_iam_role.r["a"]', role('a')), kept('aws_iam_role.r["b"]', role('b')), attach('q')];
    expect(await found(configuredPlan(changes, { 'aws_iam_role.r': block }))).toEqual([
      'deprecated-argument aws_iam_role.r["b"]',
    ]);
  });

  it('is not raised on a new role whose known values leave the list unknown', async () => {
    const changes = [created('aws_iam_role.a', { name: 'a' }, NEW_ROLE), attach('q')];
    const blocks = { 'aws_iam_role.a': { expressions: { managed_policy_arns: refers('var.on') } } };
    expect(await found(configuredPlan(changes, blocks, { variables: { on: { value: false } } }))).toEqual([]);
  });

  it('is raised by inline blocks beside a policy resource', async () => {
    const changes = [
      kept('aws_iam_role.a', role('a', { inline_policy: [{ name: 'p', policy: allow('s3:GetObject') }] })),
      created('aws_iam_role_policy.q', { role: 'a', name: 'q', policy: allow('s3:PutObject') }),
    ];
    const plan = configuredPlan(changes, {
      'aws_iam_role.a': { expressions: { inline_policy: [{ name: { constant_value: 'p' } }] } },
    });
    expect(await found(plan)).toEqual(['attachment-conflict aws_iam_role.a', 'deprecated-argument aws_iam_role.a']);
  });

  it('is raised by an unknown list only for a policy that it would have to refer to', async () => {
    const changes = [
      created('aws_iam_role.a', { name: 'a' }, NEW_ROLE),
      created('aws_iam_policy.new', { name: 'new' }, { arn: true }),
      attach('p'),
    ];
    const blocks = { 'aws_iam_role.a': { expressions: { managed_policy_arns: refers('aws_iam_policy.new.arn') } } };
    const policy = kept('aws_iam_policy.p', managed('p', allow('s3:GetObject')));
    expect(await found(configuredPlan([...changes, policy], blocks))).toContain('attachment-conflict aws_iam_role.a');
    expect(await found(configuredPlan(changes, blocks))).toEqual(['deprecated-argument aws_iam_role.a']);
  });

  it('is raised by aws_iam_policy_attachment, which owns the whole policy', async () => {
    const owner = (...roles) =>
      kept('aws_iam_policy_attachment.all', { policy_arn: arn('p'), roles, users: [], groups: [] });
    expect(await found(planFile([roleA(), attach('p'), owner('b')]))).toEqual(['attachment-conflict aws_iam_role.a']);
    expect(await found(planFile([roleA(), attach('p'), owner('a', 'b')]))).toEqual([]);
  });
});

it('does not claim a detachment from a list with an untraceable member', async () => {
  const list = created(EXCLUSIVE, exclusive(null), { policy_arns: [true] });
  expect(await found(configuredPlan([roleA(arn('p')), list]))).toEqual([]);
});

it('does not take a policy that is replaced under a new name for a detachment', async () => {
  const changes = [
    roleA(arn('p')),
    updated(
      'aws_iam_policy.p',
      managed('p', allow('s3:*')),
      { name: 'q' },
      { actions: ['delete', 'create'], unknown: { arn: true, id: true } },
    ),
    updated(EXCLUSIVE, exclusive(arn('p')), exclusive(null), { unknown: { policy_arns: [true] } }),
  ];
  const blocks = { [EXCLUSIVE]: { expressions: { policy_arns: refers('aws_iam_policy.p.arn') } } };
  expect(await found(configuredPlan(changes, blocks))).toEqual([]);
});

describe('permission-race', () => {
  const lambda = (address = 'aws_lambda_function.f') =>
    updated(address, { role: roleArn('a'), timeout: 1 }, { timeout: 2 });
  const fixes = async (...plan) => (await reviewOf(configuredPlan(...plan))).findings.map(({ fix }) => fix);

  it('gives the whole depends_on line', async () => {
    const blocks = { 'aws_lambda_function.f': { depends_on: ['aws_iam_role.a'] } };
    expect(await fixes([roleA(), attach('p'), lambda()], blocks)).toMatchObject([
      { code: 'depends_on = [aws_iam_role.a, aws_iam_role_policy_attachment.p]' },
    ]);
  });

  it('names a module that holds the grant, and the call that holds the consumer', async () => {
    const inModule = created('module.iam.aws_iam_role_policy_attachment.p', { role: 'a', policy_arn: arn('p') });
    expect(await fixes([roleA(), inModule, lambda('module.app["x"].aws_lambda_function.f')])).toMatchObject([
      { code: 'depends_on = [module.iam]', text: expect.stringContaining('In module.app,') },
    ]);
  });

  it('counts a policy that widens, and not one that narrows', async () => {
    const edit = (from, to) => [
      roleA(arn('p')),
      lambda(),
      updated('aws_iam_policy.p', managed('p', allow(from)), { policy: allow(to) }),
    ];
    expect(await fixes(edit('s3:GetObject', 's3:*'))).toMatchObject([{ code: 'depends_on = [aws_iam_policy.p]' }]);
    expect(await fixes(edit('s3:*', 's3:GetObject'))).toEqual([]);
  });

  it('follows the unknown ARN of a new role', async () => {
    const changes = [
      created('aws_iam_role.a', { name: 'a' }, NEW_ROLE),
      attach('p'),
      created('aws_sfn_state_machine.m', {}, { role_arn: true }),
    ];
    const blocks = { 'aws_sfn_state_machine.m': { expressions: { role_arn: refers('aws_iam_role.a.arn') } } };
    expect(await found(configuredPlan(changes, blocks))).toEqual(['permission-race aws_sfn_state_machine.m']);
  });

  it.each([
    ['a nested block', 'aws_scheduler_schedule.x', { target: [{ role_arn: roleArn('a') }] }],
    ['an instance profile', 'aws_instance.x', { iam_instance_profile: 'web' }],
    [
      'the ARN of a profile, in a block',
      'aws_launch_template.x',
      { iam_instance_profile: [{ name: '', arn: 'arn:aws:iam::111122223333:instance-profile/app/web' }] },
    ],
  ])('finds the role in %s', async (_, address, values) => {
    const profile = (role) => kept('aws_iam_instance_profile.p', { name: 'web', role });
    const consumer = created(address, values);
    expect(await found(configuredPlan([roleA(), profile('a'), attach('p'), consumer]))).toEqual([
      `permission-race ${address}`,
    ]);
    const elsewhere = created('aws_iam_role_policy_attachment.p', { role: 'b', policy_arn: arn('p') });
    expect(await found(configuredPlan([roleA(), profile('a'), elsewhere, consumer]))).toEqual([]);
  });

  it('follows the unknown name of a new profile', async () => {
    const changes = [
      roleA(),
      attach('p'),
      created('aws_iam_instance_profile.p', { role: 'a' }, { name: true }),
      created('aws_instance.x', {}, { iam_instance_profile: true }),
    ];
    const expressions = { iam_instance_profile: refers('aws_iam_instance_profile.p.name') };
    expect(await found(configuredPlan(changes, { 'aws_instance.x': { expressions } }))).toEqual([
      'permission-race aws_instance.x',
    ]);
    // It is unknown too on an instance that has no profile.
    expect(await found(configuredPlan(changes))).toEqual([]);
  });

  it('gives no advice that would make a cycle', async () => {
    const blocks = { 'aws_iam_role_policy_attachment.p': { depends_on: ['aws_lambda_function.f'] } };
    expect(await fixes([roleA(), attach('p'), lambda()], blocks)).toEqual([]);
  });

  it('passes over an attachment that is already in place', async () => {
    expect(await fixes([roleA(arn('p')), attach('p'), lambda()])).toEqual([]);
  });
});
