/** A binding owns one role and condition on its resource, and a policy owns all. Either evicts what it does not list. */
import { groupBy } from '../../../base/collections';
import { listed } from '../../../base/listed';
import { assignmentKey } from '../../../engine/access/grants/compare';
import type { Assignment, Condition, Grants, Name, Scope } from '../../../engine/access/grants/grant';
import { joinOutcomes, narrows, type Alert, type Outcome } from '../../../engine/access/pools/outcome';
import { isApplied, type Resource, type Side } from '../../../engine/access/pools/inventory';

/** The grants that one side of an authoritative resource owns. A policy has no role. */
export interface Claim {
  resource: Resource;
  side: Side;
  scope: Scope;
  role?: Name;
  condition?: Condition;
  /** For a resource that only keeps one member out of a role. */
  principal?: Name;
  lists: Assignment[];
}

const EVICTS_UNSEEN = 'It also removes any such grant that was made outside this plan.';

/** Takes the evicted out of the grants, and makes their loss that of the resource that evicts them. */
export function evict({ assignments }: Grants, claims: Claim[]): Outcome {
  const applied = claims.filter(({ resource }) => isApplied(resource));
  const byScope = groupBy(assignments.before, ({ scope }) => scope.path.join());
  const remade = new Set(assignments.after.filter(({ owner }) => isApplied(owner)).map(assignmentKey));
  const gone = new Set<string>();
  const parts = Array.from(
    groupBy(applied, ({ resource }) => resource),
    ([resource, own]): Partial<Outcome> => {
      const next = own.find(({ side }) => side === 'after');
      const listedNext = new Set(next?.lists.map(assignmentKey));
      const isUnsure =
        next?.lists.some(({ principal, role }) => [principal.unread, role.unread].includes('unknown')) === true;
      const removed = [
        ...new Set(
          own.flatMap((claim) => (byScope.get(claim.scope.path.join()) ?? []).filter((each) => owns(claim, each))),
        ),
      ].filter((each) => !listedNext.has(assignmentKey(each)) && !remade.has(assignmentKey(each)));
      const ofOthers = removed.filter(({ owner }) => !isApplied(owner));
      // Deleting a binding, or turning it to another role, takes its own members away as deleting any resource would.
      const dropped = removed.filter(
        (each) => !isApplied(each.owner) || (each.owner === resource && next && owns(next, each)),
      );
      const alerts = dropped.length > 0 && !isUnsure ? [evictionAlert(resource, dropped)] : [];
      for (const each of ofOthers) {
        gone.add(assignmentKey(each));
        each.owner = resource;
      }
      if (next?.principal)
        return { ...narrows(resource, 'It removes the member from the role, whoever granted it.'), alerts };
      return { alerts, notes: resource.before === null ? [[resource, EVICTS_UNSEEN]] : [] };
    },
  );
  assignments.after = assignments.after.filter((each) => !gone.has(assignmentKey(each)));
  return joinOutcomes(parts);
}

function owns({ role, condition, principal }: Claim, assignment: Assignment): boolean {
  if (principal) return principal.key === assignment.principal.key && role?.key === assignment.role.key;
  // The provider tells bindings apart by the titles of their conditions too.
  const other = assignment.condition;
  return (
    !role || (role.key === assignment.role.key && condition?.key === other?.key && condition?.title === other?.title)
  );
}

function evictionAlert(resource: Resource, dropped: Assignment[]): Alert {
  const grants = Array.from(
    groupBy(dropped, ({ role }) => (role.unread ? 'a role' : role.label)),
    ([role, alike]) =>
      `${role} from ${listed(
        alike.map(({ principal }) => principal.label),
        { most: 5 },
      )}`,
  );
  const rivals = dropped.flatMap(({ owner }) => (owner === resource ? [] : owner.instance.address));
  const undone = rivals.length > 0 ? `, although ${listed(rivals)} grants that` : '';
  if (dropped.some(({ owner }) => owner.isSensitive)) resource.isSensitive = true;
  return {
    id: 'exclusive-detach',
    resource,
    severity: 'high',
    title: 'A member loses a role because it is not listed',
    does: `take ${listed(grants, { most: 5 })}${undone}`,
    doesIfSensitive: `take a role from a member that it does not list${undone}`,
    fix:
      rivals.length > 0
        ? 'Let one resource own the role: list every member in the binding or policy, or use only _iam_member resources.'
        : 'If the member still needs the role, list it before you apply.',
  };
}
