/** Makes a domain of a reader of resources: turns what it finds into answers, identities and findings. */
import { append, groupBy, remember } from '../../../base/collections';
import { readable } from '../../../base/json/placeholder';
import { isChange, planIndex } from '../../../config/plan-index';
import type { JudgedUnit } from '../../judge/unit';
import type { Comparison, Domain, Identity, PolicyChange } from '../../../model/access';
import type { Change } from '../../../model/review';
import type { AccessDomain, ChangeAlert, Compared } from '../domain';
import { resourceOf } from '../resource';
import { Inventory, isApplied, mayAlterAccess, type Resource } from './inventory';
import {
  comparisonOf,
  joinOutcomes,
  type Alert,
  type Difference,
  type Outcome,
  type Pool,
  type RowOf,
} from './outcome';

const MASKED = 'The log hides parts of its values, so what reads alike may differ.';
const PARTIAL = 'Plan text leaves out the rules and grants that do not change, and one of those may cover this.';

/** The reader runs only where a resource of one of these types changes. */
export function pooledDomain(
  id: Domain,
  types: RegExp,
  read: (inventory: Inventory) => Partial<Outcome>[],
): AccessDomain {
  return {
    id,
    compare(unit, section) {
      const hasType = (type: string): boolean => types.test(type);
      const candidates =
        section === 'drift'
          ? unit.input.drift.filter(({ type }) => hasType(type))
          : planIndex(unit.input).ofTypes(hasType).filter(isChange);
      const changed = candidates.filter((source) => unit.changes.has(source));
      if (!changed.some((source) => mayAlterAccess(resourceOf(unit, source)))) return { identities: [] };
      const inventory = new Inventory(unit, section);
      return comparedOf(id, joinOutcomes(read(inventory)), inventory, unit);
    },
  };
}

type Changed = Resource & { change: Change };

function isChanged(resource: Resource): resource is Changed {
  return isApplied(resource);
}

function comparedOf(domain: Domain, outcome: Outcome, { isComplete }: Inventory, { input }: JudgedUnit): Compared {
  const [index, { unit }] = [planIndex(input), input];
  const masked = outcome.members.filter(([{ source }]) => source?.maskedByLog);
  const differences = outcome.differences.concat(
    masked.map(([resource, pool]): Difference => ({ direction: 'gain', pool, causes: [resource], doubt: MASKED })),
  );
  const byCause = new Map<Resource, Difference[]>();
  for (const each of differences) for (const cause of new Set(each.causes)) append(byCause, cause, each);
  const byPool = groupBy(differences, ({ pool }) => pool?.key);
  const notes = groupBy(outcome.notes, ([resource]) => resource);

  // An example lies just beyond the other rules of its pool, and so tells of those too.
  const secretPools = new Set(
    outcome.members.flatMap(([{ isSensitive }, pool]) => (isSensitive && pool ? pool.key : [])),
  );
  const secret = new Set(
    outcome.members.flatMap(([each, pool]) => (each.isSensitive || secretPools.has(pool?.key ?? '') ? each : [])),
  );
  const compare = (
    some: Difference[],
    resources: Resource[],
    isSecret: boolean,
    rowOf: RowOf,
  ): Comparison & Pick<Identity, 'predicted' | 'sensitive'> => {
    const sentences = resources.flatMap((resource) => notes.get(resource)?.map(([, note]) => note) ?? []);
    const isPartial = !isComplete && some.some(({ direction, doubt }) => direction === 'gain' && !doubt);
    const predicted = resources.some(({ isAssumed }) => isAssumed) || undefined;
    const comparison = {
      ...comparisonOf(some, isPartial ? [...sentences, PARTIAL] : sentences, rowOf),
      ...(predicted && { predicted }),
    };
    return isSecret ? { ...comparison, gained: [], lost: [], sensitive: true } : comparison;
  };

  const members = outcome.members.filter(([resource]) => byCause.has(resource) || mayAlterAccess(resource));
  const answers = [...new Set([...members.map(([resource]) => resource), ...byCause.keys()])]
    .filter(isChanged)
    .map((resource): [Change, PolicyChange] => {
      const own = byCause.get(resource) ?? [];
      const comparison = compare(own, [resource], secret.has(resource), rowsOfChange(own));
      return [resource.change, { ...comparison, path: [], kind: domain === 'network' ? 'firewall' : 'roles', domain }];
    });

  const pools = new Map<string, { pool: Pool; resources: Set<Resource> }>();
  const touch = (resource: Resource, pool: Pool | undefined): void => {
    if (pool) remember(pools, pool.key, () => ({ pool, resources: new Set<Resource>() })).resources.add(resource);
  };
  for (const { pool, causes, contributors = [] } of differences)
    for (const each of [...causes, ...contributors]) touch(each, pool);
  for (const [resource, pool, isIdle] of members) if (!isIdle) touch(resource, pool);
  const identities = [...pools.values()].flatMap(({ pool: { key, kind, name, isNew }, resources }): Identity[] => {
    const changed = [...resources].filter(isChanged);
    if (!changed[0]) return [];
    const isSecret = secretPools.has(key);
    // A name that is no resource's address is a value, and may be the sensitive one.
    const address = isSecret && !index.changeAt(name) ? changed[0].instance.address : readable(name);
    const changeIds = changed.map(({ change }) => change.id);
    return [
      {
        address,
        unit,
        kind,
        domain,
        ...(isNew && { isNew }),
        changeIds,
        ...compare(byPool.get(key) ?? [], changed, isSecret, rowOfIdentity),
      },
    ];
  });
  return {
    identities,
    answers,
    alerts: outcome.alerts.flatMap((alert) => onChange(alert, secret.has(alert.resource))),
  };
}

/** A change that reaches several firewalls says which each row is about. */
function rowsOfChange(differences: Difference[]): RowOf {
  const reachesSeveral = new Set(differences.map(({ pool }) => pool?.key)).size > 1;
  return ({ row, pool }) => {
    if (!reachesSeveral || !row?.traffic || !pool) return row;
    const own = row.traffic === 'inbound' ? 'resources' : 'principals';
    const name = readable(pool.name);
    return { ...row, [own]: row[own].length > 0 ? row[own].map((cell) => `${cell} in ${name}`) : [name] };
  };
}

/** In a principal's own table, the principal goes without saying. */
const rowOfIdentity: RowOf = ({ row }) => (row && !row.traffic ? { ...row, principals: [] } : row);

function onChange({ resource, does, doesIfSensitive, ...alert }: Alert, isSecret: boolean): ChangeAlert[] {
  const { change, isSensitive = isSecret } = resource;
  return change ? [{ ...alert, change, does: readable(isSensitive ? doesIfSensitive : does) }] : [];
}
