import type { Store, Topic } from '../../store/store';
import { compact } from '../compact';
import { fromCommand } from '../input/sources';
import { Holder } from './holder.svelte';
import { Loader } from './loader.svelte';
import { Messages, STORAGE_FAILED } from './messages.svelte';
import { MuteSets } from './mute-sets.svelte';
import type { OpenReview } from './open-review.svelte';
import { Opener } from './opener';
import { Recents } from './recents.svelte';
import { Router } from './router.svelte';
import { Settings } from './settings.svelte';

/** What differs between the site and the single HTML file. */
export interface Host {
  /** Without one, nothing is saved. */
  store?: Store;
  /** Where the app is served. A file on disk has no site to link to, or to fetch samples from. */
  siteUrl?: string;
  /** The app as one HTML file. */
  template(): Promise<string>;
}

/** The page's state, put together. The URL says which review is on the screen. */
export class Workspace {
  readonly host: Host;
  readonly store: Store | undefined;
  readonly messages = new Messages();
  readonly loader = new Loader(this.messages);
  readonly router = new Router(() => void this.followUrl());
  readonly muteSets: MuteSets;
  readonly recents: Recents;
  readonly settings: Settings;
  /** Switches to a newer version of the app, where one is ready. */
  update = $state.raw<() => void>();
  /** What stands in the dialog for pasting, until it has opened as a review. */
  pastedText = $state('');

  readonly #holder = new Holder(this.loader, this.messages);
  readonly opener: Opener = new Opener(this, this.#holder);
  readonly review = $derived(this.#holder.review?.id === this.router.route.id ? this.#holder.review : undefined);

  constructor(host: Host) {
    const { store } = host;
    this.host = host;
    this.store = store;
    this.muteSets = new MuteSets(store, this.messages, () => this.#holder.review?.applyMutes());
    this.recents = new Recents(store);
    this.settings = new Settings(store);
    store?.watch((topic) => void this.#followOtherTab(topic));
  }

  /** The review that opening another would close, if it has marks or notes that are saved nowhere. */
  get unsavedReview(): OpenReview | undefined {
    return this.#holder.review?.saving.hasUnsavedWork ? this.#holder.review : undefined;
  }

  /** Opens what the URL names. */
  async followUrl(): Promise<void> {
    const route = this.router.route;
    this.opener.cancel();
    if (route.open !== undefined) {
      this.router.go({}, { replace: true });
      const gone = 'The command no longer serves these files. Run it again, or drop the files here.';
      return this.opener.openFetched(fromCommand(route.open), gone);
    }
    if (route.r !== undefined) return this.opener.openReceived({ packed: route.r }, 'Shared review');
    if (route.review !== undefined) {
      const name = route.review.replace(/.*\//s, '');
      return this.opener.openReceived({ path: route.review, site: document.baseURI }, name);
    }
    if (route.id === undefined || this.review) return;
    await this.opener.restore(route.id);
    if (this.router.route !== route) return;
    if (!this.review) this.router.go({}, { replace: true });
    else if (compact.current) this.router.putListBehind();
  }

  async rename(id: string, name: string): Promise<void> {
    const held = this.#holder.review;
    if (held?.id === id) held.record = { ...held.record, name };
    await this.recents
      .rename(id, name)
      .catch(() => (this.messages.alert = `${STORAGE_FAILED}, so the name is not saved.`));
  }

  /** Without an id, all of them. */
  async delete(id?: string): Promise<void> {
    const held = this.#holder.review;
    if (held && (id ?? held.id) === held.id) {
      this.router.go({}, { replace: true });
      await this.#holder.release();
    }
    await this.recents.delete(id).catch(() => (this.messages.alert = `${STORAGE_FAILED}, so nothing was deleted.`));
  }

  async #followOtherTab(topic: Topic): Promise<void> {
    if (topic === 'settings') return this.settings.refresh();
    if (topic === 'muteSets') return this.muteSets.refresh();
    void this.recents.refresh();
    const held = this.#holder.review;
    if (!held || held.saving.status === 'saving') return;
    const record = await this.store?.review(held.id).catch(() => held.record);
    // A tab that swaps two states saves their review anew.
    const isReplaced = record !== undefined && record.savedAt !== held.record.savedAt;
    if (!isReplaced) await held.follow(record);
    else await (this.review ? this.opener.restore(held.id) : this.#holder.release());
  }
}
