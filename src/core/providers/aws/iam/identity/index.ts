/** The effective access of each role, user and group that a change touches. */
import { flatMapped, oncePer } from '../../../../base/collections';
import type { AccessDomain } from '../../../../engine/access/domain';
import { isMarked, isReplaced, type Resource } from '../../../../engine/access/resource';
import type { Identity } from '../../../../model/access';
import { comparerOf } from '../comparer';
import { byArn, compareHeld } from './access';
import { affectedIn } from './affected';
import { namesSeveralIdentities } from './attachment-types';
import { boundaryOf } from './boundary';
import { lacking, type Claim } from './claims';
import { sameDocument } from './documents';
import { effectiveOf, type Effective } from './effective';
import { driftedIdentitiesIn, identitiesIn, type Grantee } from './grantees';
import { uncertaintyCheckFor, type UncertaintyCheck } from './uncertainty';

/** Pools the inline policies, attachments, groups and boundary of each identity. */
export const iamIdentities: AccessDomain = {
  id: 'aws',
  compare(unit, section) {
    const identities = section === 'drift' ? driftedIdentitiesIn(unit) : identitiesIn(unit);
    const compare = (grantee: Grantee): Identity | [] => assess(grantee, uncertaintyOf(grantee.identities)) ?? [];
    return { identities: identities ? affectedIn(identities).flatMap(compare) : [] };
  },
};

const uncertaintyOf = oncePer(uncertaintyCheckFor);

/** Nothing where no change touches its policies. */
function assess(grantee: Grantee, withUncertainty: UncertaintyCheck): Identity | undefined {
  const effective = effectiveOf(grantee);
  const boundary = boundaryOf(grantee);
  const { claims } = effective;
  const touching = [
    ...claims.filter(touches).map(({ attachment }) => attachment.resource),
    ...editedPolicies(effective),
    boundary?.changedBy,
  ];
  const changeIds = [...new Set(flatMapped(touching, (resource) => resource?.change?.id ?? []))];
  if (changeIds.length === 0) return undefined;

  const comparison = compareHeld(effective.entries, comparerOf(grantee.identities.unit.tables), boundary);
  const documents = [boundary?.before?.document, boundary?.after?.document];
  for (const { before, after } of effective.entries) documents.push(before, after);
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
  return flatMapped(entries, ({ family, before, after }) => {
    const edited = family === 'managed' && (!sameDocument(before, after) || after?.predicted);
    return edited ? [before?.resource, after?.resource].filter((each) => each !== undefined) : [];
  });
}
