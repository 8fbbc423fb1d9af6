import type { Slot } from '../../../engine/diff/slot';
import { hasDistinct } from '../../../engine/rules/fields';
import { isRank, unorderedLists } from '../../../engine/rules/list-order';
import type { NoiseVerdict } from '../../../engine/rules/rule';
import type { InputChange } from '../../../model/input';

const inUnorderedList = unorderedLists([
  [/^aws_s3_bucket(_lifecycle_configuration)?$/, /^(lifecycle_)?rule$/],
  [/^aws_(default_)?security_group(_rule)?$/, /(^|\.)((ipv6_)?cidr_blocks|prefix_list_ids)$/],
  [/^aws_s3_bucket$/, /^cors_rule\.allowed_(headers|methods|origins)$/],
  [/^aws_eks_cluster$/, /^enabled_cluster_log_types$/],
  [/^aws_(db_instance|rds_cluster)$/, /^enabled_cloudwatch_logs_exports$/],
]);

/** JSON documents whose members each carry a number that orders them: resource type, attribute, key. */
const RANKS_IN_DOCUMENTS: [RegExp, RegExp, string][] = [
  [/^aws_ecr_/, /^(lifecycle_)?policy$/, 'rulePriority'],
  [/^aws_wafv2_/, /^rules?_json$/, 'Priority'],
];

export function ignoresOrder(slot: Slot, change: InputChange): NoiseVerdict | undefined {
  const { document } = slot;
  if (!document) return inUnorderedList(slot, change);
  const isRanked = RANKS_IN_DOCUMENTS.some(
    ([type, attribute, rank]) =>
      type.test(change.type) && attribute.test(document.name) && hasDistinct(slot, rank, isRank),
  );
  return isRanked && !document.freeForm ? 'noise' : undefined;
}
