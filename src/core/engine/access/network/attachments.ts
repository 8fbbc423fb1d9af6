/** Changes to what a firewall guards. The plan does not show what guards those machines otherwise. */
import { holdsUnknown } from '../../../base/json/placeholder';
import { equalValues, member } from '../../../base/json/value';
import { sidesOf } from '../pools/fields';
import { undecided, type Outcome } from '../pools/outcome';
import { isApplied, type Inventory, type Resource } from '../pools/inventory';

const REATTACHED = 'It changes which firewall guards some machines, and so which rules apply to them.';

/** For each resource in which one of these attributes comes, goes or changes. */
export function reattachments(inventory: Inventory, resources: Resource[], attributes: string[]): Partial<Outcome>[] {
  const applied = resources.filter((resource) => isApplied(resource) && resource.change?.verdict === 'real');
  const attachment = (resource: Resource, side: 'before' | 'after'): string[] => {
    const fields = sidesOf(inventory, resource).find((each) => each.side === side);
    return attributes
      .flatMap((name) => (member(fields?.values, name) === undefined ? [] : (fields?.configured(name) ?? [])))
      .sort();
  };
  // One that only moves to another resource changes nothing.
  const [before, after] = (['before', 'after'] as const).map(
    (side) => new Set(applied.map((resource) => attachment(resource, side).join())),
  );
  return applied.flatMap((resource) => {
    const [old, next] = [attachment(resource, 'before'), attachment(resource, 'after')];
    const isMoved =
      resource.before === null ? before?.has(next.join()) : resource.after === null && after?.has(old.join());
    const isKept = !holdsUnknown(next) && (equalValues(old, next) || isMoved === true);
    return isKept ? [] : undecided(resource, REATTACHED);
  });
}
