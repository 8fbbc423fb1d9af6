import type { SavedReview } from '../../store/database';
import type { Store } from '../../store/store';
import type { Received } from '../../worker/received';
import { preloadEditor } from '../detail/monaco/preload';
import { newId } from '../id';
import { dropOf, fromCommand, stampOf, type Drop } from '../input/sources';
import { Chooser } from './chooser.svelte';
import { Holder } from './holder.svelte';
import { Loader, type Load } from './loader.svelte';
import { Messages } from './messages.svelte';
import { MuteSets } from './mute-sets.svelte';
import { OpenReview, type Services } from './open-review.svelte';
import { Recents } from './recents.svelte';
import { Router } from './router.svelte';
import { Settings } from './settings.svelte';

/** What differs between the site and the single HTML file. */
export interface Host {
  /** Without one, nothing is saved and nothing says so. */
  store?: Store;
  /** Where the app is served. A file on disk has no site to link to, or to fetch samples from. */
  siteUrl?: string;
  /** The app as one HTML file. */
  template(): Promise<string>;
}

/** Decides which review is open: from files, from storage or from the URL. */
export class Workspace implements Services {
  readonly host: Host;
  readonly store: Store | undefined;
  readonly messages = new Messages();
  readonly loader = new Loader(this.messages);
  readonly router = new Router(() => void this.followUrl());
  readonly muteSets: MuteSets;
  readonly recents: Recents;
  readonly settings: Settings;
  readonly chooser = new Chooser();
  /** Switches to a newer version of the app, where one is ready. */
  update = $state.raw<() => void>();

  readonly #holder = new Holder(this.loader, this.messages);
  readonly review = $derived(this.#holder.review?.id === this.router.route.id ? this.#holder.review : undefined);

  constructor(host: Host) {
    const { store } = host;
    this.host = host;
    this.store = store;
    this.muteSets = new MuteSets(store, this.messages);
    this.recents = new Recents(store);
    this.settings = new Settings(store);
  }

  /** Opens what the URL names. */
  async followUrl(): Promise<void> {
    const route = this.router.route;
    this.cancel();
    if (route.open !== undefined) {
      this.router.go({}, { replace: true });
      const gone = 'The command no longer serves these files. Run it again, or drop the files here.';
      return this.openFetched(fromCommand(route.open), gone);
    }
    if (route.r !== undefined) return this.openReceived({ packed: route.r }, 'Shared review');
    if (route.review !== undefined) {
      return this.openReceived({ path: route.review, site: document.baseURI }, route.review.replace(/.*\//s, ''));
    }
    if (route.id === undefined || this.review) return;
    await this.#restore(route.id);
    if (this.router.route === route && !this.review) this.router.go({}, { replace: true });
  }

  /** It becomes a review of its own, so that a stranger's link can never touch one that is saved. */
  async openReceived(received: Received, name: string): Promise<void> {
    const { view, change } = this.router.route;
    await this.loader.run(name, async (load) => {
      preloadEditor();
      await load.worker.call('receive', received);
      const review = await this.#begin(load, { name });
      this.router.go({ id: review.id, view, change }, { replace: true });
    });
  }

  async openFetched(drop: Promise<Drop>, failure: string): Promise<void> {
    const fetched = await drop.catch(() => void (this.messages.alert = failure));
    if (fetched) await this.open(fetched);
  }

  async open(drop: Drop): Promise<void> {
    this.cancel();
    this.messages.alert = undefined;
    if (drop.files.length === 0) {
      this.messages.alert = 'This folder holds no plan. Save one there with: terraform show -json tfplan > plan.json';
      return;
    }
    await this.loader.run(drop.name, async (load) => {
      const reading = load.read(drop);
      preloadEditor();
      const rules = await reading;
      if (rules) await this.muteSets.takeFile(rules, this.review);
      else if (this.review) await this.#openOver(this.review, load, drop);
      else await this.#start(load, drop, { muteSets: this.muteSets.takeWaiting() });
    });
  }

  cancel(): void {
    this.chooser.question?.answer('cancel');
    this.loader.cancel();
  }

  async rename(id: string, name: string): Promise<void> {
    const held = this.#holder.review;
    if (held?.id === id) held.record = { ...held.record, name };
    await this.recents.rename(id, name).catch(this.messages.fail);
  }

  /** Without an id, all of them. */
  async delete(id?: string): Promise<void> {
    const held = this.#holder.review;
    if (held && (id ?? held.id) === held.id) {
      this.router.go({}, { replace: true });
      await this.#holder.release();
    }
    await this.recents.delete(id).catch(this.messages.fail);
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
      this.messages.confirm('The file is open again, with its values');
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
    this.router.go({ id: review.id });
  }

  async #begin(load: Load, fields: Partial<SavedReview> & { name: string }, drop?: Drop): Promise<OpenReview> {
    const record = { id: newId(), savedAt: Date.now(), headline: '', revision: 1, muteSets: [], ...fields };
    const review = await OpenReview.of(load.worker, record, this);
    review.save();
    this.#holder.hold(review, load, drop);
    return review;
  }

  #restore(id: string): Promise<void> {
    return this.loader.run('Saved review', async (load) => {
      const { store } = this;
      const [record, found] = await Promise.all([store?.review(id), load.worker.call('restore', id)]).catch(() => []);
      if (load.worker.ended) return;
      if (!store || !record || !found) {
        this.messages.alert = 'This review is not saved in this browser. Drop its file to open it again.';
        return;
      }
      const review = await OpenReview.of(load.worker, record, this);
      await review.annotations.restore(store);
      if (load.worker.ended) return review.close();
      this.#holder.hold(review, load);
    });
  }
}
