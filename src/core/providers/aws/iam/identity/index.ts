/** The effective access of each role, user and group that a change touches. */
import type { JudgedUnit } from '../../../../engine/analysis';
import { remember } from '../../../../base/collections';
import type { Catalogue } from '../catalogue';
import { comparePolicySets } from '../compare';
import type { Comparison, Identity } from '../../../../model/access';
import { byArn, compareSlots, joined, SAME, undecided, type CompareSets } from './access';
import { affectedIn } from './affected';
import { boundaryChange } from './boundary';
import { lacking, type Claim } from './claims';
import { sameDocument } from './documents';
import { doubterFor, type Doubter } from './doubts';
import { effectiveOf, type Effective } from './effective';
import { directoryOf, driftDirectoryOf, type Directory, type Grantee } from './grantees';
import { namesSeveral } from './links';
import { isMarked, isReplaced, type Resource } from './resources';

export function identitiesOf(unit: JudgedUnit, catalogue: Catalogue | undefined): Identity[] {
  if (unit.changes.size === 0 || unit.input.kind === 'stream') return [];
  const compareSets = comparer(catalogue);
  const keyOf = ({ kind, address }: Identity): string => `${kind} ${address}`;
  const identities = new Map(touchedIn(directoryOf(unit), compareSets).map((each) => [keyOf(each), each]));
  const drift = driftDirectoryOf(unit);
  for (const drifted of drift ? touchedIn(drift, compareSets) : []) {
    if (drifted.access !== 'same') identities.set(keyOf(drifted), withDrift(identities.get(keyOf(drifted)), drifted));
  }
  return [...identities.values()].map((identity) => (identity.sensitive ? directionOnly(identity) : identity));
}

/** Many identities hold the same policies. */
function comparer(catalogue: Catalogue | undefined): CompareSets {
  const answers = new Map<string, Comparison>();
  return (before, after, kind) =>
    remember(answers, JSON.stringify([before, after, kind]), () =>
      comparePolicySets(before, after, { kind: kind ?? 'identity', catalogue }),
    );
}

function touchedIn(directory: Directory, compareSets: CompareSets): Identity[] {
  const withDoubts = doubterFor(directory);
  return affectedIn(directory).flatMap((grantee) => assess(grantee, compareSets, withDoubts) ?? []);
}

/** Nothing where no change touches its policies. */
function assess(grantee: Grantee, compareSets: CompareSets, withDoubts: Doubter): Identity | undefined {
  const effective = effectiveOf(grantee);
  const boundary = boundaryChange(grantee, compareSets);
  const { claims } = effective;
  const touching = [
    ...claims.filter(touches).map(({ link }) => link.resource),
    ...editedPolicies(effective),
    boundary?.changedBy,
  ];
  const changeIds = [...new Set(touching.flatMap((resource) => resource?.change?.id ?? []))];
  if (changeIds.length === 0) return undefined;

  let comparison = compareSlots(effective.slots, compareSets);
  if (boundary?.access === 'undecided') comparison = undecided('Its permissions boundary changes.', comparison);
  else if (boundary) comparison = { ...comparison, access: joined(comparison.access, boundary.access) };
  const documents = [
    ...effective.slots.flatMap(({ before, after }) => [before, after]),
    ...(boundary?.documents ?? []),
  ];
  const sensitive =
    documents.some((document) => document?.sensitive) ||
    claims.some(({ link }) => isMarked(link.resource, link.type.attribute));
  return {
    address: grantee.address,
    unit: grantee.directory.unit.input.unit,
    kind: grantee.kind,
    changeIds,
    ...withDoubts(comparison, effective),
    byArn: byArn(effective.slots),
    ...(documents.some((document) => document?.predicted) && { predicted: true }),
    ...(sensitive && { sensitive: true }),
  };
}

/** A role changes for many reasons, such as a tag, that leave its policies alone. */
function touches({ link, before, after, unknown }: Claim): boolean {
  if (!link.resource.change) return false;
  // A resource that names several identities is updated for one of them.
  if (namesSeveral(link.type) && link.resource.change.action === 'update') return link.before !== link.after;
  if (link.type.style !== 'argument') return true;
  if (unknown || lacking(before, after).length > 0 || (isReplaced(link.resource) && before?.size)) return true;
  return [...(after ?? [])].some(([key, document]) => !before?.has(key) || !sameDocument(before.get(key), document));
}

function editedPolicies({ slots }: Effective): Resource[] {
  return slots.flatMap(({ family, before, after }) => {
    const edited = family === 'managed' && (!sameDocument(before, after) || after?.predicted);
    return edited ? [before?.resource ?? [], after?.resource ?? []].flat() : [];
  });
}

function withDrift(applied: Identity | undefined, drifted: Identity): Identity {
  const { access, reason, gained, lost, address, unit, kind } = drifted;
  const identity = applied ?? { address, unit, kind, changeIds: [], ...SAME };
  return {
    ...identity,
    changeIds: [...identity.changeIds, ...drifted.changeIds],
    drift: { access, reason, gained, lost },
    ...(drifted.sensitive && { sensitive: true }),
  };
}

function directionOnly(identity: Identity): Identity {
  const bare = { gained: [], lost: [] };
  return { ...identity, ...bare, byArn: undefined, drift: identity.drift && { ...identity.drift, ...bare } };
}
