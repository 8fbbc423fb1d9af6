/** Writes and reads whole Reviews. It runs in the worker. */
import type { DiffNode } from '../core/diff/node';
import type { Change, Review } from '../core/review/types';
import { database, type SavedDocument, type SavedReview } from './database';

/** How long saving may keep the worker from answering the page. */
const SLICE_MS = 12;

export async function saveReview(record: SavedReview, review: Review): Promise<void> {
  const [db, document] = await Promise.all([database(), toDocument(review)]);
  const transaction = db.transaction(['reviews', 'documents'], 'readwrite');
  await Promise.all([
    transaction.done,
    (async () => {
      // The document first: if it cannot be written, no record is left that names it.
      await transaction.objectStore('documents').put(document, record.id);
      await transaction.objectStore('reviews').put(record);
    })(),
  ]);
}

export async function readReview(id: string): Promise<Review | undefined> {
  const document = await (await database()).get('documents', id);
  if (!document) return undefined;
  const review = JSON.parse(document.outline) as Review;
  review.changes.forEach((change, index) => parseTreeOnUse(change, document.trees[index] as string));
  return review;
}

async function toDocument(review: Review): Promise<SavedDocument> {
  const trees: string[] = [];
  let sliceEnd = performance.now() + SLICE_MS;
  for (const { tree } of review.changes) {
    trees.push(JSON.stringify(tree));
    if (performance.now() < sliceEnd) continue;
    await new Promise((resume) => setTimeout(resume));
    sliceEnd = performance.now() + SLICE_MS;
  }
  const changes = review.changes.map((change) => ({ ...change, tree: null }));
  return { outline: JSON.stringify({ ...review, changes }), trees };
}

function parseTreeOnUse(change: Change, text: string): void {
  let tree: DiffNode | undefined;
  Object.defineProperty(change, 'tree', { enumerable: true, get: () => (tree ??= JSON.parse(text) as DiffNode) });
}
