import { describe, expect, test } from 'vitest';
import { outlineOf } from '../../../src/core/report/outline';
import { applyMutes } from '../../../src/core/review/mute';
import { parseMuteFile } from '../../../src/core/review/mute-file';
import { compareWithEarlier, withoutComparison } from '../../../src/core/review/since';
import { perpetualDiffsOf } from '../../../src/core/view/perpetual';
import { planFile, policy, resource } from '../../support/plans';
import { analysisOf, reviewOf } from '../../support/review';

const update = (address, before, after) => resource(address, { before, after });
const stands = (address, values) => resource(address, { before: values, after: values, actions: ['no-op'] });
const RETURNING = update('acme_app.web', { limits: [{ burst: 0 }] }, { limits: [{ burst: 5 }] });
const CREATE = resource('acme_queue.new', { after: { name: 'q' } });
const DELETE = resource('acme_queue.old', { before: { name: 'q' } });
const RESIZE = update('acme_disk.data', { size: 1 }, { size: 2 });

const sentenceOf = (review) => [...perpetualDiffsOf(review).values()].map(({ sentence }) => sentence).join();

async function since(earlier, later) {
  const { review, units } = await analysisOf(planFile(later));
  const inputs = units.map(({ input }) => input);
  return compareWithEarlier(review, await reviewOf(planFile(earlier)), inputs);
}

describe('against an earlier plan', () => {
  test.each([
    ['a create is in the state', [CREATE], [stands('acme_queue.new', { name: 'q' })], /has been applied/],
    ['a delete is no longer in the state', [DELETE], [], /has been applied/],
    ['an update is in the state', [RESIZE], [stands('acme_disk.data', { size: 2 })], /has been applied/],
    ['nothing tells', [], [], /If that plan was applied/],
    ['a create is still pending', [CREATE, DELETE], [CREATE], /^$/],
    ['a create was taken back', [CREATE], [], /^$/],
    ['an update was taken back', [RESIZE], [stands('acme_disk.data', { size: 1 })], /^$/],
    ['a revision adds a change', [], [CREATE], /^$/],
  ])('%s', async (_, earlier, later, sentence) => {
    expect(sentenceOf(await since([RETURNING, ...earlier], [RETURNING, ...later]))).toMatch(sentence);
  });

  test('another new value is another change', async () => {
    const other = update('acme_app.web', { limits: [{ burst: 0 }] }, { limits: [{ burst: 6 }] });
    expect(sentenceOf(await since([RETURNING, DELETE], [other]))).toBe('');
  });

  test('noise beside the difference may move', async () => {
    const at = (note) => update('acme_app.web', { burst: 0, note }, { burst: 5, note: null });
    expect(sentenceOf(await since([at(''), DELETE], [at([])]))).toMatch(/has been applied/);
  });

  test('it stays real, and the rule in the report mutes it', async () => {
    const review = await since([RETURNING, DELETE], [RETURNING]);
    expect(review.changes[0].verdict).toBe('real');
    const part = outlineOf(review, {}).parts.find(({ title }) => /perpetual/.test(title));
    const muted = applyMutes(review, parseMuteFile(part.entries[0].details.at(-1).text, 'rules'));
    expect([muted.changes[0].verdict, sentenceOf(muted)]).toEqual(['muted', '']);
    expect(sentenceOf(withoutComparison(review))).toBe('');
  });
});

describe('from drift', () => {
  const reviewed = (type, stored, live, planned = stored) =>
    reviewOf(
      planFile([update(`${type}.it`, live, planned)], {
        resource_drift: [update(`${type}.it`, stored, live)],
        relevant_attributes: [],
      }),
    );
  const allow = (Action) => ({ policy: policy({ Effect: 'Allow', Action, Resource: '*' }) });

  test('the service no longer has what was applied', async () => {
    expect(sentenceOf(await reviewed('acme_app', { burst: 5 }, { burst: 0 }))).toMatch(/Unless somebody changed it/);
  });

  test.each([
    ['the plan sets a third value', 'acme_app', { burst: 5 }, { burst: 0 }, { burst: 7 }],
    ['the plan also edits something', 'acme_app', { a: 5, b: 1 }, { a: 0, b: 1 }, { a: 5, b: 2 }],
    [
      'somebody wrote since',
      'github_team',
      { name: 'a', etag: '1' },
      { name: 'b', etag: '2' },
      { name: 'a', etag: '2' },
    ],
    ['access changes', 'aws_iam_policy', allow('s3:GetObject'), allow('s3:*'), undefined],
  ])('not where %s', async (_, ...values) => {
    expect(sentenceOf(await reviewed(...values))).toBe('');
  });
});
