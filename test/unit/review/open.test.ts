import { expect, test } from 'vitest';
import { Refusal } from '../../../src/core/base/refusal';
import { applyMutes } from '../../../src/core/review/mute';
import { openReview } from '../../../src/core/review/open';
import { corpusReviews, retag, reviewOfChanges, update, viaJson, widen } from '../../support/changes';
import { resource } from '../../support/plans';

const sample = async (change = retag('aws_instance.web')) => viaJson(await reviewOfChanges(change));

test('every review of the corpus opens as it was written', async () => {
  for (const { name, review } of await corpusReviews()) expect(openReview(viaJson(review)), name).toEqual(review);
});

test('a field that a later version adds is kept', async () => {
  const review = await sample();
  review.later = 1;
  review.changes[0].later = 2;
  review.changes[0].tree.later = 3;
  expect(openReview(viaJson(review))).toEqual(review);
});

function nested(levels, wrap) {
  let value = { kind: 'unknown', status: 'added' };
  for (let level = 0; level < levels; level++) value = wrap(value);
  return value;
}
const asDocument = (content) => ({ kind: 'document', status: 'added', language: 'json', content });

test.each([
  ['a newer format', (r) => (r.format = 2), /newer format.*Update/],
  ['a missing list', (r) => delete r.findings, /findings is missing/],
  ['a verdict that is no word', (r) => (r.changes[0].verdict = '<hunter2>'), /changes\[0\]\.verdict is not valid/],
  ['a kind that is no word', (r) => (r.changes[0].tree.children[0].kind = '<hunter2>'), /kind in the tree/],
  ['a node without children', (r) => delete r.changes[0].tree.children, /children in the tree of changes\[0\]/],
  ['a key of its own', (r) => (r.shared = { leftOut: { '<hunter2>': 1 } }), /shared\.leftOut is not valid/],
  ['an unexplained rule', (r) => (r.changes[0].floor.rule = 'constructor'), /does not explain/],
  ['a rule that is no rule', (r) => (r.rules = { constructor: 1 }), /rules is not valid/],
  ['a mark without a mute rule', (r) => (r.changes[0].tree.muted = 0), /muted by no rule/],
  ['a deep tree', (r) => (r.changes[0].tree = nested(700, asDocument)), /nested too deeply/],
  ['a deep unknown field', (r) => (r.later = nested(100_000, (value) => [value])), /nested too deeply/],
])('refuses %s, and quotes nothing', async (_, tamper, message) => {
  const review = await sample();
  tamper(review);
  expect(() => openReview(review)).toThrow(Refusal);
  expect(() => openReview(review)).toThrow(message);
  expect(() => openReview(review)).not.toThrow(/hunter2/);
});

const eachNode = (edit) => (review) =>
  JSON.parse(JSON.stringify(review), (_, value) =>
    value?.kind && value.status ? { ...value, ...edit(value) } : value,
  );

test.each([
  ['the verdict alone', retag('aws_instance.web'), (review) => review],
  ['the tree stripped of verdicts', retag('aws_instance.web'), eachNode(() => ({ verdict: undefined }))],
  ['the root called the same', retag('aws_instance.web'), eachNode(({ key }) => (key ? {} : { status: 'same' }))],
  ['noise without a reason', retag('aws_instance.web'), eachNode(({ verdict }) => verdict && { verdict: 'noise' })],
  ['a delete', resource('aws_instance.web', { before: { id: 'a' } }), (review) => review],
  ['a widening', widen('aws_iam_policy.app'), (review) => review],
])('an edited verdict hides nothing: %s', async (_, change, tamper) => {
  const review = tamper(await sample(change));
  Object.assign(review.changes[0], { verdict: 'noise', attributes: [], floor: { verdict: 'noise' } });
  const opened = openReview(review);
  expect(opened.changes[0].verdict).toBe('real');
  expect(opened.notices).toMatchObject([{ id: 'contradicted', addresses: [change.address] }]);
});

test('a mark of muting counts only where the listed rule puts it', async () => {
  const rule = { address: '*', attribute: 'tags.DeployedAt', reason: 'Set by the pipeline' };
  const honest = applyMutes(
    await reviewOfChanges(retag('aws_instance.a'), update('aws_instance.b', { ami: 'a' }, { ami: 'b' })),
    [rule],
  );
  expect(openReview(viaJson(honest))).toEqual(honest);
  const forged = eachNode(({ verdict }) => verdict && { muted: 0 })(honest);
  forged.changes[1].verdict = 'muted';
  expect(openReview(forged).changes.map(({ verdict }) => verdict)).toEqual(['muted', 'real']);
});

test('changes that share an id are told apart', async () => {
  const review = await sample();
  review.changes.push(review.changes[0], review.changes[0]);
  expect(new Set(openReview(review).changes.map(({ id }) => id)).size).toBe(3);
});
