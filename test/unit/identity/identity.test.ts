import { describe, expect, it } from 'vitest';
import { corpusChecks, corpusFile } from '../../support/fixtures';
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
  stateFile,
  updated,
} from '../../support/iam-plans';
import { planFile, policy, resource } from '../../support/plans';
import { reviewOf } from '../../support/review';

const READ = allow('s3:GetObject');
const WRITE = allow('s3:PutObject');
const BOTH = allow(['s3:GetObject', 's3:PutObject']);
const AWS_READ = 'arn:aws:iam::aws:policy/ReadOnlyAccess';

const accessIn = async (...files) =>
  Object.fromEntries((await reviewOf(...files)).identities.map(({ address, access }) => [address, access]));
const accessOf = (...changes) => accessIn(planFile(changes));
const attachment = (policy_arn, name = 'a') => ({ role: name, policy_arn });
const inline = (name, text) => ({ role: 'a', name, policy: text });
const roleWith = (...arns) => kept('aws_iam_role.a', role('a', { managed_policy_arns: arns }));

describe('the labelled corpus', () => {
  it.each(corpusChecks().filter((check) => check.identities))('$name', async ({ paths, identities }) => {
    const got = await accessIn(...paths.map(corpusFile));
    for (const { address, access } of identities) expect(access, address).toContain(got[address]);
  });

  it.each([
    ['iam-attachments-migration-botched/plan.txt', { 'role/api': 'undecided', 'role/batch': 'undecided' }],
    ['iam-permission-race/plan.txt', { 'role/checkout': 'wider' }],
    [
      'iam-managed-policy-arns-deprecated/plan.txt',
      { 'aws_iam_role.loses': 'narrower', 'aws_iam_role.inline_reordered': 'same' },
    ],
  ])('is as sure as the text of %s allows', async (path, expected) => {
    expect(await accessIn(corpusFile(path))).toMatchObject(expected);
  });
});

describe('a role', () => {
  it('keeps its access when a grant moves from an inline to a managed policy', async () => {
    const access = await accessOf(
      kept('aws_iam_role.a', role('a', { inline_policy: [{ name: 'p', policy: READ }] })),
      deleted('aws_iam_role_policy.p', inline('p', READ)),
      kept('aws_iam_policy.p', managed('p', READ)),
      created('aws_iam_role_policy_attachment.p', attachment(arn('p'))),
    );
    expect(access).toEqual({ 'aws_iam_role.a': 'same' });
  });

  it('gains nothing from a wider policy that an unchanged one covers', async () => {
    const access = await accessOf(
      roleWith(),
      updated('aws_iam_role_policy.p', inline('p', READ), { policy: BOTH }),
      kept('aws_iam_role_policy.q', inline('q', WRITE)),
    );
    expect(access).toEqual({ 'aws_iam_role.a': 'same' });
  });

  it('is named for each shared policy that widens it, however it is attached', async () => {
    const access = await accessOf(
      updated('aws_iam_policy.p', managed('p', READ), { policy: BOTH }),
      roleWith(arn('p')),
      kept('aws_iam_role.other', role('other')),
      kept('aws_iam_role_policy_attachment.b', attachment(arn('p'), 'elsewhere')),
      kept('aws_iam_policy_attachment.c', { policy_arn: arn('p'), roles: [], users: ['ci'], groups: null }),
    );
    expect(access).toEqual({ 'aws_iam_role.a': 'wider', 'role/elsewhere': 'wider', 'user/ci': 'wider' });
  });

  it('is not listed for a tag', async () => {
    expect(
      await accessOf(updated('aws_iam_role.a', role('a', { managed_policy_arns: [AWS_READ] }), { tags: { a: '1' } })),
    ).toEqual({});
  });

  it('counts a policy without text by its ARN', async () => {
    const plan = planFile([roleWith(arn('old')), created('aws_iam_role_policy_attachment.p', attachment(AWS_READ))]);
    expect((await reviewOf(plan)).identities).toMatchObject([
      {
        access: 'wider',
        byArn: [
          { arn: arn('old'), status: 'kept' },
          { arn: AWS_READ, status: 'attached' },
        ],
      },
    ]);
  });

  it('widens when a policy that only denies is detached', async () => {
    const deny = 'arn:aws:iam::aws:policy/AWSDenyAll';
    expect(await accessOf(roleWith(deny), deleted('aws_iam_role_policy_attachment.p', attachment(deny)))).toEqual({
      'aws_iam_role.a': 'wider',
    });
  });

  it('loses a policy with one of two attachments, and keeps it when an attachment is forgotten', async () => {
    const one = (rest) => deleted('aws_iam_role_policy_attachment.p', attachment(AWS_READ), rest);
    const twin = kept('aws_iam_role_policy_attachment.q', attachment(AWS_READ));
    expect(await accessOf(roleWith(AWS_READ), one(), twin)).toEqual({ 'aws_iam_role.a': 'narrower' });
    expect(await accessOf(roleWith(AWS_READ), one({ actions: ['forget'] }))).toEqual({ 'aws_iam_role.a': 'same' });
  });

  it('loses the attachments that its replacement leaves alone', async () => {
    const before = role('a', { managed_policy_arns: [AWS_READ] });
    const replaced = resource('aws_iam_role.a', {
      before,
      after: { name: 'a' },
      unknown: NEW_ROLE,
      actions: ['delete', 'create'],
    });
    const plan = configuredPlan([replaced, kept('aws_iam_role_policy_attachment.p', attachment(AWS_READ))]);
    expect(await accessIn(plan)).toEqual({ 'aws_iam_role.a': 'narrower' });
  });

  it.each([
    ['', arn('b'), 'narrower'],
    [arn('b'), '', 'wider'],
    [arn('b'), arn('c'), 'undecided'],
  ])('with a boundary from "%s" to "%s" is %s', async (from, to, access) => {
    const change = updated('aws_iam_role.a', role('a', { permissions_boundary: from }), { permissions_boundary: to });
    expect(await accessOf(change)).toEqual({ 'aws_iam_role.a': access });
  });

  it('is told from a namesake in another account', async () => {
    const other = '444455556666';
    const access = await accessOf(
      roleWith(),
      kept('aws_iam_role.b', role('a', { arn: roleArn('a', other) })),
      created('aws_iam_role_policy_attachment.p', attachment(arn('p', other))),
    );
    expect(access).toEqual({ 'aws_iam_role.b': 'wider' });
  });
});

describe('values known after apply', () => {
  const newPolicy = created('aws_iam_policy.p', { name: 'p', path: '/', policy: READ }, { arn: true, id: true });
  const newAttachment = created('aws_iam_role_policy_attachment.p', { role: 'a' }, { policy_arn: true });
  const toPolicy = {
    'aws_iam_role_policy_attachment.p': { expressions: { policy_arn: refers('aws_iam_policy.p.arn') } },
  };

  it('are traced to the policy, also through an exclusive list', async () => {
    const changes = [
      kept('aws_iam_role.a', role('a', { managed_policy_arns: [arn('old')] })),
      kept('aws_iam_policy.old', managed('old', READ)),
      newPolicy,
      newAttachment,
      created(
        'aws_iam_role_policy_attachments_exclusive.a',
        { role_name: 'a', policy_arns: [null] },
        { policy_arns: [true] },
      ),
    ];
    const list = { expressions: { policy_arns: refers('aws_iam_role_policy_attachment.p.policy_arn') } };
    const review = await reviewOf(
      configuredPlan(changes, { ...toPolicy, 'aws_iam_role_policy_attachments_exclusive.a': list }),
    );
    expect(review.identities).toMatchObject([{ access: 'same' }]);
    expect(review.findings.map(({ id }) => id)).toEqual(['exclusive-detach']);
  });

  it('are traced to a new role', async () => {
    const changes = [
      created('aws_iam_role.a', {}, { ...NEW_ROLE, name: true }),
      created('aws_iam_role_policy.p', { name: 'p', policy: READ }, { role: true }),
    ];
    const plan = configuredPlan(changes, {
      'aws_iam_role_policy.p': { expressions: { role: refers('aws_iam_role.a.id') } },
    });
    expect(await accessIn(plan)).toEqual({ 'aws_iam_role.a': 'wider' });
  });

  it('never prove "same" from a list that is wholly unknown', async () => {
    const before = role('a', { managed_policy_arns: [arn('old')] });
    const change = resource('aws_iam_role.a', {
      before,
      after: { ...before, managed_policy_arns: undefined },
      unknown: { managed_policy_arns: true },
    });
    const listing = (old, ...references) =>
      configuredPlan([change, newPolicy, kept('aws_iam_policy.old', managed('old', old))], {
        'aws_iam_role.a': { expressions: { managed_policy_arns: refers(...references) } },
      });
    expect(await accessIn(listing(WRITE, 'aws_iam_policy.old.arn', 'aws_iam_policy.p.arn'))).toEqual({
      'aws_iam_role.a': 'wider',
    });
    expect(await accessIn(listing(READ, 'aws_iam_policy.p.arn'))).toEqual({ 'aws_iam_role.a': 'undecided' });
    expect(await accessIn(listing(READ, 'local.arns'))).toEqual({ 'aws_iam_role.a': 'undecided' });
  });

  it('leave a role undecided whose policy cannot be predicted', async () => {
    const change = resource('aws_iam_role_policy.p', {
      before: inline('p', READ),
      after: { role: 'a', name: 'p' },
      unknown: { policy: true },
    });
    expect(await accessOf(roleWith(), change)).toEqual({ 'aws_iam_role.a': 'undecided' });
  });

  it('cast doubt on "same" where a grant names no known role', async () => {
    const access = await accessOf(
      roleWith(AWS_READ),
      created('aws_iam_role_policy_attachment.p', attachment(AWS_READ)),
      created('aws_iam_role_policy.q', { name: 'q', policy: WRITE }, { role: true }),
    );
    expect(access['aws_iam_role.a']).toBe('undecided');
  });

  it('widen a new role whose policy names an unknown ARN', async () => {
    const access = await accessIn(corpusFile('iam-for-each-growth/plan.json'));
    expect(access['aws_iam_role.scheduler["dune"]']).toBe('wider');
  });

  it('are predicted from a deferred document', async () => {
    const { identities } = await reviewOf(corpusFile('iam-for-each-growth/plan.json'));
    expect(identities.find(({ address }) => address.endsWith('["amber"]'))).toMatchObject({
      access: 'same',
      predicted: true,
    });
  });
});

describe('a user', () => {
  const user = kept('aws_iam_user.u', { id: 'u', name: 'u' });
  const group = kept('aws_iam_group.g', { id: 'g', name: 'g' });
  const groupPolicy = { group: 'g', name: 'p', policy: READ };

  it('has the policies of its groups', async () => {
    const access = await accessOf(
      user,
      group,
      kept('aws_iam_group_membership.m', { group: 'g', users: ['u'] }),
      updated('aws_iam_group_policy.p', groupPolicy, { policy: BOTH }),
    );
    expect(access).toEqual({ 'aws_iam_user.u': 'wider', 'aws_iam_group.g': 'wider' });
  });

  it('keeps its access when a group takes over its policy', async () => {
    const access = await accessOf(
      user,
      group,
      kept('aws_iam_group_policy.p', groupPolicy),
      deleted('aws_iam_user_policy.p', { user: 'u', name: 'p', policy: READ }),
      created('aws_iam_user_group_membership.m', { user: 'u', groups: ['g'] }),
    );
    expect(access).toEqual({ 'aws_iam_user.u': 'same' });
  });

  it('is the only member touched by leaving a group that is managed elsewhere', async () => {
    const change = updated('aws_iam_group_membership.m', { group: 'x', users: ['u', 'v'] }, { users: ['v'] });
    expect(await accessOf(user, change)).toEqual({ 'aws_iam_user.u': 'narrower' });
  });

  it('is undecided under a new exclusive list, since nothing shows what it has', async () => {
    const change = created('aws_iam_user_policy_attachments_exclusive.u', { user_name: 'u', policy_arns: [] });
    expect(await accessOf(user, change)).toEqual({ 'aws_iam_user.u': 'undecided' });
  });
});

describe('drift', () => {
  it('is told apart from its removal', async () => {
    const { identities } = await reviewOf(corpusFile('iam-managed-policy-arns-deprecated/plan.json'));
    expect(identities.find(({ address }) => address === 'aws_iam_role.hotfixed')).toMatchObject({
      access: 'narrower',
      drift: { access: 'wider' },
    });
  });

  it('keeps the note that its table is incomplete', async () => {
    const many = policy(
      ...Array.from({ length: 310 }, (_, n) => ({
        Effect: 'Allow',
        Action: `s3:Get${n}`,
        Resource: `arn:aws:s3:::b${n}`,
      })),
    );
    const resource_drift = [updated('aws_iam_role_policy.p', inline('p', READ), { policy: many })];
    const changes = [roleWith(), kept('aws_iam_role_policy.p', inline('p', many))];
    const { identities } = await reviewOf(planFile(changes, { resource_drift }));
    expect(identities[0].drift.incomplete).toBe('The table leaves out 10 more rows.');
  });

  it("is not a role's list catching up with its attachments", async () => {
    const changes = [roleWith(AWS_READ), kept('aws_iam_role_policy_attachment.p', attachment(AWS_READ))];
    const resource_drift = [updated('aws_iam_role.a', role('a'), { managed_policy_arns: [AWS_READ] })];
    expect(await accessIn(planFile(changes, { resource_drift }))).toEqual({});
  });
});

it("between two states trusts an attachment over the role's stale copy", async () => {
  const older = stateFile(1, { 'aws_iam_role.a': role('a'), 'aws_iam_role_policy_attachment.p': attachment(AWS_READ) });
  const newer = stateFile(2, { 'aws_iam_role.a': role('a', { managed_policy_arns: [AWS_READ] }) });
  expect(await accessIn(older, newer)).toEqual({ 'aws_iam_role.a': 'narrower' });
});

it('between two states follows a role to its new address', async () => {
  const at = (serial, address, ...managed_policy_arns) =>
    stateFile(serial, { [address]: role('a', { unique_id: 'AROA1', managed_policy_arns }) });
  const older = at(1, 'aws_iam_role.a', AWS_READ);
  expect(await accessIn(older, at(2, 'aws_iam_role.b', AWS_READ))).toEqual({});
  expect(await accessIn(older, at(2, 'aws_iam_role.b', AWS_READ, arn('p')))).toEqual({ 'aws_iam_role.b': 'wider' });
});

it('gives only the direction where any policy is sensitive', async () => {
  const secret = policy({ Effect: 'Deny', Action: 's3:*', Resource: 'arn:aws:s3:::x' });
  const { identities } = await reviewOf(
    planFile([
      roleWith(AWS_READ),
      kept('aws_iam_role_policy.q', inline('q', secret), { sensitive: { policy: true } }),
      updated('aws_iam_role_policy.p', inline('p', READ), { policy: BOTH }),
    ]),
  );
  expect(identities).toMatchObject([{ access: 'wider', sensitive: true, gained: [], lost: [] }]);
  expect(identities[0].byArn).toBeUndefined();
});
