/**
 * Settings that keep a resource from being public. Most are off by default, so only switching one off is news. That
 * alone may open nothing, and the finding says no more than that.
 */
import { oncePerText } from '../../../base/collections';
import { UNKNOWN } from '../../../base/json/placeholder';
import { member, type Value } from '../../../base/json/value';
import type { Finding } from '../../../model/finding';
import type { Change } from '../../../model/review';
import { inWords, newly } from '../wording';
import { leavesOf } from './settings';

/** A field, and the value with which it guards. */
const GUARDS: [field: RegExp, guards: RegExp][] = [
  [
    /(^|\.)(block_public_\w+|ignore_public_acls|restrict_public_buckets|enable_private_endpoint|private_cluster_enabled|require_authentication|private)$/,
    /^true$/,
  ],
  [/(^|\.)(public_network_access(_enabled)?|allow_(nested_items_to_be|blob)_public\w*)$/, /^(false|Disabled)$/],
  [/^public_access_prevention$/, /^enforced$/],
  [/(^|\.)(ip_restriction_)?default_action$/, /^Deny$/],
  [/^(authorization|authorization_type|auth_type)$/, /^(?!NONE$)[A-Z_]+$/],
  // With no entry at all, these admit everyone.
  [
    /(master_authorized_networks_config\.cidr_blocks\.cidr_block|authorized_ip_ranges|load_balancer_source_ranges)$/,
    /./,
  ],
];

const isGuard = oncePerText((field) => GUARDS.some(([fields]) => fields.test(field)));

export function liftedGuards(before: Value, after: Value): string[] {
  const guardsIn = (values: Value): string[] =>
    leavesOf(values, isGuard).flatMap(({ field, value }) =>
      GUARDS.some(([fields, guards]) => fields.test(field) && (value === UNKNOWN || guards.test(String(value))))
        ? [field]
        : [],
    );
  const earlier = guardsIn(before);
  if (earlier.length === 0) return [];
  const kept = new Set(guardsIn(after));
  // A whole block that turns unknown may still hold its guard.
  return [...new Set(earlier)].filter(
    (field) => !kept.has(field) && member(after, field.split('.')[0] ?? '') !== UNKNOWN,
  );
}

export function guardFinding(change: Change, fields: string[]): Finding {
  return {
    id: 'public-access',
    address: change.address,
    unit: change.unit,
    severity: 'medium',
    title: 'A protection against public access is removed',
    message: newly(
      change,
      `lacks the protection of ${inWords(fields)}, so its other settings decide whether it is public`,
    ),
    fix: { text: 'Unless it is meant to be public, keep the old setting.' },
    changeIds: [change.id],
  };
}
