import { fingerprint, listAt, stringAt } from '../../base/json/value';
import { fieldOf, type Slot } from '../../engine/diff/slot';
import { hasDistinct } from '../../engine/rules/fields';
import { isNamedList } from '../../engine/rules/list-order';
import type { NoiseKnowledge } from '../../engine/rules/rule';
import { touchesTemplate } from '../../engine/rules/update-acts';

export const noise: NoiseKnowledge = {
  changesByItself: (slot, { provider }) =>
    provider === 'kubernetes' && /(^|\.)metadata\.(resource_version|generation)$/.test(fieldOf(slot))
      ? 'noise'
      : undefined,
  ignoresOrder(slot, { type, provider }) {
    if (!isNamedList(slot)) return undefined;
    const isUnordered =
      type === 'helm_release' ? setsSeparatePaths(slot) : provider === 'kubernetes' && isIndependentEnvironment(slot);
    return isUnordered ? 'likely-noise' : undefined;
  },
  actsOnUpdate: ({ type }, sent) => type === 'helm_release' || (type.startsWith('kubernetes') && touchesTemplate(sent)),
};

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
