import 'fake-indexeddb/auto';
import { expect, it } from 'vitest';
import { database, keysOfReview } from '../../../src/store/database';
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

it('spreads a large review over several records, and deletes them all', async () => {
  const { changes, ...rest } = await reviewOf(corpusFile('format-numbers/plan.json'));
  const large = (_, n) => ({
    ...changes[0],
    tree: { kind: 'value', status: 'added', value: `${n}`.repeat(1_500_000) },
  });
  const review = { ...rest, changes: Array.from({ length: 8 }, large) };
  const furtherRecords = async () => (await database()).count('documents', keysOfReview('large'));
  await saveReview(record('large'), review);
  expect(await furtherRecords()).toBe(2);
  expect(JSON.stringify(await readReview('large')) === JSON.stringify(review)).toBe(true);
  await new Store().deleteReview('large');
  expect(await furtherRecords()).toBe(0);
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
