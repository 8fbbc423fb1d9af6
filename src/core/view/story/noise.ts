/** What merely follows from a change, what else is set aside, and how to stop both. */
import { listed } from '../../base/listed';
import type { Change, Review } from '../../model/review';
import type { Consequences } from '../consequences';
import { changeById } from '../link';
import { noiseByRule, noiseRulesOf } from '../summary';
import { gainsUnknownMember } from '../unknowns';
import { counted } from '../wording';
import { code, codes, entries, idsOf, namesOf, verb } from './names';
import type { StoryLine } from './topic';

/** With `followsLine`, the line above has just named the cause. */
export function consequenceLines(review: Review, group: Consequences, followsLine: boolean): StoryLine[] {
  const nested = followsLine && { isNested: true as const };
  const ids = idsOf([...group.entries, ...group.reads]);
  const label = group.rootIds.length > 0 ? 'What follows' : 'Unknown';
  const text = [causeSentence(review, group, followsLine), effectSentence(group)].filter(Boolean).join(' ');
  const fix = fixSentence(review, group);
  const lines: StoryLine[] = [{ kind: 'follows', label, tone: 'warning', text, ids, ...nested }];
  return fix ? [...lines, { kind: 'fix', label: 'Fix', tone: 'good', text: fix, ids, ...nested }] : lines;
}

function causeSentence(
  { changes }: Review,
  { rootIds, reads, entries: reached }: Consequences,
  followsLine: boolean,
): string {
  const roots = rootIds.flatMap((id) => changeById(changes, id) ?? []);
  const causes = [...reads, ...reached].flatMap(({ cause }) => cause ?? []);
  const wait = reads.length > 0 ? `${counted(reads.length, 'read')} ${verb(reads, 'waits', 'wait')} for the apply` : '';
  if (roots.length === 0) return wait && `${wait}.`;
  const names = followsLine ? verb(roots, 'it', roots.length > 3 ? 'some of them' : 'them') : namesOf(roots);
  const [link, ...links] = (reads.length > 0 ? reads : reached).map(({ cause }) => cause?.dependsOn);
  if (link && links.every((other) => other?.holder === link.holder && other.target === link.target)) {
    const holds = `${code(link.holder)} has ${code(link.target)} in its \`depends_on\``;
    return `${followsLine ? holds : `${names} ${verb(roots, 'changes', 'change')}, and ${holds}`}, so ${wait || 'its reads wait for the apply'}.`;
  }
  const probably = causes.every(({ guessed }) => guessed) ? 'probably ' : '';
  if (wait)
    return `${counted(reads.length, 'read')} ${probably}${verb(reads, 'depends', 'depend')} on ${names}, and so ${verb(reads, 'waits', 'wait')} for the apply.`;
  return `Others ${probably}take values from ${names} that exist only after the apply.`;
}

function effectSentence({ entries: reached, rootIds, reads }: Consequences): string {
  const replaced = reached.filter(({ action }) => action === 'replace');
  const grown = reached.filter(
    ({ action, verdict, tree }) => action !== 'replace' && verdict === 'real' && gainsUnknownMember(tree),
  );
  const apart = new Set([...replaced, ...grown]);
  const unknown = reached.filter((change) => !apart.has(change));
  const count = (verdict: Change['verdict']): number => unknown.filter((each) => each.verdict === verdict).length;
  const [same, likely, open] = [count('noise'), count('likely-noise'), count('real')];
  const answers = [
    same > 0 &&
      `${same === unknown.length ? verb(unknown, 'it', 'all') : same} ${same === 1 ? 'comes' : 'come'} out the same`,
    likely > 0 &&
      `${likely === unknown.length ? verb(unknown, 'it', 'all') : likely} ${likely === 1 ? 'is' : 'are'} likely unchanged`,
    open > 0 &&
      (open === unknown.length
        ? `the plan cannot tell whether ${verb(unknown, 'it changes', 'they change')}`
        : `the plan cannot tell for ${open}`),
  ].filter((answer) => answer !== false);
  const which =
    unknown.length <= 2 ? namesOf(unknown) : entries(unknown.length).replace(' ', apart.size > 0 ? ' more ' : ' ');
  const outcome = `${answers
    .slice(0, -1)
    .map((answer) => `${answer}, `)
    .join('')}${answers.length > 1 ? 'and ' : ''}${answers.at(-1)}`;
  const clauses = [
    replaced.length > 0 &&
      `replaces ${replaced.length === 1 ? `one ${code(replaced[0]?.type ?? '')}` : counted(replaced.length, 'resource')}`,
    grown.length > 0 && `adds a value that is not yet known to ${namesOf(grown)}`,
    unknown.length > 0 && `leaves ${which} unknown: ${outcome}`,
  ];
  return `${rootIds.length + reads.length > 0 ? 'That' : 'The plan'} ${clauses.filter(Boolean).join(', and ')}.`;
}

function fixSentence(review: Review, group: Consequences): string | undefined {
  const { fixes, fixed, entries: reached, rootIds } = group;
  const [fix] = fixes;
  if (fix) return fixed < reached.length ? `${fix.text} That frees ${fixed} of the ${reached.length}.` : fix.text;
  const roots = rootIds.flatMap((id) => changeById(review.changes, id) ?? []);
  const downloaded = [...new Set([...group.reads, ...reached].flatMap(({ cause }) => cause?.downloadedModule ?? []))];
  if (roots.some(({ action }) => action === 'create' || action === 'replace'))
    return `None is needed, since those values do not exist before this apply.`;
  if (downloaded.length === 0) return undefined;
  const where = `${verb(downloaded, 'a downloaded module', 'downloaded modules')} (${codes(downloaded, 2)})`;
  return `No edit of yours stops this, since the reads are inside ${where}. The noise goes with this apply.`;
}

/** The noise that no other line accounts for: its commonest reasons, and the fix for the first. */
export function noiseLine({ rules }: Review, hidden: Change[]): StoryLine[] {
  const reasons = noiseByRule({ changes: hidden }).filter(({ rule }) => Object.hasOwn(rules, rule));
  // A rule that only accompanies others explains no change by itself.
  const [first] = reasons
    .filter(({ rule }) => hidden.some((change) => noiseRulesOf(change).every((own) => own === rule)))
    .concat(reasons);
  if (!first) return [];
  const titles = [first, ...reasons.filter((each) => each !== first)].map(({ rule, changes }) => {
    const title = `“${rules[rule]?.title}”`;
    return changes < hidden.length || reasons.length > 1 ? `${title} (${changes})` : title;
  });
  const likely = hidden.filter(({ verdict }) => verdict === 'likely-noise').length;
  const proof =
    likely === 0 ? '' : likely === hidden.length ? ' as likely noise' : `, ${likely} of them as likely noise`;
  const text = `${counted(hidden.length, 'change')} ${verb(hidden, 'is', 'are')} set aside${proof}: ${listed(titles)}. ${rules[first.rule]?.fix ?? ''}`;
  return [{ kind: 'noise', label: 'Noise', tone: 'quiet', text: text.trim(), ids: idsOf(hidden) }];
}

/** What the guesses rest on: each rule's assumption, once. */
export function assumptionsOf({ rules }: Review, guessed: Change[]): string[] {
  const ids = new Set(
    guessed.flatMap(({ attributes }) =>
      attributes.flatMap(({ verdict, rule }) => (verdict === 'likely-noise' && rule) || []),
    ),
  );
  return [...ids].flatMap((id) => (rules[id]?.assumption ? [`It assumes: ${rules[id].assumption}`] : []));
}

export function guessLine(review: Review, guessed: Change[]): StoryLine[] {
  if (guessed.length === 0) return [];
  const names = guessed.length <= 2 ? namesOf(guessed) : `${guessed.length} policies`;
  const [assumption = ''] = assumptionsOf(review, guessed);
  const text = `That ${names} ${verb(guessed, 'stays', 'stay')} the same is a guess. ${assumption}`.trim();
  return [{ kind: 'guess', label: 'Not certain', tone: 'warning', text, ids: idsOf(guessed) }];
}
