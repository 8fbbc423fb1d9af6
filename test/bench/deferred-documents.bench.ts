/** One role joins a `for_each`, or all are retagged, and every document that names one of them is deferred. */
import { analyze } from '../../src/core/analyze';
import { traceInput } from '../../src/core/engine/causes/tracer';
import { PROVIDERS } from '../../src/core/providers';
import { predictorOf } from '../../src/core/providers/aws/documents/predict';
import { readFiles } from '../../src/core/read';
import { loadTable } from '../support/fixtures';
import { planFile, policy, resource } from '../support/plans';
import { median } from './median';

const DOCUMENT = 'data.aws_iam_policy_document.tenant';
const ROUNDS = 5;
const arnOf = (kind, key) => `arn:aws:iam::123456789012:${kind}/tenant-${key}`;

function tenant(key, roleChanges) {
  const tags = { Tenant: key, Team: 'platform' };
  const common = { name: `tenant-${key}`, description: '', path: '/', tags, tags_all: tags };
  const marks = { sensitive: { tags: {}, tags_all: {} } };
  const trust = policy({
    Action: 'sts:AssumeRole',
    Effect: 'Allow',
    Principal: { Service: 'ecs-tasks.amazonaws.com' },
  });
  const role = {
    ...common,
    id: common.name,
    arn: arnOf('role', key),
    assume_role_policy: trust,
    max_session_duration: 3600,
  };
  const grants = [
    [['iam:GetRole', 'iam:PassRole'], [role.arn]],
    [
      ['s3:GetObject', 's3:ListBucket', 's3:PutObject'],
      [`arn:aws:s3:::${role.name}`, `arn:aws:s3:::${role.name}/*`],
    ],
  ];
  const unset = { sid: null, effect: null, not_actions: null, not_resources: null };
  const empty = { condition: [], principals: [], not_principals: [] };
  const statement = grants.map(([actions, resources]) => ({ ...unset, ...empty, actions, resources }));
  const unmarked = grants.map((lists) => {
    const [actions, resources] = lists.map((items) => items.map(() => false));
    return { ...empty, actions, resources };
  });
  const rendered = (items) => (items.length > 1 ? items.toReversed() : items[0]);
  const old = policy(...grants.map(([a, r]) => ({ Action: rendered(a), Effect: 'Allow', Resource: rendered(r) })));
  const holder = { ...common, id: arnOf('policy', key), arn: arnOf('policy', key), attachment_count: 1 };
  return [
    resource(`aws_iam_role.tenant["${key}"]`, {
      before: role,
      after: roleChanges ? { ...role, max_session_duration: 7200 } : role,
      actions: [roleChanges ? 'update' : 'no-op'],
      ...marks,
    }),
    resource(`${DOCUMENT}["${key}"]`, {
      actions: ['read'],
      action_reason: 'read_because_dependency_pending',
      after: {
        statement,
        version: null,
        policy_id: null,
        source_policy_documents: null,
        override_policy_documents: null,
      },
      unknown: { id: true, json: true, minified_json: true, statement: unmarked },
      change: { before_sensitive: false, after_sensitive: { statement: unmarked } },
    }),
    resource(`aws_iam_policy.tenant["${key}"]`, {
      before: { ...holder, policy: old },
      after: holder,
      unknown: { policy: true, tags: {}, tags_all: {} },
      ...marks,
    }),
  ];
}

function deferredPlan(count, changedRoles) {
  const changes = Array.from({ length: count }, (_, n) => tenant(`t${n}`, n < changedRoles)).flat();
  const valuesOf = (side) => ({
    root_module: {
      resources: changes
        .filter(({ change }) => change[side])
        .map(({ change, ...head }) => ({
          ...head,
          values: change[side],
          sensitive_values: change[`${side}_sensitive`],
        })),
    },
  });
  const byKey = (address) => ({ references: [address, 'each.key'] });
  const block = (mode, type, expressions) => ({ mode, type, name: 'tenant', expressions });
  const resources = [
    block('managed', 'aws_iam_role', { name: { references: ['each.key'] } }),
    block('data', 'aws_iam_policy_document', { statement: [{ resources: byKey('aws_iam_role.tenant') }] }),
    block('managed', 'aws_iam_policy', { policy: byKey(DOCUMENT) }),
  ];
  return planFile(changes, {
    planned_values: valuesOf('after'),
    prior_state: { values: valuesOf('before') },
    configuration: { root_module: { resources } },
  });
}

async function cpuTime(work) {
  const start = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(start);
  return user + system;
}

function trace([input]) {
  const tracer = traceInput(input, PROVIDERS.part('dataSources'));
  for (const change of input.changes) {
    if (change.type === 'aws_iam_policy') predictorOf(input).predict(change, ['policy']);
    tracer.causeOf(change);
  }
}

/** The medians of parsing, of the whole analysis, of one that has no references to follow, and of the tracing. */
async function measure(count, changedRoles) {
  const file = deferredPlan(count, changedRoles);
  const times = { parse: [], analysis: [], blind: [], tracing: [] };
  for (let round = 0; round < ROUNDS; round++) {
    times.parse.push(await cpuTime(() => JSON.parse(new TextDecoder().decode(file.bytes))));
    const [first, second] = [readFiles([file]).inputs, readFiles([file]).inputs];
    times.tracing.push(await cpuTime(() => trace(first)));
    const untied = readFiles([file]).inputs.map((input) => Object.assign(input, { configuration: undefined }));
    times.blind.push(await cpuTime(() => analyze(untied, loadTable)));
    times.analysis.push(
      await cpuTime(async () => {
        const { changes } = (await analyze(second, loadTable)).review;
        const folded = changes.filter(({ verdict, causes }) => verdict === 'likely-noise' && causes.length);
        if (folded.length !== count) throw new Error(`${folded.length} of ${count} policies were seen through.`);
      }),
    );
  }
  return Object.fromEntries(Object.entries(times).map(([name, all]) => [name, median(all)]));
}

export default async () => {
  const [one, few, all] = [await measure(5000, 1), await measure(1000, 1000), await measure(5000, 5000)];
  const ratio = (name, value, atMost?) => ({ name, value, unit: '×', atMost });
  return [
    ratio('5,000 deferred documents: whole analysis, against parsing', one.analysis / one.parse, 2),
    ratio(
      '  of which seeing through them, over an analysis without references',
      (one.analysis - one.blind) / one.parse,
      2,
    ),
    ratio('  of which rebuilding, tying and causes', one.tracing / one.parse),
    ratio('With all 5,000 roles changed: whole analysis, against parsing', all.analysis / all.parse),
    ratio('  its time for one document, against that with 1,000', all.analysis / few.analysis / 5, 1.5),
  ];
};
