/** Compares all that an identity holds before with all that it holds after. */
import { holdsUnknown } from '../../../../base/json/placeholder';
import { comparisonIn, type Access, type Comparison, type Identity } from '../../../../model/access';
import { sameDocument, type PolicyDocument } from './documents';
import type { EffectivePolicy } from './effective';

export type CompareSets = (before: string[], after: string[], kind?: 'ceiling') => Comparison;

export const SAME: Comparison = { access: 'same', gained: [], lost: [] };

/** AWS's managed policies that only deny, so that attaching one narrows. */
const ONLY_DENIES = /^arn:[^:]+:iam::aws:policy\/(AWSDenyAll|AWSCompromisedKeyQuarantine(V\d+)?)$/;

export function undecided(reason: string, comparison: Comparison = SAME): Comparison {
  return { ...comparisonIn(comparison), access: 'undecided', reason };
}

/** Without the other fields of a policy or an identity. */

export function joined(a: Access, b: Access): Access {
  if (a === 'undecided' || b === 'undecided') return 'undecided';
  if (a === 'same' || b === 'same') return a === 'same' ? b : a;
  return a === b ? a : 'mixed';
}

/** For when more may be granted than the input shows: a gain still stands, but "no gain" does not. */
export function undecidedUnlessGain(comparison: Comparison, reason: string): Comparison {
  return comparison.access === 'same' || comparison.access === 'narrower' ? undecided(reason, comparison) : comparison;
}

export function isUnchanged({ held, before, after }: EffectivePolicy): boolean {
  return held.before === held.after && sameDocument(before, after);
}

export function compareEffective(entries: EffectivePolicy[], compareSets: CompareSets): Comparison {
  const changed = entries.filter((entry) => !isUnchanged(entry));
  if (changed.length === 0) return SAME;
  const unshown = changed.filter(({ before, after }) =>
    [before, after].some((each) => each && each.text === undefined),
  );
  const reason = 'One of its policies is known only after apply, or is not shown in the input.';
  if (unshown.some(({ held }) => held.before)) return undecided(reason);
  const byText = withCertainGain(compareTexts(entries, changed, compareSets), changed);
  const access = changed.filter(countsByName).map(directionByName).reduce(joined, byText.access);
  return unshown.length > 0 ? undecidedUnlessGain({ ...byText, access }, reason) : { ...byText, access };
}

/** Policies that are only added, and show a grant, widen whatever their unknown ARNs turn out to be. */
function withCertainGain(comparison: Comparison, changed: EffectivePolicy[]): Comparison {
  const { access, gained, lost } = comparison;
  const onlyAdds = changed.every(({ before }) => !before) && changed.some(({ after }) => holdsUnknown(after?.text));
  return access === 'undecided' && onlyAdds && gained.length > 0 && lost.length === 0
    ? { ...comparison, access: 'wider', reason: undefined }
    : comparison;
}

function countsByName({ before, after }: EffectivePolicy): boolean {
  return !before && !after;
}

function directionByName({ key, held }: EffectivePolicy): Access {
  return held.after === ONLY_DENIES.test(key) ? 'narrower' : 'wider';
}

export function byArn(entries: EffectivePolicy[]): Identity['byArn'] {
  const listed = entries.filter(countsByName).map(({ key, held }) => {
    const status = held.before && held.after ? 'kept' : held.after ? 'attached' : 'detached';
    return { arn: key, status } as const;
  });
  return listed.length > 0 ? listed : undefined;
}

function compareTexts(entries: EffectivePolicy[], changed: EffectivePolicy[], compareSets: CompareSets): Comparison {
  const judged = changed.filter((entry) => !countsByName(entry)).map(alreadyJudged);
  if (judged.every((comparison) => comparison?.access === 'same')) return SAME;
  const readable = entries.filter(({ before, after }) => (before ?? after)?.text !== undefined);
  // With a second policy, what the first gains or loses may be covered.
  const [only] = judged;
  if (only && judged.length === 1 && readable.length === 1) return only;
  const texts = (side: 'before' | 'after'): string[] => entries.flatMap((entry) => entry[side]?.text ?? []);
  return compareSets(texts('before'), texts('after'));
}

/** The comparison that the policy's own change has, where it is of the same two texts. */
function alreadyJudged({ before, after }: EffectivePolicy): Comparison | undefined {
  const { resource, path } = (after ?? before) as PolicyDocument;
  const whole = (document: PolicyDocument | undefined, values: unknown): boolean =>
    document ? document.resource === resource && document.text !== undefined : values === null;
  if (path.length > 1 || !whole(before, resource.before) || !whole(after, resource.after)) return undefined;
  const policy = resource.change?.policies?.find((each) => each.kind === 'identity' && each.path[0] === path[0]);
  return policy && comparisonIn(policy);
}
