import { isSurelyConfiguration } from '../read/configuration-files';

/** Caches, version control and the README. */
const BESIDE_PLANS = /^\.|^node_modules$|^readme(\.\w+)?$/i;

/** Whether a folder of plans is read without its file or folder of this name, by the page and the command alike. */
export function isSkipped(name: string): boolean {
  return BESIDE_PLANS.test(name) || isSurelyConfiguration(name);
}
