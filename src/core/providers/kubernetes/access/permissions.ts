/** The rules of a role as words: a verb, a group, a resource and a name, or a verb and a URL. */
import { isText } from '../../../base/json/placeholder';
import {
  unreadPermissions,
  type Escalation,
  type Permissions,
  type RoleSystem,
} from '../../../engine/access/grants/grant';
import { ANY, FRESH, literal } from '../../../engine/access/grants/patterns';
import type { Fields } from '../../../engine/access/pools/fields';
import type { RbacObject } from './objects';

export const CLUSTER_ADMIN = 'cluster-admin';

/** Past this, a rule is compared only as a whole. */
const MOST_COMBINATIONS = 20_000;

function word(verb: string, group: string, resource: string, name: string): string {
  return ['resource', verb, group, resource, name].join('\n');
}

function patternOf(text: string): string {
  return text === '*' ? ANY : literal(text);
}

export function permissionsOf(object: RbacObject, rule: Fields): Permissions[] {
  const lists = ['verbs', 'apiGroups', 'resources', 'resourceNames', 'nonResourceURLs'].map((field) =>
    rule.texts(object.name(field)),
  );
  const [verbs = [], groups = [], resources = [], names = [], urls = []] = lists;
  const size = verbs.length * (groups.length * resources.length * (names.length || 1) + urls.length);
  if (size > MOST_COMBINATIONS) return [unreadPermissions(rule)];
  const unread = (...texts: string[]): Permissions | undefined =>
    texts.every(isText) ? undefined : unreadPermissions(rule, texts);
  return verbs.flatMap((verb) => [
    ...groups.flatMap((group) =>
      resources.flatMap((resource) =>
        (names.length > 0 ? names : [undefined]).map((name) => {
          // `*/exec` is that subresource of any resource. A star in a name is a plain character.
          const kind = resource.startsWith('*/') ? ANY + literal(resource.slice(1)) : patternOf(resource);
          const pattern = word(patternOf(verb), patternOf(group), kind, name === undefined ? ANY : literal(name));
          const on = `${resource}${group && ` (${group === '*' ? 'any API group' : group})`}${name === undefined ? '' : ` named ${name}`}`;
          return unread(verb, group, resource, name ?? '') ?? { pattern, label: verb, on };
        }),
      ),
    ),
    ...urls.map(
      (url) =>
        unread(verb, url) ?? {
          pattern: `url\n${patternOf(verb)}\n${literal(url).replace(/\*+$/, ANY)}`,
          label: verb,
          on: `URL ${url}`,
        },
    ),
  ]);
}

const RBAC = 'rbac.authorization.k8s.io';

function ways(lets: string, verb: string, group: string, resources: string[], name = FRESH): Escalation[] {
  return resources.map((resource) => ({ word: word(verb, group, resource, name), lets, severity: 'high' }));
}

export function kubernetesRoles(adminWords: string[]): RoleSystem {
  const everything = [...adminWords, word(FRESH, FRESH, FRESH, FRESH)];
  return {
    principalKind: 'subject',
    escalations: [
      ...everything.map((each) => ({ word: each, lets: 'do anything', severity: 'critical' as const })),
      ...ways('bind roles whose permissions it lacks', 'bind', RBAC, ['clusterroles', 'roles']),
      ...ways(`bind ${CLUSTER_ADMIN}`, 'bind', RBAC, ['clusterroles'], CLUSTER_ADMIN),
      ...ways('give roles permissions that it lacks', 'escalate', RBAC, ['clusterroles', 'roles']),
      ...ways('impersonate others', 'impersonate', '', ['users', 'groups', 'serviceaccounts']),
      ...ways('impersonate the administrators', 'impersonate', '', ['groups'], 'system:masters'),
      ...ways('get a token for any service account', 'create', '', ['serviceaccounts/token']),
    ],
    deed(text) {
      const [kind, verb = '', ...rest] = text.split('\n');
      const act = verb === FRESH ? 'use every verb on' : verb;
      if (kind === 'url') return `${act} the URL ${rest.join().replace(FRESH, 'example')}`;
      const [group = '', resource = '', name = ''] = rest;
      const what = resource === FRESH ? 'any resource' : resource.replace(FRESH, 'example');
      return `${act} ${what}${group && group !== FRESH ? ` (${group})` : ''}${name === FRESH ? '' : ` named ${name}`}`;
    },
  };
}
