import { SvelteMap, SvelteSet } from 'svelte/reactivity';
import type { Shared } from '../../core/model/review';
import type { EarlierNote, Note } from '../../store/database';
import type { Store } from '../../store/store';
import type { Saving } from './saving.svelte';

type OwnNote = Omit<Note, 'reviewId'>;
type Edit = { ids: string[]; viewed: boolean } | OwnNote;

/** A note as it is shown or shared. */
export interface LabelledNote {
  label?: string;
  text: string;
}

export function earlierLabel({ revision, bySender }: EarlierNote): string {
  return `${bySender ? 'The sender’s earlier note' : 'Earlier note'}, on revision ${revision}`;
}

/** One review's viewed marks and notes. Other tabs on the same review see each edit at once. */
export class Annotations {
  readonly viewed = new SvelteSet<string>();
  readonly #own = new SvelteMap<string, OwnNote>();
  readonly #senders: Map<string, string>;
  /** The changes that have a note of any kind. */
  readonly noted: Set<string>;
  readonly #reviewId: string;
  readonly #saving: Saving;
  readonly #tabs: BroadcastChannel;
  readonly #onchange: () => void;

  constructor(reviewId: string, senders: Shared['notes'], saving: Saving, onchange: () => void) {
    this.#reviewId = reviewId;
    this.#senders = new SvelteMap(senders?.map(({ changeId, text }) => [changeId, text]));
    this.noted = $derived(new SvelteSet([...this.#senders.keys(), ...this.#own.keys()]));
    this.#saving = saving;
    this.#onchange = onchange;
    this.#tabs = new BroadcastChannel(`plansift-review-${reviewId}`);
    this.#tabs.onmessage = ({ data }: MessageEvent<Edit>) => this.#apply(data);
  }

  async restore(store: Store): Promise<void> {
    const [ids, notes] = await Promise.all([store.marks(this.#reviewId), store.notes(this.#reviewId)]);
    this.#apply({ ids, viewed: true });
    for (const note of notes) this.#apply(note);
  }

  /** For a review that has just been saved anew. */
  saveAll(): void {
    this.#saving.setUnsavedWork(false);
    if (this.viewed.size > 0) this.mark([...this.viewed], true);
    for (const note of [...this.#own.values()]) this.#write(note);
  }

  /** A change that is the same keeps its mark and its note. One that differs keeps the note, as an earlier one. */
  inherit(from: Annotations, revision: number, { same, different }: Record<'same' | 'different', string[]>): void {
    const stillViewed = same.filter((id) => from.viewed.has(id));
    if (stillViewed.length > 0) this.mark(stillViewed, true);
    for (const changeId of [...same, ...different].filter((id) => from.noted.has(id))) {
      const [text, senders] = [from.textOf(changeId), from.#senders.get(changeId)];
      const holds = same.includes(changeId);
      const earlier = [...from.earlierOf(changeId)];
      if (senders) earlier.push({ revision, text: senders, bySender: true });
      if (text && !holds) earlier.push({ revision, text });
      this.#write({ changeId, text: holds ? text : '', earlier });
    }
  }

  get isEmpty(): boolean {
    return this.viewed.size + this.#own.size === 0;
  }

  allViewed(ids: string[]): boolean {
    return ids.every((id) => this.viewed.has(id));
  }

  textOf(id: string): string {
    return this.#own.get(id)?.text ?? '';
  }

  earlierOf(id: string): EarlierNote[] {
    return this.#own.get(id)?.earlier ?? [];
  }

  /** Every note on a change, the oldest first. */
  allOf(id: string): LabelledNote[] {
    const senders = this.#senders.get(id);
    return [...(senders ? [{ label: 'The sender’s note', text: senders }] : []), ...this.#ownOf(id)];
  }

  /** The sender's notes are part of the Review already. */
  forSharing(): NonNullable<Shared['notes']> {
    return [...this.#own.keys()].flatMap((changeId) =>
      this.#ownOf(changeId).map(({ label, text }) => ({ changeId, text: label ? `${label}: ${text}` : text })),
    );
  }

  mark(ids: string[], viewed: boolean): void {
    this.#edit({ ids, viewed }, (store) => store.setMarks(this.#reviewId, ids, viewed));
  }

  setNote(changeId: string, fields: Partial<Pick<Note, 'text' | 'earlier'>>): void {
    this.#write({ changeId, text: '', ...this.#own.get(changeId), ...fields });
  }

  close(): void {
    this.#tabs.close();
  }

  #ownOf(id: string): LabelledNote[] {
    const earlier = this.earlierOf(id).map((note) => ({ label: earlierLabel(note), text: note.text }));
    return [...earlier, { text: this.textOf(id) }].filter(({ text }) => text);
  }

  #write(note: OwnNote): void {
    this.#edit(note, (store) => store.setNote({ ...note, reviewId: this.#reviewId }));
  }

  #edit(edit: Edit, write: (store: Store) => Promise<void>): void {
    this.#apply(edit);
    this.#tabs.postMessage(edit);
    void this.#saving.write(write).then((isSaved) => isSaved || this.#saving.setUnsavedWork(!this.isEmpty));
  }

  #apply(edit: Edit): void {
    if ('ids' in edit) for (const id of edit.ids) this.viewed[edit.viewed ? 'add' : 'delete'](id);
    else if (edit.text || edit.earlier?.length) this.#own.set(edit.changeId, edit);
    else this.#own.delete(edit.changeId);
    this.#onchange();
  }
}
