/** The changes of a report, grouped by danger. */
import { groupBy } from '../../base/collections';
import { pathText } from '../../base/words';
import { locationText } from '../../model/location';
import type { Action, Change, Review } from '../../model/review';
import { editsOnlyPolicies } from '../../review/edits';
import { isDestructive, widens, type Danger } from '../../view/danger';
import { rowsOfGroup, sharedRows } from '../../view/gains';
import { groupEdits } from '../../view/identical';
import { addressOfId } from '../../view/link';
import { matters, noiseRulesOf } from '../../view/summary';
import { actionSymbol, FATE_SENTENCES, verdictLabel } from '../../view/wording';
import { policyBlocks } from './access';
import {
  fixBlocks,
  fullName,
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
/** Fewer policies with one gain are each shown with their own diff. */
const SHARED_GAIN_FROM = 5;

export interface Context {
  review: Review;
  options: ReportOptions;
  danger: Danger;
}

type Group = [Change, ...Change[]];

export function changeParts(changes: Change[], context: Context): Part[] {
  const { danger, options } = context;
  const parts = groupBy(danger.sort(changes), (change) =>
    change.unchanged && matters(change) ? 'As in the earlier review' : danger.titleOf(change),
  );
  return [...parts].map(([title, members]) => {
    const isCrowd = !options.all && members.length > CROWD && members.every(({ action }) => action === 'create');
    const entries = groupsOf(members, context).map((group) =>
      entryOfGroup(group, isCrowd ? [] : diffBlocks(group[0], options), context),
    );
    const hint = isCrowd ? '`--all` shows their values.' : undefined;
    return { title, hint, count: members.length, keepsNames: true, entries };
  });
}

/** Changes share an entry if they make one edit, or if their policies gain and lose the same and nothing else differs. */
function groupsOf(changes: Change[], { options, danger }: Context): Group[] {
  if (options.unchangedAttributes) return changes.map((change) => [change]);
  const byGain = [...groupBy(changes, (change) => (!options.all && gainKey(change)) || change).values()];
  const shared = byGain.filter((same) => same.length >= SHARED_GAIN_FROM);
  const taken = new Set(shared.flat());
  const identical = groupEdits(changes.filter((change) => !taken.has(change))).map((group) => group.changes);
  // With `--all` an entry shows its noise too, which may differ.
  const shownAlike = (change: Change): string =>
    JSON.stringify([
      danger.accessOf(change),
      change.attributes.filter(({ verdict }) => verdict === 'muted'),
      options.all && diffBlocks(change, options),
    ]);
  const groups = [
    ...shared,
    ...identical.flatMap((same) => (same.length > 1 ? [...groupBy(same, shownAlike).values()] : [same])),
  ];
  const order = new Map(changes.map((change, index) => [change, index]));
  return groups.sort(([a], [b]) => Number(order.get(a)) - Number(order.get(b)));
}

function gainKey(change: Change): string | undefined {
  const { section, action, type, address, revised, fate, remarks, policies = [] } = change;
  const [policy, other] = policies;
  if (action !== 'update' || !policy || other || change.previousAddress || change.imported) return undefined;
  if (policy.access === 'undecided' || policy.incomplete || policy.gained.length + policy.lost.length === 0)
    return undefined;
  const { gained, lost } = sharedRows(policy, address);
  const whole = [section, type, revised, fate?.outcome, remarks, { ...policy, gained, lost }];
  return editsOnlyPolicies(change) ? JSON.stringify(whole) : undefined;
}

function entryOfGroup(group: Group, diff: Block[], context: Context): Entry {
  const [first] = group;
  if (group.length === 1) return entryOf(first, diff, context);
  const [policy] = first.policies ?? [];
  const sharesGain = policy && !context.options.all && group.length >= SHARED_GAIN_FROM && gainKey(first) !== undefined;
  const rows =
    sharesGain && rowsOfGroup(group.map(({ policies, address }) => ({ rows: policies?.[0] ?? policy, address })));
  const model = {
    ...first,
    unit: undefined,
    deposed: undefined,
    cause: undefined,
    source: undefined,

    ...(rows && { policies: [{ ...policy, ...rows }] }),
  };
  const { label, tone, text, details } = entryOf(
    model,
    rows ? [prose('The diff of the first:'), ...diff] : diff,
    context,
  );
  const what = `The same ${rows ? 'change of access' : 'edit'} on ${group.length} ${first.section === 'output' ? 'outputs' : 'resources'}`;
  return { label, tone, text: joined(what, text), members: group.map(fullName), details };
}

export function entryOf(change: Change, diff: Block[], { review, options, danger }: Context): Entry {
  const { action, section, deposed, verdict, previousAddress, source } = change;
  const access = danger.accessOf(change);
  const text = joined(
    action === 'move' ? `moved from ${previousAddress}` : section === 'plan' ? action : `${section} ${action}`,
    action === 'other' && `an action that Plansift does not know: ${change.actions.join(', ')}`,
    deposed !== undefined && `deposed ${deposed}`,
    inUnit(change),
    !matters(change) && verdictLabel(verdict),
    access && `access: ${access}`,
    change.policies?.some(({ predicted }) => predicted) && 'predicted',
    change.revised,
    source && locationText(source),
  );
  const details = [
    ...sentencesOn(change).map((sentence) => prose(sentence)),
    ...(change.policies ?? []).flatMap((policy) => policyBlocks(policy, change)),
    ...diff,
    ...setAsideIn(change, review, options),
    ...causeBlocks(change, options),
    ...renameBlocks(change),
  ];
  const tone = !matters(change) ? 'quiet' : widens(access) ? 'danger' : (TONES[action] ?? 'warning');
  return { label: actionSymbol(change), tone, subject: change.address, text, details };
}

function sentencesOn({ action, remarks = [], previousAddress, imported, fate }: Change): string[] {
  const sentences = [
    ...remarks,
    previousAddress !== undefined && action !== 'move' && `Moved from ${previousAddress}.`,
    imported && (imported.id === undefined ? 'It is imported.' : `Imported from ${imported.id}.`),
    fate && FATE_SENTENCES[fate.outcome],
  ];
  return sentences.filter((sentence) => typeof sentence === 'string');
}

/** The hidden differences of a listed change, with their reasons. Proven noise is only counted, at the report's end. */
function setAsideIn(change: Change, { rules }: Review, options: ReportOptions): Block[] {
  const attributes = change.attributes.filter(({ verdict }) => options.all || verdict !== 'noise');
  const pathsWhere = (test: (attribute: Change['attributes'][number]) => boolean): string =>
    someOf([...new Set(attributes.filter(test).map(({ path }) => pathText(path)))], options);
  const reasons = noiseRulesOf({ floor: change.floor, attributes }).map((id) => {
    const paths = pathsWhere(({ rule }) => rule === id);
    return prose(`Set aside: ${paths ? `${paths} (${rules[id]?.title})` : rules[id]?.title}`, 'quiet');
  });
  const muted = pathsWhere(({ verdict }) => verdict === 'muted');
  return muted ? [...reasons, prose(`Muted: ${muted}`, 'quiet')] : reasons;
}

/**
 * That a new resource takes the unknown id of another needs no telling, unless it leaves its access open. The fix is in
 * the story.
 */
function causeBlocks({ cause, action, access }: Change, { all }: ReportOptions): Block[] {
  if (!cause || (!all && action === 'create' && access !== 'undecided')) return [];
  const [fix] = cause.fixes;
  return [prose(cause.explanation), ...(all && fix && action !== 'create' ? fixBlocks(fix, 'To stop this noise') : [])];
}

function renameBlocks(change: Change): Block[] {
  if (!change.rename) return [];
  const other = addressOfId(change.rename.changeId);
  if (!isDestructive(change)) return [prose(`This looks like ${other} under a new name.`)];
  const text = `To keep the object as ${other}, add this block.`;
  return fixBlocks({ text, code: change.rename.block }, 'This looks like a rename');
}
