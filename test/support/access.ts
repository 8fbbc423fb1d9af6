import { expect, test } from 'vitest';
import { configuredPlan } from './iam-plans';
import { resource } from './plans';
import { reviewOf } from './review';

/** `unknown` names the attributes that become "known after apply". */
export function replaced(address, before, edits, unknown = [], rest = {}) {
  const after = Object.fromEntries(Object.entries({ ...before, ...edits }).filter(([name]) => !unknown.includes(name)));
  const marks = Object.fromEntries(unknown.map((name) => [name, true]));
  return resource(address, { before, after, unknown: marks, actions: ['delete', 'create'], ...rest });
}

/** The answer of each change that has one, in order, and then the id of each finding. */
export function answersIn({ changes, findings }) {
  return [...changes.flatMap(({ access }) => access ?? []), ...findings.map(({ id }) => id)].join(' ');
}

/** Each case is a name, the expected `answersIn`, the plan's entries, and what `configuredPlan` takes besides. */
export function testAnswers(cases) {
  test.each(cases)('%s: %s', async (_, expected, changes, blocks, rest) => {
    expect(answersIn(await reviewOf(configuredPlan([changes].flat(), blocks, rest)))).toBe(expected);
  });
}
