import { groupBy } from '../core/base/collections';
import type { Change, Review, Source, Verdict } from '../core/model/review';
import { dangerOf } from '../core/view/danger';
import { storyOf, type StoryLine } from '../core/view/story';
import { perpetualDiffsOf } from '../core/view/perpetual';
import { headlineParts, headline } from '../core/view/headline';
import { countVerdicts, isPartial, matters, noiseByRule } from '../core/view/summary';

/** All that the page needs of a Review, besides the list's rows and the open change. */
export interface Summary extends Pick<Review, 'notices' | 'findings' | 'sources' | 'mutes' | 'shared'> {
  headline: string;
  /** A count has the name of its filter or, if it counts identities, their positions. */
  headlineParts: { text: string; filter?: string; identities?: number[] }[];
  story: StoryLine[];
  partial: boolean;
  counts: Record<Verdict, number>;
  /** Empty unless there are several plans. */
  units: { name: string; source: Source; counts: Record<Verdict, number> }[];
  /** The ids of the changes that matter, the most dangerous first. */
  toReview: string[];
  /** Those of them that are new or different in a revision. */
  revised: string[];
  /** The ids of the updates that applying probably does not cure. */
  perpetual: string[];
  /** What was set aside, by the title of its rule. */
  setAside: { title: string; changes: number }[];
  identities: number;
  /** It names an IAM role, so there may be something to migrate. */
  hasRoles: boolean;
  /** How many of `mutes`, from the first, came with the review and are not the user's. */
  carriedMutes: number;
  /** Present in a revision. */
  revision?: Record<'new' | 'different' | 'unchanged' | 'gone', number>;
  /** It is one state, with nothing to compare it with. */
  loneState: boolean;
  /** The worker holds the file's own values, which revealing and migrating need. */
  hasClearText: boolean;
}

export function isLoneState({ sources }: Review): boolean {
  return sources.some(({ kind }) => kind === 'state');
}

function hasRoles({ changes, resources = [], findings }: Review): boolean {
  const isOfRole = ({ type }: Pick<Change, 'type'>): boolean => type.startsWith('aws_iam_role');
  return changes.some(isOfRole) || resources.some(isOfRole) || findings.some(({ id }) => id === 'deprecated-argument');
}

export function summaryOf(review: Review, origin: Pick<Summary, 'hasClearText' | 'carriedMutes'>): Summary {
  const { changes, notices, findings, sources, mutes, shared, since } = review;
  const byUnit = groupBy(changes, ({ unit }) => unit);
  const count = (test: (change: Change) => unknown): number => changes.filter(test).length;
  const toReview = dangerOf(review).sort(changes.filter(matters));
  return {
    notices,
    findings,
    sources,
    mutes,
    shared,
    headline: headline(review),
    headlineParts: headlineParts(review).map(({ text, counts }) => ({
      text,
      filter: counts?.changes && counts.name,
      identities: counts?.identities?.map((identity) => review.identities.indexOf(identity)),
    })),
    story: storyOf(review).lines,
    partial: isPartial(review),
    counts: countVerdicts(changes),
    units: sources.flatMap((source) =>
      source.unit === undefined
        ? []
        : [{ name: source.unit, source, counts: countVerdicts(byUnit.get(source.unit) ?? []) }],
    ),
    toReview: toReview.map(({ id }) => id),
    revised: toReview.filter(({ revised }) => revised).map(({ id }) => id),
    perpetual: [...perpetualDiffsOf(review).keys()],
    setAside: noiseByRule(review).map(({ rule, changes }) => ({ title: review.rules[rule]?.title ?? rule, changes })),
    identities: review.identities.length,
    hasRoles: hasRoles(review),
    revision: since && {
      new: count(({ revised }) => revised === 'new'),
      different: count(({ revised }) => revised === 'different'),
      unchanged: count(({ revised }) => !revised),
      gone: since.gone.length,
    },
    loneState: isLoneState(review),
    ...origin,
  };
}
