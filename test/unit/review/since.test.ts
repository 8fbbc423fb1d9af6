import { expect, test } from 'vitest';
import { compareWithEarlier } from '../../../src/core/review/since';
import { retag, reviewOfChanges, update, viaJson } from '../../support/changes';
import { corpusFile, textFile } from '../../support/fixtures';
import { resource } from '../../support/plans';
import { reviewOf } from '../../support/review';

const standing = (review) => review.changes.map(({ unchanged, revised }) => (unchanged ? 'unchanged' : revised));

test('tells identical, different, new and gone apart', async () => {
  const earlier = await reviewOfChanges(retag('aws_instance.a'), retag('aws_instance.b'), retag('aws_instance.c'));
  const now = await reviewOfChanges(
    retag('aws_instance.a'),
    retag('aws_instance.b', 'friday'),
    retag('aws_instance.d'),
  );
  const review = compareWithEarlier(now, viaJson(earlier));
  expect(standing(review)).toEqual(['unchanged', 'different', 'new']);
  expect(review.since.gone).toMatchObject([{ address: 'aws_instance.c' }]);
  expect(standing(compareWithEarlier(review, now))).toEqual(['unchanged', 'unchanged', 'unchanged']);
});

test.each([
  ['references', ({ changes }) => (changes[0].references = ['var.other'])],
  ['verdict', ({ changes }) => (changes[0].verdict = 'muted')],
  ['access', ({ changes }) => (changes[0].access = 'wider')],
  ['actions', ({ changes }) => (changes[0].actions = ['forget'])],
  ['findings', ({ changes, findings }) => findings.push({ id: 'permission-race', changeIds: [changes[0].id] })],
  [
    'effect on an identity',
    ({ changes, identities }) => identities.push({ access: 'wider', changeIds: [changes[0].id] }),
  ],
])('a change with other %s is different', async (_, edit) => {
  const earlier = await reviewOfChanges(retag('aws_instance.a'));
  const now = viaJson(earlier);
  edit(now);
  expect(standing(compareWithEarlier(now, earlier))).toEqual(['different']);
});

test('a secret that differs is never identical, and one that stays is no obstacle', async () => {
  const sensitive = { word: true };
  const review = await reviewOfChanges(
    update('acme_db.marked', { word: 'first-secret' }, { word: 'second-secret' }, { sensitive }),
    update('acme_db.copied', { url: 'db://u/first-secret' }, { url: 'db://u/second-secret' }),
    update('acme_db.steady', { word: 'third-secret', size: 1 }, { word: 'third-secret', size: 2 }, { sensitive }),
  );
  expect(standing(compareWithEarlier(review, review))).toEqual(['different', 'different', 'unchanged']);
});

test('an identical delete is neither set aside nor revised', async () => {
  const review = await reviewOfChanges(resource('aws_instance.a', { before: { id: 'a' } }));
  expect(standing(compareWithEarlier(review, review))).toEqual([undefined]);
});

test('changes without values are never identical', async () => {
  const review = await reviewOf(corpusFile('drift-last-used-refresh-only/stream.jsonl'));
  expect(new Set(standing(compareWithEarlier(review, review)))).toEqual(new Set(['different']));
});

const token = (letter) => `ghp_${letter.repeat(36)}`;

test.each([
  ['a key', (secret) => update('acme_app.a', { grants: {} }, { grants: { [secret]: 'read' } })],
  ['an import id', (id) => update('acme_app.a', {}, {}, { actions: ['no-op'], change: { importing: { id } } })],
])('a secret in %s makes a change different', async (_, changeWith) => {
  const [earlier, now] = await Promise.all(['a', 'b'].map((letter) => reviewOfChanges(changeWith(token(letter)))));
  expect(standing(compareWithEarlier(now, earlier))).toEqual(['different']);
});

test.each([
  ['a string', '~ size = "1" -> "1"', undefined],
  ['a block', '~ disk {\n# (2 unchanged attributes hidden)\n}', undefined],
  [
    'a policy',
    '~ policy = jsonencode(\n~ {\nStatement = [\n{\nEffect = "Allow"\nAction = "s3:*"\nResource = "*"\n},\n]\n}\n)',
    'undecided',
  ],
  [
    'a statement',
    '~ policy = jsonencode(\n~ {\n~ Statement = [\n~ {\nEffect = "Allow"\n~ Action = "s3:*" -> "s3:*"\nResource = "*"\n},\n]\n}\n)',
    'undecided',
  ],
])('a change of %s that plan text does not show is real, no secret, and never identical', async (_, body, access) => {
  const review = await reviewOf(
    textFile(`  ~ resource "aws_iam_policy" "a" {\n${body.replace(/^/gm, '      ')}\n    }\n`),
  );
  expect(review.changes.map((change) => [change.verdict, change.access])).toEqual([['real', access]]);
  expect(JSON.stringify(review)).toContain('does not show how');
  expect(standing(compareWithEarlier(review, review))).toEqual(['different']);
});
