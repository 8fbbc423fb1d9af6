/** Noise mostly sits beside a real change. One edit to any noisy change must bring it back as real. */
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { corpusChecks, corpusPath } from '../support/fixtures';
import { planFile } from '../support/plans';
import { reviewOf } from '../support/review';
import { COVER_ANY_VALUE, edited, pathsToLeaves } from '../support/edits';
import { FIXTURES } from '../unit/rules/fixtures';

const SEED = 20261229;
const EDITS_PER_CHANGE = 4;

const plans = [
  ...Object.entries(FIXTURES).map(([id, [{ changes, plan }]]) => [id, { ...plan, resource_changes: changes }]),
  ...corpusChecks()
    .filter(({ name, paths }) => /^(report|drift)-.*\/plan\.json$/.test(name) && paths.length === 1)
    .map(({ name, paths }) => [name, JSON.parse(readFileSync(corpusPath(paths[0]), 'utf8'))]),
];

const review = (plan) => reviewOf(planFile(plan.resource_changes ?? [], plan));
const isMarked = (mask, [step, ...rest]) =>
  mask === true || (step !== undefined && !!mask && isMarked(mask[step], rest));
const isNoisyUpdate = ({ section, action, verdict }) =>
  section !== 'output' && action === 'update' && /noise/.test(verdict);

test.each(plans)('%s', async (_, plan) => {
  const noisy = (await review(plan)).changes.filter(isNoisyUpdate);
  for (const [index, { id, section, address }] of noisy.entries()) {
    const list = section === 'drift' ? 'resource_drift' : 'resource_changes';
    const entry = plan[list].find((each) => each.address === address);
    const { after, after_unknown } = entry.change;
    const leaves = pathsToLeaves(after).filter((path) => !isMarked(after_unknown, path));
    for (const path of fc.sample(fc.constantFrom(...leaves), { seed: SEED + index, numRuns: EDITS_PER_CHANGE })) {
      const mutant = { ...entry, change: { ...entry.change, after: edited(after, path) } };
      const { changes } = await review({ ...plan, [list]: plan[list].map((each) => (each === entry ? mutant : each)) });
      const { verdict, attributes } = changes.find((change) => change.id === id);
      const isCovered = attributes.some(
        (each) => COVER_ANY_VALUE.includes(each.rule) && each.path.every((step, at) => step === path[at]),
      );
      expect(isCovered ? 'real' : verdict, `${address} ${path.join('.')}`).toBe('real');
    }
  }
});
