import { describe } from 'vitest';
import { stringify } from 'yaml';
import { replaced, testAnswers } from '../../support/access';
import { created, deleted, kept, refers, updated } from '../../support/iam-plans';

describe('Google', () => {
  const [ana, raj] = ['user:ana@example.com', 'user:raj@example.com'];
  const role = 'roles/viewer';
  const moved = (service, before, after, unknown) => [
    deleted(`google_${service}_iam_member.old`, { ...before, role, member: ana }),
    created(`google_${service}_iam_member.new`, { ...after, role, member: ana }, unknown),
  ];
  const grant = (service, target, name, member = ana) =>
    created(`google_${service}_iam_member.m`, { ...target, role: name, member });
  const policy = (bindings) => ({ project: 'p', policy_data: JSON.stringify(bindings) });
  const custom = (...permissions) => ({ org_id: '1', role_id: 'r', permissions });
  const key = (ring) => ({ crypto_key_id: `projects/p/locations/eu/keyRings/${ring}/cryptoKeys/k` });

  testAnswers([
    [
      'a topic by path and by name',
      'same same',
      moved('pubsub_topic', { project: 'p', topic: 'projects/p/topics/t' }, { project: 'p', topic: 't' }),
    ],
    [
      'a table by path and by name',
      'same same',
      moved(
        'bigquery_table',
        { project: 'p', dataset_id: 'd', table_id: 'projects/p/datasets/d/tables/t' },
        { project: 'p', dataset_id: 'd', table_id: 't' },
      ),
    ],
    ['a key of that name in another ring', 'narrower wider', moved('kms_crypto_key', key('a'), key('b'))],
    [
      'a service of that name in another region',
      'narrower wider',
      moved('cloud_run_v2_service', { location: 'a', name: 's' }, { location: 'b', name: 's' }),
    ],
    [
      'a project that the provider fills in',
      'narrower wider',
      moved('pubsub_topic', { project: 'p', topic: 't' }, { topic: 't' }, { project: true }),
    ],
    [
      'a project that turns unknown',
      'undecided',
      replaced('google_project_iam_member.m', { project: 'p', role, member: ana }, {}, ['project'], {
        change: { replace_paths: [['project']] },
      }),
    ],
    [
      'a folder admin',
      'wider privilege-escalation',
      grant('folder', { folder: 'folders/1' }, 'roles/resourcemanager.folderIamAdmin'),
    ],
    ['an owner of one bucket', 'wider', grant('storage_bucket', { bucket: 'b' }, 'roles/owner')],
    [
      'anyone with an account',
      'wider public-access',
      grant('cloudfunctions2_function', { cloud_function: 'f' }, 'roles/run.invoker', 'allAuthenticatedUsers'),
    ],
    [
      'a custom role learns to set policies',
      'wider privilege-escalation',
      updated(
        'google_organization_iam_custom_role.r',
        custom('a.b.c'),
        custom('a.b.c', 'resourcemanager.projects.setIamPolicy'),
      ),
    ],
    [
      'a public custom role grows',
      'wider public-access',
      [
        updated('google_organization_iam_custom_role.r', custom('a.b.c'), custom('a.b.c', 'a.b.d')),
        kept('google_storage_bucket_iam_member.m', {
          bucket: 'b',
          role: 'organizations/1/roles/r',
          member: 'allUsers',
        }),
      ],
    ],
    [
      'a new custom role by reference',
      'wider wider privilege-escalation privilege-escalation',
      [
        created('google_organization_iam_custom_role.r', custom('iam.serviceAccounts.actAs'), { name: true }),
        created('google_project_iam_member.m', { project: 'p', member: ana }, { role: true }),
      ],
      {
        'google_project_iam_member.m': { expressions: { role: refers('google_organization_iam_custom_role.r.name') } },
      },
    ],
    [
      'a policy whose keys have capitals',
      'wider',
      updated('google_project_iam_policy.p', policy({}), policy({ Bindings: [{ Role: role, Members: [ana] }] })),
    ],
    [
      'a policy that turns unknown',
      'undecided',
      updated(
        'google_project_iam_policy.p',
        policy({ bindings: [{ role, members: [ana] }] }),
        { policy_data: undefined },
        { unknown: { policy_data: true } },
      ),
    ],
    [
      'a deleted binding clears a member that stays',
      'narrower exclusive-detach',
      [
        deleted('google_project_iam_binding.b', { project: 'p', role, members: [ana, raj] }),
        kept('google_project_iam_member.m', { project: 'p', role, member: raj }),
      ],
    ],
    [
      'a binding whose condition has another title evicts nobody',
      'wider',
      [
        created('google_project_iam_binding.b', {
          project: 'p',
          role,
          members: [ana],
          condition: [{ title: 'a', expression: 'x' }],
        }),
        kept('google_project_iam_member.m', {
          project: 'p',
          role,
          member: raj,
          condition: [{ title: 'b', expression: 'x' }],
        }),
      ],
    ],
    ['a deny policy goes', 'undecided', deleted('google_iam_deny_policy.d', { rules: [{}] })],
    [
      'a member is kept out',
      'narrower',
      created('google_project_iam_member_remove.r', { project: 'p', role, member: ana }),
    ],
  ]);
});

describe('Azure', () => {
  const owner = '/providers/Microsoft.Authorization/roleDefinitions/8E3AF657-A8FF-443C-A75C-2FE8C4BCB635';
  const grant = (rest) => ({ principal_id: 'p', scope: '/subscriptions/s', role_definition_name: 'Reader', ...rest });
  const definition = (actions, not_actions = []) => ({
    name: 'r',
    role_definition_id: 'g',
    permissions: [{ actions, not_actions }],
  });
  const byId = { role_definition_name: undefined, role_definition_id: owner };

  testAnswers([
    ['an owner by id', 'wider privilege-escalation', created('azurerm_role_assignment.a', grant(byId))],
    [
      'a name becomes its id',
      'same',
      replaced('azurerm_role_assignment.a', grant({ role_definition_name: 'owner' }), byId),
    ],
    [
      'a management group for a subscription',
      'undecided',
      replaced('azurerm_role_assignment.a', grant(), { scope: '/providers/Microsoft.Management/managementGroups/m' }),
    ],
    ['an eligible owner', 'wider privilege-escalation', created('azurerm_pim_eligible_role_assignment.a', grant(byId))],
    [
      'an eligible role becomes standing',
      'same wider privilege-escalation',
      [
        deleted('azurerm_pim_eligible_role_assignment.a', grant(byId)),
        created('azurerm_role_assignment.a', grant(byId)),
      ],
    ],
    [
      'a wildcard reaches assignments',
      'wider privilege-escalation',
      updated('azurerm_role_definition.r', definition(['*/read']), definition(['*/read', 'Microsoft.Auth*'])),
    ],
    [
      'all but authorization',
      'wider',
      updated(
        'azurerm_role_definition.r',
        definition(['*/read']),
        definition(['*'], ['Microsoft.Authorization/*/write', 'Microsoft.Authorization/*/action']),
      ),
    ],
    [
      'an exclusion turns unknown',
      'undecided',
      updated('azurerm_role_definition.r', definition(['*'], ['a/*']), definition(['*'], [null]), {
        unknown: { permissions: [{ not_actions: [true] }] },
      }),
    ],
    [
      'a star does not hold a role that the plan lacks',
      'wider',
      [
        kept('azurerm_role_definition.r', definition(['*'])),
        kept('azurerm_role_assignment.a', grant({ role_definition_name: 'r' })),
        created('azurerm_role_assignment.b', grant({ role_definition_name: 'Storage Blob Data Owner' })),
      ],
    ],
    [
      'a role of Cosmos DB',
      'wider',
      created(
        'azurerm_cosmosdb_sql_role_assignment.a',
        grant({ role_definition_name: undefined, role_definition_id: '/x/1' }),
      ),
    ],
    [
      'an assignment through the raw API',
      'undecided',
      created('azapi_resource.a', { type: 'Microsoft.Authorization/roleAssignments@2022-04-01' }),
    ],
  ]);
});

describe('Kubernetes', () => {
  const apiVersion = 'rbac.authorization.k8s.io/v1';
  const clusterRole = (rules, labels) => ({ apiVersion, kind: 'ClusterRole', metadata: { name: 'r', labels }, rules });
  const reads = { apiGroups: [''], resources: ['pods'], verbs: ['get'] };
  const binding = (name, ...subjects) => ({
    apiVersion,
    kind: 'ClusterRoleBinding',
    metadata: { name: 'b' },
    roleRef: { kind: 'ClusterRole', name },
    subjects,
  });
  const ana = { kind: 'User', name: 'ana' };
  const edit = (before, after) => updated('kubernetes_manifest.m', { manifest: before }, { manifest: after });
  const yaml = (manifest) => ({
    yaml_body: stringify(manifest),
    yaml_body_parsed: stringify(manifest),
    kind: manifest.kind,
  });
  const typed = (rule) => ({ metadata: [{ name: 'r', namespace: 'n' }], rule: [rule] });
  const twice = [
    kept('kubernetes_manifest.a', { manifest: binding('view', ana) }),
    created('kubernetes_manifest.b', { manifest: binding('view', ana) }),
  ];
  const url = (text) => clusterRole([{ nonResourceURLs: [text], verbs: ['get'] }]);

  testAnswers([
    ['a manifest of another kind', '', edit({ kind: 'ConfigMap', data: {} }, { kind: 'ConfigMap', data: { a: 'b' } })],
    [
      'a Role of another API',
      '',
      created('kubernetes_manifest.m', { manifest: { apiVersion: 'iam.example.com/v1', kind: 'Role' } }),
    ],
    [
      'YAML that binds the administrator',
      'wider privilege-escalation',
      created('kubectl_manifest.m', yaml(binding('cluster-admin', ana))),
    ],
    ['a list in YAML', 'wider', created('kubectl_manifest.m', yaml({ kind: 'List', items: [binding('view', ana)] }))],
    [
      'YAML that is unknown',
      'undecided',
      created('kubectl_manifest.m', {}, { yaml_body: true, yaml_body_parsed: true, kind: true }),
    ],
    [
      'an edit in the cluster that only a digest shows',
      'undecided',
      updated('kubectl_manifest.m', { ...yaml(binding('view', ana)), yaml_incluster: 'a' }, { yaml_incluster: 'b' }),
    ],
    [
      'a manifest puts back what the cluster lost',
      'wider',
      updated(
        'kubernetes_manifest.m',
        { manifest: clusterRole([reads]), object: clusterRole([]) },
        { object: clusterRole([reads]) },
      ),
    ],
    [
      'a label adds the rules to view',
      'wider',
      edit(clusterRole([reads]), clusterRole([reads], { 'rbac.authorization.k8s.io/aggregate-to-view': 'true' })),
    ],
    ['a label that nothing selects', 'same', edit(clusterRole([reads]), clusterRole([reads], { team: 'a' }))],
    [
      'a label that a role of the plan selects',
      'wider',
      [
        edit(clusterRole([reads]), clusterRole([reads], { team: 'a' })),
        kept('kubernetes_cluster_role.all', {
          metadata: [{ name: 'all' }],
          aggregation_rule: [{ cluster_role_selectors: [{ match_labels: { team: 'a' } }] }],
        }),
      ],
    ],
    [
      'an aggregation rule comes',
      'wider',
      edit(clusterRole([]), { ...clusterRole([]), aggregationRule: { clusterRoleSelectors: [{}] } }),
    ],
    ['a URL gains a star', 'wider', edit(url('/healthz'), url('/health*'))],
    [
      'impersonation',
      'wider privilege-escalation',
      edit(clusterRole([]), clusterRole([{ apiGroups: [''], resources: ['users'], verbs: ['impersonate'] }])),
    ],
    [
      'binding one named role',
      'wider',
      edit(
        clusterRole([]),
        clusterRole([{ apiGroups: ['*'], resources: ['clusterroles'], verbs: ['bind'], resourceNames: ['view'] }]),
      ),
    ],
    [
      'the core group stored as null',
      'same',
      updated(
        'kubernetes_role.r',
        typed({ api_groups: [''], resources: ['pods'], verbs: ['get'] }),
        typed({ api_groups: [null], resources: ['pods'], verbs: ['get'] }),
      ),
    ],
    [
      'a service account by its user name',
      'same',
      edit(
        binding('view', { kind: 'ServiceAccount', namespace: 'n', name: 'a' }),
        binding('view', { kind: 'User', name: 'system:serviceaccount:n:a' }),
      ),
    ],
    [
      'every service account for one',
      'wider',
      edit(
        binding('view', { kind: 'ServiceAccount', namespace: 'n', name: 'a' }),
        binding('view', { kind: 'Group', name: 'system:serviceaccounts' }),
      ),
    ],
    [
      'a bound role goes',
      'narrower',
      [
        deleted('kubernetes_manifest.r', { manifest: clusterRole([reads]) }),
        kept('kubernetes_manifest.b', { manifest: binding('r', ana) }),
      ],
    ],
    ['the same binding again', 'same', twice],
    [
      'the same binding in another cluster',
      'wider',
      twice,
      {
        'kubernetes_manifest.a': { provider_config_key: 'kubernetes' },
        'kubernetes_manifest.b': { provider_config_key: 'kubernetes.staging' },
      },
    ],
  ]);
});

describe('aws_iam_policy_attachment', () => {
  const attachment = (...roles) => ({ policy_arn: 'arn:aws:iam::111122223333:policy/p', roles });
  const single = { policy_arn: attachment().policy_arn, role: 'b' };
  const dropsOne = updated('aws_iam_policy_attachment.x', attachment('a', 'b'), attachment('a'));

  testAnswers([
    ['a role leaves the list', 'exclusive-detach', dropsOne],
    [
      'another resource takes the role over',
      'attachment-conflict',
      [dropsOne, created('aws_iam_role_policy_attachment.b', single)],
    ],
    ['it is deleted', '', deleted('aws_iam_policy_attachment.x', attachment('a'))],
    [
      'it is deleted, with what another resource attached',
      'exclusive-detach',
      [deleted('aws_iam_policy_attachment.x', attachment('b')), kept('aws_iam_role_policy_attachment.b', single)],
    ],
  ]);
});
