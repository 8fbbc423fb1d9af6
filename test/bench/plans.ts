/** Large plans for the benchmarks. About seven entries in ten are no-ops, as in a real estate. */
import { closeSync, existsSync, mkdirSync, openSync, renameSync, writeSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { MODULE, policyText, statements } from './estate';

const FOLDER = fileURLToPath(new URL('../../.cache/plans/', import.meta.url));
const json = JSON.stringify;

/** What happens to resource number `n`. The multiplier spreads the kinds evenly over the types. */
function kindOf(n, type) {
  const roll = (Math.floor(n / MODULE.length) * 37 + n * 11) % 100;
  if (type.endsWith('policy'))
    return roll < 33 ? 'reordered' : roll < 40 ? 'widened' : roll < 44 ? 'created' : 'unchanged';
  if (roll < 12) return 'tagged';
  if (type === 'aws_iam_role' || roll >= 22) return 'unchanged';
  return roll < 18 ? 'created' : 'replaced';
}

function resourceAt(n) {
  const service = `service_${Math.floor(n / MODULE.length)}`;
  const [type, name, valuesOf] = MODULE[n % MODULE.length];
  const [own, kind] = [`${service}-${name}`, kindOf(n, type)];
  const tagged = (Team) => {
    const tags = { Name: own, Service: service, Team };
    return { tags, tags_all: { ...tags, Environment: 'production', Repository: 'example.com/infrastructure' } };
  };
  const values = { id: own, ...valuesOf(own, `${service}-main`), ...tagged('platform') };
  const change = { actions: ['update'], before: values, after: values, after_unknown: {} };
  if (kind === 'unchanged') change.actions = ['no-op'];
  if (kind === 'tagged') change.after = { ...values, ...tagged('payments') };
  if (kind === 'reordered' || kind === 'widened') {
    const shuffled = statements(own).map((statement) => ({ ...statement, Action: statement.Action.toReversed() }));
    if (kind === 'widened') shuffled[0].Action.push('s3:DeleteObject');
    change.after = { ...values, policy: policyText(shuffled.reverse()) };
  }
  if (kind === 'created') Object.assign(change, { actions: ['create'], before: null });
  if (kind === 'replaced') Object.assign(change, { actions: ['delete', 'create'], replace_paths: [['description']] });
  if (kind === 'created' || kind === 'replaced') {
    change.after = { ...values, description: 'Second generation', id: undefined, arn: undefined };
    change.after_unknown = { id: true, arn: true };
  }
  const marks = { tags: {}, tags_all: {}, ...('password' in values && { password: true }) };
  Object.assign(change, { before_sensitive: change.before ? marks : false, after_sensitive: marks });
  const head = {
    address: `module.${service}.${type}.${name}`,
    mode: 'managed',
    type,
    name,
    provider_name: 'example.com/hashicorp/aws',
  };
  return { head, module: `module.${service}`, change, marks };
}

const entry = ({ head, module }, change) => json({ ...head, module_address: module, change });
const stateModule = (side) => (resources) => {
  const present = resources.filter(({ change }) => change[side]);
  const listed = present.map(({ head, change, marks }) => ({ ...head, values: change[side], sensitive_values: marks }));
  return [json({ address: resources[0].module, resources: listed })];
};

function driftOf(resource) {
  const { actions, before } = resource.change;
  if (actions[0] !== 'no-op' || !before.latest_restorable_time) return [];
  const stored = { ...before, latest_restorable_time: '2026-04-01T03:00:00Z' };
  return [entry(resource, { ...resource.change, actions: ['update'], before: stored })];
}

function moduleCall(resources) {
  const blocks = resources.map(({ head: { mode, type, name }, change }) => {
    const names = Object.keys(change.after).filter(
      (key) => !/^(id|arn|tags_all|inline_policy|managed_policy_arns)$/.test(key),
    );
    const expression = (key) => ({
      references: /role(_arn)?$/.test(key) ? ['aws_iam_role.main.arn', 'aws_iam_role.main'] : [`var.${key}`],
    });
    return {
      address: `${type}.${name}`,
      mode,
      type,
      name,
      expressions: Object.fromEntries(names.map((key) => [key, expression(key)])),
    };
  });
  return [
    `${json(resources[0].module.slice('module.'.length))}:${json({ source: './service', module: { resources: blocks } })}`,
  ];
}

/** The path of a plan with this many resources. It is written once, a module at a time, and then kept. */
export function largePlan(count) {
  const path = `${FOLDER}plan-${count}.json`;
  if (existsSync(path)) return path;
  mkdirSync(FOLDER, { recursive: true });
  const file = openSync(`${path}.part`, 'w');
  const section = (opening, textsOf) => {
    writeSync(file, opening);
    let separator = '';
    for (let first = 0; first < count; first += MODULE.length) {
      const texts = textsOf(
        Array.from({ length: Math.min(MODULE.length, count - first) }, (_, n) => resourceAt(first + n)),
      );
      if (!texts.length) continue;
      writeSync(file, separator + texts.join());
      separator = ',';
    }
  };
  section(
    '{"format_version":"1.2","terraform_version":"1.9.8","planned_values":{"root_module":{"child_modules":[',
    stateModule('after'),
  );
  section(']}},"resource_drift":[', (resources) => resources.flatMap(driftOf));
  section('],"resource_changes":[', (resources) => resources.map((resource) => entry(resource, resource.change)));
  section('],"prior_state":{"format_version":"1.0","values":{"root_module":{"child_modules":[', stateModule('before'));
  section(']}}},"configuration":{"root_module":{"module_calls":{', moduleCall);
  writeSync(file, '}}},"applyable":true,"complete":true,"errored":false}\n');
  closeSync(file);
  renameSync(`${path}.part`, path);
  return path;
}
