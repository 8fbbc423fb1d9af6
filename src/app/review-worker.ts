import { wrap, type Remote } from 'comlink';
import type { WorkerApi } from '../worker/main';
import AnalysisWorker from '../worker/main?worker';
import type { Session } from '../worker/session';
import { newId } from './id';

/** The worker ended before it answered. Whoever ended it, or saw it die, tells the user. */
export class WorkerGone extends Error {
  override name = 'WorkerGone';
}

export type Method = keyof Session;
export type Arguments<Name extends Method> = Parameters<Session[Name]>;
export type Answer<Name extends Method> = Awaited<ReturnType<Session[Name]>>;

/** Owns one worker. This is the one place that creates them. */
export class ReviewWorker {
  /** Called if the worker ends without being told to. */
  ondeath: (() => void) | undefined;
  readonly #worker = new AnalysisWorker();
  readonly #api: Remote<WorkerApi> = wrap(this.#worker);
  readonly #waiting = new Set<(error: Error) => void>();
  #ended = false;
  #started = false;

  constructor() {
    this.#worker.addEventListener('error', () => this.#die());
    const lock = `plansift-worker-${newId()}`;
    this.#api
      .holdLock(lock)
      .finally(() => (this.#started = true))
      .then(
        () => navigator.locks.request(lock, () => this.#die()),
        // Plain HTTP has no locks. There only an uncaught error shows that the worker died.
        () => {},
      );
  }

  /** Whether it has ever answered. If not, its script did not load. */
  get started(): boolean {
    return this.#started;
  }

  get ended(): boolean {
    return this.#ended;
  }

  /** Calls a method of the worker's Session. Unlike comlink alone, it rejects if the worker ends first. */
  call<Name extends Method>(name: Name, ...args: Arguments<Name>): Promise<Answer<Name>> {
    if (this.#ended) return Promise.reject(new WorkerGone());
    const session = this.#api.session as unknown as Record<Name, (...args: unknown[]) => Promise<never>>;
    return new Promise((resolve, reject) => {
      this.#waiting.add(reject);
      session[name](...args)
        .then(resolve, reject)
        .finally(() => this.#waiting.delete(reject));
    });
  }

  end(): void {
    this.#ended = true;
    this.#worker.terminate();
    for (const reject of this.#waiting) reject(new WorkerGone());
    this.#waiting.clear();
  }

  #die(): void {
    if (this.#ended) return;
    this.end();
    this.ondeath?.();
  }
}
