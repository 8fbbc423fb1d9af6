import type { SavedReview } from '../../store/database';
import type { Store } from '../../store/store';

/** The saved reviews. */
export class Recents {
  reviews = $state.raw<SavedReview[]>([]);
  /** Whether the browser has promised not to clear its storage by itself. Unknown at first. */
  isPersistent = $state<boolean>();
  readonly #store: Store | undefined;
  #hasAsked = false;

  constructor(store: Store | undefined) {
    this.#store = store;
    // Plain HTTP has no `navigator.storage`.
    if (store) void this.#learn(navigator.storage?.persisted());
  }

  /** Without storage there are none, which is no fault. */
  async refresh(): Promise<void> {
    this.reviews = (await this.#store?.reviews().catch(() => [])) ?? [];
  }

  /** Once a visit, and not before there is something to keep, as Firefox puts the question to the user. */
  askToPersist(): void {
    if (!this.#store || this.#hasAsked || this.isPersistent) return;
    this.#hasAsked = true;
    void this.#learn(navigator.storage?.persist());
  }

  async rename(id: string, name: string): Promise<void> {
    await this.#store?.updateReview(id, () => ({ name }));
    await this.refresh();
  }

  /** Without an id, all of them. */
  async delete(id?: string): Promise<void> {
    await (id === undefined ? this.#store?.deleteAllReviews() : this.#store?.deleteReview(id));
    await this.refresh();
  }

  async #learn(answer: Promise<boolean> | undefined): Promise<void> {
    const isGranted = (await answer?.catch(() => false)) ?? false;
    this.isPersistent ||= isGranted;
  }
}
