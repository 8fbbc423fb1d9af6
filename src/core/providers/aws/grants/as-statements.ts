/** Compares the grants of a resource whose arguments can be put as statements. */
import { oncePer, remember } from '../../../base/collections';
import { holdsUnknown, UNKNOWN } from '../../../base/json/placeholder';
import { isMap, member, type Value, type ValueMap } from '../../../base/json/value';
import { planIndex } from '../../../config/plan-index';
import { resourceOf, type Resource, type Side } from '../../../engine/access/resource';
import type { JudgedUnit } from '../../../engine/judge/unit';
import type { Comparison, Permission } from '../../../model/access';
import { comparerOf } from '../iam/comparer';
import { partitionOf } from '../partition';
import { ASSIGNMENTS } from './assignments';
import { targetBehind } from './moved-policy';
import { PERMISSIONS } from './permissions';
import type { StatementsOf } from './statement';

const READERS = new Map(Object.entries({ ...PERMISSIONS, ...ASSIGNMENTS }));

const TARGETS = ['bucket', 'function_name', 'key_id', 'cluster_name'];
const FILLED_IN = ['kubernetes_groups', 'user_name'];

export function readsAsStatements(type: string): boolean {
  return READERS.has(type);
}

export function compareStatements(resource: Resource): Comparison {
  const { unit, instance, change } = resource;
  const own = { before: statementsOn(resource, 'before'), after: statementsOn(resource, 'after') };
  // What another resource had, or will have, only moves.
  const elsewhere = change?.section === 'plan' ? statementsOfType(unit, instance.type) : undefined;
  const before = [...own.before, ...own.after.filter((statement) => elsewhere?.before.has(statement))];
  const after = [...own.after, ...own.before.filter((statement) => elsewhere?.after.has(statement))];
  const comparison = comparerOf(unit.tables).compare(policyOf(before), policyOf(after), {
    kind: 'resource',
    partition: partitionOf(unit.input),
  });
  const { access, gained, lost } = comparison;
  // A new Allow widens and a new Deny narrows, whatever their unknown values turn out to be.
  const isNew = access === 'undecided' && before.length === 0 && gained.length + lost.length === after.length;
  const direction = lost.length === 0 ? 'wider' : gained.length === 0 ? 'narrower' : 'mixed';
  const decided: Comparison = isNew ? { access: direction, gained, lost } : comparison;
  return instance.type in PERMISSIONS ? decided : { ...decided, gained: gained.map(inWords), lost: lost.map(inWords) };
}

/** For a permission: the policy that it amounts to after the change. */
export function permissionText(resource: Resource): string | undefined {
  return resource.instance.type in PERMISSIONS ? policyOf(statementsOn(resource, 'after')) : undefined;
}

/** Its actions and principals are not IAM's, so there is no request to show. */
function inWords({ effect, actions, resources, principals, conditions }: Permission): Permission {
  return {
    effect,
    actions: actions.map(({ pattern }) => ({ pattern })),
    resources,
    principals: principals.map((principal) => principal.replace(/^AWS /, '')),
    conditions,
  };
}

function policyOf(statements: string[]): string | undefined {
  return statements.length > 0 ? `{"Statement":[${[...new Set(statements)].join()}]}` : undefined;
}

/** Each as its JSON. */
function statementsOn(resource: Resource, side: Side): string[] {
  const values = side === 'after' ? withUnknownsSettled(resource) : resource.before;
  const read = READERS.get(resource.instance.type) as StatementsOf;
  return values === null ? [] : read(values).map((statement) => JSON.stringify(statement));
}

/** The provider fills in what is not set as it did before, and a target's replacement counts as that target. */
function withUnknownsSettled(resource: Resource): Value {
  const { unit, instance, before, after } = resource;
  const body = planIndex(unit.input).blockOf(instance)?.body;
  if (!body || !isMap(after)) return after;
  const values: ValueMap = { ...after };
  for (const name of FILLED_IN)
    if (after[name] === UNKNOWN && body.get(name) === undefined) values[name] = member(before, name) ?? null;
  for (const name of TARGETS)
    if (after[name] === UNKNOWN && targetBehind(resource, name) === 'successor')
      values[name] = member(before, name) ?? null;
  return values;
}

const poolsIn = oncePer<JudgedUnit, Map<string, Record<Side, Set<string>>>>(() => new Map());

/** The statements of all resources of a type that the plan changes. */
function statementsOfType(unit: JudgedUnit, type: string): Record<Side, Set<string>> {
  return remember(poolsIn(unit), type, () => {
    const resources = planIndex(unit.input)
      .ofType(type)
      .map((entry) => resourceOf(unit, entry))
      .filter(({ change }) => change !== undefined);
    const on = (side: Side): Set<string> =>
      new Set(resources.flatMap((resource) => statementsOn(resource, side)).filter((text) => !holdsUnknown(text)));
    return { before: on('before'), after: on('after') };
  });
}
