import fc from 'fast-check';
import { test } from 'vitest';
import { checkSamples, differences, edits, entry, product, side, someOf, subsets } from '../support/brute-force';

test('Azure role definitions, with wildcards and exclusions', async () => {
  const pattern = fc.constantFrom('*', 'a*', '*a', 'a*b', '*b*', 'ab', 'aB', 'b', 'b*', '*ab', 'a*a');
  const block = fc.record({
    actions: fc.array(pattern, { minLength: 1, maxLength: 2 }),
    not_actions: fc.array(pattern, { maxLength: 2 }),
  });
  const words = [1, 2, 3, 4, 5].reduce(
    (all) => ['', ...all.flatMap((word) => [...'abc'].map((letter) => letter + word))],
    [''],
  );
  const matching = new Map();
  const matches = (word) => (text) => {
    if (!matching.has(text)) matching.set(text, new RegExp(`^${text.replaceAll('*', '.*')}$`, 'i'));
    return matching.get(text).test(word);
  };
  const allows = (blocks) => (word) =>
    blocks.some((each) => each.actions.some(matches(word)) && !each.not_actions.some(matches(word)));
  await checkSamples(
    edits(block).map((pairs) => pairs.slice(0, 3)),
    {
      count: 250,
      isExact: true,
      entriesOf: (pairs, module, at) => [
        entry(
          `${module}azurerm_role_definition.r`,
          ...[0, 1].map((index) => ({ name: `r${at}`, permissions: side(pairs, index) })),
        ),
      ],
      truthOf: (pairs) => differences(words, allows(side(pairs, 0)), allows(side(pairs, 1))),
    },
  );
});

test('Azure assignments, over scopes and conditions', async () => {
  const SCOPES = [
    '/subscriptions/s',
    '/subscriptions/s/resourceGroups/a',
    '/subscriptions/s/resourceGroups/ab',
    '/subscriptions/t',
  ];
  const grant = fc.record({
    who: fc.constantFrom('p', 'p', 'q'),
    role: fc.constantFrom('Reader', 'Reader', 'Other'),
    scope: fc.constantFrom(...SCOPES),
    condition: fc.constantFrom(null, null, 'x', 'y'),
  });
  const requests = product({ who: ['p', 'q'], role: ['Reader', 'Other'], scope: SCOPES, met: subsets(['x', 'y']) });
  const allows = (grants) => (asked) =>
    grants.some(
      ({ who, role, scope, condition }) =>
        who === asked.who &&
        role === asked.role &&
        `${asked.scope}/`.startsWith(`${scope}/`) &&
        (!condition || asked.met.includes(condition)),
    );
  await checkSamples(edits(grant), {
    count: 200,
    entriesOf(pairs, module, at) {
      const own = (each) =>
        each && {
          principal_id: each.who + at,
          role_definition_name: each.role,
          scope: each.scope,
          condition: each.condition,
        };
      return pairs.map((pair, index) => entry(`${module}azurerm_role_assignment.a${index}`, ...pair.map(own)));
    },
    truthOf: (pairs) => differences(requests, allows(side(pairs, 0)), allows(side(pairs, 1))),
  });
});

test('Google members of custom roles', async () => {
  const ROLES = { small: ['a'], large: ['a', 'b'], other: ['b', 'c'] };
  const grant = fc.record({
    member: fc.constantFrom('user:a@example.com', 'user:A@example.com', 'user:b@example.com', 'allUsers'),
    role: fc.constantFrom(...Object.keys(ROLES)),
    condition: fc.constantFrom(null, null, 'x', 'y'),
  });
  const requests = product({
    who: ['user:a@example.com', 'user:b@example.com', 'nobody'],
    permission: [...'abc'],
    met: subsets(['x', 'y']),
  });
  const allows = (grants) => (asked) =>
    grants.some(
      ({ member, role, condition }) =>
        [asked.who, 'allusers'].includes(member.toLowerCase()) &&
        ROLES[role].includes(asked.permission) &&
        (!condition || asked.met.includes(condition)),
    );
  await checkSamples(edits(grant), {
    count: 200,
    entriesOf(pairs, module, at) {
      const project = `p${at}`;
      const own = (each) =>
        each && {
          project,
          member: each.member,
          role: `projects/${project}/roles/${each.role}`,
          condition: each.condition ? [{ expression: each.condition }] : [],
        };
      const roles = Object.entries(ROLES).map(([role_id, permissions]) => ({ project, role_id, permissions }));
      return [
        ...roles.map((role) => entry(`${module}google_project_iam_custom_role.${role.role_id}`, role, role)),
        ...pairs.map((pair, index) => entry(`${module}google_project_iam_member.m${index}`, ...pair.map(own))),
      ];
    },
    truthOf: (pairs) => differences(requests, allows(side(pairs, 0)), allows(side(pairs, 1))),
  });
});

test('Kubernetes rules', async () => {
  const rule = fc.record({
    verbs: someOf(['get', 'list', '*'], 1),
    api_groups: someOf(['', 'apps', '*'], 1),
    resources: someOf(['pods', 'pods/exec', '*/exec', '*'], 1),
    resource_names: someOf(['a', '*']),
  });
  const requests = product({
    verb: ['get', 'list', 'other'],
    group: ['', 'apps', 'other'],
    resource: ['pods', 'pods/exec', 'other', 'other/exec'],
    name: ['a', '*', 'other'],
  });
  const has = (list, item) => list.includes('*') || list.includes(item);
  const allows =
    (rules) =>
    ({ verb, group, resource, name }) =>
      rules.some(
        (each) =>
          has(each.verbs, verb) &&
          has(each.api_groups, group) &&
          (has(each.resources, resource) || each.resources.includes(`*/${resource.split('/')[1]}`)) &&
          (each.resource_names.length === 0 || each.resource_names.includes(name)),
      );
  await checkSamples(edits(rule), {
    count: 200,
    isExact: true,
    entriesOf: (pairs, module, at) => [
      entry(
        `${module}kubernetes_cluster_role.r`,
        ...[0, 1].map((index) => ({ metadata: [{ name: `r${at}` }], rule: side(pairs, index) })),
      ),
    ],
    truthOf: (pairs) => differences(requests, allows(side(pairs, 0)), allows(side(pairs, 1))),
  });
});
