import type { MuteRule } from '../../core/model/review';
import type { SavedReview } from '../../store/database';
import type { Store } from '../../store/store';
import type { ListQuery, Listing } from '../../worker/list/types';
import type { Summary } from '../../worker/summary';
import type { Answer, Arguments, Method, ReviewWorker } from '../review-worker';
import { Annotations } from './annotations.svelte';
import { firstQuery, ListState } from './list.svelte';
import type { Messages } from './messages.svelte';
import type { MuteSets } from './mute-sets.svelte';
import { Saving } from './saving.svelte';
import { ShareChoices } from './share-choices.svelte';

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
  readonly shareChoices = new ShareChoices();
  readonly #services: Services;
  #worker: ReviewWorker;
  /** The rules that the worker has, as JSON. */
  #appliedRules: string;
  #ahead: { id: string; summary: Summary; answer: Promise<Answer<'detail'>> } | undefined;

  static async of(worker: ReviewWorker, record: SavedReview, services: Services): Promise<OpenReview> {
    if (record.muteSets.length > 0) {
      await services.muteSets.refresh();
      await worker.call('setMutes', services.muteSets.rulesOf(record.muteSets));
    }
    const summary = await worker.call('summary');
    const listing = await worker.call('list', firstQuery(summary));
    return new OpenReview(worker, { ...record, headline: summary.headline }, summary, listing, services);
  }

  constructor(worker: ReviewWorker, record: SavedReview, summary: Summary, listing: Listing, services: Services) {
    this.id = record.id;
    this.record = $state.raw(record);
    this.summary = $state.raw(summary);
    this.#worker = worker;
    this.#services = services;
    this.#appliedRules = JSON.stringify(services.muteSets.rulesOf(record.muteSets));
    this.list = new ListState(firstQuery(summary), listing, (query) => this.ask('list', this.#withAnnotations(query)));
    this.saving = new Saving(services.store);
    this.annotations = new Annotations(record.id, summary.shared?.notes, this.saving, () => {
      if (this.list.readsAnnotations) void this.list.refresh();
    });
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

  async matchingIds(): Promise<string[]> {
    return (await this.ask('matchingIds', this.#withAnnotations(this.list.query))) ?? [];
  }

  /** Writes all of it: at first, and again after a failure or a deletion. */
  save(fields: Partial<SavedReview> = {}): void {
    this.record = { ...this.record, ...fields };
    this.saving.saveDocument(() => this.#worker.call('save', this.record));
    this.annotations.saveAll();
  }

  /** Takes on what another tab made of the record. Without one, it was deleted. */
  async follow(record: SavedReview | undefined): Promise<void> {
    const { saving } = this;
    if (saving.status !== 'saved' && saving.status !== 'deleted') return;
    saving.status = record ? 'saved' : 'deleted';
    saving.setUnsavedWork(!record && !this.annotations.isEmpty);
    this.record = record ?? this.record;
    await this.applyMutes();
  }

  /** Goes on with another worker that holds the same review. The filter, the marks and the place stay. */
  async moveTo(worker: ReviewWorker): Promise<void> {
    await this.saving.settled();
    this.#worker.end();
    this.#worker = worker;
    this.#appliedRules = '';
    await this.applyMutes();
  }

  /** It is saved before the list shows it, so that a reload never takes back what the user has seen. */
  async switchMuteSet(name: string, on: boolean): Promise<void> {
    await this.update(({ muteSets }) => ({
      muteSets: [...muteSets.filter((each) => each !== name), ...(on ? [name] : [])],
    }));
    await this.applyMutes();
  }

  /** Switches its set on too. Gives the step that takes this back. */
  async addMuteRule(name: string, rule: MuteRule): Promise<() => void> {
    const wasOn = this.record.muteSets.includes(name);
    const takeBack = await this.#services.muteSets.add(name, rule);
    await this.switchMuteSet(name, true);
    return () => void this.switchMuteSet(name, wasOn).then(takeBack);
  }

  async applyMutes(): Promise<void> {
    const rules = this.#services.muteSets.rulesOf(this.record.muteSets);
    if (JSON.stringify(rules) === this.#appliedRules) return;
    this.#appliedRules = JSON.stringify(rules);
    await this.ask('setMutes', rules);
    const [summary] = await Promise.all([this.ask('summary'), this.list.refresh()]);
    if (!summary) return;
    this.summary = summary;
    if (summary.headline !== this.record.headline) void this.update(() => ({ headline: summary.headline }));
  }

  async update(edit: (record: SavedReview) => Partial<SavedReview>): Promise<void> {
    this.record = { ...this.record, ...edit(this.record) };
    await this.saving.write(async (store) => (this.record = await store.updateReview(this.id, edit)));
  }

  /** The worker ends once it has saved the review. */
  async close(): Promise<void> {
    this.#worker.ondeath = undefined;
    await this.saving.settled();
    this.saving.setUnsavedWork(false);
    this.annotations.close();
    this.#worker.end();
  }

  #withAnnotations(query: ListQuery): ListQuery {
    if (!this.list.readsAnnotations) return query;
    const { annotations } = this;
    const textOf = (id: string): string => annotations.allOf(id).reduce((all, { text }) => `${all}\n${text}`, '');
    const notes = [...annotations.noted].map((id): [string, string] => [id, textOf(id)]);
    return { ...query, annotations: { viewed: [...annotations.viewed], notes } };
  }
}
