import type { SavedReview } from '../../store/database';
import type { Received } from '../../worker/received';
import { preloadEditor } from '../detail/monaco/preload';
import { newId } from '../id';
import { dropOf, stampOf, type Drop } from '../input/sources';
import { Chooser } from './chooser.svelte';
import type { Holder } from './holder.svelte';
import type { Load, Loader } from './loader.svelte';
import { OpenReview, type Services } from './open-review.svelte';
import type { Router } from './router.svelte';

interface Page extends Services {
  loader: Loader;
  router: Router;
  /** The one on the screen. */
  review: OpenReview | undefined;
}

/** Opens a review: from files, from a link or from storage. */
export class Opener {
  readonly chooser = new Chooser();
  readonly #page: Page;
  readonly #holder: Holder;

  constructor(page: Page, holder: Holder) {
    this.#page = page;
    this.#holder = holder;
  }

  /** It becomes a review of its own, so that a stranger's link can never touch one that is saved. */
  async openReceived(received: Received, name: string): Promise<void> {
    const { view, change } = this.#page.router.route;
    await this.#page.loader.run(name, async (load) => {
      preloadEditor();
      await load.worker.call('receive', received);
      const review = await this.#begin(load, { name });
      this.#page.router.go({ id: review.id, view, change }, { replace: true });
    });
  }

  async openFetched(drop: Promise<Drop>, failure: string): Promise<void> {
    const fetched = await drop.catch(() => void (this.#page.messages.alert = failure));
    if (fetched) await this.open(fetched);
  }

  async open(drop: Drop): Promise<void> {
    const { messages, muteSets, loader } = this.#page;
    this.cancel();
    messages.alert = undefined;
    if (drop.files.length === 0) {
      messages.alert = 'This folder holds no plan. Save one there with: terraform show -json tfplan > plan.json';
      return;
    }
    await loader.run(drop.name, async (load) => {
      const reading = load.read(drop);
      preloadEditor();
      const { hasReview, ruleFiles } = await reading;
      const { review } = this.#page;
      if (hasReview && review) await this.#openOver(review, load, drop);
      else if (hasReview) await this.#start(load, drop, { muteSets: muteSets.takeWaiting() });
      for (const file of ruleFiles) await muteSets.takeFile(file, this.#page.review);
    });
  }

  /** Whether the open review compares two states whose files are still at hand. */
  get canSwap(): boolean {
    return this.#page.review?.summary.sources[0]?.kind === 'states' && this.#holder.drop?.files.length === 2;
  }

  /** A file picker gives the states in the order of their names, which the user cannot change. */
  swapStates(): Promise<void> {
    const drop = dropOf(this.#holder.drop?.files.toReversed() ?? []);
    return this.#page.loader.run(drop.name, async (load) => {
      await load.read(drop);
      await this.#start(load, drop);
    });
  }

  restore(id: string): Promise<void> {
    return this.#page.loader.run('Saved review', async (load) => {
      const { store, messages } = this.#page;
      const [record, found] = await Promise.all([store?.review(id), load.worker.call('restore', id)]).catch(() => []);
      if (load.worker.ended) return;
      if (!store || !record || !found) {
        messages.alert = 'This review is not saved in this browser. Drop its file to open it again.';
        return;
      }
      const review = await OpenReview.of(load.worker, record, this.#page);
      await review.annotations.restore(store);
      if (load.worker.ended) return review.close();
      this.#holder.hold(review, load);
    });
  }

  cancel(): void {
    this.chooser.question?.answer('cancel');
    this.#page.loader.cancel();
  }

  /** The files may be a second state, the open review's own again, a newer revision, or something else. */
  async #openOver(earlier: OpenReview, load: Load, drop: Drop): Promise<void> {
    const { worker } = load;
    if (earlier.worker.ended) return this.#start(load, drop);
    const [first, second] = await Promise.all([earlier.worker.call('stateFile'), worker.call('stateFile')]);
    if (first && second) {
      const both = dropOf([first, second]);
      await load.read(both);
      return this.#start(load, both);
    }

    const document = await earlier.worker.call('handOver');
    const mayBeSame = !earlier.summary.hasClearText && (await worker.call('looksLike', document));
    const choice = await this.chooser.choose(earlier, drop, { mayBeSame, isState: second !== undefined });

    if (choice === 'review') await this.#start(load, drop);
    if (choice === 'same') {
      await worker.call('takeOver', document);
      await this.#holder.move(earlier, load, drop);
      this.#page.messages.confirm('The file is open again, with its values');
    }
    if (choice === 'revision') {
      const identical = await worker.call('revise', document);
      const { name, revision, muteSets } = earlier.record;
      await this.#start(load, drop, { name, revision: revision + 1, muteSets });
      this.#holder.review?.annotations.inherit(earlier.annotations, identical);
    }
  }

  async #start(load: Load, drop: Drop, fields: Partial<SavedReview> = {}): Promise<void> {
    const review = await this.#begin(load, { name: drop.name, stamp: stampOf(drop), ...fields }, drop);
    this.#page.router.go({ id: review.id });
  }

  async #begin(load: Load, fields: Partial<SavedReview> & { name: string }, drop?: Drop): Promise<OpenReview> {
    const record = { id: newId(), savedAt: Date.now(), headline: '', revision: 1, muteSets: [], ...fields };
    const review = await OpenReview.of(load.worker, record, this.#page);
    review.save();
    this.#holder.hold(review, load, drop);
    return review;
  }
}
