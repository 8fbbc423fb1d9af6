import { expect, test } from 'vitest';
import { allow } from '../../support/changes';
import { planFile, policy } from '../../support/plans';
import { reviewOf } from '../../support/review';

const READ = policy(allow(['s3:GetObject', 's3:ListBucket']));
const RESPELLED = policy(allow(['s3:ListBucket', 's3:GetObject']));
const GROWN = policy(allow(['s3:GetObject', 's3:ListBucket', 's3:PutObject']));
const OTHER = policy(allow('sqs:SendMessage'));

async function outputOf(before, after) {
  const output_changes = { list: { actions: ['update'], before, after, after_unknown: false } };
  return (await reviewOf(planFile([], { output_changes }))).changes[0];
}

const gains = ({ policies }) =>
  policies.flatMap(({ gained }) => gained.flatMap(({ actions }) => actions.map(({ pattern }) => pattern)));

test('a respelled policy among equal ones is noise', async () => {
  expect((await outputOf([READ, READ, READ], [RESPELLED, READ, READ])).verdict).toBe('noise');
});

test('an edited policy among equal ones gains only what it gains', async () => {
  expect(gains(await outputOf([READ, READ, READ], [GROWN, READ, READ]))).toEqual(['s3:PutObject']);
});

test('a respelled policy stands beside its old self after an insertion', async () => {
  expect(gains(await outputOf([READ], [OTHER, RESPELLED]))).toEqual(['sqs:SendMessage']);
});
