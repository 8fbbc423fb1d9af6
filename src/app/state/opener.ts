import type { SavedReview } from '../../store/database';
import type { Received } from '../../worker/received';
import { compact } from '../compact';
import { preloadEditor, preloadEditorCode } from '../detail/monaco/preload';
import { newId } from '../id';
import { dropOf, stampOf, type Drop } from '../input/sources';
import { Chooser, type Choice } from './chooser.svelte';
import type { Holder } from './holder.svelte';
import type { Load, Loader } from './loader.svelte';
import { OpenReview, type Services } from './open-review.svelte';
import { Refusal, STORAGE_FAILED } from './messages.svelte';
import type { Recents } from './recents.svelte';
import type { Router } from './router.svelte';

interface Page extends Services {
  loader: Loader;
  router: Router;
  recents: Recents;
  /** The one on the screen. */
  review: OpenReview | undefined;
}

/** In bytes. */
const LARGE_DROP = 16e6;

/**
 * On a large plan, the worker with its compiler and garbage collector fills two cores. Making the editor beside it
 * would then delay the list, and block the page twice as long.
 */
function leavesCoreFree({ files }: Drop): boolean {
  return navigator.hardwareConcurrency > 2 || files.reduce((size, { blob }) => size + blob.size, 0) < LARGE_DROP;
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

  /** Call it while files are chosen. */
  prepare(): void {
    this.#page.loader.prepare();
    preloadEditor();
  }

  /** Only a saved review that is equal in every field stands in for it, so a stranger's link can never touch another. */
  async openReceived(received: Received, name: string): Promise<void> {
    const { router, loader } = this.#page;
    const { view, change } = router.route;
    await loader.run(name, async (load) => {
      preloadEditor();
      const stamp = await load.worker.call('receive', received);
      const saved = await this.#savedCopy(load, stamp);
      const review = await (saved ? this.#resume(load, saved) : this.#begin(load, { name, stamp }));
      if (!review) return;
      router.go({ id: review.id, view, change }, { replace: true });
      if (compact.current) router.putListBehind();
    });
  }

  async openFetched(drop: Promise<Drop>, failure: string): Promise<void> {
    const fetched = await drop.catch(() => void (this.#page.messages.alert = failure));
    if (fetched) await this.open(fetched);
  }

  /** Resolves to whether the files could be read. */
  async open(drop: Drop): Promise<boolean> {
    const { messages, muteSets, loader } = this.#page;
    this.cancel();
    messages.alert = undefined;
    if (drop.files.length === 0) {
      messages.alert = 'This folder holds no plan. Save one there with: terraform plan -out=tfplan';
      return false;
    }
    let isRead = false;
    await loader.run(drop.name, async (load) => {
      const reading = load.read(drop);
      if (leavesCoreFree(drop)) preloadEditor();
      else preloadEditorCode();
      const { hasReview, ruleFiles, schemas } = await reading;
      isRead = true;
      const { review } = this.#page;
      if (hasReview && review && (await this.#openOver(review, load, drop)) === 'cancel') return;
      if (hasReview && !review) await this.#start(load, drop, { muteSets: muteSets.takeWaiting() });
      if (!hasReview && schemas.length > 0) await this.#applySchemas(load);
      for (const file of ruleFiles) await muteSets.takeFile(file, this.#page.review);
    });
    return isRead;
  }

  /** Whether the open review compares two states whose files are still at hand. */
  get canSwap(): boolean {
    const [source] = this.#page.review?.summary.sources ?? [];
    // With serials, the order is known.
    return source?.kind === 'states' && !source.serials && (this.#holder.drop?.files.length ?? 0) >= 2;
  }

  /** A file picker gives the states in the order of their names, which the user cannot change. */
  async swapStates(): Promise<void> {
    const { review, drop: before } = this.#holder;
    if (!review || !before) return;
    const drop = dropOf(before.files.toReversed());
    await this.#page.loader.run(drop.name, async (load) => {
      await load.read(drop);
      await this.#holder.move(review, load, drop);
      const name = review.record.name === dropOf(before.files).name ? drop.name : review.record.name;
      review.save({ name, stamp: stampOf(drop), savedAt: Date.now() });
    });
  }

  restore(id: string): Promise<void> {
    return this.#page.loader.run('Saved review', async (load) => {
      const record = await this.#page.store?.review(id).catch(() => {
        throw new Refusal(`${STORAGE_FAILED}, so the saved review cannot be read. Drop its file to open it again.`);
      });
      if (!record || !(await load.worker.call('restore', id))) {
        throw new Refusal(
          'This review is not saved in this browser. Drop its file to open it again. If someone sent you this address, ask for a link from “Share”.',
        );
      }
      await this.#resume(load, record);
    });
  }

  cancel(): void {
    this.chooser.question?.answer('cancel');
    this.#page.loader.cancel();
  }

  /** Judges the open review again, if its files are at hand. A revision would lose its comparison. */
  async #applySchemas(load: Load): Promise<void> {
    const { review, messages } = this.#page;
    const { drop } = this.#holder;
    if (!review || !drop || review.summary.revision || !review.summary.hasClearText) {
      return messages.confirm('The schema applies to the files that you open next');
    }
    await load.read(drop);
    await this.#holder.move(review, load, drop);
    review.save();
    messages.confirm('Reviewed again, with the schema');
  }

  /** The files may be a second state, the open review's own again, a newer revision, or something else. */
  async #openOver(earlier: OpenReview, load: Load, drop: Drop): Promise<Choice> {
    const { worker } = load;
    if (earlier.worker.ended) return this.#start(load, drop).then(() => 'review');
    const [first, second] = await Promise.all([earlier.worker.call('stateFile'), worker.call('stateFile')]);
    if (first && second) {
      const both = dropOf([first, second]);
      await load.read(both);
      await this.#start(load, both);
      return 'review';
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
      const inBoth = await worker.call('revise', document);
      const { name, revision, muteSets } = earlier.record;
      await this.#start(load, drop, { name, revision: revision + 1, muteSets });
      this.#holder.review?.annotations.inherit(earlier.annotations, revision, inBoth);
    }
    return choice;
  }

  async #savedCopy({ worker }: Load, stamp: string): Promise<SavedReview | undefined> {
    await this.#page.recents.refresh();
    for (const record of this.#page.recents.reviews) {
      if (record.stamp === stamp && (await worker.call('isSavedAs', record.id))) return record;
    }
  }

  /** Nothing if the load was cancelled. */
  async #resume(load: Load, record: SavedReview): Promise<OpenReview | undefined> {
    await load.screensLoaded;
    const review = await OpenReview.of(load.worker, record, this.#page);
    if (this.#page.store) await review.annotations.restore(this.#page.store);
    if (load.worker.ended) return void review.close();
    this.#holder.hold(review, load);
    return review;
  }

  async #start(load: Load, drop: Drop, fields: Partial<SavedReview> = {}): Promise<void> {
    const review = await this.#begin(load, { name: drop.name, stamp: stampOf(drop), ...fields }, drop);
    this.#page.router.go({ id: review.id });
  }

  async #begin(load: Load, fields: Partial<SavedReview> & { name: string }, drop?: Drop): Promise<OpenReview> {
    const record = { id: newId(), savedAt: Date.now(), headline: '', revision: 1, muteSets: [], ...fields };
    await load.screensLoaded;
    const review = await OpenReview.of(load.worker, record, this.#page);
    review.save();
    this.#page.recents.askToPersist();
    this.#holder.hold(review, load, drop);
    return review;
  }
}
