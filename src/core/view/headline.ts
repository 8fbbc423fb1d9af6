/** The answer in one line. */
import type { Identity } from '../model/access';
import type { Change, Review, Verdict } from '../model/review';
import { FAILURE_NOTICES, isPartial } from '../review/predicates';
import { dangerOf, likelyWidens, widens, widensThoughMuted } from './danger';
import { countVerdicts } from './summary';
import { counted } from './wording';

/** A stretch of the headline. */
export interface HeadlinePart {
  text: string;
  /** Where it is a count: a name for what it counts, and those changes or identities. */
  counts?: { name: string; changes?: Change[]; identities?: Identity[] };
}

/** The answer in one line. It says "no changes" only of a whole plan. */
export function headline(review: Review): string {
  return headlineParts(review)
    .map(({ text }) => text)
    .join('');
}

export function headlineParts(review: Review): HeadlinePart[] {
  if (review.sources.some(({ kind }) => kind === 'state')) {
    const resources = review.resources?.filter(({ type }) => type !== 'output') ?? [];
    return [{ text: `One state with ${counted(resources.length, 'resource')}, and nothing to compare it with` }];
  }
  const { real = 0, 'state-only': stateOnly = 0 } = review.shared?.leftOut ?? {};
  const said = whatMatters(review);
  if (real + stateOnly > 0) said.push({ text: `${real + stateOnly} left out by the sender` });
  const lead = isPartial(review) && said.length > 0 ? [{ text: 'Partial input, so more may change: ' }] : [];
  if (said.length === 0)
    said.push({ text: isPartial(review) ? 'Partial input: what changes is not known' : quietHeadline(review) });
  for (const [id, text] of FAILURE_NOTICES) if (review.notices.some((each) => each.id === id)) said.push({ text });
  return [...lead, ...said.flatMap((part, index) => (index > 0 ? [{ text: ' · ' }, part] : [part]))];
}

function whatMatters(review: Review): HeadlinePart[] {
  const { changes, identities } = review;
  const { accessOf } = dangerOf(review);
  const real = changes.filter(({ verdict }) => verdict === 'real');
  const planned = (action: Change['action']): Change[] =>
    real.filter((change) => change.section === 'plan' && change.action === action);
  const wider = real.filter((change) => change.section !== 'output' && widens(accessOf(change)));
  // Detaching a Deny is listed as a destroy, so only its identity tells that it widens.
  const muted = changes.filter(widensThoughMuted);
  const told = new Set([...wider, ...muted].map(({ id }) => id));
  const gainers = identities.filter(({ access, changeIds }) => widens(access) && !changeIds.some((id) => told.has(id)));
  const stateOnly = changes.filter(({ verdict }) => verdict === 'state-only');
  const parts: [{ changes?: Change[]; identities?: Identity[] }, string, string][] = [
    [{ changes: real }, 'real change', 'real changes'],
    [{ changes: planned('delete') }, 'destroyed', 'destroyed'],
    [{ changes: planned('replace') }, 'replaced', 'replaced'],
    [{ changes: wider }, 'widens access', 'widen access'],
    [
      { changes: real.filter((change) => likelyWidens(change) && !told.has(change.id)) },
      'may widen access',
      'may widen access',
    ],
    [
      { changes: muted.filter(({ access }) => widens(access)) },
      'muted change widens access',
      'muted changes widen access',
    ],
    [
      { changes: muted.filter(({ access }) => !widens(access)) },
      'muted change may widen access',
      'muted changes may widen access',
    ],
    [{ identities: gainers }, 'identity gains access', 'identities gain access'],
    [{ changes: stateOnly }, 'change to the state only', 'changes to the state only'],
  ];
  return parts.flatMap(([members, one, name]) => {
    const count = (members.changes ?? members.identities)?.length;
    return count ? [{ text: counted(count, one, name), counts: { name, ...members } }] : [];
  });
}

function quietHeadline({ changes, shared, sources, notices }: Review): string {
  const counts = countVerdicts(changes);
  const total = (verdict: Verdict): number => counts[verdict] + (shared?.leftOut[verdict] ?? 0);
  if (total('likely-noise') > 0) return 'Probably no real changes: what differs is likely noise';
  if (total('muted') > 0) return `Nothing but ${total('noise') > 0 ? 'noise and ' : ''}muted changes`;
  if (total('noise') > 0) return 'Nothing but noise';
  if (notices.some(({ id }) => id === 'apply-failed')) return 'Nothing is listed';
  return sources.every(({ listsAllDrift }) => listsAllDrift) ? 'No changes' : 'No changes planned';
}
