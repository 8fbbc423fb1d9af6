import fc from 'fast-check';
import { expect, it } from 'vitest';
import { dependsOn } from '../../src/core/config/dependencies';
import { planIndex } from '../../src/core/config/plan-index';
import { causeGraph } from '../../src/core/view/effects';
import { corpusFile, textFile } from '../support/fixtures';
import { analysisOf, reviewOf } from '../support/review';
import { block, configuredPlan, consumer, D, deferred, refs } from '../unit/cause/support';

/** Every `[container, key]` below a value. */
const slotsOf = (value) =>
  typeof value === 'object' && value !== null
    ? Object.keys(value).flatMap((key) => [[value, key], ...slotsOf(value[key])])
    : [];

const ODD = ['', '.', 'data', 'module.', 'var', 'a[', 'a.b["', 'module.__proto__.constructor', 'each.value', 'self.id'];

it.each(['iam-deferred-document-shapes', 'iam-module-depends-on'])(
  'reviews %s whatever is in its configuration',
  async (name) => {
    const text = new TextDecoder().decode(corpusFile(`${name}/plan.json`).bytes);
    const clean = await reviewOf(textFile(text));
    const references = slotsOf(JSON.parse(text).configuration).flatMap(([at, key]) =>
      key === 'references' ? at[key] : [],
    );
    const reference = fc.constantFrom(...references, ...ODD);
    const replacement = fc.oneof(
      fc.jsonValue({ maxDepth: 2 }),
      reference,
      fc.record({ references: fc.array(reference) }),
    );
    const edits = fc.array(fc.tuple(fc.nat(), replacement), { minLength: 1, maxLength: 40, size: 'max' });

    await fc.assert(
      fc.asyncProperty(edits, async (chosen) => {
        const plan = JSON.parse(text);
        const slots = slotsOf(plan.configuration);
        for (const [position, value] of chosen) {
          const [container, key] = slots[position % slots.length];
          container[key] = value;
        }
        const { review, units } = await analysisOf(textFile(JSON.stringify(plan)));
        expect(review.changes.map(({ id }) => id)).toEqual(clean.changes.map(({ id }) => id));
        const ids = new Set(review.changes.map(({ id }) => id));
        for (const { id, cause } of review.changes) {
          expect(cause?.parentIds.filter((parent) => parent === id || !ids.has(parent)) ?? []).toEqual([]);
          causeGraph(review.changes, id);
        }
        const [{ input }] = units;
        for (const change of input.changes) dependsOn(planIndex(input), change, input.changes[0]);
      }),
      { seed: 3, numRuns: 25 },
    );
  },
  60_000,
);

const verdictOf = async (file) => (await reviewOf(file)).changes.find(({ type }) => type === 'aws_iam_policy').verdict;
const CHANGES = [deferred(`${D}.d`), consumer('aws_iam_policy.p')];
const taking = (policy) => [block(`${D}.d`), block('aws_iam_policy.p', { policy })];

it('leaves a policy real when its references go round in a circle', async () => {
  const looped = (...passed) => {
    const m = { expressions: { in: refs(...passed) }, module: { outputs: { out: { expression: refs('var.in') } } } };
    return configuredPlan(CHANGES, { resources: taking(refs('module.m.out')), module_calls: { m } });
  };
  expect(await verdictOf(looped(`${D}.d.json`))).toBe('likely-noise');
  expect(await verdictOf(looped('module.m.out', 'module.m.out', `${D}.d.json`))).toBe('real');
  expect(await verdictOf(configuredPlan(CHANGES, { resources: taking(refs('aws_iam_policy.p.policy')) }))).toBe('real');
});
