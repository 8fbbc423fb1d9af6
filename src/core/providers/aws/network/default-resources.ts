/** A VPC's default security group and ACL are never created or deleted. Terraform only adopts them, and lets them go. */
import type { FirewallNames } from '../../../engine/access/network/names';
import { narrows, type Outcome } from '../../../engine/access/pools/outcome';
import type { Inventory, Resource } from '../../../engine/access/pools/inventory';

function isDefault({ instance }: Resource): boolean {
  return instance.type.startsWith('aws_default_');
}

/** Deleting the resource leaves the rules as they are. */
export function withDefaultsKept(resource: Resource): Resource {
  if (isDefault(resource) && resource.change?.section === 'plan') resource.after ??= resource.before;
  return resource;
}

export function adoptions(inventory: Inventory, resources: Resource[], names: FirewallNames): Partial<Outcome>[] {
  const note = 'Terraform adopts it and removes the rules that it had, which the plan does not show.';
  const adopted = resources.filter((each) => inventory.period === 'plan' && isDefault(each) && each.before === null);
  return adopted.map((resource) => narrows(resource, note, names.of(resource)));
}
