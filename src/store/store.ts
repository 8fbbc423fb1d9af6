import type { IDBPObjectStore } from 'idb';
import type { MuteRule } from '../core/model/review';
import { database, keysOfReview, type MuteSet, type Note, type SavedReview, type Schema } from './database';

const REVIEW_STORES = ['reviews', 'documents', 'marks', 'notes'] as const;

export type Topic = 'reviews' | 'muteSets' | 'settings';

/** The review that a write belongs to is no longer saved. */
export class ReviewGone extends Error {
  override name = 'ReviewGone';
}

/**
 * The small records, as the page reads and writes them. An edit is a function of what is stored at that moment, so
 * another tab's edit stays. Every method rejects where storage is full or unavailable.
 */
export class Store {
  readonly #tabs = new BroadcastChannel('plansift-store');

  /** Calls back when another tab has written. */
  watch(onchange: (topic: Topic) => void): void {
    this.#tabs.addEventListener('message', ({ data }: MessageEvent<Topic>) => onchange(data));
  }

  announce(topic: Topic): void {
    this.#tabs.postMessage(topic);
  }

  /** The newest first. */
  async reviews(): Promise<SavedReview[]> {
    return (await (await database()).getAll('reviews')).sort((a, b) => b.savedAt - a.savedAt);
  }

  async review(id: string): Promise<SavedReview | undefined> {
    return (await database()).get('reviews', id);
  }

  async updateReview(id: string, edit: (record: SavedReview) => Partial<SavedReview>): Promise<SavedReview> {
    const updated = await this.#writeFor(id, 'reviews', async (reviews, record) => {
      const next = { ...record, ...edit(record) };
      await reviews.put(next);
      return next;
    });
    this.announce('reviews');
    return updated;
  }

  async deleteReview(id: string): Promise<void> {
    const transaction = (await database()).transaction(REVIEW_STORES, 'readwrite');
    await Promise.all([
      transaction.done,
      transaction.objectStore('reviews').delete(id),
      transaction.objectStore('documents').delete(id),
      transaction.objectStore('documents').delete(keysOfReview(id)),
      transaction.objectStore('marks').delete(keysOfReview(id)),
      transaction.objectStore('notes').delete(keysOfReview(id)),
    ]);
    this.announce('reviews');
  }

  async deleteAllReviews(): Promise<void> {
    const transaction = (await database()).transaction(REVIEW_STORES, 'readwrite');
    await Promise.all([transaction.done, ...REVIEW_STORES.map((name) => transaction.objectStore(name).clear())]);
    this.announce('reviews');
  }

  /** The ids of the changes that are marked as viewed. */
  async marks(reviewId: string): Promise<string[]> {
    const keys = await (await database()).getAllKeys('marks', keysOfReview(reviewId));
    return keys.map(([, changeId]) => changeId);
  }

  async setMarks(reviewId: string, changeIds: string[], viewed: boolean): Promise<void> {
    await this.#writeFor(reviewId, 'marks', (marks) =>
      Promise.all(
        changeIds.map((changeId) => (viewed ? marks.put({ reviewId, changeId }) : marks.delete([reviewId, changeId]))),
      ),
    );
  }

  async notes(reviewId: string): Promise<Note[]> {
    return (await database()).getAll('notes', keysOfReview(reviewId));
  }

  /** An empty note is deleted. */
  async setNote(note: Note): Promise<void> {
    await this.#writeFor(note.reviewId, 'notes', async (notes) => {
      await (note.text || note.earlier?.length ? notes.put(note) : notes.delete([note.reviewId, note.changeId]));
    });
  }

  async muteSets(): Promise<MuteSet[]> {
    return (await database()).getAll('muteSets');
  }

  /** A set without rules is deleted. */
  async editMuteSet(name: string, edit: (rules: MuteRule[]) => MuteRule[]): Promise<void> {
    const { store, done } = (await database()).transaction('muteSets', 'readwrite');
    const writing = store.get(name).then(async (set) => {
      const rules = edit(set?.rules ?? []);
      await (rules.length > 0 ? store.put({ name, rules }) : store.delete(name));
    });
    await Promise.all([done, writing]);
    this.announce('muteSets');
  }

  async setting(name: string): Promise<unknown> {
    return (await database()).get('settings', name);
  }

  async setSetting(name: string, value: unknown): Promise<void> {
    await (await database()).put('settings', value, name);
    this.announce('settings');
  }

  /** Writes only while the review is saved, so that deleting it leaves nothing behind. */
  async #writeFor<Name extends 'reviews' | 'marks' | 'notes', Result>(
    reviewId: string,
    name: Name,
    write: (
      store: IDBPObjectStore<Schema, ('reviews' | Name)[], Name, 'readwrite'>,
      record: SavedReview,
    ) => Promise<Result>,
  ): Promise<Result> {
    const transaction = (await database()).transaction<('reviews' | Name)[], 'readwrite'>(
      ['reviews', name],
      'readwrite',
    );
    const writing = transaction
      .objectStore('reviews')
      .get(reviewId)
      .then((record) => (record ? write(transaction.objectStore(name), record) : Promise.reject(new ReviewGone())));
    const [result] = await Promise.all([writing, transaction.done]);
    return result;
  }
}
