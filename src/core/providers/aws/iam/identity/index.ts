/** The effective access of each role, user and group that a change touches. */
import { oncePer, remember } from '../../../../base/collections';
import type { AccessDomain } from '../../../../engine/access/domain';
import { isMarked, isReplaced, type Resource } from '../../../../engine/access/resource';
import type { JudgedUnit } from '../../../../engine/judge/unit';
import type { Comparison, Identity } from '../../../../model/access';
import { CATALOGUE } from '../catalogue';
import { comparePolicySets } from '../compare';
import { byArn, compareEffective, joined, undecided, type CompareSets } from './access';
import { affectedIn } from './affected';
import { namesSeveralIdentities } from './attachment-types';
import { boundaryChange } from './boundary';
import { lacking, type Claim } from './claims';
import { sameDocument } from './documents';
import { effectiveOf, type Effective } from './effective';
import { driftedIdentitiesIn, identitiesIn, type Grantee } from './grantees';
import { uncertaintyCheckFor, type UncertaintyCheck } from './uncertainty';

/** Pools the inline policies, attachments, groups and boundary of each identity. */
export const iamIdentities: AccessDomain<Grantee> = {
  id: 'aws',
  poolsOf(unit, section) {
    const identities = section === 'drift' ? driftedIdentitiesIn(unit) : identitiesIn(unit);
    return identities ? affectedIn(identities) : [];
  },
  compare: (grantee) => assess(grantee, comparerFor(grantee.identities.unit), uncertaintyOf(grantee.identities)),
};

const uncertaintyOf = oncePer(uncertaintyCheckFor);

/** Many identities hold the same policies. */
const comparerFor = oncePer(({ tables }: JudgedUnit): CompareSets => {
  const catalogue = tables.get(CATALOGUE);
  const answers = new Map<string, Comparison>();
  return (before, after, kind) =>
    remember(answers, JSON.stringify([before, after, kind]), () =>
      comparePolicySets(before, after, { kind: kind ?? 'identity', catalogue }),
    );
});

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
