import type { MuteRule } from '../../core/model/review';
import type { SavedReview } from '../../store/database';
import type { Store } from '../../store/store';
import type { Listing } from '../../worker/list/types';
import type { Summary } from '../../worker/summary';
import type { Answer, Arguments, Method, ReviewWorker } from '../review-worker';
import { Annotations } from './annotations.svelte';
import { FIRST_QUERY, ListState } from './list.svelte';
import type { Messages } from './messages.svelte';
import type { MuteSets } from './mute-sets.svelte';
import { Saving } from './saving.svelte';

export interface Services {
  store: Store | undefined;
  messages: Messages;
  muteSets: MuteSets;
}

/** The page's side of the review that a worker holds. */
export class OpenReview {
  readonly id: string;
  record: SavedReview;
  summary: Summary;
  readonly list: ListState;
  readonly saving: Saving;
  readonly annotations: Annotations;
  readonly #services: Services;
  #worker: ReviewWorker;
  #ahead: { id: string; summary: Summary; answer: Promise<Answer<'detail'>> } | undefined;

  static async of(worker: ReviewWorker, record: SavedReview, services: Services): Promise<OpenReview> {
    if (record.muteSets.length > 0) {
      await services.muteSets.refresh();
      await worker.call('setMutes', services.muteSets.rulesOf(record.muteSets));
    }
    const [summary, listing] = await Promise.all([worker.call('summary'), worker.call('list', FIRST_QUERY)]);
    return new OpenReview(worker, { ...record, headline: summary.headline }, summary, listing, services);
  }

  constructor(worker: ReviewWorker, record: SavedReview, summary: Summary, listing: Listing, services: Services) {
    this.id = record.id;
    this.record = $state.raw(record);
    this.summary = $state.raw(summary);
    this.#worker = worker;
    this.#services = services;
    this.list = new ListState(listing, (query) => this.ask('list', query));
    this.saving = new Saving(services.store);
    this.annotations = new Annotations(record.id, this.saving);
  }

  get worker(): ReviewWorker {
    return this.#worker;
  }

  /** Like the worker's `call`, but a failure is told to the user and gives nothing. */
  async ask<Name extends Method>(name: Name, ...args: Arguments<Name>): Promise<Answer<Name> | undefined> {
    try {
      return await this.#worker.call(name, ...args);
    } catch (error) {
      this.#services.messages.fail(error);
    }
  }

  /** Like `ask`, for `answerTo`: the question is put again whenever the verdicts or the worker change. */
  watch<Name extends Method>(name: Name, ...args: Arguments<Name>): Promise<Answer<Name> | undefined> {
    void this.summary;
    return this.ask(name, ...args);
  }

  /** Like `watch('detail')`, but at once if it was read ahead. */
  detail(id: string): Promise<Answer<'detail'>> {
    const { summary } = this;
    return this.#ahead?.id === id && this.#ahead.summary === summary ? this.#ahead.answer : this.ask('detail', id);
  }

  /** Fetches the change that is likely to be opened next, which saves that step a frame. */
  readAhead(id: string): Promise<Answer<'detail'>> {
    this.#ahead = { id, summary: this.summary, answer: this.detail(id) };
    return this.#ahead.answer;
  }

  readonly unfoldAction = async (pattern: string): Promise<Answer<'unfoldAction'>> =>
    (await this.ask('unfoldAction', pattern, document.baseURI)) ?? [];

  save(): void {
    this.saving.saveDocument(() => this.#worker.call('save', this.record));
  }

  /** Goes on with another worker that holds the same review. The filter, the marks and the place stay. */
  async moveTo(worker: ReviewWorker): Promise<void> {
    await this.saving.settled();
    this.#worker.end();
    this.#worker = worker;
    await this.applyMutes();
  }

  /** It is saved before it shows, so that a reload never takes back what the user has seen. */
  async switchMuteSet(name: string, on: boolean): Promise<void> {
    const others = this.record.muteSets.filter((each) => each !== name);
    await this.#update({ muteSets: on ? [...others, name] : others });
    await this.applyMutes();
  }

  /** Replaces the rules of a set. Gives the step that takes this back. */
  async editMuteSet(name: string, rules: MuteRule[], { switchOn = true } = {}): Promise<() => void> {
    const { muteSets } = this.#services;
    const before = { rules: muteSets.rulesOf([name]), on: this.record.muteSets.includes(name) };
    muteSets.put({ name, rules });
    await this.switchMuteSet(name, rules.length > 0 && (switchOn || before.on));
    return () => {
      muteSets.put({ name, rules: before.rules });
      void this.switchMuteSet(name, before.on);
    };
  }

  async applyMutes(): Promise<void> {
    await this.ask('setMutes', this.#services.muteSets.rulesOf(this.record.muteSets));
    const [summary] = await Promise.all([this.ask('summary'), this.list.refresh()]);
    if (!summary) return;
    this.summary = summary;
    void this.#update({ headline: summary.headline });
  }

  /** The worker ends once it has saved the review. */
  async close(): Promise<void> {
    this.#worker.ondeath = undefined;
    await this.saving.settled();
    this.annotations.close();
    this.#worker.end();
  }

  #update(fields: Partial<SavedReview>): Promise<void> {
    this.record = { ...this.record, ...fields };
    return this.saving.write((store) => store.updateReview(this.id, fields));
  }
}
