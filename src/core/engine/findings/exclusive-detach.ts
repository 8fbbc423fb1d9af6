/** A list that owns all of an identity's policies leaves out one that is attached now. */
import { lacking, type Claim } from '../../providers/aws/iam/identity/claims';
import { policyKey } from '../../providers/aws/iam/identity/documents';
import type { Grantee } from '../../providers/aws/iam/identity/grantees';
import { holdingsOf, removedBy, runs, styled, type Holding } from '../../providers/aws/iam/identity/holdings';
import { altersAccess, isReplaced } from '../../providers/aws/iam/identity/resources';
import { changeIdsOf, granteeName, ownerName, policyNames } from './policy-names';
import type { Finding } from '../../model/finding';

export function exclusiveDetach(grantee: Grantee): Finding[] {
  if (!grantee.links.some(({ type, resource }) => type.style !== 'single' && altersAccess(resource))) return [];
  const { managed, inline } = holdingsOf(grantee);
  return [managed, inline].flatMap((holding) => {
    const reported = new Set<string>();
    return [...styled(holding.claims, 'exclusive'), ...styled(holding.claims, 'argument')].flatMap((claim) => {
      const keys = dropped(claim, holding).filter((key) => !reported.has(key) && !listsSuccessor(claim, key));
      for (const key of keys) reported.add(key);
      return keys.length > 0 ? [describe(grantee, claim, keys, holding)] : [];
    });
  });
}

function dropped(claim: Claim, { before }: Holding): string[] {
  if (!claim.after || !runs(claim)) return [];
  return claim.link.type.style === 'argument' ? lacking(claim.before, claim.after) : removedBy(claim, before);
}

/** A policy that is replaced under a new ARN leaves the list only to come back. */
function listsSuccessor({ link, after }: Claim, key: string): boolean {
  const policy = link.directory.policies.resourceOf(key, 'before');
  return policy !== undefined && isReplaced(policy) && after?.has(policyKey(policy, 'after')) === true;
}

function describe(grantee: Grantee, claim: Claim, keys: string[], { claims }: Holding): Finding {
  const { resource, type } = claim.link;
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
    changeIds: changeIdsOf([claim, ...involved.filter(({ link }) => link.type.style === 'single')]),
  };
}
