/** A permissions boundary caps whatever an identity's policies grant. */
import { UNKNOWN } from '../../../../base/json/placeholder';
import { member } from '../../../../base/json/value';
import { isCreatedOrRead, textOf, type Resource, type Side } from '../../../../engine/access/resource';
import type { Access, Comparison } from '../../../../model/access';
import type { Comparer } from '../comparer';
import { isGain, joined, undecided, withBasis } from '../comparison';
import { policyKey, sameDocument, type PolicyDocument, type TextOf } from './documents';
import type { Grantee } from './grantees';

/** The policy that serves as a boundary. It has no document where the input names it only by its ARN. */
export interface BoundaryPolicy {
  key: string;
  document?: PolicyDocument;
}

export interface Boundary {
  /** Missing on a side without one. An identity that is created or destroyed has the same on both. */
  before?: BoundaryPolicy;
  after?: BoundaryPolicy;
  /** The identity that takes another boundary, or the policy that is edited. Missing where it stays as it is. */
  changedBy?: Resource;
}

const ATTRIBUTE = 'permissions_boundary';

export function boundaryOf({ resource, identities }: Grantee): Boundary | undefined {
  if (!resource) return undefined;
  const policyOn = (side: Side): BoundaryPolicy | undefined => {
    const value = member(resource[side], ATTRIBUTE);
    if (!value) return undefined;
    const referred = value === UNKNOWN ? identities.referredTo(resource, ATTRIBUTE) : undefined;
    const [policy, second] = referred?.exact && referred.arns.length === 0 ? referred.resources : [];
    const isTraced = policy?.instance.type === 'aws_iam_policy' && isCreatedOrRead(policy) && !second;
    const key = textOf(resource[side], ATTRIBUTE) ?? (isTraced ? policyKey(policy, side) : String(value));
    return { key, document: identities.policies.documentOf(key, side) };
  };
  const [before, after] = [policyOn('before'), policyOn('after')];
  if (!before && !after) return undefined;
  if (!resource.before || !resource.after) return { before: before ?? after, after: before ?? after };
  if (before?.key !== after?.key) return { before, after, changedBy: resource };
  if (!before?.document || !after?.document || sameDocument(before.document, after.document))
    return { before: after, after };
  return { before, after, changedBy: after.document.resource };
}

function boundaryDirection({ before, after, changedBy }: Boundary, textOf: TextOf, comparer: Comparer): Access {
  if (!changedBy) return 'same';
  if (!before || !after) return after ? 'narrower' : 'wider';
  const [old, current] = [textOf(before.document, before.key), textOf(after.document, after.key)];
  if (old === undefined || current === undefined) return 'undecided';
  return comparer.compare(old, current, { kind: 'ceiling' }).access;
}

interface Means {
  textOf: TextOf;
  comparer: Comparer;
  compareTexts(before: string[], after: string[]): Comparison;
}

const COUNTED = 'Only what its permissions boundary allows is counted.';
const NOT_COUNTED = 'Its permissions boundary is not taken into account, since Plansift cannot tell what that allows.';
const LIFTED = 'It loses its permissions boundary, and so gains what that held back.';
const LIFTED_UNSEEN = 'It loses its permissions boundary. Plansift cannot tell what that held back.';
const RAISED = 'Its boundary now allows more, but none of its policies in the input grants any of that.';

/** Compares what the boundary leaves of the policies on each side. */
export function compareWithin(boundary: Boundary | undefined, texts: Record<Side, string[]>, means: Means): Comparison {
  const { textOf, comparer, compareTexts } = means;
  if (!boundary) return compareTexts(texts.before, texts.after);
  const [before, after] = (['before', 'after'] as const).map((side) => {
    const policy = boundary[side];
    const text = policy && textOf(policy.document, policy.key);
    return policy ? text && comparer.within(text, texts[side]) : texts[side];
  });
  const isCounted = Array.isArray(before) && Array.isArray(after);
  const comparison = isCounted
    ? withBasis(compareTexts(before, after), boundary.after ? COUNTED : LIFTED)
    : withBasis(compareTexts(texts.before, texts.after), boundary.after ? NOT_COUNTED : LIFTED_UNSEEN);
  const direction = boundaryDirection(boundary, textOf, comparer);
  if (direction === 'undecided') return undecided('Its permissions boundary changes.', comparison);
  if (!isCounted) return { ...comparison, access: joined(comparison.access, direction) };
  // A boundary also caps what resource policies grant, and policies that are attached elsewhere.
  if (isGain(direction) && !isGain(comparison.access))
    return withBasis({ ...comparison, access: joined(comparison.access, 'wider') }, RAISED);
  return comparison.access === 'same' ? { ...comparison, access: direction } : comparison;
}
