/** What plan JSON says of itself as a whole. */
import type { JsonDocument } from '../base/json/parse';
import { listAt, member, stringAt, type Value } from '../base/json/value';
import type { Input } from '../model/input';
import type { Notice } from '../model/review';
import { checksFailed, DEFERRED, errored, incomplete, TARGETED } from './notices';
import { shownResources } from './state/shown';

export function planNotices(json: JsonDocument, input: Input): Notice[] {
  const notices: Notice[] = [];
  if (json.member('errored') === true) notices.push(errored());
  else if (input.changes.some(({ deferred }) => deferred)) notices.push(incomplete(DEFERRED));
  else if (json.member('complete') === false) notices.push(incomplete(TARGETED));
  else if (!json.has('complete') && leavesOutResources(input))
    notices.push(incomplete('Some resources were not planned, as happens with `-target` and `-exclude`.'));
  else if (lacksChanges(json))
    notices.push(incomplete('The plan has resources but no `resource_changes`: it was trimmed.'));
  const failed = failedChecks(json);
  if (failed.length) notices.push(checksFailed(failed));
  return notices;
}

function failedChecks(json: JsonDocument): string[] {
  const fails = (check: Value): boolean => ['fail', 'error'].includes(stringAt(check, 'status') ?? '');
  const checks = listAt(json.member('checks')).flatMap((check) => {
    const instances = listAt(check, 'instances').filter(fails);
    return instances.length ? instances : [check].filter(fails);
  });
  // Terraform 1.2 has `condition_results` in place of `checks`.
  const conditions = listAt(json.member('condition_results')).filter(
    (condition) => member(condition, 'result') === false && member(condition, 'unknown') !== true,
  );
  return [...checks, ...conditions].map(
    (check) => stringAt(check, 'address', 'to_display') ?? stringAt(check, 'address') ?? 'check',
  );
}

/**
 * OpenTofu, and Terraform before 1.8, give no other sign of targeting: a whole plan has an entry for every managed
 * object of the state. A refresh-only plan has none at all.
 */
function leavesOutResources({ changes, state, configuration, version }: Input): boolean {
  if (!configuration || !changes.length) return false;
  const planned = new Set<string | undefined>();
  if (state.length > 0) for (const { address, previousAddress } of changes) planned.add(address).add(previousAddress);
  if (state.some(({ mode, address }) => mode === 'managed' && !planned.has(address))) return true;

  // A new resource has an entry too, unless the plan destroys, or it is switched off: by `enabled`, from OpenTofu 1.11.
  const isOlder = /^(?:0\.|1\.(?:\d|10)\.)/.test(version ?? '');
  if (!isOlder || changes.every(({ actions }) => actions.join() === 'delete')) return false;
  const single = [...configuration.root.resources].filter(
    ([address, { count, forEach }]) => !/^(?:data|ephemeral)\./.test(address) && !count && !forEach,
  );
  if (single.length === 0) return false;
  const blocks = new Set(changes.filter(({ module }) => !module).map(({ type, name }) => `${type}.${name}`));
  return single.some(([address]) => !blocks.has(address));
}

/** Terraform lists a change, if only a no-op, for every resource that it plans to have. */
function lacksChanges(json: JsonDocument): boolean {
  if (json.has('resource_changes') || json.has('resource_drift')) return false;
  return shownResources(json.member('planned_values')).some(({ mode }) => mode === 'managed');
}
