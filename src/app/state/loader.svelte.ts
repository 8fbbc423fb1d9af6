import { proxy } from 'comlink';
import type { Drop } from '../input/sources';
import { ReviewWorker, type Answer } from '../review-worker';
import { Refusal, type Messages } from './messages.svelte';

export interface Progress {
  title: string;
  stage: string;
}

/** What a load may do. Once it is cancelled, every call to its worker rejects. */
export interface Load {
  worker: ReviewWorker;
  /** Opens the files' review in the worker, and gives their mute rules and schemas. */
  read: (drop: Drop) => Promise<Answer<'load'>>;
  /** Resolves once a review can be drawn. */
  screensLoaded: Promise<void>;
  /** Without this the worker is ended when the load is over. */
  keepWorker: () => void;
}

const DIED = 'The background worker stopped while reading, perhaps for lack of memory. Nothing was lost; try again.';
const NOT_LOADED =
  'Plansift could not load a part of itself: the network is off, or the site has changed. Check the connection, and reload the page.';

/** Runs one load at a time, each in a new worker, so that cancelling it or a crash leaves the open review intact. */
export class Loader {
  progress = $state.raw<Progress>();
  screens = $state.raw<typeof import('../review/screens')>();
  readonly #messages: Messages;
  #worker: ReviewWorker | undefined;
  /** Started ahead for the next load. */
  #spare: ReviewWorker | undefined;
  /** The provider schemas dropped so far. They go with every later load, until the tab is closed. */
  #schemas: Drop['files'] = [];

  constructor(messages: Messages) {
    this.#messages = messages;
  }

  /** Starts the next load's worker and loads the screens now, since that takes as long as reading a usual plan. */
  prepare(): void {
    if (!this.#spare || this.#spare.ended) this.#spare = new ReviewWorker();
    // The load tries again, and reports a failure.
    this.#loadScreens().catch(() => {});
  }

  async run(title: string, job: (load: Load) => Promise<void>): Promise<void> {
    this.cancel();
    const worker = this.#spare && !this.#spare.ended ? this.#spare : new ReviewWorker();
    this.#spare = undefined;
    const isCurrent = (): boolean => this.#worker === worker;
    worker.ondeath = () => (this.#messages.alert = worker.started ? DIED : NOT_LOADED);
    this.#worker = worker;
    this.progress = { title, stage: 'Reading' };
    const report = (stage: string): unknown => isCurrent() && (this.progress = { title, stage });
    const screensLoaded = this.#loadScreens();
    // A job that fails sooner never waits for it.
    screensLoaded.catch(() => {});
    try {
      await job({
        worker,
        screensLoaded,
        read: async ({ files }) => {
          const isDropped = ({ name }: { name: string }): boolean => files.some((file) => file.name === name);
          const kept = this.#schemas.filter((schema) => !isDropped(schema));
          const answer = await worker.call('load', [...kept, ...files], document.baseURI, proxy(report));
          this.#schemas = answer.schemas;
          return { ...answer, schemas: answer.schemas.filter(isDropped) };
        },
        keepWorker: () => isCurrent() && (this.#worker = this.progress = undefined),
      });
    } catch (error) {
      this.#messages.fail(error);
    }
    if (isCurrent()) this.cancel();
  }

  async #loadScreens(): Promise<void> {
    this.screens ??= await import('../review/screens').catch(() => Promise.reject(new Refusal(NOT_LOADED)));
  }

  cancel(): void {
    this.#worker?.end();
    this.#worker = this.progress = undefined;
  }
}
