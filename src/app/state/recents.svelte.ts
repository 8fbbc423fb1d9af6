import type { SavedReview } from '../../store/database';
import type { Store } from '../../store/store';

/** The saved reviews. */
export class Recents {
  reviews = $state.raw<SavedReview[]>([]);
  readonly #store: Store | undefined;

  constructor(store: Store | undefined) {
    this.#store = store;
  }

  /** Without storage there are none, which is no fault. */
  async refresh(): Promise<void> {
    this.reviews = (await this.#store?.reviews().catch(() => [])) ?? [];
  }

  async rename(id: string, name: string): Promise<void> {
    await this.#store?.updateReview(id, { name });
    await this.refresh();
  }

  /** Without an id, all of them. */
  async delete(id?: string): Promise<void> {
    await (id === undefined ? this.#store?.deleteAllReviews() : this.#store?.deleteReview(id));
    await this.refresh();
  }
}
