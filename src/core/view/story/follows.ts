/** Words what merely follows from a change, and how to stop it. */
import { listed } from '../../base/listed';
import type { Change, Review } from '../../model/review';
import type { Consequences } from '../consequences';
import { changeById } from '../link';
import { gainsUnknownMember } from '../unknowns';
import { counted } from '../wording';
import { code, codes, idsOf, namesOf, verb } from './names';
import { upperFirst, type StoryLine } from './topic';

/** With `above`, the line above has just named those changes, among which the causes are. */
export function consequenceLines(review: Review, group: Consequences, above?: string[]): StoryLine[] {
  const roots = group.rootIds.flatMap((id) => changeById(review.changes, id) ?? []);
  const shared = {
    ids: idsOf([...group.entries.toSorted((a, b) => weightOf(b) - weightOf(a)), ...group.reads]),
    ...(above && { isNested: true as const }),
  };
  const cause = causeSentence(roots, group, above);
  const text = cause
    ? `${cause} That ${effectsClause(group.entries)}.`
    : `${upperFirst(unknownClause(group.entries))}.`;
  const fix = fixSentence(roots, group);
  return [
    { kind: 'follows', label: roots.length > 0 ? 'What follows' : 'Unknown', tone: 'warning', text, ...shared },
    ...(fix ? [{ kind: 'fix' as const, label: 'Fix', tone: 'good' as const, text: fix, ...shared }] : []),
  ];
}

function weightOf({ action, verdict }: Change): number {
  return Number(action === 'replace') + Number(verdict === 'real');
}

function causeSentence(roots: Change[], { reads, entries }: Consequences, above?: string[]): string | undefined {
  const wait = `${verb(reads, 'waits', 'wait')} for the apply`;
  const count = counted(reads.length, 'read');
  if (roots.length === 0) return reads.length > 0 ? `${count} ${wait}.` : undefined;

  const pronoun =
    above && (roots.length === above.length ? verb(roots, 'it', 'them') : roots.length > 2 && 'some of them');
  const names = pronoun || namesOf(roots);
  const [link, ...links] = (reads.length > 0 ? reads : entries).map(({ cause }) => cause?.dependsOn);
  if (link && links.every((other) => other?.holder === link.holder)) {
    const lead = above ? '' : `${names} ${verb(roots, 'changes', 'change')}, and `;
    return `${lead}${code(link.holder)} ${roots.length > 1 ? 'waits for them through' : `has ${code(link.target)} in`} its \`depends_on\`, so ${reads.length > 0 ? count : 'its reads'} ${wait}.`;
  }
  const probably = [...reads, ...entries].every(({ cause }) => cause?.guessed) ? 'probably ' : '';
  if (reads.length > 0) return `${count} ${probably}${verb(reads, 'depends', 'depend')} on ${names}, and so ${wait}.`;
  return `Other resources ${probably}use values from ${names} that exist only after the apply.`;
}

function effectsClause(entries: Change[]): string {
  const replaced = entries.filter(({ action }) => action === 'replace');
  const grown = entries.filter(
    ({ action, verdict, tree }) => action !== 'replace' && verdict === 'real' && gainsUnknownMember(tree),
  );
  const apart = new Set([...replaced, ...grown]);
  const unknown = entries.filter((change) => !apart.has(change));
  const which = unknown.length <= 2 ? entryNames(unknown) : `${unknown.length}${apart.size > 0 ? ' more' : ''} entries`;
  const clauses = [
    replaced.length > 0 &&
      `replaces ${replaced.length === 1 ? `one ${code(replaced[0]?.type ?? '')}` : `${replaced.length} resources`}`,
    grown.length > 0 && `adds a value that is not yet known to ${entryNames(grown)}`,
    unknown.length > 0 && `leaves ${which} unknown: ${outlook(unknown)}`,
  ];
  return clauses.filter(Boolean).join(', and ');
}

/** Where the input does not show what sets them off. */
function unknownClause(entries: Change[]): string {
  const updates = entries.filter(({ action }) => action !== 'replace');
  const clause = `${entryNames(entries)} ${verb(entries, 'has', 'have')} values that are known only after apply`;
  return updates.length === entries.length ? `${clause}: ${outlook(entries)}` : clause;
}

function entryNames(entries: Change[]): string {
  const outputs = entries.filter(({ section }) => section === 'output');
  const resources = entries.filter(({ section }) => section !== 'output');
  const ofOutputs = `the ${verb(outputs, 'output', 'outputs')} ${codes(outputs.map(({ address }) => address))}`;
  return listed([resources.length > 0 ? [namesOf(resources)] : [], outputs.length > 0 ? [ofOutputs] : []].flat());
}

/** `14 are likely unchanged, and the plan cannot tell for 11` */
function outlook(unknown: Change[]): string {
  const [same, likely, open] = (['noise', 'likely-noise', 'real'] as const).map((verdict) =>
    unknown.filter((change) => change.verdict === verdict),
  ) as [Change[], Change[], Change[]];
  const who = (some: Change[]): string =>
    some.length < unknown.length ? String(some.length) : verb(some, 'it', 'they');
  const untold =
    open.length < unknown.length ? `for ${open.length}` : `whether ${verb(open, 'it changes', 'they change')}`;
  const answers = [
    same.length > 0 && `${who(same)} ${verb(same, 'comes', 'come')} out the same`,
    likely.length > 0 && `${who(likely)} ${verb(likely, 'is', 'are')} likely unchanged`,
    open.length > 0 && `the plan cannot tell ${untold}`,
  ];
  return answers
    .filter(Boolean)
    .join(', ')
    .replace(/, (?=[^,]*$)/, ', and ');
}

function fixSentence(roots: Change[], { fixes: [fix], fixed, entries, reads }: Consequences): string | undefined {
  if (fix) {
    const advised = entries.flatMap(({ cause }) => cause?.fixes[0]?.text ?? []);
    const others = new Set(advised).size - 1;
    const reach =
      advised.length < entries.length ? `${advised.length} of the ${entries.length}` : `all ${entries.length}`;
    if (others > 0) return `${fix.text} With ${counted(others, 'more edit')}, that frees ${reach}.`;
    return fixed < entries.length ? `${fix.text} That frees ${reach}.` : fix.text;
  }
  if (roots.length > 0 && roots.every(({ rename }) => rename))
    return 'With the `moved` block nothing is created, so this goes too.';
  if (roots.some(({ action }) => action === 'create' || action === 'replace'))
    return 'None is needed. This comes with what is new, and goes with the apply.';
  const downloaded = [...new Set([...reads, ...entries].flatMap(({ cause }) => cause?.downloadedModule ?? []))];
  if (downloaded.length === 0) return undefined;
  const where = `${verb(downloaded, 'a downloaded module', 'downloaded modules')} (${codes(downloaded, 2)})`;
  return `No edit of yours stops this, since the reads are inside ${where}. The noise goes with this apply.`;
}
