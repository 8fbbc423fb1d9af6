/** A role is given by its name or its id. What the plan shows of both, anywhere, ties the two together. */
import { isText } from '../../../base/json/placeholder';
import { unreadName, type Name } from '../../../engine/access/grants/grant';
import { sidesOf, type Fields } from '../../../engine/access/pools/fields';
import type { Inventory, Resource, Side } from '../../../engine/access/pools/inventory';

export const BUILT_IN = {
  Owner: '8e3af657-a8ff-443c-a75c-2fe8c4bcb635',
  Contributor: 'b24988ac-6180-42a0-ab88-20f7382dd24c',
  Reader: 'acdd72a7-3385-48ef-bd42-f606fba81ae7',
  'User Access Administrator': '18d7d88d-d35e-4fb5-a5c3-7773c20a72d9',
  'Role Based Access Control Administrator': 'f58310d9-a9f6-439a-9e8d-f62e7b41a168',
};

/** A definition's own id has its scope after a bar. */
function guidOf(id: string | undefined): string | undefined {
  return id?.split('|')[0]?.split('/').findLast(Boolean)?.toLowerCase();
}

export class RoleNames {
  readonly #byId = new Map<string, Name>();
  readonly #byName: Record<Side, Map<string, Name>> = { before: new Map(), after: new Map() };
  readonly #byDefinition = new Map<Resource, Name>();

  constructor(inventory: Inventory, definitions: Resource[], assignments: Resource[]) {
    for (const [label, id] of Object.entries(BUILT_IN)) this.#learn(id, label);
    for (const resource of definitions) {
      for (const fields of sidesOf(inventory, resource)) {
        // A role that is replaced is the same role to the assignments that follow it.
        const id = guidOf(fields.known('role_definition_id') ?? fields.known('id'));
        const label = fields.known('role_name') ?? fields.known('name') ?? resource.instance.address;
        const key =
          this.#byDefinition.get(resource)?.key ?? this.#byId.get(id ?? '')?.key ?? id ?? resource.instance.address;
        this.#byDefinition.set(resource, { key, label });
        if (id) this.#byId.set(id, { key, label });
        this.#byName[fields.side].set(label.toLowerCase(), { key, label });
      }
    }
    for (const fields of assignments.flatMap((resource) => sidesOf(inventory, resource))) {
      const [id, label] = [guidOf(fields.known('role_definition_id')), fields.known('role_definition_name')];
      if (id && label && !this.#byId.has(id)) this.#learn(id, label);
    }
  }

  #learn(key: string, label: string): void {
    this.#byId.set(key, { key, label });
    for (const names of Object.values(this.#byName))
      if (!names.has(label.toLowerCase())) names.set(label.toLowerCase(), { key, label });
  }

  ofDefinition(resource: Resource): Name {
    return this.#byDefinition.get(resource) ?? { key: resource.instance.address, label: resource.instance.address };
  }

  ofAssignment(fields: Fields): Name {
    const id = guidOf(fields.known('role_definition_id'));
    if (id) return this.#byId.get(id) ?? { key: id, label: id };
    const label = fields.text('role_definition_name') ?? fields.text('role_name');
    if (isText(label))
      return this.#byName[fields.side].get(label.toLowerCase()) ?? { key: `name ${label.toLowerCase()}`, label };
    const referent = fields.referent('role_definition_id') ?? fields.referent('role_definition_name');
    return (
      (referent && this.#byDefinition.get(referent)) ?? unreadName(fields, fields.text('role_definition_id') ?? label)
    );
  }
}
