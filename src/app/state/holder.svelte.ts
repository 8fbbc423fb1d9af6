import type { Drop } from '../input/sources';
import type { ReviewWorker } from '../review-worker';
import type { Load, Loader } from './loader.svelte';
import type { Messages } from './messages.svelte';
import type { OpenReview } from './open-review.svelte';

/** For one review, lest a worker that keeps dying be restarted for ever. */
const MOST_RESTARTS = 3;

/** Holds one review, and keeps a worker alive for it. */
export class Holder {
  /** It outlives a visit to the start page, so that Forward returns even to a review that is not saved. */
  review = $state.raw<OpenReview>();
  /** Its files, to swap two states, and to restart its worker where storage has no copy. */
  drop = $state.raw<Drop>();
  readonly #loader: Loader;
  readonly #messages: Messages;
  #restarts = 0;

  constructor(loader: Loader, messages: Messages) {
    this.#loader = loader;
    this.#messages = messages;
  }

  hold(review: OpenReview, load: Load, drop?: Drop): void {
    void this.release();
    this.review = review;
    this.drop = drop;
    this.#restarts = 0;
    this.#watch(review, load);
    this.#messages.reset();
    this.#messages.announcement = `${review.record.name}: ${review.summary.headline}`;
  }

  /** Gives the review to the worker of this load. */
  move(review: OpenReview, load: Load, drop: Drop | undefined): Promise<void> {
    this.drop = drop;
    this.#watch(review, load);
    return review.moveTo(load.worker);
  }

  async release(): Promise<void> {
    const { review } = this;
    this.review = this.drop = undefined;
    await review?.close();
  }

  #watch(review: OpenReview, { worker, keepWorker }: Load): void {
    keepWorker();
    worker.ondeath = () => void this.#revive(review, worker);
  }

  async #revive(review: OpenReview, dead: ReviewWorker): Promise<void> {
    const { drop } = this;
    this.#messages.alert = 'The background worker stopped. Drop the file again to go on.';
    if (++this.#restarts > MOST_RESTARTS || review.worker !== dead || this.#loader.progress) return;
    await this.#loader.run(review.record.name, async (load) => {
      const restored = (await review.saving.settled()) && (await load.worker.call('restore', review.id));
      if (!restored && !drop) return;
      if (!restored && drop) await load.read(drop);
      await this.move(review, load, drop);
      this.#messages.alert = 'The background worker stopped, and was restarted. Your marks and notes are kept.';
    });
  }
}
