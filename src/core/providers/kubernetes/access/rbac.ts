/** Kubernetes roles and bindings. Rules only allow, and the kind of the binding sets where a role applies. */
import { holdsPlaceholder, isPlaceholder, isText } from '../../../base/json/placeholder';
import { equalValues } from '../../../base/json/value';
import { futureName, noGrants, roleWord, unreadName, unreadPermissions } from '../../../engine/access/grants/grant';
import type { Assignment, Definition, Name, Principal, Scope } from '../../../engine/access/grants/grant';
import { grantOutcome } from '../../../engine/access/grants/outcome';
import { sidesOf, type Fields } from '../../../engine/access/pools/fields';
import { joinOutcomes, undecided, type Outcome } from '../../../engine/access/pools/outcome';
import { isApplied, SIDES, type Inventory, type Resource } from '../../../engine/access/pools/inventory';
import { pooledDomain } from '../../../engine/access/pools/domain';
import { aggregatedInto, selectorsOf } from './aggregation';
import { differsUnseen, objectsIn, TYPES, type RbacObject } from './objects';
import { CLUSTER_ADMIN, kubernetesRoles, permissionsOf } from './permissions';

const UNREAD = 'The manifest is not known until apply, or cannot be read. It may hold a role or a binding.';
const EDITED = 'The object in the cluster differs from the manifest, and the plan does not show how.';
const ANYONE = ['User system:anonymous', 'Group system:unauthenticated', 'Group system:authenticated'];

export const rbac = pooledDomain('kubernetes', TYPES, (inventory) => [compareRbac(inventory)]);

function compareRbac(inventory: Inventory): Outcome {
  const unread = new Set<Resource>();
  const objects = inventory.managed(TYPES).flatMap((resource) =>
    sidesOf(inventory, resource).flatMap((fields) => {
      const found = objectsIn(fields);
      if (
        found === 'unread' &&
        isApplied(resource) &&
        resource.after !== null &&
        !equalValues(resource.before, resource.after)
      )
        unread.add(resource);
      return found === 'unread' ? [] : found;
    }),
  );
  const newAccounts = newServiceAccounts(inventory);
  const grants = noGrants();
  for (const side of SIDES) {
    const own = objects.filter(({ fields }) => fields.side === side);
    const roles = own.filter(({ kind }) => kind.endsWith('Role'));
    grants.definitions[side] = definitionsOf(roles);
    grants.assignments[side] = own
      .filter(({ kind }) => kind.endsWith('Binding'))
      .flatMap((each) => assignmentsOf(each, roles, newAccounts));
  }
  const admins = new Set(objects.map(({ fields }) => roleWord(roleName(fields, undefined, CLUSTER_ADMIN).key)));
  return joinOutcomes([
    grantOutcome(grants, kubernetesRoles([...admins])),
    ...objects.filter(differsUnseen).map(({ fields }) => undecided(fields.resource, EDITED)),
    ...Array.from(unread, (each) => undecided(each, UNREAD)),
  ]);
}

/** Each configuration of a provider may be another cluster. */
function clusterOf({ inventory, resource }: Fields): string {
  return inventory.providerOf(resource);
}

function roleName(fields: Fields, namespace: string | undefined, name: string): Name {
  const label = namespace === undefined ? `ClusterRole ${name}` : `Role ${namespace}/${name}`;
  return holdsPlaceholder(label)
    ? unreadName(fields, label)
    : { key: JSON.stringify([clusterOf(fields), namespace, name]), label };
}

/** A role whose name is generated goes by its resource. */
function nameOfRole({ fields, metadata, namespace }: RbacObject): Name {
  const { address } = fields.resource.instance;
  const name = roleName(fields, namespace, metadata.text('name') ?? address);
  return name.unread ? { key: address, label: address } : name;
}

function definitionsOf(roles: RbacObject[]): Definition[] {
  const selectors = roles.map((role) => ({ role, all: role.kind === 'ClusterRole' ? selectorsOf(role) : [] }));
  const aggregators = selectors.filter(({ all }) => all.length > 0);
  return selectors.flatMap(({ role, all }): Definition[] => {
    const { fields, metadata } = role;
    const owner = fields.resource;
    const attribute = role.name('rules');
    // The cluster fills in the rules of such a role, and a plan has them only for the side before.
    const isFilledIn =
      fields.isComputed(attribute) || (fields.inventory.period === 'plan' && !role.isTyped && fields.side === 'before');
    const rules = all.length > 0 && isFilledIn ? [] : fields.blocks(attribute);
    const permissions = [...rules.flatMap((rule) => permissionsOf(role, rule)), ...all.map((each) => each.permissions)];
    const labels = role.kind === 'ClusterRole' ? metadata.get('labels') : null;
    const selecting =
      role.kind === 'ClusterRole'
        ? aggregators.filter((each) => each.role !== role && each.all.some(({ selects }) => selects(labels)))
        : [];
    const others = [
      ...selecting.map((each) => nameOfRole(each.role)),
      ...(selecting.length > 0
        ? aggregatedInto(labels).filter((name) => !name.startsWith('('))
        : aggregatedInto(labels)
      ).map((name) => roleName(fields, undefined, name)),
    ];
    return [
      {
        role: nameOfRole(role),
        permissions: isPlaceholder(labels) ? [...permissions, unreadPermissions(fields, labels)] : permissions,
        owner,
      },
      ...others.map((name) => ({ role: name, permissions, owner, isAddition: true })),
    ];
  });
}

function assignmentsOf(binding: RbacObject, roles: RbacObject[], newAccounts: Set<string>): Assignment[] {
  const { fields, namespace } = binding;
  const reference = fields.block(binding.name('roleRef'));
  const referent = reference.referent('name');
  const referred = referent && roles.find((each) => each.fields.resource === referent);
  const [kind = '', name = ''] = [reference.text('kind'), reference.text('name')];
  const named = isText(kind)
    ? roleName(fields, kind === 'ClusterRole' ? undefined : (namespace ?? ''), name)
    : unreadName(fields, kind + name);
  const role = referred ? nameOfRole(referred) : named;
  const scope = scopeOf(binding);
  return fields.blocks(binding.name('subjects')).map((subject) => ({
    principal: principalOf(subject, namespace, newAccounts),
    scope,
    role,
    owner: fields.resource,
  }));
}

function scopeOf({ fields, metadata, namespace }: RbacObject): Scope {
  const cluster = clusterOf(fields);
  if (namespace === undefined) return { path: [cluster], label: 'the whole cluster' };
  if (isText(namespace)) return { path: [cluster, namespace], label: `namespace ${namespace}` };
  const { key, label, unread } = futureName(metadata, 'namespace') ?? unreadName(fields, namespace);
  return { path: [cluster, key], label: `namespace ${label}`, unread };
}

function principalOf(subject: Fields, bindingNamespace: string | undefined, newAccounts: Set<string>): Principal {
  const [kind = '', name = ''] = [subject.text('kind'), subject.text('name')];
  // A service account is also the user of this name. Only it has a namespace.
  const [, ...asUser] = (kind === 'User' && /^system:serviceaccount:([^:]+):([^:]+)$/.exec(name)) || [];
  const account = kind === 'ServiceAccount' ? [subject.text('namespace') ?? bindingNamespace ?? '', name] : asUser;
  const label = account.length > 0 ? `ServiceAccount ${account.join('/')}` : `${kind} ${name}`;
  if (holdsPlaceholder(label)) {
    const future = futureName(subject, 'name');
    return future ? { ...future, isNew: true } : unreadName(subject, label);
  }
  const cluster = clusterOf(subject);
  const groups = account.length > 0 ? ['serviceaccounts', `serviceaccounts:${account[0]}`, 'authenticated'] : [];
  return {
    key: `${cluster} ${label}`,
    label: cluster ? `${label} (${cluster})` : label,
    memberOf: groups.map((group) => `${cluster} Group system:${group}`),
    isPublic: ANYONE.includes(label),
    isNew: newAccounts.has(account.join('/')),
  };
}

function newServiceAccounts(inventory: Inventory): Set<string> {
  const created = inventory.managed(/^kubernetes_service_account(_v1)?$/).filter(({ before }) => before === null);
  const all = created.flatMap((resource) => sidesOf(inventory, resource)).map((fields) => fields.block('metadata'));
  return new Set(all.map((metadata) => `${metadata.text('namespace') ?? 'default'}/${metadata.text('name')}`));
}
