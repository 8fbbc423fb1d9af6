import { fieldOf } from '../diff/slot';
import { DECIMAL, scaled } from './amount';
import { isUserData, spellAlike } from './fields';
import type { Rule } from './rule';

const QUANTITY_FIELD =
  /(^|\.)(resources\.(limits|requests)|spec\.(capacity|hard|overhead)|limits?\.(max|min|default|default_request))\.|(^|\.)(size_limit|divisor)$/;
const QUANTITY = new RegExp(`^(${DECIMAL})(?:([KMGTPE])i|([numkMGTPE])|[eE](\\d{1,2}))?$`);

/** In billionths, since `n` is the smallest suffix. */
function canonical(text: string): string | undefined {
  const [, amount, binary, decimal, exponent] = QUANTITY.exec(text) ?? [];
  if (amount === undefined) return undefined;
  const thousands = decimal ? 'num kMGTPE'.indexOf(decimal) : 3;
  const kibi = binary ? 'KMGTPE'.indexOf(binary) + 1 : 0;
  return String(scaled(amount) * 1000n ** BigInt(thousands) * 1024n ** BigInt(kibi) * 10n ** BigInt(exponent ?? 0));
}

export const quantity: Rule = {
  id: 'quantity',
  title: 'Spelling of a quantity',
  explanation: 'The two Kubernetes quantities are exactly equal, as 2560Gi and 2.5Ti or 500m and 0.5 are.',
  assumption: 'The API stores a quantity by its amount.',
  fix: 'Write the quantity as the API returns it: a whole number with the largest suffix that fits.',
  covers(slot, { change }) {
    const speaksKubernetes = change.provider === 'kubernetes' || change.type.startsWith('google_cloud_run');
    if (!speaksKubernetes || slot.document || slot.secret || !spellAlike(slot, canonical)) return undefined;
    const field = fieldOf(slot);
    return QUANTITY_FIELD.test(field) && !/^(binary_)?data\./.test(field) && !isUserData(slot) ? 'noise' : undefined;
  },
};
