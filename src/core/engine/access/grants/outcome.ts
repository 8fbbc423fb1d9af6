/** What changes to roles and their assignments gain and lose, which changes answer for it, and what is alarming. */
import { groupBy } from '../../../base/collections';
import { listed } from '../../../base/listed';
import type { Permission } from '../../../model/access';
import type { Alert, Difference, Member, Outcome, Pool } from '../pools/outcome';
import { isApplied, SIDES, type Resource } from '../pools/inventory';
import { assignmentKey, compareGrants, isInside, type GrantEffect } from './compare';
import {
  unreadKindOf,
  type Assignment,
  type Definition,
  type Grants,
  type Permissions,
  type RoleSystem,
} from './grant';
import { holds } from './patterns';

const DOUBTS = {
  unknown: 'A part of a grant is not known until apply.',
  hidden: 'A part of a grant is not shown in the input, or is not understood.',
  role: 'One role takes the place of another, and the plan does not hold the permissions of both.',
  condition: 'A condition is rewritten. Conditions are compared only as text.',
  scope: 'The plan does not show whether one of the two scopes lies inside the other.',
  size: 'The permissions are too many, or overlap too much, to compare.',
};

export function grantOutcome(grants: Grants, system: RoleSystem): Outcome {
  const assignments = SIDES.flatMap((side) => grants.assignments[side]);
  const definitions = SIDES.flatMap((side) => grants.definitions[side]);
  const byRole = groupBy(definitions, ({ role }) => role.key);
  const assigned = new Set(assignments.map(({ role }) => role.key));
  const poolOfPrincipal = ({ principal: { key, label, isNew, unread } }: Assignment): Pool | undefined =>
    unread ? undefined : { key: isNew ? label : key, kind: system.principalKind, name: label, isNew };
  // Where the plan has holders of a role, they tell its story.
  const poolOfRole = ({ role, owner }: Definition): Pool | undefined => {
    const { address } = owner.instance;
    return assigned.has(role.key) ? undefined : { key: address, kind: 'role', name: address, isNew: !owner.before };
  };

  const effects = compareGrants(grants);
  const effectOf = new Map<Difference, GrantEffect>();
  for (const effect of effects) {
    const { assignment, definition, isOfAnyHolder } = effect.grant;
    const pool = definition && isOfAnyHolder ? poolOfRole(definition) : poolOfPrincipal(assignment);
    const isByRole = effect.isAssignmentKept && !isOfAnyHolder;
    const roleOwners = (byRole.get(assignment.role.key) ?? []).map(({ owner }) => owner).filter(isApplied);
    const own = isApplied(assignment.owner) ? [assignment.owner] : roleOwners;
    for (const row of rowsOf(effect, system)) {
      const difference: Difference = {
        direction: effect.side === 'after' ? 'gain' : 'loss',
        pool,
        ...(isByRole ? { causes: [], contributors: roleOwners } : { causes: own }),
        row,
        doubt: doubtOf(effect),
        doubtBeside: (loss) => swapDoubt(effect, effectOf.get(loss)),
      };
      effectOf.set(difference, effect);
    }
  }
  const held = groupBy(assignments, (each) => `${each.owner.instance.address} ${assignmentKey(each)}`);
  const members = [
    ...definitions.map((each): Member => [each.owner, poolOfRole(each)]),
    ...[...held.values()].flatMap(([each, onOtherSide]): Member[] => [
      [each.owner, poolOfPrincipal(each), onOtherSide !== undefined && each.owner.change?.action === 'update'],
      ...(byRole.get(each.role.key) ?? []).map(({ owner }): Member => [owner, poolOfPrincipal(each), true]),
    ]),
  ];
  const gains = effects.filter(({ side }) => side === 'after');
  return {
    members,
    differences: [...effectOf.keys()],
    alerts: [...escalationAlerts(gains, system), ...publicAlerts(gains)],
    notes: [],
  };
}

/** One row for each thing that the permissions are on. */
function rowsOf({ side, grant, missing }: GrantEffect, system: RoleSystem): Permission[] {
  const { principal, scope, role, condition } = grant.assignment;
  const all: Missing = missing ?? grant.permissions.map((permissions) => ({ permissions }));
  const [was, is] = side === 'after' ? (['none', 'allow'] as const) : (['allow', 'none'] as const);
  return Array.from(groupBy(all, ({ permissions }) => permissions.on).values(), (alike) => {
    const { permissions, word } = alike[0];
    const place = [permissions.on, scope.label].filter(Boolean).join(' in ');
    const row: Permission = {
      effect: 'Allow',
      actions: [...new Set(alike.map((each) => each.permissions.label))].map((pattern) => ({ pattern })),
      resources: place ? [place] : [],
      principals: [principal.label],
      conditions: condition ? [condition.label] : [],
      ...(grant.definition && !grant.isOfAnyHolder && { role: role.label }),
    };
    if (word === undefined || unreadIn(grant.assignment, alike.slice(0, 1))) return row;
    const action = grant.definition ? system.deed(word, permissions) : role.label;
    const where = `${scope.label && ` in ${scope.label}`}${condition ? ' under that condition' : ''}`;
    const [gain, loss] = grant.definition
      ? [`could not ${action}${where}, and now can`, `could ${action}${where}, and no longer can`]
      : [`did not hold ${action}${where}, and now does`, `held ${action}${where}, and no longer does`];
    const sentence = side === 'after' ? gain : loss;
    const witness = { action, context: [], before: was, after: is, sentence: `${principal.label} ${sentence}.` };
    return { ...row, witness };
  });
}

type Missing = { permissions: Permissions; word?: string }[];

function unreadIn(
  { principal, scope, role, condition }: Assignment,
  missing: Missing,
): keyof typeof DOUBTS | undefined {
  const kinds = missing.map(({ permissions }) => unreadKindOf(permissions));
  return (
    principal.unread ??
    scope.unread ??
    role.unread ??
    condition?.unread ??
    (kinds.every(Boolean) ? kinds[0] : undefined)
  );
}

function doubtOf({ side, grant, missing }: GrantEffect): string | undefined {
  if (!missing) return DOUBTS.size;
  const unread = side === 'after' ? unreadIn(grant.assignment, missing) : undefined;
  return unread && DOUBTS[unread];
}

/** Why one of a gained and a lost grant may hold all of the other. */
function swapDoubt(gain: GrantEffect, loss: GrantEffect | undefined): string | undefined {
  if (!loss) return undefined;
  const [a, b] = [gain.grant.assignment, loss.grant.assignment];
  if (a.principal.key !== b.principal.key) return undefined;
  const nests = isInside(a.scope, b.scope) || isInside(b.scope, a.scope);
  if (!nests && a.scope.level === b.scope.level) return undefined;
  if (a.role.key !== b.role.key) return gain.grant.definition && loss.grant.definition ? undefined : DOUBTS.role;
  if (!nests) return DOUBTS.scope;
  return a.condition && b.condition && a.condition.key !== b.condition.key ? DOUBTS.condition : undefined;
}

/** A gain that comes from a role alone is the role's, and is found again among the gains of any holder. */
function byOwner(gains: GrantEffect[]): [Resource, GrantEffect[]][] {
  const own = gains.filter(({ grant, isAssignmentKept }) => grant.isOfAnyHolder || !isAssignmentKept);
  return [...groupBy(own, ({ grant }) => grant.assignment.owner)].filter(([owner]) => isApplied(owner));
}

function escalationAlerts(gains: GrantEffect[], system: RoleSystem): Alert[] {
  const counts = ({ grant }: GrantEffect): boolean =>
    grant.isOfAnyHolder || (system.escalatesAt?.(grant.assignment.scope) ?? true);
  return byOwner(gains.filter(counts)).flatMap(([resource, effects]): Alert[] => {
    const found = effects.flatMap(({ grant, held }) => {
      const isNew = (word: string): boolean => grant.permissions.some((each) => holds(each, word)) && !held.has(word);
      const escalation = system.escalations.find(({ word }) => isNew(word));
      return escalation ? { ...escalation, ...grant.assignment } : [];
    });
    const deeds = Array.from(
      groupBy(found, ({ lets, scope }) => `${lets}${scope.label && ` in ${scope.label}`}`),
      ([deed, alike]) => `${named(alike.map(({ principal }) => principal.label))} ${deed}`,
    );
    if (deeds.length === 0) return [];
    const isCritical = found.some(({ severity }) => severity === 'critical');
    return [
      {
        id: 'privilege-escalation',
        resource,
        severity: isCritical ? 'critical' : 'high',
        title: isCritical
          ? 'An administrator role is granted'
          : 'A role that lets its holder gain more access is granted',
        does: `lets ${named(deeds)}`,
        doesIfSensitive: `lets someone ${named(found.map(({ lets }) => lets))}`,
        fix: 'Grant a role with only the permissions that are needed, on only the resources that need them.',
      },
    ];
  });
}

function publicAlerts(gains: GrantEffect[]): Alert[] {
  const toAnyone = gains.filter(({ grant }) => grant.assignment.principal.isPublic);
  const causeOf = ({ grant, isAssignmentKept }: GrantEffect): Resource =>
    (isAssignmentKept && grant.definition ? grant.definition : grant.assignment).owner;
  return Array.from(groupBy(toAnyone, causeOf), ([resource, effects]) => {
    const assignments = effects.map(({ grant }) => grant.assignment);
    const [roles, principals] = [
      assignments.map(({ role }) => (role.unread ? 'a role' : role.label)),
      assignments.map((each) => each.principal.label),
    ];
    const what = effects.every(({ isAssignmentKept }) => isAssignmentKept) ? 'more through ' : '';
    return {
      id: 'public-access',
      resource,
      severity: 'critical',
      title: 'A resource becomes public',
      does: `grants ${what}${named(roles)} to everyone (${named(principals)})`,
      doesIfSensitive: 'grants a role to everyone',
      fix: 'Unless it is meant to be public, name the principals that need it.',
    };
  });
}

function named(names: string[]): string {
  return listed([...new Set(names)], { most: 5 });
}
