import { fieldOf, type Slot } from '../diff/slot';
import { fingerprint, listAt, stringAt, type Value } from '../../base/json/value';
import { hasDistinct } from './fields';
import type { Rule } from './rule';

/** Resource type, then field. Unique names prove nothing about order, so each entry is a fact about the service. */
const UNORDERED: [RegExp, RegExp][] = [
  [/^aws_s3_bucket(_lifecycle_configuration)?$/, /^(lifecycle_)?rule$/],
  [/^aws_(default_)?security_group(_rule)?$/, /(^|\.)((ipv6_)?cidr_blocks|prefix_list_ids)$/],
  [/^aws_s3_bucket$/, /^cors_rule\.allowed_(headers|methods|origins)$/],
  [/^aws_eks_cluster$/, /^enabled_cluster_log_types$/],
  [/^aws_(db_instance|rds_cluster)$/, /^enabled_cloudwatch_logs_exports$/],
  [
    /^(azurerm_firewall|google_compute_\w*firewall_policy)/,
    /(^|\.)(source|destination|src|dest)_(addresses|ip_ranges|ip_groups|ports|fqdns)$/,
  ],
  [/^azurerm_storage_management_policy$/, /^rule$/],
  [/^google_compute_firewall$/, /^(allow|deny)\.ports$/],
  [/^google_storage_bucket$/, /^lifecycle_rule$/],
  [/^google_monitoring_alert_policy$/, /^notification_channels$/],
  [/^datadog_/, /^(notify_list|tags|restricted_roles|locations)$/],
];

/** Where each member has its own, this number orders the members and their position does not. */
const RANKS = [
  'priority',
  'order',
  'evaluation_order',
  'rule_no',
  'rule_number',
  'precedence',
  'sequence_number',
  'rule_sequence',
];
const isRank = (value?: Value): boolean => typeof value === 'number' || /^[1-9]\d*$/.test(String(value));

/** The same inside JSON, where only a known document gives a key this meaning: resource type, attribute, key. */
const RANKS_IN_DOCUMENTS: [RegExp, RegExp, string][] = [
  [/^aws_ecr_/, /^(lifecycle_)?policy$/, 'rulePriority'],
  [/^aws_wafv2_/, /^rules?_json$/, 'Priority'],
];

function isRankedInDocument(slot: Slot, type: string): boolean {
  const { document } = slot;
  if (!document || document.freeForm) return false;
  return RANKS_IN_DOCUMENTS.some(
    ([types, holder, rank]) => types.test(type) && holder.test(document.name) && hasDistinct(slot, rank, isRank),
  );
}

/** A variable can refer to an earlier one as `$(NAME)`. */
function isIndependentEnvironment(slot: Slot): boolean {
  return (
    slot.name === 'env' &&
    hasDistinct(slot, 'name') &&
    !fingerprint([slot.before ?? null, slot.after ?? null]).includes('$(')
  );
}

/** A later `set` overrides an earlier one whose path overlaps its own. After a comma, a value may set other paths. */
function setsSeparatePaths(slot: Slot): boolean {
  if (!/^set(_list)?$/.test(slot.name) || !hasDistinct(slot, 'name')) return false;
  return [slot.before, slot.after].every((side) => {
    const entries = listAt(side);
    const paths = entries.map((entry) => `${stringAt(entry, 'name')?.replaceAll('[', '.')}.`).sort();
    const overlaps = paths.some((path, index) => paths[index + 1]?.startsWith(path));
    return !overlaps && !entries.some((entry) => /,[^,=]*=/.test(stringAt(entry, 'value') ?? ''));
  });
}

export const listOrder: Rule = {
  id: 'list-order',
  title: 'Order that the service ignores',
  explanation:
    'The schema keeps these members in a list, but the service applies all of them, or orders them by a priority that each one carries.',
  assumption: 'Nothing else reads the list by position.',
  fix: 'Write the members in the order that the service returns, or sort them in the configuration.',
  ignoresOrder(slot, { change }) {
    if (isRankedInDocument(slot, change.type)) return 'noise';
    if (slot.freeForm || slot.facts?.freeForm || typeof slot.step !== 'string') return undefined;
    if (UNORDERED.some(([type, field]) => type.test(change.type) && field.test(fieldOf(slot)))) return 'noise';
    if (RANKS.some((rank) => hasDistinct(slot, rank, isRank))) return slot.facts ? 'noise' : 'likely-noise';
    if (change.type === 'helm_release' && setsSeparatePaths(slot)) return 'likely-noise';
    return change.provider === 'kubernetes' && isIndependentEnvironment(slot) ? 'likely-noise' : undefined;
  },
};
