import 'fake-indexeddb/auto';
import { expect, it } from 'vitest';
import { readReview, saveReview } from '../../../src/store/documents';
import { Store } from '../../../src/store/store';
import { corpusFile } from '../../support/fixtures';
import { reviewOf } from '../../support/review';

const record = (id) => ({ id, name: id, savedAt: 0, headline: '', revision: 1, muteSets: [] });

it.each(['format-numbers', 'format-prototype-keys'])('gives the review of %s back as it was', async (name) => {
  const review = await reviewOf(corpusFile(`${name}/plan.json`));
  await saveReview(record(name), review);
  expect(JSON.stringify(await readReview(name))).toBe(JSON.stringify(review));
});

it('deletes a review with its own marks and notes, and no others', async () => {
  const store = new Store();
  const review = await reviewOf(corpusFile('format-no-changes/plan.json'));
  for (const reviewId of ['a', 'ab']) {
    await saveReview(record(reviewId), review);
    await store.setMarks(reviewId, ['plan:x', '\uffff'], true);
    await store.setNote({ reviewId, changeId: 'plan:x', text: 'Why?' });
  }
  await store.deleteReview('a');
  expect([await readReview('a'), await store.marks('a'), await store.notes('a')]).toEqual([undefined, [], []]);
  expect(await store.marks('ab')).toEqual(['plan:x', '\uffff']);
  expect(await store.notes('ab')).toHaveLength(1);
});
