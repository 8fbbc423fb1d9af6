/** The entries that are in the plan only because values are unknown, and the policies whose verdict is a guess. */
import { groupBy } from '../../base/collections';
import { pathText } from '../../base/words';
import { locationText } from '../../model/location';
import type { Change, Review } from '../../model/review';
import type { Consequences } from '../../view/consequences';
import { addressOfId } from '../../view/link';
import { assumptionsOf } from '../../view/story/noise';
import { onlyTurnsUnknown } from '../../view/unknowns';
import { actionSymbol } from '../../view/wording';
import { fixBlocks, inUnit, joined, prose, someOf, type Entry, type Part } from './blocks';
import { entryOf, type Context } from './changes';
import { diffBlocks } from './diff';

const MOST_PARTS = 3;
const MOST_FIXES = 10;

/** The real ones among them, but for replacements, which stand with the dangers. */
export function listedAsConsequence({ verdict, action }: Change): boolean {
  return verdict === 'real' && action === 'update';
}

export function consequenceParts(groups: Consequences[], context: Context): Part[] {
  const parts = groups.map(({ rootIds, entries }): Part => {
    const listed = entries.filter(listedAsConsequence);
    return {
      title: 'Unknown until the apply',
      count: listed.length,
      keepsNames: true,
      entries: listed.map((change) => consequenceEntry(change, context)),
      notes: rootIds.length > 0 ? [`Set off by ${someOf(rootIds.map(addressOfId), context.options)}.`] : [],
    };
  });
  const filled = parts.filter(({ entries }) => entries.length > 0);
  if (filled.length <= MOST_PARTS) return filled;
  const entries = filled.flatMap(({ entries, notes = [] }) =>
    entries.map((entry) => ({ ...entry, details: [...notes.map((note) => prose(note)), ...entry.details] })),
  );
  return [{ title: 'Unknown until the apply', count: entries.length, keepsNames: true, entries }];
}

/** The story has told the cause and the fix. An old value that merely turns unknown is not worth its lines. */
function consequenceEntry(change: Change, context: Context): Entry {
  const { options } = context;
  if (options.all || options.unchangedAttributes || !onlyTurnsUnknown(change.tree))
    return entryOf(change, diffBlocks(change, options), context);
  const entry = entryOf({ ...change, cause: undefined, policies: undefined }, [], context);
  const isPartlyKnown = change.policies?.some(({ predicted }) => predicted);
  const what = isPartlyKnown
    ? `parts of ${realPaths(change, context)} turn unknown, and the rest seems as before`
    : `${realPaths(change, context)} unknown`;
  return { ...entry, text: joined(entry.text, what) };
}

function realPaths({ attributes }: Change, { options }: Context): string {
  return someOf(
    attributes.flatMap(({ verdict, path }) => (verdict === 'real' ? [pathText(path)] : [])),
    options,
  );
}

/** The story has the words of the best fix. This has its code, and the other ways. */
export function fixPart(groups: Consequences[]): Part {
  const seen = new Set<string>();
  const fixes = groups.flatMap(({ fixes, entries }) => [
    ...fixes,
    ...entries.flatMap(({ cause }) => cause?.fixes.slice(0, 1) ?? []),
  ]);
  const distinct = fixes.filter(({ text }) => !seen.has(text) && seen.add(text));
  const isToldWhole = distinct.length === 1 && !distinct[0]?.code;
  const told = isToldWhole ? [] : distinct.slice(0, MOST_FIXES);
  // Several edits may need the same block of code, which then follows the last of them.
  const entries = [...groupBy(told, (fix) => fix.code ?? fix).values()].flatMap((same) =>
    same.map((fix) => ({ text: fix.text, details: fix === same.at(-1) ? fixBlocks(fix).slice(1) : [] })),
  );
  return { title: 'Ways to stop the noise', entries };
}

export function guessPart(review: Review, guessed: Change[]): Part {
  return {
    title: 'Probably unchanged, which is a guess',
    count: guessed.length,
    notes: [
      'The plan does not hold the new text of these policies, so the verdict is a guess.',
      ...assumptionsOf(review, guessed).map((assumption) => `It assumes that ${assumption}`),
    ],
    keepsNames: true,
    entries: guessed.map((change) => ({
      label: actionSymbol(change),
      tone: 'quiet',
      subject: change.address,
      text: joined(inUnit(change), change.source && locationText(change.source)),
      details: [],
    })),
  };
}
