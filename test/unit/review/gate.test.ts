import { expect, test } from 'vitest';
import { parseGateIds, runGate } from '../../../src/core/review/gate';
import { trimForSharing } from '../../../src/core/review/share';
import { compareWithEarlier } from '../../../src/core/review/since';
import { headline } from '../../../src/core/view/headline';
import { allow, reorder, retag, reviewOfChanges, SHARE_DEFAULTS, update, widen } from '../../support/changes';
import { corpusFile, textFile } from '../../support/fixtures';
import { planFile, policy, resource } from '../../support/plans';
import { reviewOf } from '../../support/review';

const detailed = (review) => runGate(review, { detailed: true, failOn: [] }).code;
const failOn = (review, ...ids) => runGate(review, { detailed: false, failOn: ids }).code;
const drop = resource('aws_db_instance.a', { before: { id: 'a' } });

test.each([
  ['noise', reorder('aws_iam_policy.a'), 0, 0],
  ['a tag', retag('aws_instance.a'), 2, 0],
  ['a move', update('aws_instance.a', {}, {}, { actions: ['no-op'], previous_address: 'aws_instance.b' }), 2, 0],
  ['a widening', widen('aws_iam_policy.a'), 2, 2],
  ['a new grant', resource('aws_iam_policy.a', { after: { policy: policy(allow('s3:GetObject')) } }), 2, 2],
  ['a deleted grant', resource('aws_iam_policy.a', { before: { policy: policy(allow('s3:GetObject')) } }), 2, 0],
  [
    'an unknown policy',
    update('aws_iam_policy.a', { policy: policy(allow('s3:GetObject')) }, {}, { unknown: { policy: true } }),
    2,
    2,
  ],
  [
    'an attachment',
    resource('aws_iam_role_policy_attachment.a', { after: { role: 'r', policy_arn: 'arn:aws:iam::aws:policy/X' } }),
    2,
    2,
  ],
])('%s', async (_, change, byVerdict, byAccess) => {
  const review = await reviewOfChanges(change);
  expect([detailed(review), failOn(review, 'wider')]).toEqual([byVerdict, byAccess]);
});

test('"same" by prediction is 3, and 2 outranks it', async () => {
  const review = await reviewOf(corpusFile('iam-for-each-growth/plan.json'));
  const predicted = { ...review, identities: [], changes: review.changes.filter(({ verdict }) => verdict !== 'real') };
  expect([detailed(predicted), failOn(predicted, 'wider'), failOn(predicted, 'data-loss')]).toEqual([3, 3, 0]);
  expect([detailed(review), failOn(review, 'wider')]).toEqual([2, 2]);
});

test.each([{ errored: true }, { complete: false }])('a partial plan never passes: %o', async (flags) => {
  const review = await reviewOf(planFile([], flags));
  expect([detailed(compareWithEarlier(review, review)), failOn(review, 'data-loss')]).toEqual([2, 2]);
});

test('a block of text that could not be parsed may widen access', async () => {
  const plan = (line) =>
    textFile(`Terraform will perform the following actions:

  # aws_iam_policy.a will be updated in-place
  ~ resource "aws_iam_policy" "a" {
      ${line}
    }

Plan: 0 to add, 1 to change, 0 to destroy.
`);
  expect(failOn(await reviewOf(plan('~ description = "a" -> "b"')), 'wider')).toBe(0);
  expect(failOn(await reviewOf(plan('~ policy ?? ((')), 'wider')).toBe(2);
});

test('an earlier review excuses neither a delete nor what --fail-on names', async () => {
  const again = async (change) => compareWithEarlier(await reviewOfChanges(change), await reviewOfChanges(change));
  const widening = await again(widen('aws_iam_policy.a'));
  expect([detailed(widening), failOn(widening, 'wider')]).toEqual([0, 2]);
  expect([detailed(await again(drop)), failOn(await again(drop), 'data-loss')]).toEqual([2, 2]);
});

test('refuses what it cannot answer', async () => {
  const stream = await reviewOf(corpusFile('drift-last-used-refresh-only/stream.jsonl'));
  const state = await reviewOf(corpusFile('format-states/before.tfstate'));
  const review = await reviewOfChanges(drop);
  const trimmed = trimForSharing(review, { ...SHARE_DEFAULTS, without: [review.changes[0].id] });
  expect(() => failOn(stream, 'wider')).toThrow(/cannot be answered/);
  expect(() => failOn(stream, 'public-access')).toThrow(/cannot be answered/);
  expect(() => detailed(state)).toThrow(/One state alone/);
  expect(() => detailed(trimmed)).toThrow(/left changes out/);
  for (const list of ['wider,nope', '']) expect(() => parseGateIds([list])).toThrow(/unknown id/);
  expect(parseGateIds(['wider, data-loss', 'wider'])).toEqual(['wider', 'data-loss']);
});

test.each(['apply-failed', 'unreadable'])('the notice %s stops every gate, and is in the headline', async (id) => {
  const review = { ...(await reviewOfChanges()), notices: [{ id, message: 'Something went wrong.' }] };
  expect([detailed(review), failOn(review, 'data-loss'), failOn(review, 'wider')]).toEqual([2, 2, 2]);
  expect(headline(review)).toMatch(/^Partial input|^Nothing is listed · the apply failed$/);
});

test.each([
  ['a changed policy', 'aws_s3_bucket_policy', '~ policy = (sensitive value)', 2],
  ['a new policy', 'aws_kms_key', '+ policy = (sensitive value)', 2],
  ['a policy that the CI service masks', 'aws_iam_policy', '~ policy = "***" -> "***"', 2],
  [
    'a block with a policy',
    'aws_iam_role',
    '+ inline_policy {\n# At least one attribute in this block is (or was) sensitive,\n}',
    2,
  ],
  ['a policy that stays', 'aws_kms_key', '~ description = "a" -> "b"\npolicy = (sensitive value)', 0],
  ['a password', 'aws_db_instance', '~ password = (sensitive value)', 0],
])('"wider" on plan text that withholds %s', async (_, type, body, code) => {
  const block = `  ~ resource "${type}" "a" {\n${body.replace(/^/gm, '      ')}\n    }`;
  const review = await reviewOf(textFile(`${block}\n\nPlan: 0 to add, 1 to change, 0 to destroy.\n`));
  expect(failOn(review, 'wider')).toBe(code);
  expect(review.changes[0].access).toBe(code ? 'undecided' : undefined);
});
