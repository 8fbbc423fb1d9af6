import { SvelteMap, SvelteSet } from 'svelte/reactivity';
import type { Store } from '../../store/store';
import type { Saving } from './saving.svelte';

type Edit = { ids: string[]; viewed: boolean } | { id: string; text: string };

/** One review's viewed marks and notes. Other tabs on the same review see each edit at once. */
export class Annotations {
  readonly viewed = new SvelteSet<string>();
  readonly notes = new SvelteMap<string, string>();
  readonly #reviewId: string;
  readonly #saving: Saving;
  readonly #tabs: BroadcastChannel;

  constructor(reviewId: string, saving: Saving) {
    this.#reviewId = reviewId;
    this.#saving = saving;
    this.#tabs = new BroadcastChannel(`plansift-review-${reviewId}`);
    this.#tabs.onmessage = ({ data }: MessageEvent<Edit>) => this.#apply(data);
  }

  async restore(store: Store): Promise<void> {
    const [ids, notes] = await Promise.all([store.marks(this.#reviewId), store.notes(this.#reviewId)]);
    this.#apply({ ids, viewed: true });
    for (const { changeId, text } of notes) this.#apply({ id: changeId, text });
  }

  /** Copies the marks and notes of these changes from an earlier revision. */
  inherit(earlier: Annotations, ids: string[]): void {
    this.mark(
      ids.filter((id) => earlier.viewed.has(id)),
      true,
    );
    for (const id of ids) {
      const text = earlier.notes.get(id);
      if (text) this.setNote(id, text);
    }
  }

  allViewed(ids: string[]): boolean {
    return ids.every((id) => this.viewed.has(id));
  }

  mark(ids: string[], viewed: boolean): void {
    this.#edit({ ids, viewed }, (store) => store.setMarks(this.#reviewId, ids, viewed));
  }

  setNote(id: string, text: string): void {
    this.#edit({ id, text }, (store) => store.setNote({ reviewId: this.#reviewId, changeId: id, text }));
  }

  close(): void {
    this.#tabs.close();
  }

  #edit(edit: Edit, write: (store: Store) => Promise<void>): void {
    this.#apply(edit);
    this.#tabs.postMessage(edit);
    void this.#saving.write(write);
  }

  #apply(edit: Edit): void {
    if ('ids' in edit) for (const id of edit.ids) this.viewed[edit.viewed ? 'add' : 'delete'](id);
    else if (edit.text) this.notes.set(edit.id, edit.text);
    else this.notes.delete(edit.id);
  }
}
