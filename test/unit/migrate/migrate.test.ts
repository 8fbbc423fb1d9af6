import { describe, expect, it } from 'vitest';
import { migrationCandidates, writeMigration } from '../../../src/core/providers/aws/migrate';
import { comment, quote } from '../../../src/core/providers/aws/migrate/hcl';
import { corpusFile } from '../../support/fixtures';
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
  stateFile,
  updated,
} from '../../support/iam-plans';
import { planFile } from '../../support/plans';
import { analysisOf } from '../../support/review';

const migrate = async (file, options = {}) => writeMigration(await analysisOf(file), options);
const LISTS = { expressions: { managed_policy_arns: {} } };
const inlineNamed = (name) => ({ 'aws_iam_role.a': { expressions: { inline_policy: [{ name }] } } });
const holding = (address, name, ...arns) => kept(address, role(name, { managed_policy_arns: arns }));
const count = (hcl, pattern) => hcl.split(pattern).length - 1;

describe('a root role', () => {
  const plan = configuredPlan(
    [
      holding('aws_iam_role.a', 'a', arn('p')),
      kept('aws_iam_policy.p', managed('p', allow('s3:*'))),
      kept('aws_lambda_function.f', { role: roleArn('a') }),
    ],
    { 'aws_iam_role.a': LISTS },
  );

  it('gets an attachment, its import, an exclusive list and advice', async () => {
    const { hcl, roles, adds } = await migrate(plan);
    expect(hcl.slice(hcl.indexOf('# In the root'))).toBe(`# In the root module:
# Delete managed_policy_arns from resource "aws_iam_role" "a", and add these blocks beside it.

resource "aws_iam_role_policy_attachment" "a_p" {
  role       = aws_iam_role.a.name
  policy_arn = aws_iam_policy.p.arn
}

resource "aws_iam_role_policy_attachments_exclusive" "a" {
  role_name   = aws_iam_role.a.name
  policy_arns = [aws_iam_role_policy_attachment.a_p.policy_arn]
}

# aws_lambda_function.f runs as this role. So that it waits for a new policy, write in it:
#   depends_on = [aws_iam_role_policy_attachments_exclusive.a]

# In the root module, where all import blocks belong. Delete them once they are applied.

import {
  to = aws_iam_role_policy_attachment.a_p
  id = "a/${arn('p')}"
}
`);
    expect({ roles, adds }).toEqual({ roles: ['aws_iam_role.a'], adds: { full: 2, lean: 1 } });
  });

  it('gets only the list in the lean form', async () => {
    const { hcl } = await migrate(plan, { lean: true });
    expect(hcl.match(/^(resource|import).*/gm)).toEqual(['resource "aws_iam_role_policy_attachments_exclusive" "a" {']);
    expect(hcl).toContain('policy_arns = [aws_iam_policy.p.arn]');
  });

  it('lists an attachment that exists, and reuses neither it nor its name', async () => {
    const own = kept('aws_iam_role_policy_attachment.a_p', { role: 'a', policy_arn: arn('q') });
    const { hcl } = await migrate(
      configuredPlan([holding('aws_iam_role.a', 'a', arn('p'), arn('q')), own], { 'aws_iam_role.a': LISTS }),
    );
    expect(hcl.match(/^resource "aws_iam_role_policy_attachment" "\w+"/gm)).toEqual([
      'resource "aws_iam_role_policy_attachment" "a_p_2"',
    ]);
    expect(hcl).toContain('aws_iam_role_policy_attachment.a_p.policy_arn');
  });

  it('imports nothing while it does not exist', async () => {
    const changes = [
      created('aws_iam_role.a', { name: 'a', managed_policy_arns: [arn('p')] }, { id: true, arn: true }),
      kept('aws_iam_policy.p', managed('p', allow('s3:GetObject'))),
    ];
    const blocks = { 'aws_iam_role.a': { expressions: { managed_policy_arns: refers('aws_iam_policy.p.arn') } } };
    const { hcl } = await migrate(configuredPlan(changes, blocks));
    expect(hcl).toContain('policy_arn = aws_iam_policy.p.arn');
    expect(hcl).toContain('"a_p" {');
    expect(hcl).not.toContain('import {');
  });

  it('is left out while its list is partly unknown, so that no guess becomes code', async () => {
    const admin = role('a', { managed_policy_arns: ['arn:aws:iam::aws:policy/AdministratorAccess'] });
    const changes = [
      updated('aws_iam_role.a', admin, {}, { unknown: { managed_policy_arns: true } }),
      created('aws_iam_policy.p', { name: 'p' }, { arn: true }),
    ];
    const blocks = { 'aws_iam_role.a': { expressions: { managed_policy_arns: refers('aws_iam_policy.p.arn') } } };
    const { hcl, roles } = await migrate(configuredPlan(changes, blocks));
    expect(roles).toEqual([]);
    expect(hcl).toContain('aws_iam_role.a is left out: part of its managed_policy_arns is known only after apply');
    expect(hcl).not.toMatch(/^[^#\n]|AdministratorAccess/m);
  });
});

describe('a module', () => {
  const calls = { one: { source: './modules/role' }, two: { source: './x/../modules/role/' } };
  const blocks = { 'module.one.aws_iam_role.r': LISTS, 'module.two.aws_iam_role.r': LISTS };
  const plan = (second) =>
    configuredPlan(
      [
        holding('module.one.aws_iam_role.r', 'a', arn('p')),
        holding('module.two["k"].aws_iam_role.r', 'b', arn(second)),
      ],
      blocks,
      { calls },
    );

  it('gets its blocks once, and an import for each call', async () => {
    const { hcl, adds } = await migrate(plan('p'));
    expect(count(hcl, '\nresource ')).toBe(2);
    expect(hcl).toContain('to = module.two["k"].aws_iam_role_policy_attachment.r_p\n');
    expect(adds).toEqual({ full: 4, lean: 2 });
  });

  it('picks rows by role where its calls differ, or only some are migrated', async () => {
    for (const { hcl } of [
      await migrate(plan('q')),
      await migrate(plan('p'), { roles: ['module.one.aws_iam_role.r'] }),
    ]) {
      expect(count(hcl, 'key => row if row.role == aws_iam_role.r.name')).toBe(2);
    }
  });
});

describe('secrets', () => {
  const text = allow('s3:GetObject', 'arn:aws:s3:::hunter2-hunter2');
  const values = role('a', { inline_policy: [{ name: 'settings-reader', policy: text }] });

  it.each([
    ['a marked policy', [kept('aws_iam_role.a', values, { sensitive: { inline_policy: true } })]],
    [
      'a copy of a secret',
      [
        kept('aws_iam_role.a', values),
        kept('terraform_data.s', { input: 'hunter2-hunter2' }, { sensitive: { input: true } }),
      ],
    ],
  ])('writes a variable for %s', async (_, changes) => {
    const { hcl } = await migrate(configuredPlan(changes, inlineNamed({ constant_value: 'settings-reader' })));
    expect(hcl).toMatch(/policy = var\.\w+\n/);
    expect(hcl).toMatch(/sensitive += true/);
    expect(hcl).not.toContain('hunter2');
    expect(hcl).toContain('id = "a:settings-reader"');
  });

  it.each([
    ['the whole set', true, false],
    ['the name', [{ name: true }], false],
    ['only the policy', [{ policy: true }], true],
  ])('writes a computed name only if no mark covers it: %s', async (_, inline_policy, written) => {
    const change = kept('aws_iam_role.a', values, { sensitive: { inline_policy } });
    const { hcl } = await migrate(configuredPlan([change], inlineNamed(refers('local.name'))));
    expect(/settings.reader/.test(hcl)).toBe(written);
    expect(/name += var\./.test(hcl)).toBe(!written);
  });

  it('does not take an ARN from a sensitive variable into an unknown list', async () => {
    const changes = [
      created('aws_iam_role.a', { name: 'a' }, NEW_ROLE),
      created('aws_iam_policy.p', { name: 'p' }, { arn: true }),
    ];
    const expressions = { managed_policy_arns: refers('var.arns', 'aws_iam_policy.p.arn') };
    const reviewWith = async (sensitive) => {
      const root_module = {
        resources: [{ ...changes[0], expressions }, changes[1]],
        variables: { arns: { sensitive } },
      };
      const rest = { configuration: { root_module }, variables: { arns: { value: [arn('hush')] } } };
      return JSON.stringify((await analysisOf(planFile(changes, rest))).review.identities);
    };
    expect(await reviewWith(false)).toContain('hush');
    expect(await reviewWith(true)).not.toContain('hush');
  });

  it('keeps a marked ARN out of names and imports', async () => {
    const change = kept('aws_iam_role.a', role('a', { managed_policy_arns: [arn('hush')] }), {
      sensitive: { managed_policy_arns: true },
    });
    expect((await migrate(configuredPlan([change], { 'aws_iam_role.a': LISTS }))).hcl).not.toContain('hush');
  });
});

describe('a state', () => {
  const state = stateFile(1, {
    'aws_iam_role.a[0]': role('a', { managed_policy_arns: [arn('p')] }),
    'aws_iam_role.b': role('b'),
  });

  it('offers the roles that may use the arguments', async () => {
    expect(migrationCandidates(await analysisOf(state)).map(({ usesOldArguments }) => usesOldArguments)).toEqual([
      undefined,
      false,
    ]);
    expect(await migrate(state)).toMatchObject({
      roles: [],
      hcl: expect.stringMatching(/--role ADDRESS:\n# +aws_iam_role\.a\[0\]\n$/),
    });
  });

  it('migrates those that are picked', async () => {
    expect((await migrate(state, { roles: ['aws_iam_role.a'] })).hcl).toMatch(/role += aws_iam_role\.a\[0\]\.name/);
    await expect(migrate(state, { roles: ['aws_iam_role.c'] })).rejects.toThrow('no role "aws_iam_role.c"');
  });
});

it('says when there is nothing to migrate', async () => {
  expect((await migrate(corpusFile('iam-permission-race/plan.json'))).hcl).toMatch(/^# Nothing to migrate/);
});

it('refuses plan text', async () => {
  await expect(migrate(corpusFile('iam-permission-race/plan.txt'))).rejects.toThrow('Give the saved plan');
});

it('keeps text as text', () => {
  expect(quote('${a} %{b} "\\ \n\b\u202e')).toBe('"$${a} %%{b} \\"\\\\ \\n\\u0008\\u202e"');
  expect(comment('a\nresource "x" "y" {}\u001b[2J')).toBe('# a\\nresource "x" "y" {}\\u001b[2J');
});
