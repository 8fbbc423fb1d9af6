import { expose } from 'comlink';
import { Session } from './session';

/** The browser frees the lock when the worker ends, for whatever reason. No event tells the page of that. */
function holdLock(name: string): Promise<void> {
  return new Promise((held, failed) => {
    navigator.locks.request(name, () => new Promise(() => held())).catch(failed);
  });
}

const api = { session: new Session(), holdLock };

export type WorkerApi = typeof api;

expose(api);
