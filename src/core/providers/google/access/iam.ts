/** Google IAM: the members, bindings and policies of every service, and custom roles. */
import { parseEmbeddedJson } from '../../../base/json/embedded';
import { isText, UNKNOWN } from '../../../base/json/placeholder';
import { equalValues, member } from '../../../base/json/value';
import {
  conditionOf,
  futureName,
  nameOf,
  noGrants,
  unreadName,
  unreadPermissions,
} from '../../../engine/access/grants/grant';
import type { Assignment, Condition, Definition, Name, Principal, Scope } from '../../../engine/access/grants/grant';
import { grantOutcome } from '../../../engine/access/grants/outcome';
import { literal } from '../../../engine/access/grants/patterns';
import { Fields, sidesOf } from '../../../engine/access/pools/fields';
import { joinOutcomes, narrows, undecided, type Outcome } from '../../../engine/access/pools/outcome';
import { isApplied, type Inventory, type Resource } from '../../../engine/access/pools/inventory';
import { evict, type Claim } from './evictions';
import { targetOf } from './iam-targets';
import { GOOGLE_ROLES, permissionWord } from './role-system';
import { keptIfAbandoned, settingOf } from './resource-names';

const GRANT = /^google_(\w+)_iam_(member|binding|policy|member_remove)$/;
const CUSTOM_ROLE = /^google_(project|organization)_iam_custom_role$/;

export function googleIam(inventory: Inventory): Outcome {
  const grants = noGrants();
  const claims: Claim[] = [];
  const newAccounts = newServiceAccounts(inventory);
  for (const resource of inventory.managed(GRANT)) {
    const [, service = '', style] = GRANT.exec(resource.instance.type) ?? [];
    for (const fields of sidesOf(inventory, resource)) {
      const scope = targetOf(fields, service);
      const bindings = style === 'policy' ? bindingsOf(fields) : [fields];
      const assignments = bindings.flatMap((binding) => assignmentsOf(binding, scope, newAccounts));
      if (style !== 'member_remove') grants.assignments[fields.side].push(...assignments);
      if (style === 'member' || (style === 'member_remove' && fields.side === 'before')) continue;
      const only = style === 'policy' ? {} : { role: roleOf(fields), condition: conditionIn(fields) };
      const principal = style === 'member_remove' ? assignments[0]?.principal : undefined;
      claims.push({ resource, side: fields.side, scope, ...only, principal, lists: principal ? [] : assignments });
    }
  }
  for (const resource of inventory.managed(CUSTOM_ROLE).map(keptIfAbandoned)) {
    for (const fields of sidesOf(inventory, resource)) grants.definitions[fields.side].push(definitionOf(fields));
  }
  const evictions = inventory.period === 'plan' ? evict(grants, claims) : {};
  const denials = inventory
    .managed(/^google_iam_deny_policy$/)
    .filter(isApplied)
    .map(denyPolicy);
  return joinOutcomes([grantOutcome(grants, GOOGLE_ROLES), evictions, ...denials]);
}

function bindingsOf(fields: Fields): Fields[] {
  const text = fields.text('policy_data') ?? '{}';
  const parsed = isText(text) ? parseEmbeddedJson(text) : undefined;
  // A document that is not understood counts as one binding of which nothing can be read.
  if (!parsed || parsed.repeatsKey) return [fields.nested('policy_data', isText(text) ? UNKNOWN : text)];
  // The provider's parser ignores the case of a key.
  const keys = JSON.stringify(parsed.value).replace(/"(bindings|members|role|condition|expression)":/gi, (key) =>
    key.toLowerCase(),
  );
  const policy = parseEmbeddedJson(keys);
  return policy && !policy.repeatsKey
    ? fields.nested('policy_data', policy.value).blocks('bindings')
    : [fields.nested('policy_data', UNKNOWN)];
}

function assignmentsOf(fields: Fields, scope: Scope, newAccounts: Set<string>): Assignment[] {
  const [role, condition] = [roleOf(fields), conditionIn(fields)];
  const attribute = /_member(_remove)?$/.test(fields.resource.instance.type) ? 'member' : 'members';
  return fields.texts(attribute).map((text) => {
    const future =
      isText(text) || fields.resource.instance.type.endsWith('_policy') ? undefined : futureName(fields, attribute);
    const principal = isText(text)
      ? principalOf(text, newAccounts)
      : future
        ? { ...future, isNew: true }
        : unreadName(fields, text);
    return { principal, scope, role, condition, owner: fields.resource };
  });
}

function conditionIn(fields: Fields): Condition | undefined {
  const block = fields.block('condition');
  const condition = conditionOf(fields, block.text('expression'));
  return condition && { ...condition, title: block.text('title') };
}

function roleOf(fields: Fields): Name {
  const referent = fields.resource.instance.type.endsWith('_policy') ? undefined : fields.referent('role');
  if (referent && CUSTOM_ROLE.test(referent.instance.type))
    return customRoleName(new Fields(fields.inventory, referent, 'after'));
  return nameOf(fields, fields.text('role'));
}

function principalOf(label: string, newAccounts: Set<string>): Principal {
  if (label === 'allUsers') return { key: label, label, isPublic: true };
  if (label === 'allAuthenticatedUsers') return { key: label, label, isPublic: true, memberOf: ['allUsers'] };
  // E-mail addresses ignore case. Federated principals do not, and do not count as authenticated.
  const isAccount = /^(user|group|serviceAccount|domain):[^[\]]*$/.test(label);
  const key = isAccount ? label.toLowerCase() : label;
  const isNew = newAccounts.has(/^serviceaccount:([^@]+@[^.]+)/.exec(key)?.[1] ?? '');
  return { key, label, memberOf: isAccount ? ['allUsers', 'allAuthenticatedUsers'] : ['allUsers'], isNew };
}

function newServiceAccounts(inventory: Inventory): Set<string> {
  const created = inventory.managed(/^google_service_account$/).filter(({ before }) => before === null);
  const all = created.flatMap((resource) => sidesOf(inventory, resource));
  return new Set(all.map((fields) => `${fields.text('account_id')}@${settingOf(fields, 'project')}`));
}

function customRoleName(fields: Fields): Name {
  const isOfProject = fields.resource.instance.type.startsWith('google_project');
  const [parent, id] = [isOfProject ? settingOf(fields, 'project') : fields.text('org_id'), fields.known('role_id')];
  const built =
    isText(parent) && id ? `${isOfProject ? 'projects' : 'organizations'}/${parent}/roles/${id}` : undefined;
  const name = built ?? fields.known('name') ?? fields.resource.instance.address;
  return { key: name, label: name };
}

function definitionOf(fields: Fields): Definition {
  const stage = fields.text('stage') ?? 'GA';
  // Applying brings back a role that was deleted.
  const isDeleted =
    fields.get('deleted') === true &&
    (fields.side === 'before' || fields.inventory.period !== 'plan' || !isApplied(fields.resource));
  const texts = stage === 'DISABLED' || isDeleted ? [] : fields.texts('permissions');
  const permissions = texts.map((label) =>
    isText(label) ? { pattern: permissionWord(literal(label)), label } : unreadPermissions(fields, label),
  );
  return {
    role: customRoleName(fields),
    permissions: isText(stage) ? permissions : [...permissions, unreadPermissions(fields, stage)],
    owner: fields.resource,
  };
}

function denyPolicy(resource: Resource): Partial<Outcome> {
  const { before, after } = resource;
  if (before === null) return narrows(resource, 'A new deny policy can only take permissions away.');
  const isKept = ['rules', 'parent'].every((name) => equalValues(member(before, name), member(after, name)));
  return isKept ? {} : undecided(resource, 'A deny policy changes or goes. What it held back may now be allowed.');
}
