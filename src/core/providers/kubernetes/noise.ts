import { equalValues, fingerprint, listAt, member, stringAt, type Value } from '../../base/json/value';
import { fieldOf, type Slot } from '../../engine/diff/slot';
import { hasDistinct } from '../../engine/rules/fields';
import { isNamedList } from '../../engine/rules/list-order';
import { namesIn } from '../../engine/rules/provider-default';
import type { NoiseKnowledge } from '../../engine/rules/rule';
import { touchesTemplate } from '../../engine/rules/update-acts';

export const noise: NoiseKnowledge = {
  changesByItself: (slot, { provider }) =>
    provider === 'kubernetes' && /(^|\.)metadata\.(resource_version|generation)$/.test(fieldOf(slot))
      ? 'noise'
      : undefined,
  nonZeroDefaults: namesIn(`
    allocate_load_balancer_node_ports allow_privilege_escalation allow_volume_expansion auto_approve
    automount_service_account_token backoff_limit completions enable_service_links expiration_seconds
    failed_jobs_history_limit max_skew max_unavailable min_replicas parallelism progress_deadline_seconds replicas
    render_subchart_notes revision_history_limit successful_jobs_history_limit timeout timeout_seconds wait
    wait_for_completion wait_for_load_balancer wait_for_rollout wait_for_service_account_token
  `),
  unreadArguments: (type) =>
    /^kubernetes_secret(_v1)?$/.test(type) ? ['data_wo_revision', 'binary_data_wo_revision'] : undefined,
  isUpgradePlaceholder: (slot, { type, before }) =>
    type === 'helm_release' && fieldOf(slot) === 'set_wo_revision' && slot.before === 1 && wasUpgraded(before),
  ignoresOrder(slot, { type, provider }) {
    if (!isNamedList(slot)) return undefined;
    const isUnordered =
      type === 'helm_release' ? setsSeparatePaths(slot) : provider === 'kubernetes' && isIndependentEnvironment(slot);
    return isUnordered ? 'likely-noise' : undefined;
  },
  actsOnUpdate: ({ type }, sent) => type === 'helm_release' || (type.startsWith('kubernetes') && touchesTemplate(sent)),
};

/** Removing a real `set_wo` looks the same, but for the other placeholders that version 3 of the provider writes. */
function wasUpgraded(release: Value): boolean {
  return stringAt(release, 'postrender', 'binary_path') === '' || equalValues(member(release, 'set_wo'), []);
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
