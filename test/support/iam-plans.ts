/** IAM resources for small plans. */
import { planFile, policy, resource } from './plans';

export const ACCOUNT = '111122223333';
export const arn = (name, account = ACCOUNT) => `arn:aws:iam::${account}:policy/${name}`;
export const roleArn = (name, account = ACCOUNT) => `arn:aws:iam::${account}:role/${name}`;
export const allow = (Action, Resource = '*', rest = {}) => policy({ Effect: 'Allow', Action, Resource, ...rest });

export const kept = (address, values, rest = {}) =>
  resource(address, { before: values, after: values, actions: ['no-op'], ...rest });
export const created = (address, after, unknown = {}, rest = {}) => resource(address, { after, unknown, ...rest });
export const deleted = (address, before, rest = {}) => resource(address, { before, ...rest });
export const updated = (address, before, edits, rest = {}) =>
  resource(address, { before, after: { ...before, ...edits }, ...rest });

export const role = (name, rest = {}) => ({
  id: name,
  name,
  arn: roleArn(name),
  managed_policy_arns: [],
  inline_policy: [],
  ...rest,
});
export const NEW_ROLE = { id: true, arn: true, managed_policy_arns: true, inline_policy: true };

export const managed = (name, text) => ({ id: arn(name), arn: arn(name), name, path: '/', policy: text });

/** `refers('aws_iam_role.a.name')`, with the prefix that Terraform adds. */
export const refers = (...texts) => ({
  references: texts.flatMap((text) =>
    text.startsWith('var.') || text.startsWith('local.') ? [text] : [text, text.replace(/\.\w+$/, '')],
  ),
});

/** A plan whose configuration has a block for each resource. `blocks` adds to them, by address without keys. */
export function configuredPlan(changes, blocks = {}, rest = {}) {
  const root = { resources: [], module_calls: {} };
  const { calls = {}, ...top } = rest;
  for (const { module_address = '', mode, type, name, change } of changes) {
    if (change.after === null) continue;
    let module = root;
    let prefix = '';
    for (const [, call] of module_address.matchAll(/module\.(\w+)/g)) {
      const body = { resources: [], module_calls: {}, ...calls[call]?.module };
      module = (module.module_calls[call] ??= { source: `./${call}`, ...calls[call], module: body }).module;
      prefix += `module.${call}.`;
    }
    const address = `${mode === 'data' ? 'data.' : ''}${type}.${name}`;
    if (module.resources.some((block) => block.address === address)) continue;
    module.resources.push({ address, mode, type, name, expressions: {}, ...blocks[prefix + address] });
  }
  return planFile(changes, { configuration: { root_module: root }, ...top });
}

/** A raw state, from addresses in the root module or one below it. */
export function stateFile(serial, resources) {
  const entries = Object.entries(resources).map(([address, attributes]) => {
    const { module_address: module, mode, type, name, index } = resource(address);
    const provider = 'provider["example.com/vendor/aws"]';
    return { module, mode, type, name, provider, instances: [{ index_key: index, attributes }] };
  });
  const state = { version: 4, terraform_version: '1.9.8', serial, lineage: 'one', resources: entries };
  return { name: `${serial}.tfstate`, bytes: new TextEncoder().encode(JSON.stringify(state)) };
}
