import { listed } from '../../base/listed';
import type { Change } from '../../model/review';

/** A reader has to act on what a finding names, so it names more than a cause does. */
export function inWords(names: string[]): string {
  return listed(names, { most: 5 });
}

/** For the start of a title. */
export function withArticle(noun: string): string {
  return `${/^[aeio]/.test(noun) ? 'An' : 'A'} ${noun}`;
}

const FATES = new Map([
  ['reverted', ' This plan undoes that.'],
  ['left', ' This plan leaves it as it is.'],
]);

/** One sentence on what a resource now does that it did not, by plan or by drift. */
export function newly({ address, section, fate }: Change, does: string, guess?: string): string {
  if (guess) return `After this plan, ${address} probably ${does}. ${guess}`;
  if (section !== 'drift') return `${address} newly ${does}.`;
  return `${address} was changed outside Terraform, and now ${does}.${FATES.get(fate?.outcome ?? '') ?? ''}`;
}
