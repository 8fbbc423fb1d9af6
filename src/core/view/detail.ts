/** All that the detail pane shows of one change, as plain data. */
import type { Path } from '../base/json/value';
import type { Access, Comparison, Identity } from '../model/access';
import type { Finding } from '../model/finding';
import type { Change, MuteRule, Review, RuleText, SourceKind, Verdict } from '../model/review';
import { differencesOf } from '../model/verdict';
import { originalsOf } from '../review/mute';
import { dangerOf, effectOn, mayGrantWithoutText } from './danger';
import { causeGraph, effectsOf } from './effects';
import { guessedChanges } from './guesses';
import { changeById, linksTo, type ChangeLink } from './link';
import { perpetualDiffsOf, type PerpetualDiff } from './perpetual';

export type CauseGraph = NonNullable<ReturnType<typeof causeGraph>>;

/** One rule, and what it sets aside in this change. Without paths, it is about the change as a whole. */
export interface Reason extends RuleText {
  rule: string;
  verdict: Verdict;
  paths: Path[];
}

export interface Grant extends Pick<Identity, 'address' | 'kind' | 'byArn'> {
  comparison: Comparison;
}

export interface ChangeDetail {
  change: Change;
  sourceKind?: SourceKind;
  /** For two states: what to call the diff's sides. */
  stateNames?: [string, string];
  findings: Finding[];
  /** The roles, users and groups whose policies this change touches. */
  identities: { address: string; access: Access }[];
  /** Where it alters no policy's text, as an attachment does: how the access of those identities changes. */
  grants: Grant[];
  reasons: Reason[];
  mutedBy: { rule: MuteRule; paths: Path[] }[];
  /** The attributes that a mute rule could set aside. */
  mutable: Path[];
  perpetual?: Omit<PerpetualDiff, 'change'>;
  causes: ChangeLink[];
  effects?: { sentence: string; links: ChangeLink[] };
  graph?: CauseGraph;
  /** For drift: the change of this plan that acts on it. */
  fateLink?: ChangeLink;
  renameLink?: ChangeLink;
  senderNote?: string;
  /** The saved plan would compute what is unknown or predicted here. */
  isGuessed: boolean;
}

export function detailOf(review: Review, id: string): ChangeDetail | undefined {
  const { changes } = review;
  const change = changeById(changes, id);
  if (!change) return undefined;
  const effects = effectsOf(changes, id);
  const findings = review.findings.filter(({ changeIds }) => changeIds.includes(id));
  const touched = review.identities.flatMap((identity): Grant[] => {
    const comparison = identity.changeIds.includes(id) ? effectOn(identity, change) : undefined;
    const { address, kind, byArn } = identity;
    return comparison ? [{ address, kind, comparison, byArn: change.section === 'drift' ? undefined : byArn }] : [];
  });
  const altersNoPolicy =
    mayGrantWithoutText(change) &&
    (change.access ?? 'same') === 'same' &&
    !change.policies?.some(({ domain }) => domain);
  const grants = altersNoPolicy ? touched.filter(({ comparison }) => comparison.access !== 'same') : [];
  const isGuarded = grants.length > 0 || findings.some(({ severity }) => severity !== 'advice');
  const perpetual = perpetualDiffsOf(review).get(id);
  return {
    change,
    sourceKind: review.sources.find(({ unit }) => unit === change.unit)?.kind,
    stateNames: stateNamesOf(review),
    findings,
    identities: touched.map(({ address, comparison }) => ({ address, access: comparison.access })),
    grants,
    reasons: reasonsOf(change, review.rules),
    mutedBy: mutesOf(change, review.mutes ?? []),
    mutable: isGuarded ? [] : mutablePaths(change),
    perpetual: perpetual && { sentence: perpetual.sentence, rules: perpetual.rules },
    causes: linksTo(changes, change.cause?.rootIds ?? []),
    effects: effects && {
      sentence: effects.sentence,
      links: dangerOf(review).sort(linksTo(changes, effects.effectIds)),
    },
    graph: causeGraph(changes, id),
    isGuessed: guessedChanges(review).has(change),
    fateLink: linksTo(changes, [change.fate?.changeId])[0],
    renameLink: linksTo(changes, [change.rename?.changeId])[0],
    senderNote: review.shared?.notes?.find(({ changeId }) => changeId === id)?.text,
  };
}

function stateNamesOf({ sources: [source], notices }: Review): ChangeDetail['stateNames'] {
  if (source?.kind !== 'states') return undefined;
  const isBackwards = notices.some(({ id }) => id === 'state-order');
  const name = (side: 0 | 1): string =>
    `${(side === 0) === isBackwards ? 'Newer' : 'Older'} state${source.serials ? ` (serial ${source.serials[side]})` : ''}`;
  return [name(0), name(1)];
}

function reasonsOf({ floor, attributes, verdict: overall }: Change, texts: Review['rules']): Reason[] {
  const reasons = new Map<string, Reason>();
  // A floor that an attribute outranks explains nothing.
  const ofWhole = floor.verdict === overall ? [{ ...floor, path: undefined }] : [];
  for (const { rule, verdict, path } of [...ofWhole, ...attributes]) {
    if (rule === undefined || verdict === 'real' || !Object.hasOwn(texts, rule)) continue;
    const key = `${verdict} ${rule}`;
    const reason = reasons.get(key) ?? { ...(texts[rule] as RuleText), rule, verdict, paths: [] };
    if (path) reason.paths.push(path);
    reasons.set(key, reason);
  }
  return [...reasons.values()];
}

function mutesOf(change: Change, rules: MuteRule[]): ChangeDetail['mutedBy'] {
  if (rules.length === 0) return [];
  const muted = differencesOf(change.tree).filter(({ verdict }) => verdict === 'muted');
  return rules
    .map((rule, index) => ({ rule, paths: muted.filter(({ node }) => node.muted === index).map(({ path }) => path) }))
    .filter(({ paths }) => paths.length > 0);
}

function mutablePaths({ action, triggersAction, attributes, policies = [] }: Change): Path[] {
  if (action !== 'update' || triggersAction) return [];
  const guarded = policies.filter(({ access, domain }) => access !== 'same' && !domain).map(({ path }) => path[0]);
  const paths = attributes
    .filter(({ verdict, path }) => verdict === 'real' && path.length > 0 && !guarded.includes(path[0]))
    .map(({ path }) => path);
  // A rule on a tag covers its merged copies.
  const offered = new Set(paths.map((path) => JSON.stringify(path)));
  return paths.filter((path) => !originalsOf(path).some((original) => offered.has(JSON.stringify(original))));
}
