import { expect, it } from 'vitest';
import { corpusChecks, corpusFile } from '../../support/fixtures';
import { reviewOf } from '../../support/review';

const shownIn = (review, secrets) => secrets.filter((secret) => JSON.stringify(review).includes(secret));

it.each(corpusChecks().filter((check) => check.secrets?.length && !check.error))(
  'keeps the secrets of $name out of the Review',
  async ({ paths, secrets }) => {
    expect(shownIn(await reviewOf(...paths.map(corpusFile)), secrets)).toEqual([]);
  },
);

it.each(['format-secrets', 'format-secrets-1-5'])('hides what the text of %s prints in clear', async (name) => {
  const { secrets } = corpusChecks().find((check) => check.name === `${name}/plan.json`);
  const text = corpusFile(`${name}/plan.txt`);
  expect(secrets.some((secret) => text.bytes.includes(secret))).toBe(true);
  expect(shownIn(await reviewOf(text), secrets)).toEqual([]);
});
