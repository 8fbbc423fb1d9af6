/** Compares two sets of grants. Grants only add up, so a gain is a part of a new one that no old one covers. */
import { groupBy, remember } from '../../../base/collections';
import { otherSide, SIDES, type Side } from '../pools/inventory';
import { roleWord, type Assignment, type Definition, type Grants, type Permissions, type Scope } from './grant';
import { OverBudget, WordSet } from './patterns';

/** What one assignment gives through one definition of its role, or through the role's name. */
export interface Grant {
  assignment: Assignment;
  definition?: Definition;
  permissions: Permissions[];
  /** It stands for the holders that the role may have outside the plan. */
  isOfAnyHolder: boolean;
}

export interface GrantEffect {
  side: Side;
  grant: Grant;
  /** Whether the other side has the same assignment, so that only the role differs. */
  isAssignmentKept: boolean;
  /** What the other side lacks, each with a word that shows it. Nothing where the comparison outran its budget. */
  missing?: { permissions: Permissions; word: string }[];
  /** All that the principal has there on the other side. */
  held: WordSet;
}

export const MOST_STEPS = 20_000_000;

export function compareGrants(all: Grants): GrantEffect[] {
  const budget = { left: MOST_STEPS };
  const grants = grantsBySide(all);
  return SIDES.flatMap((side) => {
    const others = grants[otherSide(side)];
    const byPrincipal = groupBy(others, ({ assignment }) => assignment.principal.key);
    const byAssignment = groupBy(others, ({ assignment }) => assignmentKey(assignment));
    const contents = new Map<Permissions[], string>();
    const contentOf = ({ permissions }: Grant): string =>
      remember(contents, permissions, () =>
        JSON.stringify(permissions.map(({ pattern, except }) => [pattern, except])),
      );

    return grants[side].flatMap((grant): GrantEffect[] => {
      const { assignment } = grant;
      const twins = byAssignment.get(assignmentKey(assignment));
      if (twins?.some((twin) => contentOf(twin) === contentOf(grant))) return [];
      const { key, memberOf = [] } = assignment.principal;
      const covering = [key, ...memberOf]
        .flatMap((each) => byPrincipal.get(each) ?? [])
        .filter((other) => appliesWherever(other.assignment, assignment));
      const held = new WordSet([...new Set(covering.map(({ permissions }) => permissions))].flat());
      const missing = missingFrom(held, grant.permissions, budget);
      return missing?.length === 0 ? [] : [{ side, grant, isAssignmentKept: twins !== undefined, missing, held }];
    });
  });
}

function missingFrom(held: WordSet, all: Permissions[], budget: { left: number }): GrantEffect['missing'] {
  try {
    return all.flatMap((permissions) => {
      const word = held.missing(permissions, budget);
      return word === undefined ? [] : { permissions, word };
    });
  } catch (error) {
    if (error instanceof OverBudget) return undefined;
    throw error;
  }
}

export function assignmentKey({ principal, scope, role, condition }: Assignment): string {
  return JSON.stringify([principal.key, scope.path, role.key, condition?.key]);
}

export function isInside(inner: Scope, outer: Scope): boolean {
  return outer.path.every((step, index) => step === inner.path[index]);
}

function appliesWherever(wide: Assignment, narrow: Assignment): boolean {
  return isInside(narrow.scope, wide.scope) && (!wide.condition || wide.condition.key === narrow.condition?.key);
}

/** A role that the plan defines on one side only grants nothing on the other. */
function grantsBySide({ assignments, definitions }: Grants): Record<Side, Grant[]> {
  const everyDefinition = [...definitions.before, ...definitions.after];
  const defined = new Set(everyDefinition.flatMap(({ role, isAddition }) => (isAddition ? [] : role.key)));
  const grantsOn = (side: Side): Grant[] => {
    const byRole = groupBy(definitions[side], ({ role }) => role.key);
    const assigned = assignments[side].flatMap((assignment) => {
      const { key, label } = assignment.role;
      const parts = (byRole.get(key) ?? []).map((definition) => ({ definition, permissions: definition.permissions }));
      const byName = defined.has(key) ? [] : [{ permissions: [{ pattern: roleWord(key), label }] }];
      const all = parts.length + byName.length > 0 ? [...byName, ...parts] : [{ permissions: [] }];
      return all.map((part) => ({ assignment, ...part, isOfAnyHolder: false }));
    });
    return [...assigned, ...definitions[side].map(grantToAnyHolder)];
  };
  return { before: grantsOn('before'), after: grantsOn('after') };
}

function grantToAnyHolder(definition: Definition): Grant {
  const { role, owner, permissions } = definition;
  const principal = { key: `holder of ${role.key}`, label: `whoever holds ${role.label}` };
  const assignment = { principal, scope: { path: [], label: '' }, role, owner };
  return { assignment, definition, permissions, isOfAnyHolder: true };
}
