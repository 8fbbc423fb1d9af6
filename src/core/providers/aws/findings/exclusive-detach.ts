/** A list that owns all of an identity's policies leaves out one that is attached now. */
import { isReplaced } from '../../../engine/access/resource';
import type { Finding } from '../../../model/finding';
import { attachedTo, isApplied, removedBy, withStyle, type AttachedPolicies } from '../iam/identity/attached';
import { lacking, type Claim } from '../iam/identity/claims';
import { policyKey } from '../iam/identity/documents';
import type { Grantee } from '../iam/identity/grantees';
import { altersAccess } from '../iam/identity/resources';
import { changeIdsOf, granteeName, ownerName, policyNames } from './policy-names';

export function exclusiveDetach(grantee: Grantee): Finding[] {
  if (!grantee.attachments.some(({ type, resource }) => type.style !== 'single' && altersAccess(resource))) return [];
  const { managed, inline } = attachedTo(grantee);
  return [managed, inline].flatMap((attached) => {
    const reported = new Set<string>();
    return [...withStyle(attached.claims, 'exclusive'), ...withStyle(attached.claims, 'argument')].flatMap((claim) => {
      const keys = dropped(claim, attached).filter((key) => !reported.has(key) && !listsSuccessor(claim, key));
      for (const key of keys) reported.add(key);
      return keys.length > 0 ? [describe(grantee, claim, keys, attached)] : [];
    });
  });
}

function dropped(claim: Claim, { before }: AttachedPolicies): string[] {
  if (!claim.after || !isApplied(claim)) return [];
  return claim.attachment.type.style === 'argument' ? lacking(claim.before, claim.after) : removedBy(claim, before);
}

/** A policy that is replaced under a new ARN leaves the list only to come back. */
function listsSuccessor({ attachment, after }: Claim, key: string): boolean {
  const policy = attachment.identities.policies.resourceOf(key, 'before');
  return policy !== undefined && isReplaced(policy) && after?.has(policyKey(policy, 'after')) === true;
}

function describe(grantee: Grantee, claim: Claim, keys: string[], { claims }: AttachedPolicies): Finding {
  const { resource, type } = claim.attachment;
  const unit = resource.unit.input.unit;
  const involved = [claim, ...claims.filter((each) => keys.some((key) => each.before?.has(key)))];
  const verb = type.family === 'inline' ? 'delete' : 'detach';
  const from = type.style === 'argument' ? 'the role' : granteeName(grantee);
  const them = keys.length === 1 ? 'it' : 'them';
  return {
    id: 'exclusive-detach',
    address: resource.instance.address,
    unit,
    severity: 'high',
    title: `A policy is removed from a ${grantee.kind}`,
    message: `${ownerName(claim, unit)} will ${verb} ${policyNames(keys, involved)} from ${from}, because it does not list ${them}.`,
    fix: { text: `If the ${grantee.kind} still needs ${them}, add ${them} to ${type.attribute} before you apply.` },
    changeIds: changeIdsOf([claim, ...involved.filter(({ attachment }) => attachment.type.style === 'single')]),
  };
}
