/** What has to move out of one role's arguments. */
import { isReplaced, type Resource } from '../../../engine/access/resource';
import { setsArgument } from '../iam/identity/arguments';
import { attachedTo, withStyle, type AttachedPolicies } from '../iam/identity/attached';
import { lacking, type Claim } from '../iam/identity/claims';
import type { PolicyDocument } from '../iam/identity/documents';
import type { Grantee } from '../iam/identity/grantees';

export interface Role {
  grantee: Grantee;
  resource: Resource;
}

export interface Policy {
  /** Its ARN or name, or an address where that is known only after apply. */
  key: string;
  /** The resource that names it now: the role, or an attachment or inline policy of its own. */
  owner: Claim;
  document?: PolicyDocument;
  /** It is attached now, so it can be imported. */
  exists: boolean;
}

export interface Move {
  family: 'managed' | 'inline';
  argument: Claim;
  /** Policies that need a resource of their own. */
  unowned: Policy[];
  /** Policies that have one, and need only be listed. */
  owned: Policy[];
  /** Policies that are attached now, and that the argument would remove. */
  dropped: string[];
  exclusive?: Resource;
}

export function movesOf({ grantee, resource }: Role): Move[] {
  const attached = attachedTo(grantee);
  return (['managed', 'inline'] as const).flatMap((family) => {
    const [argument] = withStyle(attached[family].claims, 'argument');
    return argument ? [moveOf(family, attached[family], argument, resource)] : [];
  });
}

function moveOf(
  family: Move['family'],
  { claims, before, after }: AttachedPolicies,
  argument: Claim,
  role: Resource,
): Move {
  const owned = new Map<string, Policy>();
  for (const owner of withStyle(claims, 'single')) {
    for (const key of owner.after?.keys() ?? []) owned.set(key, { key, owner, exists: before.has(key) });
  }
  // Where the argument is only read back, a policy counts only if it is still attached after the plan.
  const wanted = [...(argument.after ?? [])].filter(([key]) => setsArgument(argument.attachment) || after.has(key));
  const unowned = wanted
    .filter(([key]) => !owned.has(key))
    .map(([key, document]) => ({ key, owner: argument, document, exists: before.has(key) && !isReplaced(role) }));
  return {
    family,
    argument,
    unowned,
    owned: [...owned.values()],
    dropped: argument.after ? lacking(argument.before, argument.after).filter((key) => !owned.has(key)) : [],
    exclusive: withStyle(claims, 'exclusive').find((claim) => claim.after)?.attachment.resource,
  };
}

/** Nothing where it has policies that no resource owns, and the input does not show where they come from. */
export function isInUse({ argument, unowned, exclusive }: Move): boolean | undefined {
  return setsArgument(argument.attachment) ?? (unowned.length > 0 && !exclusive ? undefined : false);
}
