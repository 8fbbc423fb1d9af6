import { describe, expect, it } from 'vitest';
import { corpusFile } from '../../support/fixtures';
import { resource } from '../../support/plans';
import {
  block,
  consumer,
  created,
  D,
  deferred,
  priorState,
  refs,
  traced,
  tracedPlan,
  unchanged,
  updated,
} from './support';

const naming = (...references) => ({ statement: [{ resources: refs(...references) }] });

describe('a deferred read', () => {
  const growth = traced(corpusFile('iam-for-each-growth/plan.json'));

  it('is put off by any instance of a resource that it refers to', () => {
    expect(growth.cause('aws_iam_policy.inspect_amber')).toMatchObject({
      rootIds: ['plan:aws_iam_role.worker["dune"]'],
      parentIds: [`plan:${D}.inspect_amber`],
      explanation: `“Known after apply” because aws_iam_role.worker["dune"] is created, which puts off reading ${D}.inspect_amber.`,
      fixes: [
        { code: 'locals {\n  aws_iam_role_worker = aws_iam_role.worker\n}' },
        { text: expect.stringContaining('jsonencode') },
      ],
    });
  });

  it('gets no advice where a value is truly not known yet', () => {
    expect(growth.cause('aws_iam_policy.inspect_workers').fixes).toEqual([]);
    expect(growth.cause(`${D}.inspect_workers`).fixes).toEqual([]);
  });

  it('names the module call whose depends_on to drop', () => {
    const plan = traced(corpusFile('iam-module-depends-on/plan.json'));
    const { fixes } = plan.cause('module.squad["network"].module.access.aws_iam_role.main[0]');
    expect(fixes[0].text).toMatch(/^Remove aws_ssm_parameter\.baseline from the depends_on of module\.squad\./);
  });

  it('is put off by what is in a module that it depends on', () => {
    const changes = [deferred(`${D}.d`), updated('module.a[0].module.b.aws_vpc.v'), updated('aws_vpc.other')];
    const resources = [block(`${D}.d`, {}, { depends_on: ['module.a'] })];
    expect(tracedPlan(changes, { resources }).roots(`${D}.d`)).toEqual(['module.a[0].module.b.aws_vpc.v']);
  });

  it('is not advised to stop waiting if it may really read the result', () => {
    const plan = traced(corpusFile('format-reads/plan.json'));
    expect(plan.cause('data.local_file.by_dependency')).toMatchObject({
      rootIds: ['plan:local_file.settings'],
      fixes: [],
    });
  });

  it('falls back on what all its users depend on, and says that it guesses', () => {
    const state = priorState({
      'aws_iam_policy.a': [`${D}.d`, 'aws_vpc.x', 'aws_vpc.y'],
      'aws_iam_policy.b': [`${D}.d`, 'aws_vpc.y'],
    });
    const plan = tracedPlan(
      [deferred(`${D}.d`), updated('aws_vpc.x'), updated('aws_vpc.y')],
      { resources: [block(`${D}.d`)] },
      state,
    );
    expect(plan.roots(`${D}.d`)).toEqual(['aws_vpc.y']);
    expect(plan.cause(`${D}.d`).explanation).toContain('probably');
  });

  it('lists a few of many changed instances: its own, then the new one', () => {
    const roles = [
      ...Array.from({ length: 99 }, (_, n) => updated(`aws_iam_role.r[${n}]`)),
      created('aws_iam_role.r[99]'),
    ];
    const resources = [block('aws_iam_role.r'), block(`${D}.d`, naming('aws_iam_role.r', 'count.index'))];
    const plan = tracedPlan([...roles, deferred(`${D}.d[50]`)], { resources });
    expect(plan.roots(`${D}.d[50]`).slice(0, 2)).toEqual(['aws_iam_role.r[50]', 'aws_iam_role.r[99]']);
    expect(plan.roots(`${D}.d[50]`)).toHaveLength(8);
    expect(plan.cause(`${D}.d[50]`).explanation).toContain('and 97 more change');
  });

  it('traces a policy that is only deferred itself to the first cause', () => {
    const changes = [updated('aws_vpc.v'), deferred(`${D}.a`), consumer('aws_iam_policy.a'), deferred(`${D}.b`)];
    const resources = [
      block('aws_vpc.v'),
      block(`${D}.a`, naming('aws_vpc.v.arn')),
      block('aws_iam_policy.a', { policy: refs(`${D}.a.json`) }),
      block(`${D}.b`, naming('aws_iam_policy.a.arn')),
    ];
    expect(tracedPlan(changes, { resources }).cause(`${D}.b`)).toMatchObject({
      parentIds: ['plan:aws_iam_policy.a'],
      rootIds: ['plan:aws_vpc.v'],
    });
  });
});

describe('any other unknown value', () => {
  const user = (address, rest = {}) =>
    resource(address, { before: { vpc_id: 'old' }, after: {}, unknown: { vpc_id: true }, ...rest });

  it('comes from the instance of the same key, and from no known value', () => {
    const changes = [
      created('aws_vpc.v["a"]'),
      created('aws_vpc.v["b"]'),
      updated('aws_eip.e'),
      user('aws_subnet.s["b"]'),
    ];
    const resources = [
      block('aws_vpc.v'),
      block('aws_eip.e'),
      block('aws_subnet.s', { vpc_id: refs('aws_vpc.v', 'each.key', 'aws_eip.e.arn') }),
    ];
    const plan = tracedPlan(changes, { resources });
    expect(plan.roots('aws_subnet.s["b"]')).toEqual(['aws_vpc.v["b"]']);
    expect(plan.cause('aws_vpc.v["a"]')).toBeUndefined();
  });

  it('goes on through a replacement that an unknown value forces', () => {
    const forced = {
      actions: ['delete', 'create'],
      unknown: { vpc_id: true, id: true },
      change: { replace_paths: [['vpc_id']] },
    };
    const resources = [
      block('aws_vpc.v'),
      block('aws_subnet.s', { vpc_id: refs('aws_vpc.v.id') }),
      block('aws_route.r', { vpc_id: refs('aws_subnet.s.id') }),
    ];
    const plan = tracedPlan([created('aws_vpc.v'), user('aws_subnet.s', forced), user('aws_route.r')], { resources });
    expect(plan.cause('aws_route.r')).toMatchObject({ parentIds: ['plan:aws_subnet.s'], rootIds: ['plan:aws_vpc.v'] });
  });

  it('is guessed from the state where a local hides it', () => {
    const changes = [created('aws_vpc.new'), unchanged('aws_vpc.old'), created('aws_vpc.apart'), user('aws_subnet.s')];
    const resources = [block('aws_subnet.s', { vpc_id: refs('local.vpc') })];
    const plan = tracedPlan(changes, { resources }, priorState({ 'aws_subnet.s': ['aws_vpc.new', 'aws_vpc.old'] }));
    expect(plan.cause('aws_subnet.s').explanation).toBe('“Known after apply” probably because aws_vpc.new is created.');
  });

  it('survives a chain of thousands', () => {
    const names = Array.from({ length: 5000 }, (_, n) => `aws_subnet.s${n}`);
    const resources = names.map((name, n) => block(name, { vpc_id: refs(`aws_subnet.s${n + 1}.vpc_id`) }));
    expect(
      tracedPlan(
        names.map((name) => user(name)),
        { resources },
      ).cause('aws_subnet.s0').parentIds,
    ).toEqual(['plan:aws_subnet.s1']);
  });
});
