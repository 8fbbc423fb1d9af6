/** What a report only counts: verdicts, units, the noise by reason, mute rules, and what an earlier review had. */
import { groupBy } from '../../base/collections';
import type { Change, Review, Source } from '../../model/review';
import { savedPlanHint } from '../../view/guesses';
import { addressOfId, changeById } from '../../view/link';
import { countVerdicts, matters, noiseByRule, tallyLine } from '../../view/summary';
import { actionSymbol, counted, verdictLabel, VERDICTS } from '../../view/wording';
import { fullName, inUnit, joined, prose, type Part, type ReportOptions } from './blocks';

function verdictLine(changes: Change[]): string {
  const counts = countVerdicts(changes);
  return joined(...VERDICTS.map((verdict) => counts[verdict] > 0 && `${counts[verdict]} ${verdictLabel(verdict)}`));
}

function managedLine(sources: Source[]): string {
  const delta = sources.reduce((sum, { managedDelta }) => sum + managedDelta, 0);
  return `managed resources: ${delta === 0 ? 'same number' : `${Math.abs(delta)} ${delta > 0 ? 'more' : 'fewer'}`}`;
}

export function summaryLines(review: Review): string[] {
  const { sources, changes } = review;
  if (review.resources) return ['Give a second state, the older first, to see what differs.'];
  const [only] = sources;
  const lines = [
    // The headline has already counted the real ones.
    changes.some(({ verdict }) => verdict !== 'real') && verdictLine(changes),
    joined(only && sources.length === 1 ? tallyLine(only) : counted(sources.length, 'plan'), managedLine(sources)),
    sinceLine(review),
    muteLine(review),
    savedPlanHint(review),
    sources.some(({ kind, listsAllDrift }) => kind !== 'states' && !listsAllDrift) && 'This input may leave drift out.',
  ];
  return lines.filter((line) => typeof line === 'string' && line !== '') as string[];
}

function muteLine({ mutes = [] }: Review): string | undefined {
  const applied = mutes.filter(({ matches }) => matches > 0).length;
  return applied > 0
    ? `${counted(applied, 'mute rule')} of your own ${applied === 1 ? 'applies' : 'apply'}.`
    : undefined;
}

function sinceLine({ since, changes }: Review): string | undefined {
  if (!since) return undefined;
  const count = (test: (change: Change) => unknown): number => changes.filter(test).length;
  const [fresh, different] = (['new', 'different'] as const).map((word) =>
    count((each) => matters(each) && each.revised === word),
  );
  const remaining = count(({ verdict, revised }) => verdict === 'real' && !revised);
  const stand = counted(remaining, 'real change still stands', 'real changes still stand');
  return `Since the earlier review: ${fresh} new, ${different} different, ${since.gone.filter(matters).length} gone. ${stand}.`;
}

export function unitPart({ sources, changes }: Review): Part {
  const byUnit = groupBy(changes, ({ unit }) => unit);
  const entries = (sources.length > 1 ? sources : []).map((source) => ({
    subject: source.unit,
    text: joined(verdictLine(byUnit.get(source.unit) ?? []) || 'nothing listed', tallyLine(source)),
    details: [],
  }));
  return { title: 'Units', count: entries.length, entries };
}

/** Every note, whether or not the report lists its change. */
export function notePart({ shared, changes }: Review): Part {
  const entries = (shared?.notes ?? []).map(({ changeId, text }) => ({
    subject: fullName(changeById(changes, changeId) ?? { address: addressOfId(changeId) }),
    details: text.split('\n').flatMap((line) => (line.trim() ? [prose(line)] : [])),
  }));
  return { title: "The sender's notes", count: entries.length, entries };
}

export function gonePart({ since }: Review, { all }: ReportOptions): Part {
  const entries = (since?.gone ?? [])
    .filter((change) => all || matters(change))
    .map((change) => ({
      label: actionSymbol(change),
      tone: 'quiet' as const,
      subject: change.address,
      text: joined(change.section === 'plan' ? change.action : `${change.section} ${change.action}`, inUnit(change)),
      details: [],
    }));
  return { title: 'Gone since the earlier review', count: entries.length, entries };
}

/** Likely noise rests on an assumption, so that is always told. */
export function noisePart(review: Review, { all }: ReportOptions): Part {
  const unproven = new Set<string | undefined>();
  for (const { floor, attributes } of review.changes) {
    for (const { verdict, rule } of [floor, ...attributes]) if (verdict === 'likely-noise') unproven.add(rule);
  }
  const entries = noiseByRule(review).map(({ rule, changes }) => {
    const { title, explanation, assumption, fix } = review.rules[rule] ?? {};
    const sentences = [
      all && explanation,
      assumption && (all || unproven.has(rule)) && `Assumes: ${assumption}`,
      all && `Fix: ${fix}`,
    ];
    const details = sentences.flatMap((sentence) => (sentence ? [prose(sentence, 'quiet')] : []));
    return { text: joined(title, rule, `in ${counted(changes, 'change')}`), details };
  });
  const hint = all || review.changes.every(matters) ? undefined : '`--all` lists the hidden changes.';
  return { title: 'Set aside', hint, entries };
}

export function mutePart({ mutes = [] }: Review): Part {
  const entries = mutes.map(({ address, attribute, type, section, reason, matches }) => ({
    subject: attribute,
    text: joined(
      `of ${address}`,
      type && `type ${type}`,
      section && `${section} only`,
      counted(matches, 'match', 'matches'),
      reason,
    ),
    details: [],
  }));
  return { title: 'Mute rules', count: entries.length, entries };
}

export function resourcePart({ resources = [] }: Review): Part {
  return {
    title: resources.some(({ type }) => type === 'output') ? 'Resources and outputs' : 'Resources',
    count: resources.length,
    entries: resources.map(({ address }) => ({ subject: address, details: [] })),
  };
}
