/** Small saved plans with source, for tests of computed values. */
import { encode } from '@msgpack/msgpack';
import { strToU8 } from 'fflate';
import { rawState, resourceChange, savedPlan, UNKNOWN_VALUE } from './saved-plans';

export const unknown = UNKNOWN_VALUE;

/** `changed` holds the attributes that differ from `before`. */
export const update = (address, before, changed) => resourceChange(address, 3, before, { ...before, ...changed });
export const replace = (address, before, changed, forcing) => ({
  ...resourceChange(address, 6, before, { ...before, ...changed }),
  11: { 1: { 1: forcing } },
});
export const create = (address, after) => resourceChange(address, 1, after);
export const keep = (address, values) => resourceChange(address, 0, values);
export const read = (address, after) => resourceChange(address, 2, null, after);

/**
 * `files` are by module key and name, as in `job/main.tf`, and the root's by name alone. `last` gives the last result of
 * each read of the root, by address.
 */
export function planWithSource({ files, changes, last = {}, variables = {}, sources = {} }) {
  const paths = Object.keys(files).map((path) => (path.includes('/') ? path : `/${path}`));
  const keys = [...new Set(paths.map((path) => path.split('/')[0]))];
  const modules = keys.map((key) => ({ Key: key, Dir: key || '.', Source: key && (sources[key] ?? `./${key}`) }));
  const given = Object.entries(variables).map(([name, text]) => ({
    1: name,
    2: { 1: encode([strToU8('"string"'), text]) },
  }));
  return savedPlan(
    { 2: given, 3: changes },
    {
      ...Object.fromEntries(Object.values(files).map((text, at) => [`tfconfig/m-${paths[at]}`, text])),
      'tfconfig/modules.json': JSON.stringify(modules),
      'tfstate-prev': rawState(...Object.entries(last)),
    },
  );
}

const ACCOUNT = 'data.aws_caller_identity.me';

/** A queue whose `label` is unknown, beside a deferred read of the account, which was 123. */
export function planOfLabel(expression, old, { files = {}, changes = [], last = {}, ...rest } = {}) {
  const source = `data "aws_caller_identity" "me" {}\nresource "aws_sqs_queue" "a" {\n  label = ${expression}\n}\n`;
  return planWithSource({
    files: { 'main.tf': source, ...files },
    changes: [
      update('aws_sqs_queue.a', { label: old }, { label: unknown }),
      read(ACCOUNT, { account_id: unknown }),
      ...changes,
    ],
    last: { [ACCOUNT]: { account_id: '123' }, ...last },
    ...rest,
  });
}
