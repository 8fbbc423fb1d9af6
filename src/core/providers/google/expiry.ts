/** The rules by which buckets and registries delete old data. */
import { UNKNOWN } from '../../base/json/placeholder';
import { isMap, listAt, member, stringAt, type Value } from '../../base/json/value';
import { textOf } from '../../engine/access/resource';
import { filtersIn, limitAt, prefixesIn } from '../../engine/findings/data-loss/filters';
import type { ExpiryRule, ExpiryRules } from '../../engine/findings/data-loss/stores';

export function expiryOf(type: string, values: Value): ExpiryRules | undefined {
  const store = textOf(values, 'id');
  if (type === 'google_storage_bucket') return { store, rules: listAt(values, 'lifecycle_rule').flatMap(bucketRules) };
  if (type !== 'google_artifact_registry_repository') return undefined;
  const isDryRun = member(values, 'cleanup_policy_dry_run') === true;
  return { store, rules: isDryRun ? [] : listAt(values, 'cleanup_policies').flatMap(cleanupRules) };
}

function bucketRules(rule: Value): ExpiryRule[] {
  if (stringAt(rule, 'action', 0, 'type') !== 'Delete') return [];
  const [condition = {}] = listAt(rule, 'condition');
  const limits = ['age', 'num_newer_versions', 'matches_prefix'];
  // These say only whether a 0 is meant, and `ANY` is what the provider stores for no state.
  const inert = Object.keys(isMap(condition) ? condition : {}).filter(
    (key) => key.startsWith('send_') || member(condition, key) === 'ANY' || member(condition, key) === UNKNOWN,
  );
  const keeps = { days: limitAt(condition, 'age'), newest: limitAt(condition, 'num_newer_versions') };
  const filters = filtersIn(condition, [...limits, ...inert]);
  return prefixesIn(condition, 'matches_prefix').map((prefix) => ({ deletes: 'objects', keeps, prefix, filters }));
}

function cleanupRules(policy: Value): ExpiryRule[] {
  if (member(policy, 'action') !== 'DELETE') return [];
  const [condition] = listAt(policy, 'condition');
  const [, amount, unit] = /^(\d+)([sd])$/.exec(textOf(condition, 'older_than') ?? '') ?? [];
  const days = amount === undefined ? undefined : Number(amount) / (unit === 's' ? 86_400 : 1);
  const filters = filtersIn(condition, [
    'older_than',
    ...(member(condition, 'tag_state') === 'ANY' ? ['tag_state'] : []),
  ]);
  return [{ deletes: 'artifacts', keeps: { days }, prefix: '', filters }];
}
