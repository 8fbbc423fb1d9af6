/** Small plans for tests, in the layout of `terraform show -json`. */

const KEY = String.raw`(?:\d+|"(?:[^"\\]|\\.)*")`;
const MODULE = String.raw`module\.[\w-]+(?:\[${KEY}\])?`;
const ADDRESS = new RegExp(String.raw`^(?:(${MODULE}(?:\.${MODULE})*)\.)?(data\.)?(\w+)\.([\w-]+)(?:\[(${KEY})\])?$`);

/** `resource('aws_s3_bucket.logs', { before, after })`. The actions follow from the sides unless they are given. */
export function resource(
  address,
  { before = null, after = null, actions, unknown = {}, sensitive = {}, ...rest } = {},
) {
  const [, module, data, type, name, index] = ADDRESS.exec(address);
  const { change, ...entry } = rest;
  return {
    address,
    ...(module && { module_address: module }),
    mode: data ? 'data' : 'managed',
    type,
    name,
    ...(index && { index: JSON.parse(index) }),
    provider_name: `example.com/vendor/${type.split('_')[0]}`,
    change: {
      actions: actions ?? [before === null ? 'create' : after === null ? 'delete' : 'update'],
      before,
      after,
      after_unknown: unknown,
      before_sensitive: sensitive,
      after_sensitive: sensitive,
      ...change,
    },
    ...entry,
  };
}

/** A plan file with these `resource_changes`, and any other top-level keys. */
export function planFile(changes, rest = {}) {
  const plan = {
    format_version: '1.2',
    terraform_version: '1.9.8',
    planned_values: {},
    resource_changes: changes,
    ...rest,
  };
  return { name: 'plan.json', bytes: new TextEncoder().encode(JSON.stringify(plan)) };
}

export const policy = (...Statement) => JSON.stringify({ Version: '2012-10-17', Statement });

/** A plan's `prior_state`. Each resource is as `resource` gives it, with its `values`. */
export const stateOf = (...resources) => ({ values: { root_module: { resources } } });
