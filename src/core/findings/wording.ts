import type { Change } from '../review/types';

const MOST_NAMED = 5;

/** `a`, `a and b`, `a, b and c`; a long list ends in a count. */
export function inWords(names: string[]): string {
  const shown =
    names.length > MOST_NAMED ? [...names.slice(0, MOST_NAMED - 1), `${names.length - MOST_NAMED + 1} more`] : names;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}`;
}

/** For the start of a title. */
export function withArticle(noun: string): string {
  return `${/^[aeio]/.test(noun) ? 'An' : 'A'} ${noun}`;
}

const FATES = new Map([
  ['reverted', ' This plan undoes that.'],
  ['left', ' This plan leaves it so.'],
]);

/** One sentence on what a resource now does that it did not, by plan or by drift. */
export function newly({ address, section, fate }: Change, does: string): string {
  if (section !== 'drift') return `${address} newly ${does}.`;
  return `${address} was changed outside Terraform, and now ${does}.${FATES.get(fate?.outcome ?? '') ?? ''}`;
}
