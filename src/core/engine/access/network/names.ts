/** Tells which firewall an attribute names, also where the firewall is replaced or has yet to get its id. */
import { remember } from '../../../base/collections';
import { sidesOf, type Fields } from '../pools/fields';
import type { Pool } from '../pools/outcome';
import type { Inventory, Resource } from '../pools/inventory';
import { isReplaced } from '../resource';

export class FirewallNames {
  readonly #byResource = new Map<Resource, Pool>();
  readonly #byId = new Map<string, Pool>();

  /** `idsOf` gives each spelling by which another resource may name this one. */
  constructor(
    inventory: Inventory,
    private readonly kind: Pool['kind'],
    firewalls: Resource[],
    idsOf: (fields: Fields) => (string | undefined)[] = (fields) => [fields.known('id')],
  ) {
    const replaced = new Set<Pool>();
    for (const resource of firewalls) {
      const { address, deposed } = resource.instance;
      const ids = sidesOf(inventory, resource).flatMap((fields) => idsOf(fields).flatMap((id) => id ?? []));
      // Between two states, a firewall that only changed its address is deleted and created with one id.
      const found = ids.map((id) => this.#byId.get(id)).find(Boolean);
      const twin = found && !replaced.has(found) && !isReplaced(resource) ? found : undefined;
      const pool = twin ?? { key: `${address} ${deposed ?? ''}`, kind, name: address, isNew: resource.before === null };
      if (twin) Object.assign(twin, { isNew: false }, resource.after !== null && { name: address });
      if (isReplaced(resource)) replaced.add(pool);
      this.#byResource.set(resource, pool);
      for (const id of ids) this.#byId.set(id, pool);
    }
  }

  of(resource: Resource): Pool | undefined {
    return this.#byResource.get(resource);
  }

  withId(id: string, name = id): Pool {
    return remember(this.#byId, id, () => ({ key: id, kind: this.kind, name }));
  }

  /** For an attribute that is unknown. */
  referredToBy(fields: Fields, attribute: string): Pool | undefined {
    const referent = fields.referent(attribute);
    return referent && this.of(referent);
  }

  at(fields: Fields, attribute: string): Pool | undefined {
    const id = fields.known(attribute);
    return id === undefined ? this.referredToBy(fields, attribute) : this.withId(id);
  }
}
