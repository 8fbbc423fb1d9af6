/** Azure role assignments and definitions, and those of the services that keep roles of their own in the same form. */
import { holdsPlaceholder, isText } from '../../../base/json/placeholder';
import { fingerprint, isMap } from '../../../base/json/value';
import {
  conditionOf,
  futureName,
  noGrants,
  roleWord,
  unreadName,
  unreadPermissions,
} from '../../../engine/access/grants/grant';
import type { Assignment, Name, Permissions, Principal, RoleSystem, Scope } from '../../../engine/access/grants/grant';
import { grantOutcome } from '../../../engine/access/grants/outcome';
import { ANY, FRESH, literal } from '../../../engine/access/grants/patterns';
import { sidesOf, type Fields } from '../../../engine/access/pools/fields';
import { joinOutcomes, undecided, type Outcome } from '../../../engine/access/pools/outcome';
import { isApplied, type Inventory } from '../../../engine/access/pools/inventory';
import { BUILT_IN, RoleNames } from './role-names';

const ASSIGNMENT = /^azurerm_(\w+_)?role_assignment$/;
const DEFINITION = /^azurerm_(cosmosdb_sql_|key_vault_managed_hardware_security_module_)?role_definition$/;

/** Beside `scope`, or in its place, in the assignments of single services. */
const PARENTS = ['managed_hsm_id', 'vault_base_url', 'synapse_workspace_id', 'synapse_spark_pool_id'];

const action = (name: string): string => `action microsoft.authorization/${name}`;

const AZURE_ROLES: RoleSystem = {
  principalKind: 'principal',
  escalations: [
    { word: roleWord(BUILT_IN.Owner), lets: 'act as an owner', severity: 'critical' },
    ...[
      roleWord(BUILT_IN['User Access Administrator']),
      roleWord(BUILT_IN['Role Based Access Control Administrator']),
      action('roleassignments/write'),
      action('elevateaccess/action'),
      action('roleassignmentschedulerequests/write'),
      action('roleeligibilityschedulerequests/write'),
    ].map((word) => ({ word, lets: 'assign roles', severity: 'critical' as const })),
    { word: action('roledefinitions/write'), lets: 'add permissions to any custom role', severity: 'high' },
  ],
  deed(word, { pattern, label }) {
    const name = pattern.includes(ANY) ? word.replace(/^\w+ /, '').replaceAll(FRESH, 'example') : label.split(' ')[0];
    return `perform ${word.startsWith('data ') ? 'the data action ' : ''}${name}`;
  },
};

export function azureRoles(inventory: Inventory): Outcome {
  const assignments = inventory.managed(ASSIGNMENT);
  const definitions = inventory.resourcesOf(DEFINITION);
  const names = new RoleNames(inventory, definitions, assignments);
  const identities = identitiesOf(inventory);
  const grants = noGrants();
  for (const fields of assignments.flatMap((resource) => sidesOf(inventory, resource))) {
    grants.assignments[fields.side].push(assignmentOf(fields, names, identities));
  }
  for (const fields of inventory.managed(DEFINITION).flatMap((resource) => sidesOf(inventory, resource))) {
    const blocks = fields.blocks(fields.resource.instance.type.includes('key_vault') ? 'permission' : 'permissions');
    const { resource: owner, side } = fields;
    grants.definitions[side].push({
      role: names.ofDefinition(owner),
      permissions: blocks.flatMap(permissionsOf),
      owner,
    });
  }
  dropOnlySubscription([...grants.assignments.before, ...grants.assignments.after].map(({ scope }) => scope));
  const raw = inventory
    .managed(/^azapi_(update_)?resource$/)
    .filter(
      (resource) =>
        isApplied(resource) &&
        sidesOf(inventory, resource).some((fields) =>
          /^Microsoft\.Authorization\/role/i.test(fields.text('type') ?? ''),
        ),
    );
  return joinOutcomes([
    grantOutcome(grants, AZURE_ROLES),
    ...raw.map((resource) =>
      undecided(resource, 'It changes a role through the raw API, whose requests are not compared.'),
    ),
  ]);
}

/** An object id tells a reader nothing, so a principal goes by its resource where the plan has one. */
function identitiesOf(inventory: Inventory): Map<string, Principal> {
  const resources = inventory.resourcesOf(/^(azurerm_user_assigned_identity|azuread_(user|group|service_principal))$/);
  return new Map(
    resources.flatMap((resource) =>
      sidesOf(inventory, resource).flatMap((fields) => {
        const key = (fields.known('principal_id') ?? fields.known('object_id'))?.toLowerCase();
        return key ? [[key, { key, label: resource.instance.address, isNew: resource.before === null }] as const] : [];
      }),
    ),
  );
}

function assignmentOf(fields: Fields, names: RoleNames, identities: Map<string, Principal>): Assignment {
  const id = fields.text('principal_id');
  const future = futureName(fields, 'principal_id');
  const principal = isText(id)
    ? (identities.get(id.toLowerCase()) ?? { key: id.toLowerCase(), label: id })
    : future
      ? { ...future, isNew: true }
      : unreadName(fields, id);
  return {
    principal,
    scope: scopeOf(fields),
    role: names.ofAssignment(fields),
    condition: limitOf(fields),
    owner: fields.resource,
  };
}

function scopeOf(fields: Fields): Scope {
  const { type } = fields.resource.instance;
  const attributes = type === 'azurerm_role_assignment' ? ['scope'] : [...PARENTS, 'scope'];
  const text = type.includes('marketplace')
    ? '/providers/Microsoft.Marketplace'
    : fields.texts(...attributes).join('/');
  if (text === '' || holdsPlaceholder(text)) {
    const future = attributes.map((name) => futureName(fields, name)).find(Boolean);
    const { key, label, unread } = future ?? unreadName(fields, text);
    return { path: [key], label, unread };
  }
  const steps = text.split('/').filter(Boolean);
  // The roles of a service are not Azure's, so no scope of one covers a scope of the other.
  const system = /^azurerm_(pim_|marketplace_|role_)/.test(type) ? 'azure' : type;
  const path = [system, ...steps.map((step) => step.toLowerCase())];
  if (path[3] === 'managementgroups') return { path, label: `management group ${steps[3]}`, level: path.join('/') };
  return { path, label: scopeInWords(steps) };
}

function scopeInWords(steps: string[]): string {
  if (steps.length === 0) return 'the whole tenant';
  if (steps[0]?.toLowerCase() !== 'subscriptions') return steps.join('/');
  const subscription = `subscription ${steps[1]}`;
  if (steps.length === 2) return subscription;
  if (steps[2]?.toLowerCase() !== 'resourcegroups') return `${steps.slice(2).join('/')} of ${subscription}`;
  const group = `resource group ${steps[3]} of ${subscription}`;
  return steps.length > 6 ? `${steps.slice(6).join('/')} in ${group}` : group;
}

/** Where all scopes lie in one subscription, naming it in each only makes them long. */
function dropOnlySubscription(scopes: Scope[]): void {
  if (new Set(scopes.flatMap(({ path }) => (path[1] === 'subscriptions' ? path[2] : []))).size > 1) return;
  for (const scope of scopes) scope.label = scope.label.replace(/ of subscription \S+$/, '');
}

/** Its condition. An assignment of Privileged Identity Management also has a time, or must be activated. */
function limitOf(fields: Fields): Name | undefined {
  const condition = conditionOf(fields, fields.text('condition'));
  const { type } = fields.resource.instance;
  if (!type.startsWith('azurerm_pim_')) return condition;
  const schedule = fields.get('schedule');
  const isEndless = !isMap([schedule].flat()[0]);
  const label = [condition?.label, type.includes('eligible') && 'it is activated', !isEndless && 'its schedule runs']
    .filter(Boolean)
    .join(' and ');
  const key = fingerprint([
    type,
    condition?.key ?? null,
    holdsPlaceholder(fingerprint(schedule)) ? fields.unread(schedule).key : schedule,
  ]);
  return { key, label: label || 'Privileged Identity Management keeps it active', unread: condition?.unread };
}

/** Actions ignore case, and a star crosses slashes. An exclusion takes only from its own block. */
function permissionsOf(block: Fields): Permissions[] {
  return (['action', 'data'] as const).flatMap((kind) => {
    const name = kind === 'data' ? 'data_actions' : 'actions';
    const patternOf = (text: string): string => `${kind} ${literal(text.toLowerCase()).replaceAll('*', ANY)}`;
    const exclusions = block.texts(`not_${name}`);
    return block.texts(name).map((text) => {
      if (![text, ...exclusions].every(isText)) return unreadPermissions(block, [kind, text, ...exclusions]);
      const notes = [
        kind === 'data' && '(data)',
        text.includes('*') && exclusions.length > 0 && `except ${exclusions.join(', ')}`,
      ];
      return {
        pattern: patternOf(text),
        except: exclusions.map(patternOf),
        label: [text, ...notes].filter(Boolean).join(' '),
      };
    });
  });
}
