import { proxy } from 'comlink';
import { counted } from '../../core/view/wording';
import type { SavedReview } from '../../store/database';
import type { Store } from '../../store/store';
import type { LoadedRules } from '../../worker/load';
import type { Received } from '../../worker/received';
import { warmEditor } from '../editor/warm';
import { newId } from '../id';
import { dropOf, fromCommand, stampOf, type Drop } from '../input/sources';
import type { ReviewWorker } from '../review-worker';
import { Loader, type Load } from './loader.svelte';
import { Messages } from './messages.svelte';
import { MuteSets } from './mute-sets.svelte';
import { OpenReview, type Services } from './open-review.svelte';
import { Recents } from './recents.svelte';
import { Router } from './router.svelte';
import { Settings } from './settings.svelte';

/** For one review, lest a worker that keeps dying be restarted for ever. */
const MOST_RESTARTS = 3;

export type Choice = 'review' | 'revision' | 'same' | 'cancel';

/** A plan was dropped on an open review, and waits for the user to say what it is. */
export interface Question {
  name: string;
  earlierName: string;
  /** It gives the very review that is open, which lacks its file. */
  mayBeSame: boolean;
  answer: (choice: Choice) => void;
}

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
  question = $state.raw<Question>();
  /** Switches to a newer version of the app, where one is ready. */
  update = $state.raw<() => void>();

  /** It outlives a visit to the start page, so that Forward returns even to a review that is not saved. */
  #held = $state.raw<OpenReview>();
  /** The files of the held review, to restart its worker where storage has no copy. */
  #drop: Drop | undefined;
  /** The sets of rule files that were dropped while no review was open. */
  #setsForNext: string[] = [];
  #restarts = 0;

  readonly review = $derived.by(() => (this.#held?.id === this.router.route.id ? this.#held : undefined));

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
      void warmEditor();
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
      const reading = this.#read(load, drop);
      void warmEditor();
      const rules = await reading;
      if (rules) await this.#takeRules(rules);
      else if (this.review) await this.#openOver(this.review, load, drop);
      else await this.#start(load, drop, { muteSets: this.#setsForNext.splice(0) });
    });
  }

  cancel(): void {
    this.question?.answer('cancel');
    this.loader.cancel();
  }

  async rename(id: string, name: string): Promise<void> {
    if (this.#held?.id === id) this.#held.record = { ...this.#held.record, name };
    await this.recents.rename(id, name).catch(this.messages.fail);
  }

  /** Without an id, all of them. */
  async delete(id?: string): Promise<void> {
    const held = this.#held;
    if (held && (id ?? held.id) === held.id) {
      this.#held = this.#drop = undefined;
      this.router.go({}, { replace: true });
      await held.close();
    }
    await this.recents.delete(id).catch(this.messages.fail);
  }

  #read({ worker, report }: Load, { files }: Drop): Promise<LoadedRules | undefined> {
    return worker.call('load', files, document.baseURI, proxy(report));
  }

  async #takeRules(file: LoadedRules): Promise<void> {
    const { review } = this;
    await this.muteSets.refresh();
    const name = this.muteSets.remember(file);
    const rules = `${counted(file.rules.length, 'mute rule')} from ${file.name}`;
    if (review) {
      await review.switchMuteSet(name, true);
      this.messages.confirm(`Applied ${rules}`, () => void review.switchMuteSet(name, false));
    } else {
      this.#setsForNext.push(name);
      this.messages.confirm(`${rules} will apply to the next plan that you open`);
    }
  }

  /** The files may be a second state, the open review's own again, a newer revision, or something else. */
  async #openOver(earlier: OpenReview, load: Load, drop: Drop): Promise<void> {
    const { worker } = load;
    if (earlier.worker.ended) return this.#start(load, drop);
    const [first, second] = await Promise.all([earlier.worker.call('stateFile'), worker.call('stateFile')]);
    if (first && second) {
      const both = dropOf([first, second]);
      await this.#read(load, both);
      return this.#start(load, both);
    }

    const document = await earlier.worker.call('handOver');
    const mayBeSame = !earlier.summary.hasClearText && (await worker.call('looksLike', document));
    let choice: Choice;
    if (mayBeSame && stampOf(drop) !== undefined && stampOf(drop) === earlier.record.stamp) choice = 'same';
    else if (second || earlier.summary.loneState) choice = 'review';
    else choice = await this.#ask({ name: drop.name, earlierName: earlier.record.name, mayBeSame });

    if (choice === 'review') await this.#start(load, drop);
    if (choice === 'same') {
      await worker.call('takeOver', document);
      await this.#move(earlier, load);
      this.#drop = drop;
      this.messages.confirm('The file is open again, with its values');
    }
    if (choice === 'revision') {
      const identical = await worker.call('revise', document);
      const { name, revision, muteSets } = earlier.record;
      await this.#start(load, drop, { name, revision: revision + 1, muteSets });
      this.#held?.annotations.inherit(earlier.annotations, identical);
    }
  }

  #ask(about: Omit<Question, 'answer'>): Promise<Choice> {
    const choice = new Promise<Choice>((answer) => (this.question = { ...about, answer }));
    return choice.finally(() => (this.question = undefined));
  }

  async #start(load: Load, drop: Drop, fields: Partial<SavedReview> = {}): Promise<void> {
    const review = await this.#begin(load, { name: drop.name, stamp: stampOf(drop), ...fields }, drop);
    this.router.go({ id: review.id });
  }

  async #begin(load: Load, fields: Partial<SavedReview> & { name: string }, drop?: Drop): Promise<OpenReview> {
    const record = { id: newId(), savedAt: Date.now(), headline: '', revision: 1, muteSets: [], ...fields };
    const review = await OpenReview.of(load.worker, record, this);
    review.save();
    this.#hold(review, load, drop);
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
      this.#hold(review, load);
    });
  }

  #hold(review: OpenReview, load: Load, drop?: Drop): void {
    void this.#held?.close();
    this.#held = review;
    this.#drop = drop;
    this.#restarts = 0;
    this.#watch(review, load);
    this.messages.reset();
    this.messages.announcement = `${review.record.name}: ${review.summary.headline}`;
  }

  #move(review: OpenReview, load: Load): Promise<void> {
    this.#watch(review, load);
    return review.moveTo(load.worker);
  }

  #watch(review: OpenReview, { worker, keepWorker }: Load): void {
    keepWorker();
    worker.ondeath = () => void this.#revive(review, worker);
  }

  async #revive(review: OpenReview, dead: ReviewWorker): Promise<void> {
    const drop = this.#drop;
    this.messages.alert = 'The background worker stopped. Drop the file again to go on.';
    if (++this.#restarts > MOST_RESTARTS || review.worker !== dead || this.loader.progress) return;
    await this.loader.run(review.record.name, async (load) => {
      const restored = (await review.saving.settled()) && (await load.worker.call('restore', review.id));
      if (!restored && !drop) return;
      if (!restored && drop) await this.#read(load, drop);
      await this.#move(review, load);
      this.messages.alert = 'The background worker stopped, and was restarted. Your marks and notes are kept.';
    });
  }
}
