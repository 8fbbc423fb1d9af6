import { describe, expect, it } from 'vitest';
import { UNKNOWN } from '../../../src/core/base/json/placeholder';
import { corpusFile, textFile } from '../../support/fixtures';
import { planFile, policy, resource } from '../../support/plans';
import { allow, block, consumer, D, deferred, inside, priorState, refs, traced, tracedPlan } from './support';

const DOCUMENTS = [`${D}.one`, `${D}.two`, `${D}.many["a"]`, `${D}.many["b"]`, `${D}.only[0]`, `${D}.mixed["b"]`];
const BLOCKS = ['one', 'two', 'many', 'only', 'none', 'read', 'mixed'].map((name) => block(`${D}.${name}`));
const REST = {
  variables: { blank: { value: '' }, wildcard: { value: 's3:*' } },
  ...priorState({ [`${D}.read`]: [], [`${D}.mixed["a"]`]: [], 'aws_iam_policy.p["a"]': [`${D}.one`] }),
};

function predicted(expression, blockRest = {}, moduleRest = {}, more = []) {
  const changes = [...DOCUMENTS.map((address) => deferred(address)), consumer('aws_iam_policy.p["a"]'), ...more];
  const resources = [...BLOCKS, block('aws_iam_policy.p', { policy: expression }, blockRest)];
  return tracedPlan(changes, { resources, ...moduleRest }, REST).predict('aws_iam_policy.p["a"]');
}

describe('tying by reference', () => {
  it.each([
    [[`${D}.one.json`], 'one'],
    [[`${D}.one.minified_json`], 'one'],
    [[`${D}.many["b"].json`], 'many["b"]'],
    [[`${D}.many`, 'each.key'], 'many["a"]'],
    [[`${D}.only`], 'only[0]'],
    [['var.blank', `${D}.none[0].json`, `${D}.only[0].json`], 'only[0]'],
    [[`${D}.none`, 'each.key', `${D}.many`, 'each.key'], 'many["a"]'],
  ])('ties %j', (references, name) => {
    expect(predicted(refs(...references))).toEqual({
      document: `${D}.${name}`,
      text: policy(allow('s3:GetObject')),
      sensitive: false,
    });
  });

  it.each([
    [[`${D}.one.json`, `${D}.two.json`], /does not say which/],
    [[`${D}.one.json`, `${D}.read.json`], /does not say which/],
    [[`${D}.one.json`, `${D}.one.json`], /more than once/],
    [[`${D}.one.json`, 'var.wildcard'], /var\.wildcard, which may alter/],
    [[`${D}.one.json`, 'var.undeclared'], /may alter/],
    [[`${D}.one.json`, 'local.x'], /local\.x, which may alter/],
    [[`${D}.one.json`, 'each.key'], /each\.key, which may alter/],
    [[`${D}.many`, 'each.key', 'each.key'], /each\.key, which may alter/],
    [[`${D}.many["b"].json`, `${D}.many`, 'each.key'], /does not say which/],
    [[`${D}.many`, 'each.value'], /under a key/],
    [[`${D}.many["c"].json`, `${D}.one.json`], /under a key/],
    [[`${D}.mixed`, 'each.key'], /under a key/],
    [['local.policy'], /local\.policy, whose definition .* The saved plan has it/],
  ])('says why %j has no tie', (references, reason) => {
    expect(predicted(refs(...references))).toEqual({ whyNot: expect.stringMatching(reason) });
  });

  it.each([[`${D}.one.id`], [`${D}.read.json`], ['var.wildcard']])('has nothing to say of %s', (reference) => {
    expect(predicted(refs(reference))).toBeUndefined();
  });

  it('follows each.value to the document of the same key', () => {
    const for_each_expression = refs(`${D}.many`);
    expect(predicted(refs('each.value.json'), { for_each_expression }).document).toBe(`${D}.many["a"]`);
    expect(predicted(refs('each.value.id'), { for_each_expression })).toBeUndefined();
  });

  it('says so when the configuration is missing', () => {
    const plan = traced(planFile([deferred(`${D}.one`), consumer('aws_iam_policy.p')]));
    expect(plan.predict('aws_iam_policy.p').whyNot).toMatch(/no configuration/);
  });

  it('does not take a template around a document for the document', () => {
    const server = resource('aws_instance.a', {
      before: { user_data: '#!/bin/sh' },
      after: {},
      unknown: { user_data: true },
    });
    const resources = [block(`${D}.one`), block('aws_instance.a', { user_data: refs(`${D}.one.json`) })];
    expect(
      tracedPlan([deferred(`${D}.one`), server], { resources }).predict('aws_instance.a', ['user_data']),
    ).toBeUndefined();
  });

  it('predicts for a resource being created', () => {
    const fresh = resource('aws_iam_policy.p', { after: {}, unknown: { policy: true, arn: true } });
    const resources = [block(`${D}.one`), block('aws_iam_policy.p', { policy: refs(`${D}.one.json`) })];
    const plan = tracedPlan([deferred(`${D}.one`), fresh], { resources });
    expect(plan.predict('aws_iam_policy.p').document).toBe(`${D}.one`);
    expect(plan.predict('aws_iam_policy.p', ['arn'])).toBeUndefined();
  });
});

describe('across modules', () => {
  const inner = ['a', 'b'].map((key) => deferred(`module.m["${key}"].${D}.own`));
  const calling = (outputs) => ({ module_calls: { m: { module: { resources: [block(`${D}.own`)], outputs } } } });
  const json = { expression: refs(`${D}.own.json`) };

  it('goes down through an output, by a literal key or its own', () => {
    const module = calling({ json, name: { expression: { constant_value: 'x' } } });
    expect(predicted(refs('module.m["b"].json'), {}, module, inner).document).toBe(`module.m["b"].${D}.own`);
    expect(predicted(refs('module.m', 'each.key'), {}, module, inner).document).toBe(`module.m["a"].${D}.own`);
    expect(predicted(refs('module.m', 'each.value'), {}, module, inner).whyNot).toBeDefined();
  });

  it('does not choose between outputs that the reference does not name', () => {
    const module = calling({ json, other: { expression: refs('local.other') } });
    expect(predicted(refs('module.m', 'each.key'), {}, module, inner).whyNot).toMatch(/local\.other/);
  });

  function inModule(expression, expressions) {
    const address = 'module.m["b"].aws_iam_policy.p["a"]';
    const module = {
      resources: [block('aws_iam_policy.p', { policy: expression })],
      variables: { spare: { default: 'x' } },
    };
    const changes = [
      ...DOCUMENTS.map((each) => deferred(each)),
      inside('module.m["b"]', consumer('aws_iam_policy.p["a"]')),
    ];
    return tracedPlan(changes, { resources: BLOCKS, module_calls: { m: { expressions, module } } }).predict(address);
  }

  it('goes up through a variable, where each.key is the module’s', () => {
    expect(inModule(refs('var.p'), { p: refs(`${D}.many`, 'each.key') }).document).toBe(`${D}.many["b"]`);
    expect(inModule(refs('var.p', 'each.key'), { p: refs(`${D}.many`) }).document).toBe(`${D}.many["a"]`);
  });

  it('counts a key that picks nothing, and a variable with a value, as alterations', () => {
    const p = refs(`${D}.one.json`);
    expect(inModule(refs('var.p', 'each.key'), { p }).whyNot).toMatch(/each\.key/);
    expect(inModule(refs('var.p', 'var.spare'), { p }).whyNot).toMatch(/var\.spare/);
    expect(inModule(refs('var.p', 'var.spare'), { p, spare: {} }).whyNot).toMatch(/var\.spare/);
    expect(inModule(refs('var.p', 'var.spare'), { p, spare: { constant_value: null } }).document).toBe(`${D}.one`);
  });
});

describe('nested blocks', () => {
  function inline(names, blocks) {
    const role = resource('aws_iam_role.r', {
      after: { inline_policy: names.map((name) => ({ name })) },
      unknown: { inline_policy: names.map(() => ({ policy: true })) },
    });
    const inline_policy = blocks.map(([name, document]) => ({
      name: name ? { constant_value: name } : refs('var.name'),
      policy: refs(`${D}.${document}.json`),
    }));
    const resources = [...BLOCKS, block('aws_iam_role.r', blocks.length ? { inline_policy } : {})];
    const plan = tracedPlan([...DOCUMENTS.map((address) => deferred(address)), role], { resources });
    return names.map((_, index) =>
      plan.predict('aws_iam_role.r', ['inline_policy', index, 'policy']).document?.slice(D.length + 1),
    );
  }

  it('pairs blocks by their constants, not their positions', () => {
    expect(
      inline(
        ['a', 'z'],
        [
          ['z', 'one'],
          ['a', 'two'],
        ],
      ),
    ).toEqual(['two', 'one']);
    expect(
      inline(
        ['a', 'z'],
        [
          ['z', 'one'],
          [null, 'two'],
        ],
      ),
    ).toEqual(['two', 'one']);
  });

  it('ties nothing that could come from another block, or from a dynamic one', () => {
    expect(
      inline(
        ['a', 'z'],
        [
          [null, 'one'],
          [null, 'two'],
        ],
      ),
    ).toEqual([undefined, undefined]);
    expect(inline(['a', 'z'], [[null, 'one']])).toEqual([undefined, undefined]);
    expect(inline(['a', 'z'], [['z', 'one']])).toEqual([undefined, 'one']);
    expect(inline(['a'], [])).toEqual([undefined]);
  });
});

describe('chains of deferred documents', () => {
  function merged(references, members = [null, null], argument = 'source_policy_documents') {
    const changes = [
      deferred(`${D}.one`, 'a:One', { sensitive: { statement: true } }),
      deferred(`${D}.two`, 'a:Two'),
      ...['a', 'b'].map((key) => deferred(`${D}.many["${key}"]`, `many:${key}`)),
      deferred(`${D}.all`, null, {
        after: { [argument]: members },
        unknown: { [argument]: members.map((each) => !each) },
      }),
      consumer('aws_iam_policy.p'),
    ];
    const resources = [
      ...BLOCKS,
      block(`${D}.all`, { [argument]: refs(...references) }),
      block('aws_iam_policy.p', { policy: refs(`${D}.all.json`) }),
    ];
    const { text, sensitive } = tracedPlan(changes, { resources }, REST).predict('aws_iam_policy.p');
    return { actions: JSON.parse(text).Statement.map((each) => each.Action ?? each), sensitive };
  }

  it('rebuilds each deferred source in its place, and inherits its marks', () => {
    const references = [`${D}.two.json`, `${D}.read.json`, `${D}.one.json`];
    expect(merged(references, [null, policy(allow('a:Read')), null])).toEqual({
      actions: ['a:Two', 'a:Read', 'a:One'],
      sensitive: true,
    });
    expect(merged([`${D}.many`])).toEqual({ actions: ['many:a', 'many:b'], sensitive: false });
  });

  it('leaves sources unknown where the references do not account for them', () => {
    expect(merged([`${D}.one.json`]).actions).toEqual([UNKNOWN, UNKNOWN]);
    expect(merged([`${D}.one.json`, `${D}.two.json`, 'local.x']).actions).toEqual([UNKNOWN, UNKNOWN]);
    expect(merged([`${D}.many`], undefined, 'override_policy_documents').actions).toEqual([UNKNOWN, UNKNOWN]);
  });

  it('ends a cycle', () => {
    expect(merged([`${D}.all.json`, `${D}.two.json`]).actions).toEqual([UNKNOWN, 'a:Two']);
  });
});

describe('plan text', () => {
  const ROLE = 'module.squad["storage"].module.readonly[0].aws_iam_role.main';
  const text = new TextDecoder().decode(corpusFile('iam-module-depends-on/plan.txt').bytes);
  const from = (edited, address = ROLE) => traced(textFile(edited)).predict(address, ['assume_role_policy']);

  it('ties the one document of a module instance to its one policy', () => {
    expect(from(text).document).toBe(`module.squad["storage"].module.readonly[0].${D}.trust`);
  });

  it('ties nothing among several', () => {
    const plan = traced(corpusFile('iam-for-each-growth/plan.txt'));
    expect(plan.predict('aws_iam_policy.inspect_amber').whyNot).toMatch(/no references/);
  });

  it('does not predict from text that may leave parts out', () => {
    const pending = '(depends on a resource or a module with changes pending)';
    expect(from(text.replaceAll(pending, '(config refers to values not yet known)')).whyNot).toMatch(/unknown parts/);
    expect(from(text.replaceAll('+ type        = "AWS"', '+ type        = (sensitive value)')).whyNot).toMatch(
      /withholds/,
    );
    const hidden = `+ condition {
              # At least one attribute in this block is (or was) sensitive,
              # so its contents will not be displayed.
            }

          + principals {`;
    expect(from(text.replaceAll('+ principals {', hidden)).whyNot).toMatch(/withholds/);
    expect(from(text.replace(/^Plan: .*/m, '')).whyNot).toMatch(/missing/);
  });
});
