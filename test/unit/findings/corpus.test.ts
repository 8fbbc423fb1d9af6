import { expect, it } from 'vitest';
import { answerableBy } from '../../../src/core/engine/findings';
import { corpusChecks, corpusFile } from '../../support/fixtures';
import { reviewOf } from '../../support/review';

it.each(corpusChecks().filter((check) => check.findings || check.absentFindings))('$name', async (check) => {
  const { findings } = await reviewOf(...check.paths.map(corpusFile));
  expect(findings).toEqual(
    expect.arrayContaining((check.findings ?? []).map(({ id, address }) => expect.objectContaining({ id, address }))),
  );
  expect(findings.filter(({ id }) => check.absentFindings?.includes(id))).toEqual([]);
});

const addressesOf = async (path, wanted) =>
  (await reviewOf(corpusFile(`iam-managed-policy-arns-deprecated/${path}`))).findings
    .filter(({ id }) => id === wanted)
    .map(({ address }) => address)
    .sort();

it('finds the same detachments in plan text as in JSON', async () => {
  const expected = ['aws_iam_role.hotfixed', 'aws_iam_role.inline_loses', 'aws_iam_role.loses'];
  expect(await addressesOf('plan.json', 'exclusive-detach')).toEqual(expected);
  expect(await addressesOf('plan.txt', 'exclusive-detach')).toEqual(expected);
});

it.each(['plan-console.txt', 'stream.jsonl'])('finds deprecated arguments by the warnings in %s', async (path) => {
  expect(await addressesOf(path, 'deprecated-argument')).toEqual(await addressesOf('plan.json', 'deprecated-argument'));
});

it('lets a gate ask only what the input can rule out', () => {
  expect(answerableBy('text')).toEqual(['data-loss']);
  expect(answerableBy('states')).not.toContain('permission-race');
  expect(answerableBy('state')).toEqual([]);
});
