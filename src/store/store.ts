import { database, keysOfReview, type MuteSet, type Note, type SavedReview } from './database';

const REVIEW_STORES = ['reviews', 'documents', 'marks', 'notes'] as const;

/** The small records, as the page reads and writes them. Every method rejects where storage is full or unavailable. */
export class Store {
  /** The newest first. */
  async reviews(): Promise<SavedReview[]> {
    return (await (await database()).getAll('reviews')).sort((a, b) => b.savedAt - a.savedAt);
  }

  async review(id: string): Promise<SavedReview | undefined> {
    return (await database()).get('reviews', id);
  }

  /** Reads and writes in one transaction, so another tab's change to another field stays. */
  async updateReview(id: string, fields: Partial<Omit<SavedReview, 'id'>>): Promise<void> {
    const { store, done } = (await database()).transaction('reviews', 'readwrite');
    await Promise.all([done, store.get(id).then((record) => record && store.put({ ...record, ...fields }))]);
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
  }

  async deleteAllReviews(): Promise<void> {
    const transaction = (await database()).transaction(REVIEW_STORES, 'readwrite');
    await Promise.all([transaction.done, ...REVIEW_STORES.map((name) => transaction.objectStore(name).clear())]);
  }

  /** The ids of the changes that are marked as viewed. */
  async marks(reviewId: string): Promise<string[]> {
    const keys = await (await database()).getAllKeys('marks', keysOfReview(reviewId));
    return keys.map(([, changeId]) => changeId);
  }

  async setMarks(reviewId: string, changeIds: string[], viewed: boolean): Promise<void> {
    const { store, done } = (await database()).transaction('marks', 'readwrite');
    const writes = changeIds.map((changeId) =>
      viewed ? store.put({ reviewId, changeId }) : store.delete([reviewId, changeId]),
    );
    await Promise.all([done, ...writes]);
  }

  async notes(reviewId: string): Promise<Note[]> {
    return (await database()).getAll('notes', keysOfReview(reviewId));
  }

  /** An empty note is deleted. */
  async setNote(note: Note): Promise<void> {
    const db = await database();
    await (note.text ? db.put('notes', note) : db.delete('notes', [note.reviewId, note.changeId]));
  }

  async muteSets(): Promise<MuteSet[]> {
    return (await database()).getAll('muteSets');
  }

  /** A set without rules is deleted. */
  async setMuteSet(set: MuteSet): Promise<void> {
    const db = await database();
    await (set.rules.length > 0 ? db.put('muteSets', set) : db.delete('muteSets', set.name));
  }

  async setting(name: string): Promise<unknown> {
    return (await database()).get('settings', name);
  }

  async setSetting(name: string, value: unknown): Promise<void> {
    await (await database()).put('settings', value, name);
  }
}
