import { describe, expect, test } from 'vitest';
import { PROVIDERS } from '../../../src/core/providers';
import { planFile } from '../../support/plans';
import { reviewOf } from '../../support/review';
import { FIXTURES } from './fixtures';

const changeOf = async ({ changes, plan, file }) =>
  (await reviewOf(file ?? planFile(changes, plan))).changes.at(file ? -1 : 0);

describe.each(PROVIDERS.rules.map(({ id }) => id))('%s', (id) => {
  test('sets its noise aside, and is named for it', async () => {
    const { verdict, floor, attributes } = await changeOf(FIXTURES[id][0]);
    expect(['noise', 'likely-noise']).toContain(verdict);
    expect([floor, ...attributes].map(({ rule }) => rule)).toContain(id);
  });

  test('leaves the look-alike real', async () => {
    expect((await changeOf(FIXTURES[id][1])).verdict).toBe('real');
  });
});
