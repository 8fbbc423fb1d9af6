import type { Store } from '../../store/store';

/** Whether one review, with its marks and notes, is in storage. A failure to save never stops the review. */
export class Saving {
  /** `off` where the page has no storage by design. */
  status = $state<'saving' | 'saved' | 'failed' | 'off'>('off');
  readonly #store: Store | undefined;
  #documentSaved = Promise.resolve(true);

  constructor(store: Store | undefined) {
    this.#store = store;
    if (store) this.status = 'saved';
  }

  /** Later writes wait for this one, and are dropped if it fails, so that no record is left without its review. */
  saveDocument(save: () => Promise<void>): void {
    if (!this.#store) return;
    this.status = 'saving';
    this.#documentSaved = save()
      .then(
        () => (this.status = 'saved'),
        () => (this.status = 'failed'),
      )
      .then((status) => status === 'saved');
  }

  /** Resolves to whether the document is in storage. */
  settled(): Promise<boolean> {
    return this.#store ? this.#documentSaved : Promise.resolve(false);
  }

  async write(write: (store: Store) => Promise<unknown>): Promise<void> {
    if (!this.#store || !(await this.#documentSaved)) return;
    await write(this.#store).catch(() => (this.status = 'failed'));
  }
}
