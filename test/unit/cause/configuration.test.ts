import { describe, expect, it } from 'vitest';
import { dependsOn } from '../../../src/core/config/dependencies';
import { planIndex } from '../../../src/core/config/plan-index';
import { constantOf } from '../../../src/core/model/configuration';
import { planFile, resource } from '../../support/plans';
import { block, created, priorState, refs, traced, tracedPlan } from './support';

describe('dependsOn', () => {
  function depends(user, root, rest = {}, target = 'aws_x.grant[0]') {
    const resources = [block('aws_x.grant'), ...(root.resources ?? [])];
    const { input, find } = tracedPlan([created(user), created(target)], { ...root, resources }, rest);
    return dependsOn(planIndex(input), find(user), find(target));
  }
  const using = (...references) => block('aws_y.u', { a: refs(...references) });

  it('follows references and depends_on through other resources', () => {
    const between = block('aws_z.z', {}, { depends_on: ['aws_x.grant'] });
    expect(depends('aws_y.u', { resources: [using('aws_z.z.id'), between] })).toBe(true);
    expect(depends('aws_y.u', { resources: [using('aws_z.z.id'), block('aws_z.z', { a: refs('aws_y.u.id') })] })).toBe(
      false,
    );
  });

  it('goes up through the variables that it uses, and through the call’s depends_on', () => {
    const call = (name, rest) => ({
      module_calls: {
        m: { expressions: { grant: refs('aws_x.grant[0].id') }, module: { resources: [using(name)] }, ...rest },
      },
    });
    expect(depends('module.m.aws_y.u', call('var.grant'))).toBe(true);
    expect(depends('module.m.aws_y.u', call('var.other'))).toBe(false);
    expect(depends('module.m.aws_y.u', call('var.other', { depends_on: ['aws_x.grant'] }))).toBe(true);
  });

  it('goes down through one output, or into all of a module', () => {
    const outputs = { late: { expression: {}, depends_on: ['aws_x.grant'] }, early: { expression: {} } };
    const module_calls = { m: { module: { resources: [block('aws_x.grant')], outputs } } };
    const through = (user) => depends('aws_y.u', { resources: [user], module_calls }, {}, 'module.m.aws_x.grant');
    const waiting = block('aws_y.u', {}, { depends_on: ['module.m'] });
    expect([using('module.m.late'), using('module.m.early'), waiting].map(through)).toEqual([true, false, true]);
  });

  it('sees past a local only by the state', () => {
    const root = { resources: [using('local.x')] };
    expect(depends('aws_y.u', root)).toBeUndefined();
    expect(depends('aws_y.u', root, priorState({ 'aws_y.u': ['aws_x.grant'] }))).toBe(true);
    expect(depends('aws_y.u', root, priorState({ 'aws_y.u': [] }))).toBe(false);
  });

  it('cannot tell without the block, or where only the state has the dependency', () => {
    expect(depends('aws_y.u', {})).toBeUndefined();
    expect(depends('aws_y.u', { resources: [using()] }, priorState({ 'aws_y.u': ['aws_x.grant'] }))).toBeUndefined();
  });
});

describe('the tracer’s view of one block', () => {
  const values = {
    name: 'n',
    etag: 'e',
    rule: [{ id: '1', port: 80 }],
    hidden: [{ id: '1' }],
    list: [{ id: '1', on: true }],
    built: { id: '1' },
  };
  const change = resource('aws_x.r', { before: values, after: values, unknown: { fresh: true } });
  const expressions = {
    name: refs('var.b', 'aws_y.y[0].id', 'var.b'),
    nothing: { constant_value: null },
    rule: [{ port: { constant_value: 80 }, peer: refs('local.peer') }],
    list: { constant_value: [{ on: true, id: null }] },
    built: {},
  };
  const provider_config = { aws: { name: 'aws', expressions: { region: { constant_value: 'eu-west-1' } } } };
  const configured = (provider_config_key) => {
    const root_module = { resources: [block('aws_x.r', expressions, { provider_config_key })] };
    return traced(planFile([change], { configuration: { provider_config, root_module } }));
  };
  const { tracer, find } = configured('aws');

  it.each([
    [['name'], true],
    [['etag'], false],
    [['nothing'], false],
    [['rule', 0, 'port'], true],
    [['rule', 0, 'id'], false],
    [['list', 0, 'on'], true],
    [['list', 0, 'id'], false],
    [['built', 'id'], undefined],
    [['hidden', 0, 'id'], undefined],
    [['fresh'], undefined],
    [['constructor'], false],
  ])('says whether %j is configured', (path, expected) => {
    expect(tracer.isConfigured(find('aws_x.r'), path)).toBe(expected);
  });

  it('cannot tell without a configuration', () => {
    const bare = traced(planFile([change]));
    expect(bare.tracer.isConfigured(bare.find('aws_x.r'), ['etag'])).toBeUndefined();
  });

  it('lists references once, without their prefixes', () => {
    expect(tracer.referencesOf(find('aws_x.r'), ['name', 'rule'])).toEqual(['aws_y.y[0].id', 'local.peer', 'var.b']);
  });

  it.each(['aws', 'child:aws'])('finds the provider block under the key %s', (key) => {
    const plan = configured(key);
    const provider = planIndex(plan.input).providerOf(plan.find('aws_x.r'));
    expect(constantOf(provider.get('region'))).toBe(provider_config.aws.expressions.region.constant_value);
  });
});
