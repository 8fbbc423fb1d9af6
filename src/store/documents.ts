/** Writes and reads whole Reviews. It runs in the worker. */
import type { DiffNode } from '../core/model/diff-tree';
import type { Change, Review } from '../core/model/review';
import { database, keysOfReview, type SavedReview } from './database';

/** How long saving may keep the worker from answering the page. */
const SLICE_MS = 12;
/** Saving this many changes takes long enough to slow the page's first drawing, so it lets that go first. */
const MANY_CHANGES = 1000;
const FIRST_DRAWING_MS = 400;
/** Browsers limit the size of one record. */
const PART_LENGTH = 4_000_000;

const pause = (ms = 0): Promise<void> => new Promise((resume) => setTimeout(resume, ms));

export async function saveReview(record: SavedReview, review: Review): Promise<void> {
  const [db, [trees = [], ...more]] = await Promise.all([database(), treesInParts(review.changes)]);
  const outline = JSON.stringify({ ...review, changes: review.changes.map((change) => ({ ...change, tree: null })) });
  const transaction = db.transaction(['reviews', 'documents'], 'readwrite');
  const documents = transaction.objectStore('documents');
  await Promise.all([
    transaction.done,
    (async () => {
      // The document first: if it cannot be written, no record is left that names it.
      await documents.delete(keysOfReview(record.id));
      await documents.put({ outline, trees }, record.id);
      let position = trees.length;
      for (const part of more) {
        await documents.put({ trees: part }, [record.id, position]);
        position += part.length;
      }
      await transaction.objectStore('reviews').put(record);
    })(),
  ]);
}

export async function readReview(id: string): Promise<Review | undefined> {
  const { store } = (await database()).transaction('documents');
  const [document, keys] = await Promise.all([store.get(id), store.getAllKeys(keysOfReview(id))]);
  if (!document || !('outline' in document)) return undefined;
  const reading = Promise.all(keys.map((key) => store.get(key)));
  const review = JSON.parse(document.outline) as Review;
  const trees = [document, ...(await reading)].flatMap((part) => part?.trees ?? []);
  review.changes.forEach((change, index) => parseTreeOnUse(change, trees[index] as string));
  return review;
}

async function treesInParts(changes: Change[]): Promise<string[][]> {
  if (changes.length >= MANY_CHANGES) await pause(FIRST_DRAWING_MS);
  const parts: string[][] = [];
  let room = 0;
  let sliceEnd = performance.now() + SLICE_MS;
  for (const { tree } of changes) {
    if (room <= 0) {
      parts.push([]);
      room = PART_LENGTH;
    }
    const text = JSON.stringify(tree);
    parts.at(-1)?.push(text);
    room -= text.length;
    if (performance.now() < sliceEnd) continue;
    await pause();
    sliceEnd = performance.now() + SLICE_MS;
  }
  return parts;
}

function parseTreeOnUse(change: Change, text: string): void {
  let tree: DiffNode | undefined;
  Object.defineProperty(change, 'tree', { enumerable: true, get: () => (tree ??= JSON.parse(text) as DiffNode) });
}
