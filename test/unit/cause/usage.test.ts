import { describe, expect, it } from 'vitest';
import { corpusFile, textFile } from '../../support/fixtures';
import { resource } from '../../support/plans';
import { block, inside, priorState, refs, traced, tracedPlan, unchanged } from './support';

const LAST_USED = ['role_last_used', 0, 'last_used_date'];
const SEEN = ['seen'];

describe('in plan JSON', () => {
  it('tells an instance that is used from its sibling', () => {
    const plan = traced(corpusFile('drift-last-used-normal-plan/plan.json'));
    const used = (key) => plan.isDriftUsed(`aws_iam_role.job["${key}"]`, LAST_USED);
    expect(['watched', 'reported', 'mailer'].map(used)).toEqual([true, true, false]);
    expect(plan.isDriftUsed('aws_iam_role.job["watched"]', ['role_last_used', 0, 'region'])).toBe(false);
  });

  const drift = (address) =>
    resource(address, { before: { name: 'n', seen: 'then' }, after: { name: 'n', seen: 'now' } });

  it('takes an entry without a module’s key for all its instances', () => {
    const relevant_attributes = [{ resource: 'module.m.aws_x.r["a"]', attribute: SEEN }];
    const resource_drift = ['a', 'b'].map((key) => inside('module.m[1]', drift(`aws_x.r["${key}"]`)));
    const plan = tracedPlan([], {}, { relevant_attributes, resource_drift });
    expect(resource_drift.map(({ address }) => plan.isDriftUsed(address, SEEN))).toEqual([true, false]);
  });

  function usedBy(expression, value, rest) {
    const owners = ['aws_x.r["a"]', 'aws_x.r["b"]'];
    const user = resource('aws_y.u["a"]', { before: { value: 'old' }, after: { value } });
    const resources = [block('aws_x.r'), block('aws_y.u', { value: expression })];
    const plan = tracedPlan(
      [...owners.map(unchanged), user],
      { resources },
      { resource_drift: owners.map(drift), ...rest },
    );
    return owners.map((address) => plan.isDriftUsed(address, SEEN));
  }

  it('asks the configuration where the entry names no instance or attribute', () => {
    const vague = { relevant_attributes: [{ resource: 'aws_x.r', attribute: [] }] };
    expect(usedBy(refs('aws_x.r', 'each.key'), 'at now', vague)).toEqual([true, false]);
    expect(usedBy(refs('aws_x.r', 'each.key'), 'n', vague)).toEqual([false, false]);
    expect(usedBy(refs('aws_x.r', 'each.value'), 'at now', vague)).toEqual([true, true]);
  });

  it('asks the configuration and the state before Terraform 1.2', () => {
    const old = { terraform_version: '1.1.9' };
    expect(usedBy(refs('aws_x.r["b"].seen'), 'x', old)).toEqual([false, true]);
    expect(usedBy(refs('aws_x.r["b"].name'), 'x', old)).toEqual([false, false]);
    expect(usedBy(refs('local.x'), 'x', old)).toEqual([true, true]);
    expect(usedBy(refs('local.x'), 'x', { ...old, ...priorState({ 'aws_y.u["a"]': ['aws_z.z'] }) })).toEqual([
      false,
      false,
    ]);
  });

  it('counts replace_triggered_by, which no reference shows', () => {
    const owner = resource('aws_x.r', { before: { seen: 'then' }, after: {}, unknown: { seen: true } });
    const replaced = (action_reason) =>
      resource('aws_y.u', { before: {}, after: {}, actions: ['delete', 'create'], action_reason });
    const used = (reason) => {
      const { tracer, find } = tracedPlan([owner, replaced(reason)], {});
      return tracer.isUsed(find('aws_x.r'), SEEN);
    };
    expect(['replace_by_triggers', 'replace_by_request'].map(used)).toEqual([true, false]);
  });
});

describe('in plan text', () => {
  it('trusts that a normal plan prints only relevant drift', () => {
    const plan = traced(corpusFile('drift-last-used-normal-plan/plan.txt'));
    expect(plan.isDriftUsed('aws_db_instance.billing', ['latest_restorable_time'])).toBe(true);
  });

  it('looks for a copy in a refresh-only plan, if it says whose it is', () => {
    const text = new TextDecoder().decode(corpusFile('drift-last-used-refresh-only/plan.txt').bytes);
    const used = (edited) => {
      const plan = traced(textFile(edited));
      return ['reported', 'mailer'].map((key) => plan.isDriftUsed(`aws_iam_role.job["${key}"]`, LAST_USED));
    };
    const apart = text.replace(/((?:"reported"\] has changed|Changes to Outputs)[^]*?-> "2026)-12/g, '$1-11');
    expect(used(apart)).toEqual([true, false]);
    expect(used(text)).toEqual([false, false]);
  });

  it('takes an unknown value as used once anything else is unknown', () => {
    const text = new TextDecoder().decode(corpusFile('drift-last-used-no-refresh/plan.txt').bytes);
    const used = (edited) => {
      const { tracer, find } = traced(textFile(edited));
      return tracer.isUsed(find('aws_iam_role.host["metrics"]'), ['role_last_used']);
    };
    expect([text, text.replace('3600 -> 43200', '3600 -> (known after apply)')].map(used)).toEqual([false, true]);
  });
});

describe('between two states', () => {
  function used(others) {
    const state = (serial, seen) => {
      const entries = { 'aws_x.a': { seen }, 'aws_x.b': { seen }, ...others(seen) };
      const resources = Object.entries(entries).map(([address, attributes]) => ({
        ...block(address),
        instances: [{ attributes }],
      }));
      return textFile(JSON.stringify({ version: 4, lineage: 'l', serial, resources }), `${serial}.tfstate`);
    };
    const { tracer, find } = traced(state(1, '2026-01-01T00:00:00Z'), state(2, '2026-02-02T00:00:00Z'));
    return tracer.isUsed(find('aws_x.a'), SEEN);
  }

  it('counts a copy in another change, also inside a longer text', () => {
    expect(used((seen) => ({ 'aws_y.u': { tags: { note: `build-${seen}.zip` } } }))).toBe(true);
    expect(used((seen) => ({ 'aws_x.c': { description: seen } }))).toBe(true);
  });

  it('does not count a like resource that moved to the same value', () => {
    expect(used(() => ({}))).toBe(false);
  });
});
