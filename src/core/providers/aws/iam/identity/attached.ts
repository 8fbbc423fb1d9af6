/** Applies an identity's claims in the order in which they take effect, to find its policies before and after. */
import { append, oncePer } from '../../../../base/collections';
import { omittedCount } from '../../../../base/json/placeholder';
import { listAt } from '../../../../base/json/value';
import { isReplaced } from '../../../../engine/access/resource';
import { tells } from '../../../../model/capabilities';
import type { Family } from './attachment-types';
import { claimOf, lacking, type Claim, type PolicyList } from './claims';
import { sameDocument } from './documents';
import type { Grantee } from './grantees';

export interface AttachedPolicies {
  claims: Claim[];
  before: PolicyList;
  after: PolicyList;
  /** For each entry that a change puts in place or rewrites: the claims that do it. */
  writers: Map<string, Claim[]>;
}

export type AttachedByFamily = Record<Family, AttachedPolicies>;

const NONE: AttachedPolicies = { claims: [], before: new Map(), after: new Map(), writers: new Map() };

export const attachedTo = oncePer((grantee: Grantee): AttachedByFamily => {
  const claims = grantee.attachments.map(claimOf);
  const ofFamily = (family: Family): Claim[] => claims.filter(({ attachment }) => attachment.type.family === family);
  return {
    managed: applyInOrder(grantee, ofFamily('managed')),
    inline: applyInOrder(grantee, ofFamily('inline')),
    group: applyInOrder(grantee, ofFamily('group')),
  };
});

export function withStyle(claims: Claim[], style: Claim['attachment']['type']['style']): Claim[] {
  return claims.filter(({ attachment }) => attachment.type.style === style);
}

/** Whether the provider acts on it, and does not merely import or move it. */
export function isApplied({ attachment }: Claim): boolean {
  return attachment.resource.source?.actions.some((action) => action === 'create' || action === 'update') ?? false;
}

/** Plan text hides the unchanged members of a list. */
export function isPartial({ attachment }: Claim): boolean {
  return listAt(attachment.resource.after, attachment.type.attribute).some((item) => omittedCount(item) !== undefined);
}

/** What an exclusive list is known to take away. */
export function removedBy(exclusive: Claim, held: PolicyList): string[] {
  const whole = !exclusive.unknown && !isPartial(exclusive);
  return lacking(whole ? held : exclusive.before, exclusive.after);
}

function applyInOrder({ resource, identities }: Grantee, claims: Claim[]): AttachedPolicies {
  if (claims.length === 0) return NONE;
  const { observed } = identities.period;
  const argument = claims.find(({ attachment }) => attachment.type.style === 'argument');
  const exclusives = withStyle(claims, 'exclusive');
  const singles = withStyle(claims, 'single');
  const before = heldBefore(argument, exclusives, singles);
  const writers = new Map<string, Claim[]>();
  const managed = resource?.instance.mode === 'managed' ? resource : undefined;
  if (managed?.after === null) return { claims, before, after: new Map(), writers };

  // A replaced identity starts with no policies: an attachment that the plan leaves alone is lost with the old one.
  const startsEmpty = managed !== undefined && isReplaced(managed) && !observed;
  const after: PolicyList = new Map();
  if (!startsEmpty) before.forEach((document, key) => after.set(key, document));
  const write = (claim: Claim, key: string): void => {
    after.set(key, claim.after?.get(key) ?? after.get(key) ?? before.get(key));
    append(writers, key, claim);
  };
  const changedIn = (claim: Claim): string[] =>
    [...(claim.after ?? [])]
      .filter(
        ([key, document]) => startsEmpty || !claim.before?.has(key) || !sameDocument(claim.before.get(key), document),
      )
      .map(([key]) => key);

  if (argument?.after) {
    const owned = new Set(observed ? singles.flatMap((single) => [...(single.after?.keys() ?? [])]) : []);
    const overruled = observed && exclusives.find((exclusive) => exclusive.after)?.after;
    for (const key of lacking(argument.before, argument.after))
      if (!overruled || !overruled.has(key)) after.delete(key);
    for (const key of changedIn(argument))
      if (!owned.has(key) && (!overruled || overruled.has(key))) write(argument, key);
  }
  for (const single of singles)
    if (single.before !== single.after) for (const key of lacking(single.before, single.after)) after.delete(key);
  for (const exclusive of exclusives) {
    if (!exclusive.after || !(observed || isApplied(exclusive))) continue;
    for (const key of removedBy(exclusive, after)) after.delete(key);
    for (const key of exclusive.after.keys()) {
      // A list of names cannot create an inline policy.
      const exists = exclusive.attachment.type.family === 'managed' || argument?.after?.has(key);
      if (exists && !after.has(key)) write(exclusive, key);
    }
  }
  for (const single of singles) {
    if (!isApplied(single)) continue;
    const keys = isReplaced(single.attachment.resource) ? [...(single.after?.keys() ?? [])] : changedIn(single);
    for (const key of keys) write(single, key);
  }
  return { claims, before, after, writers };
}

/** A refresh reads the whole list into an exclusive resource or the role. A stored role's copy can be out of date. */
function heldBefore(argument: Claim | undefined, exclusives: Claim[], singles: Claim[]): PolicyList {
  const list = exclusives.find((exclusive) => exclusive.before)?.before;
  const partial = argument && tells(argument.attachment.identities.unit.input).values === 'changed';
  const held: PolicyList = new Map(list && !partial ? undefined : argument?.before);
  for (const key of list?.keys() ?? []) held.set(key, argument?.before?.get(key));
  for (const single of singles) single.before?.forEach((document, key) => held.set(key, document));
  return held;
}
