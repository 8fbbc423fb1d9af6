/**
 * A Review as a colleague would tell it: what is dangerous, what the author changed, what merely follows from that, and
 * how to stop the noise. The page and both reports open on these lines.
 */
import { groupBy } from '../../base/collections';
import type { Finding } from '../../model/finding';
import type { Change, Review } from '../../model/review';
import { editsOnlyPolicies } from '../../review/edits';
import { attachesPolicies } from '../../review/mute';
import { isGuessed, merelyFollows, consequencesOf, type Consequences } from '../consequences';
import { dangerOf, isDestructive, widensThoughMuted } from '../danger';
import { addressOfId } from '../link';
import { matters } from '../summary';
import { withoutKeys } from '../wording';
import { accessItems } from './access';
import { destroyedItems, findingItems } from './danger';
import { createdItems, driftItems, otherItems, outputItems, updateItems } from './edits';
import { consequenceLines } from './follows';
import { guessLine, noiseLine } from './noise';
import { linesOf, type Item, type StoryLine, type Topic } from './topic';

export type { StoryLine, Tone } from './topic';

export interface Story {
  lines: StoryLine[];
  consequences: Consequences[];
}

/** With a heading and a blank line, the danger, the cause of the noise and its fix are in a comment's first ten lines. */
const LEAD_LINES = 8;
const MOST_LINES = 16;
const MOST_CAUSES = 3;
/** Beside a cause with its own fix, less noise than this is only counted. */
const FEW = 3;
/** These findings say themselves that something is destroyed or replaced, and why. */
const TELLS_DESTRUCTION = new Set<string>(['data-loss', 'index-shift']);
/** And these say what is gained. */
const TELLS_GAIN = new Set<string>(['public-access', 'privilege-escalation']);

export function storyOf(review: Review): Story {
  const current = review.changes.filter((change) => !change.unchanged);
  const { dangers, edits, rest } = topicsOf(review, current);

  const itemOf = new Map(
    edits.flatMap(({ items }) => items.flatMap((item) => item.ids.map((id) => [id, item] as const))),
  );
  // Causes count as one if one sentence tells of them, or if they are instances of one block.
  const itemOfBlock = new Map([...itemOf].map(([id, item]) => [withoutKeys(id), item]));
  const consequences = consequencesOf(current, (id) => itemOfBlock.get(withoutKeys(id)) ?? withoutKeys(id));
  const causes = consequences.slice(0, MOST_CAUSES).map((group) => causeLines(review, group, edits, itemOf));
  const untold = consequences.slice(MOST_CAUSES);
  if (untold.length > 0) causes.push(consequenceLines(review, joinedConsequences(untold)));

  const accounted = new Set(consequences.flatMap(({ entries }) => entries));
  const hidden = current.filter(
    (each) => !matters(each) && each.verdict !== 'muted' && each.action !== 'read' && !accounted.has(each),
  );
  const noise = consequences.length > 0 && hidden.length < FEW ? [] : noiseLine(review, hidden);

  // Where changes set others off, the first of them leads. Otherwise the edits lead to the noise.
  const [firstCause, ...otherCauses] = causes;
  const guess = guessLine(review, current.filter(isGuessed));
  const leadRoom = firstCause || noise.length > 0 ? LEAD_LINES : MOST_LINES - rest.length;
  const lead = firstCause
    ? [...fitted(dangers, leadRoom - firstCause.length), ...firstCause, ...otherCauses.flat()]
    : [...fitted([...dangers, ...edits], leadRoom - noise.length), ...noise];
  const room = MOST_LINES - lead.length - guess.length;
  const tail = firstCause ? [...fitted([...edits, ...rest], room - noise.length), ...noise] : fitted(rest, room);
  return { lines: [...lead, ...tail, ...guess], consequences };
}

/** Each change that matters is in one topic, the first that can tell of it. */
function topicsOf(review: Review, current: Change[]): Record<'dangers' | 'edits' | 'rest', Topic[]> {
  const danger = dangerOf(review);
  const shown = danger.sort(current.filter(matters));
  const findings = review.findings.filter(({ severity }) => severity !== 'advice');
  const destruction = new Set(findings.flatMap(({ id, changeIds }) => (TELLS_DESTRUCTION.has(id) ? changeIds : [])));
  const subjectsOf = (some: Finding[]): Set<string> =>
    new Set(some.flatMap(({ address, changeIds }) => changeIds.filter((id) => addressOfId(id) === address)));
  const flagged = subjectsOf(findings);
  const explained = subjectsOf(findings.filter(({ id }) => TELLS_GAIN.has(id)));

  const real = shown.filter(({ verdict, section }) => verdict === 'real' && section !== 'output');
  const destroyed = destroyedItems(
    real.filter((each) => each.section === 'plan' && isDestructive(each) && !destruction.has(each.id)),
  );
  const access = accessItems(review, [...real, ...current.filter(widensThoughMuted)], danger, explained);
  const told = new Set([...destruction, ...[...destroyed, ...access].flatMap(({ ids }) => ids)]);
  for (const { id, rename } of real) if (rename && told.has(id)) told.add(rename.changeId);

  // A change that widens access may edit other attributes too, so only its policy has been told.
  const isTold = (change: Change): boolean =>
    (told.has(change.id) || flagged.has(change.id)) &&
    (change.action !== 'update' || destruction.has(change.id) || editsOnlyAccess(change));
  const created = new Set(createdToTell(current, real, isTold));
  const left = groupBy(
    shown.filter((change) => (!isTold(change) || created.has(change)) && !merelyFollows(change)),
    sortOf,
  );
  const of = (sort: ReturnType<typeof sortOf>): Change[] => left.get(sort) ?? [];
  const present = (...topics: Topic[]): Topic[] => topics.filter(({ items }) => items.length > 0);
  return {
    dangers: present(
      { kind: 'findings', label: 'Danger', tone: 'danger', items: findingItems(findings) },
      { kind: 'destroyed', label: 'Destroyed', tone: 'danger', items: destroyed },
      { kind: 'access', label: 'Access widens', tone: 'danger', items: access },
    ),
    edits: present(
      { kind: 'changed', label: 'Changed', tone: 'warning', items: updateItems(of('update')) },
      { kind: 'created', label: 'Created', tone: 'good', items: createdItems(of('create')) },
    ),
    rest: present(
      { kind: 'state', label: 'State only', tone: 'quiet', items: otherItems(of('other')) },
      { kind: 'drift', label: 'Outside Terraform', tone: 'warning', items: driftItems(of('drift')) },
      { kind: 'outputs', label: 'Outputs', tone: 'quiet', items: outputItems(of('output')) },
    ),
  };
}

/** A new resource that sets others off is named again, above its consequences, and a new module instance is told whole. */
function createdToTell(current: Change[], real: Change[], isTold: (change: Change) => boolean): Change[] {
  const following = current.filter((change) => change.action !== 'read' && merelyFollows(change));
  const roots = new Set(following.flatMap(({ cause }) => cause?.rootIds ?? []));
  const created = real.filter(({ action, rename }) => action === 'create' && !rename);
  const named = new Set(created.filter((change) => !isTold(change) || roots.has(change.id)));
  const instances = new Set([...named].map(({ module }) => module).filter((module) => module.endsWith(']')));
  return created.filter((change) => named.has(change) || instances.has(change.module));
}

function editsOnlyAccess(change: Change): boolean {
  const edited = change.attributes.filter(({ verdict }) => verdict === 'real');
  return editsOnlyPolicies(change) || edited.every(({ path }) => attachesPolicies(path));
}

function sortOf({ section, action, verdict }: Change): 'drift' | 'output' | 'update' | 'create' | 'other' {
  if (section === 'output' || (section === 'drift' && verdict === 'real')) return section;
  return verdict === 'real' && (action === 'update' || action === 'create') ? action : 'other';
}

/** The edit that sets the group off is taken out of its topic, to stand above its consequences. */
function causeLines(review: Review, group: Consequences, edits: Topic[], itemOf: Map<string, Item>): StoryLine[] {
  const item = itemOf.get(group.rootIds[0] ?? '');
  const topic = edits.find(({ items }) => item && items.includes(item));
  if (!item || !topic || !group.rootIds.every((id) => itemOf.get(id) === item)) return consequenceLines(review, group);
  topic.items = topic.items.filter((other) => other !== item);
  return [...linesOf({ ...topic, items: [item] }), ...consequenceLines(review, group, item.ids)];
}

function joinedConsequences(groups: Consequences[]): Consequences {
  const all = <T>(of: (group: Consequences) => T[]): T[] => groups.flatMap(of);
  const { fixes = [], fixed = 0 } = groups.find((group) => group.fixed > 0) ?? {};
  return {
    rootIds: [...new Set(all((group) => group.rootIds))],
    reads: all((group) => group.reads),
    entries: all((group) => group.entries),
    fixes,
    fixed,
  };
}

/** Every topic gets a line. The room that is left goes to the findings, and then round the others in turn. */
function fitted(all: Topic[], room: number): StoryLine[] {
  const topics = all.filter(({ items }) => items.length > 0);
  const spare = Math.max(0, room - topics.length);
  const counts = topics.map(({ kind, items }) => (kind === 'findings' ? Math.min(items.length, 1 + spare) : 1));
  let left = room - counts.reduce((sum, count) => sum + count, 0);
  for (let round = 1; round < room; round++) {
    topics.forEach(({ items }, index) => {
      if (items.length > round && counts[index] === round && left-- > 0) counts[index] = round + 1;
    });
  }
  return topics.flatMap((topic, index) => linesOf(topic, counts[index]));
}
