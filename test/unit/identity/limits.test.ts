/** What an identity's answer rests on besides its own policies: AWS's policies, boundaries, accounts and unknown lists. */
import { describe, expect, it } from 'vitest';
import { analyze } from '../../../src/core/analyze';
import { readFiles } from '../../../src/core/read';
import { loadTable } from '../../support/fixtures';
import {
  allow,
  arn,
  configuredPlan,
  created,
  deleted,
  kept,
  managed,
  NEW_ROLE,
  refers,
  role,
  roleArn,
  updated,
} from '../../support/iam-plans';
import { planFile, policy, resource } from '../../support/plans';
import { reviewOf } from '../../support/review';

const AWS = (name) => `arn:aws:iam::aws:policy/${name}`;
const ADMIN = AWS('AdministratorAccess');
const READ = allow('s3:GetObject');
const inline = (text) => ({ role: 'a', name: 'p', policy: text });
const attachment = (policy_arn) => ({ role: 'a', policy_arn });
const actionsIn = (rows) => rows.flatMap(({ actions }) => actions.map(({ pattern }) => pattern));
const review = (...changes) => reviewOf(planFile(changes));
const identityOf = async (...changes) => (await review(...changes)).identities[0];
const escalations = ({ findings }) =>
  findings.filter(({ id }) => id === 'privilege-escalation').map(({ address }) => address);

describe("AWS's managed policies", () => {
  const swap = (from, to) =>
    updated('aws_iam_role.a', role('a', { managed_policy_arns: [from] }), { managed_policy_arns: [to] });

  it('show the gains of a swap, and say how old they are', async () => {
    const identity = await identityOf(swap(AWS('ReadOnlyAccess'), ADMIN));
    expect(identity).toMatchObject({ access: 'wider', lost: [], basis: expect.stringMatching(/\d{4}-\d\d-\d\d/) });
    expect(actionsIn(identity.gained)).toEqual(['*']);
  });

  it('never prove that access narrows, and show what they would say', async () => {
    const identity = await identityOf(swap(AWS('AmazonSQSFullAccess'), AWS('AmazonSQSReadOnlyAccess')));
    expect(identity).toMatchObject({
      access: 'undecided',
      reason: expect.stringContaining('probably narrows'),
      gained: [],
    });
    expect(actionsIn(identity.lost)).toEqual(['sqs:*']);
  });

  it('never prove that access stays the same', async () => {
    const admin = kept('aws_iam_role.a', role('a', { managed_policy_arns: [ADMIN] }));
    expect(await identityOf(admin, created('aws_iam_role_policy.p', inline(READ)))).toMatchObject({
      access: 'undecided',
      reason: expect.stringContaining('probably stays the same'),
    });
  });

  it('cover what an identity gives up for them', async () => {
    const changes = [
      deleted('aws_iam_role_policy.p', inline(READ)),
      created('aws_iam_role_policy_attachment.p', attachment(ADMIN)),
    ];
    expect(await identityOf(...changes)).toMatchObject({ access: 'wider', lost: [] });
  });

  it('are cut down to their most powerful actions', async () => {
    const identity = await identityOf(created('aws_iam_role_policy_attachment.p', attachment(AWS('ReadOnlyAccess'))));
    expect(actionsIn(identity.gained).length).toBeLessThanOrEqual(144);
    expect(identity.incomplete).toMatch(/leaves out \d{4} more actions/);
  });

  it.each([
    ['under a path', AWS('service-role/AWSCodeDeployRoleForECS')],
    ['in another partition', 'arn:aws-us-gov:iam::aws:policy/IAMFullAccess'],
    ['that passes roles', AWS('AWSLambda_FullAccess')],
  ])('count for findings %s', async (_, policyArn) => {
    expect(escalations(await review(created('aws_iam_role_policy_attachment.p', attachment(policyArn))))).toHaveLength(
      1,
    );
  });

  it('are loaded only where a plan names one', async () => {
    const loads = async (policyArn) => {
      const names = [];
      const { inputs } = readFiles([planFile([created('aws_iam_role_policy_attachment.p', attachment(policyArn))])]);
      await analyze(inputs, (name) => (names.push(name), loadTable(name)));
      return names.includes('aws-managed-policies');
    };
    expect([await loads(ADMIN), await loads(arn('own'))]).toEqual([true, false]);
  });
});

describe('a boundary', () => {
  const bounded = role('a', { permissions_boundary: arn('b') });
  const boundary = (text) => kept('aws_iam_policy.b', managed('b', text));
  const gains = (text) => updated('aws_iam_role_policy.p', inline(READ), { policy: text });

  it('keeps a role from gaining what it forbids', async () => {
    const result = await review(
      kept('aws_iam_role.a', bounded),
      boundary(READ),
      gains(allow(['s3:GetObject', 'iam:*'])),
    );
    expect(result.identities).toMatchObject([{ access: 'same', gained: [] }]);
    expect(escalations(result)).toEqual([]);
    expect(result.changes[0].access).toBe('wider');
  });

  it.each([
    ['a list', allow(['s3:GetObject', 'sqs:Send*']), ['sqs:Send*']],
    ['overlapping wildcards', allow(['s3:GetObject', '*:*Message']), ['sqs:*message']],
    ['a Not list', policy({ Effect: 'Allow', NotAction: 'iam:*', Resource: '*' }), ['sqs:*']],
    [
      'a Deny',
      policy({ Effect: 'Allow', Action: '*', Resource: '*' }, { Effect: 'Deny', Action: 'iam:*', Resource: '*' }),
      ['sqs:*'],
    ],
  ])('cuts a gain down to %s', async (_, text, actions) => {
    const wanted = text.includes('*:*') ? ['s3:GetObject', 'sqs:*'] : ['s3:GetObject', 'sqs:*', 'iam:*'];
    const identity = await identityOf(kept('aws_iam_role.a', bounded), boundary(text), gains(allow(wanted)));
    expect([identity.access, actionsIn(identity.gained)]).toEqual(['wider', actions]);
  });

  it('that is not in the input is said to be left aside', async () => {
    expect(await identityOf(kept('aws_iam_role.a', bounded), gains(allow('s3:*')))).toMatchObject({
      access: 'wider',
      basis: expect.stringContaining('boundary is not taken into account'),
    });
  });

  const powerful = kept('aws_iam_role_policy.p', inline(allow(['s3:GetObject', 'iam:*'])));
  it.each([
    ['is removed', [updated('aws_iam_role.a', bounded, { permissions_boundary: null }), boundary(READ)]],
    [
      'is edited',
      [updated('aws_iam_policy.b', managed('b', READ), { policy: allow('*') }), kept('aws_iam_role.a', bounded)],
    ],
    ['is swapped', [updated('aws_iam_role.a', bounded, { permissions_boundary: ADMIN }), boundary(READ)]],
  ])('that %s gives the role what it held back', async (_, changes) => {
    const result = await review(...changes, powerful);
    expect([result.identities[0].access, actionsIn(result.identities[0].gained)]).toEqual(['wider', ['iam:*']]);
    expect(escalations(result)).toEqual([changes[0].address]);
  });

  it('that is removed unseen still earns the finding', async () => {
    const result = await review(updated('aws_iam_role.a', bounded, { permissions_boundary: '' }), powerful);
    expect(escalations(result)).toEqual(['aws_iam_role.a']);
  });

  it('with a Deny does not make a new role lose anything', async () => {
    const text = policy(
      { Effect: 'Allow', Action: '*', Resource: '*' },
      { Effect: 'Deny', Action: 'iam:*', Resource: '*' },
    );
    const fresh = created('aws_iam_role.a', { name: 'a', permissions_boundary: arn('b') }, { id: true });
    expect((await identityOf(fresh, boundary(text), created('aws_iam_role_policy.p', inline(READ)))).access).toBe(
      'wider',
    );
  });
});

it('a Deny that is lifted opens the routes behind it', async () => {
  const guard = { ...inline(policy({ Effect: 'Deny', Action: ['iam:*', 'sts:*'], Resource: '*' })), name: 'guard' };
  const result = await review(
    deleted('aws_iam_role_policy.guard', guard),
    kept('aws_iam_role_policy_attachment.p', attachment(ADMIN)),
  );
  expect(escalations(result)).toEqual(['aws_iam_role_policy.guard']);
});

describe('a namesake', () => {
  const constant = (constant_value) => ({ constant_value });
  const assumes = (role_arn) => ({ assume_role: [{ role_arn }] });
  const has = kept('aws_iam_role_policy_attachment.one', attachment(ADMIN));
  const gets = created('aws_iam_role_policy_attachment.two', attachment(ADMIN));
  const withProviders = (one, two, changes = [has, gets], rest = {}) => {
    const resources = changes.map(({ address, mode, type, name }) => ({
      address,
      mode,
      type,
      name,
      provider_config_key: `aws.${name}`,
    }));
    const provider_config = {
      'aws.one': { name: 'aws', expressions: one },
      'aws.two': { name: 'aws', expressions: two },
    };
    return reviewOf(planFile(changes, { configuration: { provider_config, root_module: { resources } }, ...rest }));
  };

  it.each([
    ['profiles', { profile: constant('dev') }, { profile: constant('prod') }],
    ['a role that only one assumes', {}, assumes(constant(roleArn('tf', '444455556666')))],
    ['roles that the plan does not spell out', assumes(refers('local.accounts')), assumes(refers('local.accounts'))],
    [
      'allowed accounts',
      { allowed_account_ids: constant(['111122223333']) },
      { allowed_account_ids: constant(['444455556666']) },
    ],
  ])('is told apart by %s', async (_, one, two) => {
    const result = await withProviders(one, two);
    expect(result.identities).toMatchObject([{ access: 'wider' }]);
    expect(escalations(result)).toEqual([gets.address]);
  });

  it('is not the role that another provider declares', async () => {
    const declared = kept('aws_iam_role.one', role('a', { managed_policy_arns: [ADMIN] }));
    const result = await withProviders({}, assumes(constant(roleArn('tf', '444455556666'))), [declared, gets]);
    expect(result.identities).toMatchObject([{ address: 'role/a', access: 'wider' }]);
  });

  it.each([
    ['only their regions differ', { region: constant('a') }, { region: constant('b') }, {}],
    [
      'a variable names the same account',
      assumes(constant(roleArn('x'))),
      assumes(refers('var.role')),
      { role: { value: roleArn('y') } },
    ],
  ])('is the same role where %s', async (_, one, two, variables) => {
    expect((await withProviders(one, two, [has, gets], { variables })).identities).toMatchObject([{ access: 'same' }]);
  });

  it('is told apart by the account that its module shows', async () => {
    const caller = (module, account_id) => ({
      address: `module.${module}`,
      resources: [{ ...resource(`module.${module}.data.aws_caller_identity.this`), values: { account_id } }],
    });
    const changes = [
      kept('module.a.aws_iam_role_policy_attachment.x', attachment(ADMIN)),
      created('module.b.aws_iam_role_policy_attachment.x', attachment(ADMIN)),
    ];
    const child_modules = [caller('a', '111122223333'), caller('b', '444455556666')];
    const result = await reviewOf(planFile(changes, { prior_state: { values: { root_module: { child_modules } } } }));
    expect(result.identities).toMatchObject([{ address: 'role/a (444455556666)', access: 'wider' }]);
  });
});

describe('a membership that is unknown', () => {
  const USER = 'aws_iam_user_group_membership.m';
  const newGroup = created('aws_iam_group.g', {}, { id: true, name: true });

  it.each([
    [
      'in one member',
      [
        updated(
          USER,
          { user: 'u', groups: ['a', 'b'] },
          { groups: ['a', null] },
          { unknown: { groups: [false, true] } },
        ),
      ],
      {},
    ],
    [
      'beside a reference to a new group',
      [created(USER, { user: 'u' }, { groups: true }), newGroup],
      { [USER]: { expressions: { groups: refers('aws_iam_group.g.name') } } },
    ],
    ['in its group', [created('aws_iam_group_membership.m', { users: ['u'] }, { group: true })], {}],
    [
      'in its users',
      [
        updated('aws_iam_group_membership.m', { group: 'x', users: ['u'] }, {}, { unknown: { users: true } }),
        created('aws_iam_user.n', {}, { id: true, name: true }),
      ],
      { 'aws_iam_group_membership.m': { expressions: { users: refers('aws_iam_user.n.name') } } },
    ],
  ])('%s leaves the user undecided', async (_, changes, blocks) => {
    const { identities } = await reviewOf(configuredPlan(changes, blocks));
    expect(identities.find(({ address }) => address === 'user/u').access).toBe('undecided');
  });
});

describe('a list that names a new policy', () => {
  const fresh = created('aws_iam_policy.p', { name: 'p', policy: READ }, { arn: true, id: true });
  const blocks = { 'aws_iam_role.a': { expressions: { managed_policy_arns: refers('aws_iam_policy.p.arn') } } };
  const identityWith = async (change) => (await reviewOf(configuredPlan([change, fresh], blocks))).identities[0];

  it('calls nothing kept', async () => {
    const before = role('a', { managed_policy_arns: [ADMIN] });
    expect(
      await identityWith(updated('aws_iam_role.a', before, {}, { unknown: { managed_policy_arns: true } })),
    ).toMatchObject({
      access: 'undecided',
      reason: expect.stringContaining('Part of its list'),
      byArn: [{ arn: ADMIN, status: 'unknown' }],
    });
  });

  it('says of a new role that it may gain more', async () => {
    expect(await identityWith(created('aws_iam_role.a', { name: 'a' }, NEW_ROLE))).toMatchObject({
      access: 'wider',
      basis: expect.stringContaining('Part of its list'),
    });
  });
});
