/** Holds Plansift's answers against a plain evaluation of every request in a small universe. */
import fc from 'fast-check';
import { expect } from 'vitest';
import { planFile, resource } from './plans';
import { reviewOf } from './review';

export const subsets = (items) => items.reduce((all, item) => all.concat(all.map((some) => [...some, item])), [[]]);

export const product = (axes) =>
  Object.entries(axes).reduce(
    (all, [name, values]) => all.flatMap((each) => values.map((value) => ({ ...each, [name]: value }))),
    [{}],
  );

export const someOf = (items, minLength = 0) => fc.subarray(items, { minLength, maxLength: Math.min(2, items.length) });

/** Two lists in which most items stay, and the others come, go or change. `null` marks a missing one. */
export function edits(item) {
  const pair = fc.oneof(
    { weight: 4, arbitrary: item.map((each) => [each, each]) },
    item.map((each) => [each, null]),
    item.map((each) => [null, each]),
    fc.tuple(item, item, fc.nat()).map(([old, other, at]) => {
      const name = Object.keys(old)[at % Object.keys(old).length];
      return [old, { ...old, [name]: other[name] }];
    }),
  );
  return fc.array(pair, { minLength: 2, maxLength: 6 });
}

export const side = (pairs, index) => pairs.map((pair) => pair[index]).filter(Boolean);

export function entry(address, before, after) {
  const isKept = JSON.stringify(before) === JSON.stringify(after);
  return resource(address, { before, after, ...(isKept && { actions: ['no-op'] }) });
}

/**
 * Each sample is a module of one plan. `truthOf` says whether some request is gained, and whether some is lost.
 * `same` and `narrower` must be true; with `isExact`, so must the other answers.
 */
export async function checkSamples(arbitrary, { count, entriesOf, truthOf, isExact }) {
  const samples = fc.sample(arbitrary, { seed: 20261229, numRuns: count });
  const review = await reviewOf(planFile(samples.flatMap((sample, at) => entriesOf(sample, `module.s${at}.`, at))));
  const seen = new Set();
  samples.forEach((sample, at) => {
    const answers = review.changes.filter(({ module }) => module === `module.s${at}`).map(({ access }) => access);
    const says = (...words) => answers.some((access) => words.includes(access));
    const { gains, loses } = truthOf(sample);
    const about = JSON.stringify({ sample, answers });
    if (gains) expect(says('wider', 'mixed', 'undecided'), about).toBe(true);
    if (loses) expect(says('narrower', 'wider', 'mixed', 'undecided'), about).toBe(true);
    if (!gains) expect(says('wider', 'mixed'), about).toBe(false);
    if (isExact) expect([says('undecided'), says('narrower', 'mixed')], about).toEqual([false, loses]);
    seen.add(`${gains} ${loses}`);
  });
  expect(seen.size).toBe(4);
}

export function differences(requests, before, after) {
  const answers = requests.map((request) => [before(request), after(request)]);
  return { gains: answers.some(([old, now]) => now > old), loses: answers.some(([old, now]) => now < old) };
}
