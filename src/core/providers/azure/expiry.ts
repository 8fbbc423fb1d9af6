/** The rules by which a storage account deletes old blobs. */
import { isMap, listAt, member, valueAt, type Value } from '../../base/json/value';
import { textOf } from '../../engine/access/resource';
import { filtersIn, limitAt, prefixesIn } from '../../engine/findings/data-loss/filters';
import type { ExpiryRule, ExpiryRules } from '../../engine/findings/data-loss/stores';

const DELETED = { base_blob: 'blobs', snapshot: 'snapshots', version: 'old versions' };

export function expiryOf(type: string, values: Value): ExpiryRules | undefined {
  const storeAt = (attribute: string): string | undefined => textOf(values, attribute)?.toLowerCase();
  if (type === 'azurerm_storage_account') return { store: storeAt('id'), rules: [] };
  if (type !== 'azurerm_storage_management_policy') return undefined;
  return { store: storeAt('storage_account_id'), rules: listAt(values, 'rule').flatMap(blobRules) };
}

function blobRules(rule: Value): ExpiryRule[] {
  if (member(rule, 'enabled') === false) return [];
  const [filter] = listAt(rule, 'filters');
  return Object.entries(DELETED).flatMap(([block, deletes]) => {
    const actions = valueAt(rule, ['actions', 0, block, 0]);
    // The provider stores -1 for a limit that is not set.
    const limits = Object.entries(isMap(actions) ? actions : {}).filter(
      ([name, days]) => name.startsWith('delete_after_') && days !== null && days !== -1,
    );
    return limits.flatMap(([name, days]) =>
      prefixesIn(filter, 'prefix_match').map((prefix) => ({
        deletes,
        keeps: { days: limitAt(days) },
        prefix,
        filters: [name, ...filtersIn(filter, ['prefix_match'])],
      })),
    );
  });
}
