import { fieldOf, type Slot } from '../../../engine/diff/slot';
import { DECIMAL, scaled } from '../../../engine/rules/amount';
import { spellAlike } from '../../../engine/rules/fields';
import type { NoiseVerdict, Rule } from '../../../engine/rules/rule';

const QUANTITY_MAP =
  /(^|\.)(resources\.(limits|requests)|spec\.(capacity|hard|overhead)|limits?\.(max|min|default|default_request|max_limit_request_ratio))$/;
const QUANTITY_FIELD = /(^|\.)(size_limit|divisor|target\.(average_)?value)$/;
const QUANTITY = new RegExp(`^(${DECIMAL})(?:([KMGTPE])i|([numkMGTPE])|[eE](\\d{1,2}))?$`);

/** In billionths, since `n` is the smallest suffix. */
function canonical(text: string): string | undefined {
  const [, amount, binary, decimal, exponent] = QUANTITY.exec(text) ?? [];
  if (amount === undefined) return undefined;
  const thousands = decimal ? 'num kMGTPE'.indexOf(decimal) : 3;
  const kibi = binary ? 'KMGTPE'.indexOf(binary) + 1 : 0;
  return String(scaled(amount) * 1000n ** BigInt(thousands) * 1024n ** BigInt(kibi) * 10n ** BigInt(exponent ?? 0));
}

function certainty(slot: Slot): NoiseVerdict | undefined {
  if (!slot.freeForm && QUANTITY_FIELD.test(fieldOf(slot))) return 'noise';
  const map = slot.parent;
  if (!map || !QUANTITY_MAP.test(fieldOf(map))) return undefined;
  // In a manifest, a custom resource may give these keys a meaning of its own.
  return map.freeForm ? 'likely-noise' : 'noise';
}

export const quantity: Rule = {
  id: 'quantity',
  title: 'Same Kubernetes quantity, in another unit',
  explanation: 'The two Kubernetes quantities are exactly equal, as 2560Gi and 2.5Ti or 500m and 0.5 are.',
  assumption: 'Kubernetes compares quantities by their amount.',
  fix: 'Write the quantity as the API returns it: a whole number with the largest suffix that fits.',
  covers(slot, { change }) {
    const speaksKubernetes = change.provider === 'kubernetes' || change.type.startsWith('google_cloud_run');
    if (!speaksKubernetes || slot.document || slot.secret || !spellAlike(slot, canonical)) return undefined;
    return certainty(slot);
  },
};
