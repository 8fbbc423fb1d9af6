/** Two resources disagree about an identity's policies, so every apply undoes the last. */
import { append, flatMapped } from '../../../base/collections';
import { isText } from '../../../base/json/placeholder';
import { member } from '../../../base/json/value';
import { textOf, type Resource } from '../../../engine/access/resource';
import { tells } from '../../../model/capabilities';
import type { Finding } from '../../../model/finding';
import { setsArgument } from '../iam/identity/arguments';
import { attachedTo, isPartial, withStyle, type AttachedPolicies } from '../iam/identity/attached';
import type { Claim } from '../iam/identity/claims';
import type { Attachment, Grantee } from '../iam/identity/grantees';
import { changeIdsOf, granteeName, ownerName, policyNames } from './policy-names';

interface Dispute {
  /** It gives the identity these policies. */
  giver: Claim;
  keys: string[];
  /** It takes them away. */
  taker: Claim;
}

export function attachmentConflicts(grantees: Grantee[]): Finding[] {
  const policyOwners = policyWideOwners(grantees);
  return grantees.flatMap((grantee) => {
    if (policyOwners.size === 0 && !grantee.attachments.some(ownsList)) return [];
    const { managed, inline } = attachedTo(grantee);
    const disputes = [
      ...listDisputes(managed),
      ...listDisputes(inline),
      ...policyDisputes(grantee, managed, policyOwners),
    ];
    return disputes.length > 0 ? [describe(grantee, disputes)] : [];
  });
}

function isOwner({ attachment, after, unknown }: Claim): boolean {
  return after !== undefined && (!unknown || unknown === 'constants') && ownsList(attachment);
}

function ownsList(attachment: Attachment): boolean {
  return attachment.type.style === 'argument'
    ? setsArgument(attachment) === true
    : attachment.type.style === 'exclusive';
}

function listDisputes({ claims }: AttachedPolicies): Dispute[] {
  const owners = claims.filter(isOwner);
  const givers = [...withStyle(claims, 'single'), ...owners].filter(({ unknown }) => !unknown);
  return owners.flatMap((taker) =>
    givers.flatMap((giver) => {
      const keys = [...(giver.after?.keys() ?? [])].filter((key) => leavesOut(taker, key));
      return keys.length > 0 ? [{ giver, keys, taker }] : [];
    }),
  );
}

function leavesOut(owner: Claim, key: string): boolean {
  if (owner.after?.has(key)) return false;
  if (isPartial(owner)) return owner.before?.has(key) ?? false;
  const { policies } = owner.attachment.identities;
  const policy = policies.resourceOf(key, 'after');
  if (!policy) return !owner.unknown;
  // One side may spell out the ARN of a policy that the other refers to.
  return ![...(owner.after?.keys() ?? [])].some((listed) => policies.resourceOf(listed, 'after') === policy);
}

/** `aws_iam_policy_attachment` is exclusive the other way round: it owns all attachments of one policy. */
function policyWideOwners(grantees: Grantee[]): Map<string, Claim[]> {
  const owners = new Map<string, Claim[]>();
  const seen = new Set<Resource>();
  for (const attachment of flatMapped(grantees, ({ attachments }) => attachments)) {
    const { resource } = attachment;
    const arn = resource.instance.type === 'aws_iam_policy_attachment' && textOf(resource.after, 'policy_arn');
    if (!arn || seen.has(resource)) continue;
    seen.add(resource);
    append(owners, arn, { attachment });
  }
  return owners;
}

function policyDisputes(grantee: Grantee, { claims }: AttachedPolicies, owners: Map<string, Claim[]>): Dispute[] {
  if (owners.size === 0) return [];
  const givers = claims.filter(
    (claim) => !claim.unknown && (claim.attachment.type.style === 'single' || isOwner(claim)),
  );
  return givers.flatMap((giver) =>
    [...(giver.after?.keys() ?? [])].flatMap((key) =>
      (owners.get(key) ?? [])
        // AWS's own policies have the same ARN in every account.
        .filter(
          ({ attachment }) => attachment.resource.unit === giver.attachment.resource.unit || !key.includes('::aws:'),
        )
        .filter(({ attachment }) => omits(attachment.resource, grantee))
        .map((taker) => ({ giver, keys: [key], taker })),
    ),
  );
}

function omits(owner: Resource, grantee: Grantee): boolean {
  if (grantee.attachments.some(({ resource, after }) => resource === owner && after)) return false;
  const names =
    member(owner.after, `${grantee.kind}s`) ?? (tells(owner.unit.input).values === 'changed' ? undefined : []);
  return (
    grantee.name !== undefined && Array.isArray(names) && names.every((name) => isText(name) && name !== grantee.name)
  );
}

function describe(grantee: Grantee, disputes: Dispute[]): Finding {
  const unit = grantee.identities.unit.input.unit;
  const sentences = disputes.slice(0, 3).map(({ giver, keys, taker }) => {
    const policies = policyNames(keys, [giver, taker]);
    return `${ownerName(giver, unit)} gives ${granteeName(grantee)} ${policies}, which ${ownerName(taker, unit)} leaves out.`;
  });
  if (disputes.length > sentences.length) sentences.push(`There are ${disputes.length} such disagreements in all.`);
  const policyWide = disputes.every(({ taker }) => taker.attachment.type.style === 'single');
  return {
    id: 'attachment-conflict',
    address: grantee.address,
    unit,
    severity: 'high',
    title: `Two resources disagree about a ${grantee.kind}'s policies`,
    message: `${sentences.join(' ')} Each apply will undo the one before.`,
    fix: {
      text: policyWide
        ? `Replace aws_iam_policy_attachment with one aws_iam_${grantee.kind}_policy_attachment for each ${grantee.kind}.`
        : 'Make the list name every policy that the other resources give, or manage its policies in only one of these ways.',
    },
    changeIds: changeIdsOf(disputes.flatMap(({ giver, taker }) => [giver, taker])),
  };
}
