import { ReviewGone, type Store } from '../../store/store';

/**
 * Whether one review, with its marks and notes, is in storage. A failure to save never stops the review. While closing
 * the page would lose something, the browser asks first.
 */
export class Saving {
  /** `off` where the page has no storage by design. */
  status = $state<'saving' | 'saved' | 'failed' | 'deleted' | 'off'>('off');
  /** There are marks or notes that only this tab has. */
  hasUnsavedWork = $state(false);
  readonly #store: Store | undefined;
  #documentSaved = Promise.resolve(true);
  /** The writes that wait for the document, such as the notes that a revision inherits. */
  #waitingWrites: Promise<boolean>[] = [];
  #writesUnderWay = 0;

  constructor(store: Store | undefined) {
    this.#store = store;
    if (store) this.status = 'saved';
  }

  /** Later writes wait for this one, and are dropped if it fails, so that no record is left without its review. */
  saveDocument(save: () => Promise<void>): void {
    if (!this.#store) return;
    this.status = 'saving';
    const waitingWrites: Promise<boolean>[] = (this.#waitingWrites = []);
    this.#documentSaved = this.#attempt(save);
    void this.#documentSaved.then(async (isSaved) => {
      if (!isSaved) return;
      this.#store?.announce('reviews');
      const areWritten = (await Promise.all(waitingWrites)).every(Boolean);
      if (areWritten && waitingWrites === this.#waitingWrites) this.status = 'saved';
    });
  }

  /** Resolves to whether the document is in storage. */
  async settled(): Promise<boolean> {
    return this.#store !== undefined && (await this.#documentSaved) && this.status !== 'deleted';
  }

  /** Resolves to whether it was written. */
  async write(write: (store: Store) => Promise<unknown>): Promise<boolean> {
    const store = this.#store;
    if (!store) return false;
    const written = this.#documentSaved.then((isSaved) => isSaved && this.#attempt(() => write(store)));
    if (this.status === 'saving') this.#waitingWrites.push(written);
    return written;
  }

  setUnsavedWork(hasUnsavedWork: boolean): void {
    this.hasUnsavedWork = hasUnsavedWork;
    this.#guardPage();
  }

  async #attempt(write: () => Promise<unknown>): Promise<boolean> {
    this.#writesUnderWay++;
    this.#guardPage();
    try {
      await write();
      return true;
    } catch (error) {
      this.status = error instanceof ReviewGone ? 'deleted' : 'failed';
      return false;
    } finally {
      this.#writesUnderWay--;
      this.#guardPage();
    }
  }

  readonly #askFirst = (event: BeforeUnloadEvent): void => event.preventDefault();

  #guardPage(): void {
    if (this.hasUnsavedWork || this.#writesUnderWay > 0) addEventListener('beforeunload', this.#askFirst);
    else removeEventListener('beforeunload', this.#askFirst);
  }
}
