/** What has to move out of one role's arguments. */
import { setsArgument } from '../iam/identity/arguments';
import { lacking, type Claim } from '../iam/identity/claims';
import type { PolicyDocument } from '../iam/identity/documents';
import type { Grantee } from '../iam/identity/grantees';
import { holdingsOf, styled, type Holding } from '../iam/identity/holdings';
import { isReplaced, type Resource } from '../iam/identity/resources';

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
  /** They need a resource. */
  loose: Policy[];
  /** They have one, and need only be listed. */
  owned: Policy[];
  /** They are attached now, and the argument would take them away. */
  dropped: string[];
  exclusive?: Resource;
}

export function movesOf({ grantee, resource }: Role): Move[] {
  const holdings = holdingsOf(grantee);
  return (['managed', 'inline'] as const).flatMap((family) => {
    const [argument] = styled(holdings[family].claims, 'argument');
    return argument ? [moveOf(family, holdings[family], argument, resource)] : [];
  });
}

function moveOf(family: Move['family'], { claims, before, after }: Holding, argument: Claim, role: Resource): Move {
  const owned = new Map<string, Policy>();
  for (const owner of styled(claims, 'single')) {
    for (const key of owner.after?.keys() ?? []) owned.set(key, { key, owner, exists: before.has(key) });
  }
  // What an argument sets, it wants. What it only reads back counts if it outlasts the plan.
  const wanted = [...(argument.after ?? [])].filter(([key]) => setsArgument(argument.link) || after.has(key));
  const loose = wanted
    .filter(([key]) => !owned.has(key))
    .map(([key, document]) => ({ key, owner: argument, document, exists: before.has(key) && !isReplaced(role) }));
  return {
    family,
    argument,
    loose,
    owned: [...owned.values()],
    dropped: argument.after ? lacking(argument.before, argument.after).filter((key) => !owned.has(key)) : [],
    exclusive: styled(claims, 'exclusive').find((claim) => claim.after)?.link.resource,
  };
}

/** Nothing where it has policies that no resource owns, and the input does not show where they come from. */
export function isInUse({ argument, loose, exclusive }: Move): boolean | undefined {
  return setsArgument(argument.link) ?? (loose.length > 0 && !exclusive ? undefined : false);
}
