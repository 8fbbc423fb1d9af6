/** The effective access of each role, user and group that a change touches. */
import type { JudgedUnit } from '../../../../engine/analysis';
import { remember } from '../../../../base/collections';
import type { Catalogue } from '../catalogue';
import { comparePolicySets } from '../compare';
import type { Comparison, Identity } from '../../../../model/access';
import { byArn, compareEffective, comparisonIn, joined, SAME, undecided, type CompareSets } from './access';
import { affectedIn } from './affected';
import { boundaryChange } from './boundary';
import { lacking, type Claim } from './claims';
import { sameDocument } from './documents';
import { uncertaintyCheckFor, type UncertaintyCheck } from './uncertainty';
import { effectiveOf, type Effective } from './effective';
import { identitiesIn, driftedIdentitiesIn, type IdentityIndex, type Grantee } from './grantees';
import { namesSeveralIdentities } from './attachment-types';
import { isMarked, isReplaced, type Resource } from './resources';

export function identitiesOf(unit: JudgedUnit, catalogue: Catalogue | undefined): Identity[] {
  if (unit.changes.size === 0 || unit.input.kind === 'stream') return [];
  const compareSets = comparer(catalogue);
  const keyOf = ({ kind, address }: Identity): string => `${kind} ${address}`;
  const byKey = new Map(touchedIn(identitiesIn(unit), compareSets).map((each) => [keyOf(each), each]));
  const drift = driftedIdentitiesIn(unit);
  for (const drifted of drift ? touchedIn(drift, compareSets) : []) {
    if (drifted.access !== 'same') byKey.set(keyOf(drifted), withDrift(byKey.get(keyOf(drifted)), drifted));
  }
  return [...byKey.values()].map((identity) => (identity.sensitive ? directionOnly(identity) : identity));
}

/** Many identities hold the same policies. */
function comparer(catalogue: Catalogue | undefined): CompareSets {
  const answers = new Map<string, Comparison>();
  return (before, after, kind) =>
    remember(answers, JSON.stringify([before, after, kind]), () =>
      comparePolicySets(before, after, { kind: kind ?? 'identity', catalogue }),
    );
}

function touchedIn(identities: IdentityIndex, compareSets: CompareSets): Identity[] {
  const withUncertainty = uncertaintyCheckFor(identities);
  return affectedIn(identities).flatMap((grantee) => assess(grantee, compareSets, withUncertainty) ?? []);
}

/** Nothing where no change touches its policies. */
function assess(grantee: Grantee, compareSets: CompareSets, withUncertainty: UncertaintyCheck): Identity | undefined {
  const effective = effectiveOf(grantee);
  const boundary = boundaryChange(grantee, compareSets);
  const { claims } = effective;
  const touching = [
    ...claims.filter(touches).map(({ attachment }) => attachment.resource),
    ...editedPolicies(effective),
    boundary?.changedBy,
  ];
  const changeIds = [...new Set(touching.flatMap((resource) => resource?.change?.id ?? []))];
  if (changeIds.length === 0) return undefined;

  let comparison = compareEffective(effective.entries, compareSets);
  if (boundary?.access === 'undecided') comparison = undecided('Its permissions boundary changes.', comparison);
  else if (boundary) comparison = { ...comparison, access: joined(comparison.access, boundary.access) };
  const documents = [
    ...effective.entries.flatMap(({ before, after }) => [before, after]),
    ...(boundary?.documents ?? []),
  ];
  const sensitive =
    documents.some((document) => document?.sensitive) ||
    claims.some(({ attachment }) => isMarked(attachment.resource, attachment.type.attribute));
  return {
    address: grantee.address,
    unit: grantee.identities.unit.input.unit,
    kind: grantee.kind,
    changeIds,
    ...withUncertainty(comparison, effective),
    byArn: byArn(effective.entries),
    ...(documents.some((document) => document?.predicted) && { predicted: true }),
    ...(sensitive && { sensitive: true }),
  };
}

/** A role changes for many reasons, such as a tag, that leave its policies alone. */
function touches({ attachment, before, after, unknown }: Claim): boolean {
  if (!attachment.resource.change) return false;
  // A resource that names several identities is updated for one of them.
  if (namesSeveralIdentities(attachment.type) && attachment.resource.change.action === 'update')
    return attachment.before !== attachment.after;
  if (attachment.type.style !== 'argument') return true;
  if (unknown || lacking(before, after).length > 0 || (isReplaced(attachment.resource) && before?.size)) return true;
  return [...(after ?? [])].some(([key, document]) => !before?.has(key) || !sameDocument(before.get(key), document));
}

function editedPolicies({ entries }: Effective): Resource[] {
  return entries.flatMap(({ family, before, after }) => {
    const edited = family === 'managed' && (!sameDocument(before, after) || after?.predicted);
    return edited ? [before?.resource ?? [], after?.resource ?? []].flat() : [];
  });
}

function withDrift(applied: Identity | undefined, drifted: Identity): Identity {
  const { address, unit, kind } = drifted;
  const identity = applied ?? { address, unit, kind, changeIds: [], ...SAME };
  return {
    ...identity,
    changeIds: [...identity.changeIds, ...drifted.changeIds],
    drift: comparisonIn(drifted),
    ...(drifted.sensitive && { sensitive: true }),
  };
}

function directionOnly(identity: Identity): Identity {
  const noRows = { gained: [], lost: [] };
  return { ...identity, ...noRows, byArn: undefined, drift: identity.drift && { ...identity.drift, ...noRows } };
}
