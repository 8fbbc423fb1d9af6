/** The changes of a report, grouped by danger. */
import { groupBy } from '../../base/collections';
import { pathText } from '../../base/words';
import type { Action, Change, Review } from '../../model/review';
import { dangerOf, isDestructive, widens, type Danger } from '../../view/danger';
import { effectsOf } from '../../view/effects';
import { changeById } from '../../view/link';
import { matters, noiseRulesOf } from '../../view/summary';
import { actionSymbol, FATE_SENTENCES, verdictLabel } from '../../view/wording';
import { policyBlocks } from './access';
import {
  fixBlocks,
  inUnit,
  joined,
  prose,
  someOf,
  type Block,
  type Entry,
  type Part,
  type ReportOptions,
} from './blocks';
import { diffBlocks } from './diff';

const TONES: Partial<Record<Action, Entry['tone']>> = { create: 'good', delete: 'danger', replace: 'danger' };

/** Nobody reads the values of more new resources than this. Their access and findings are still told. */
const CROWD = 100;

interface Context {
  review: Review;
  options: ReportOptions;
  danger: Danger;
  toldFixes: Set<string>;
}

export function changeParts(review: Review, changes: Change[], options: ReportOptions): Part[] {
  const danger = dangerOf(review);
  const parts = groupBy(danger.sort(changes), (change) =>
    change.unchanged && matters(change) ? 'As in the earlier review' : danger.titleOf(change),
  );
  const toldFixes = new Set<string>();
  return [...parts].map(([title, members]) => {
    const isCrowd = !options.all && members.length > CROWD && members.every(({ action }) => action === 'create');
    const entries = members.map((change) =>
      entryOf(change, isCrowd ? [] : diffBlocks(change, options), { review, options, danger, toldFixes }),
    );
    return {
      title,
      hint: isCrowd ? '`--all` shows their values.' : undefined,
      count: members.length,
      entries: foldAlike(entries),
    };
  });
}

function entryOf(change: Change, diff: Block[], { review, options, danger, toldFixes }: Context): Entry {
  const { action, section, deposed, verdict } = change;
  const access = danger.accessOf(change);
  const text = joined(
    section === 'plan' ? action : `${section} ${action}`,
    action === 'other' && `an action that Plansift does not know: ${change.actions.join(', ')}`,
    deposed !== undefined && `deposed ${deposed}`,
    inUnit(change),
    verdict !== 'real' && verdictLabel(verdict),
    access && `access: ${access}`,
    change.policies?.some(({ predicted }) => predicted) && 'predicted',
    change.revised,
  );
  const details = [
    ...sentencesOn(change, review).map((sentence) => prose(sentence)),
    ...(change.policies ?? []).flatMap((policy) => policyBlocks(policy, change.policies?.length === 1)),
    ...diff,
    ...setAsideIn(change, review, options),
    ...causeBlocks(change, review, toldFixes),
    ...renameBlocks(change, review),
  ];
  const tone = !matters(change) ? 'quiet' : widens(access) ? 'danger' : (TONES[action] ?? 'warning');
  return { label: actionSymbol(change), tone, subject: change.address, text, details };
}

function sentencesOn(change: Change, { shared }: Review): string[] {
  const { remarks = [], previousAddress, imported, fate } = change;
  const note = shared?.notes?.find(({ changeId }) => changeId === change.id);
  const sentences = [
    ...remarks,
    previousAddress !== undefined && `Moved from ${previousAddress}.`,
    imported && (imported.id === undefined ? 'It is imported.' : `Imported from ${imported.id}.`),
    fate && FATE_SENTENCES[fate.outcome],
    note && `The sender's note: ${note.text}`,
  ];
  return sentences.filter((sentence) => typeof sentence === 'string');
}

/** Each hidden difference of a listed change, with its reason. */
function setAsideIn(change: Change, { rules }: Review, options: ReportOptions): Block[] {
  const pathsWhere = (test: (attribute: Change['attributes'][number]) => boolean): string =>
    someOf([...new Set(change.attributes.filter(test).map(({ path }) => pathText(path)))], options);
  const reasons = noiseRulesOf(change).map((id) => {
    const paths = pathsWhere(({ rule }) => rule === id);
    return prose(`Set aside: ${paths ? `${paths} (${rules[id]?.title})` : rules[id]?.title}`, 'quiet');
  });
  const muted = pathsWhere(({ verdict }) => verdict === 'muted');
  return muted ? [...reasons, prose(`Muted: ${muted}`, 'quiet')] : reasons;
}

/** Twenty effects of one cause have one fix, which is told once. */
function causeBlocks(change: Change, { changes }: Review, toldFixes: Set<string>): Block[] {
  const effects = effectsOf(changes, change.id);
  const blocks = [change.cause?.explanation, effects?.sentence].flatMap((text) => (text ? [prose(text)] : []));
  // The effects may all be hidden, so their cause gives the fix.
  const [effect] = (effects?.effectIds ?? [])
    .map((id) => changeById(changes, id))
    .filter((each) => each?.cause?.fixes.length);
  const fixes = (change.cause?.fixes.length ? change : effect)?.cause?.fixes ?? [];
  const untold = fixes.filter(({ text }) => !toldFixes.has(text));
  for (const { text } of untold) toldFixes.add(text);
  return [...blocks, ...untold.flatMap((fix, index) => fixBlocks(fix, index === 0 ? 'To stop this noise' : 'Or'))];
}

function renameBlocks(change: Change, { changes }: Review): Block[] {
  if (!change.rename) return [];
  const other = changeById(changes, change.rename.changeId)?.address;
  if (!isDestructive(change)) return [prose(`This looks like ${other} under a new name.`)];
  const text = `To keep the object as ${other}, add this block.`;
  return fixBlocks({ text, code: change.rename.block }, 'This looks like a rename');
}

/** Entries whose details read alike stand together, and only the first shows them: one tag on 120 resources. */
function foldAlike(entries: Entry[]): Entry[] {
  const folds = new Map<unknown, Entry[]>();
  for (const entry of entries) {
    const key = entry.details.some(({ kind }) => kind === 'diff') ? JSON.stringify(entry.details) : entry;
    const fold = folds.get(key);
    if (fold) fold.push({ ...entry, text: joined(entry.text, 'like the one above'), details: [] });
    else folds.set(key, [entry]);
  }
  return [...folds.values()].flat();
}
