/**
 * What Plansift keeps in IndexedDB. Every later version must read these records, so fields may be added but never
 * renamed or dropped. Nothing here may hold clear text of a plan: a document is a redacted Review.
 */
import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import type { MuteRule } from '../core/model/review';

/** Small, so that listing and renaming never read a document. */
export interface SavedReview {
  id: string;
  name: string;
  savedAt: number;
  headline: string;
  /** 1, or one more than that of the review it was compared with. */
  revision: number;
  /** The mute sets that are switched on for this review. */
  muteSets: string[];
  /** The sets that were offered for it, and turned down. */
  declinedSets?: string[];
  /** To know it again: its files' sizes and dates, or a received review's length. A hash would give away a weak secret. */
  stamp?: string;
}

/** A Review in JSON, in parts, so that reopening parses only the trees that it uses. It is only written whole. */
export interface SavedDocument {
  /** The Review before any mute set, with null for each change's `tree`. */
  outline: string;
  /** In the order of `changes`. Those of a large review go on in `MoreTrees` records. */
  trees: string[];
}

/** Stands beside its document, under the key `[reviewId, position of its first tree]`. */
export type MoreTrees = Pick<SavedDocument, 'trees'>;

/** A record of its own for each change, so that two tabs never overwrite each other. So is a note. */
export interface Mark {
  reviewId: string;
  changeId: string;
}

export interface Note extends Mark {
  text: string;
  earlier?: EarlierNote[];
}

/** What was noted on a change in an earlier revision, which may no longer hold. */
export interface EarlierNote {
  revision: number;
  text: string;
  bySender?: true;
}

export interface MuteSet {
  name: string;
  rules: MuteRule[];
}

export interface Schema extends DBSchema {
  reviews: { key: string; value: SavedReview };
  documents: { key: string | [string, number]; value: SavedDocument | MoreTrees };
  marks: { key: [string, string]; value: Mark };
  notes: { key: [string, string]; value: Note };
  muteSets: { key: string; value: MuteSet };
  settings: { key: string; value: unknown };
}

export type Database = IDBPDatabase<Schema>;

let connection: Promise<Database> | undefined;

/** Rejects where storage is unavailable. A connection that failed or was closed is opened anew on the next call. */
export async function database(): Promise<Database> {
  const forget = (): void => (connection = undefined);
  connection ??= openDB<Schema>('plansift', 1, {
    upgrade(db) {
      db.createObjectStore('reviews', { keyPath: 'id' });
      db.createObjectStore('documents');
      db.createObjectStore('marks', { keyPath: ['reviewId', 'changeId'] });
      db.createObjectStore('notes', { keyPath: ['reviewId', 'changeId'] });
      db.createObjectStore('muteSets', { keyPath: 'name' });
      db.createObjectStore('settings');
    },
    // Another tab wants to upgrade or delete the database.
    blocking(_current, _wanted, event) {
      (event.target as IDBDatabase).close();
      forget();
    },
    terminated: forget,
  });
  connection.catch(forget);
  return connection;
}

/** The keys of one review's marks, notes or further trees: in IndexedDB an array sorts after every string. */
export function keysOfReview(reviewId: string): IDBKeyRange {
  return IDBKeyRange.bound([reviewId], [reviewId, []]);
}
