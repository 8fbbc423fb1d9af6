import { oncePer } from '../../base/collections';
import { isPlaceholder } from '../../base/json/placeholder';
import { isMap, member, type Value } from '../../base/json/value';
import type { Slot } from '../diff/slot';
import { isBlank, isUserData, soleBlock } from './fields';
import type { Rule } from './rule';

/** Switches the block that it stands in. */
export const BARE_SWITCH = /^(is_)?enabled?$/;
/** Switches the feature that it names. */
const NAMED_SWITCH = /^(?:enabled?|allow|notify)_(\w+)$|^(?:is_)?(\w+)_enabled$/;
/** These may switch the feature on by themselves, or take over from an older switch. */
const MAY_SWITCH = /(^|_)(enabled?|disabled?|allow(ed)?|mode|profile|state|status|provider)(_|$)/;
/** These still apply to what the feature has left behind. */
const OUTLIVES_THE_FEATURE = /retention|retain|expir|delet|days$/;
/** Too broad to name one feature: `storage_enabled` says nothing of `storage_size`. */
const BROAD_FEATURE = /^(storage|disk|network|public|private|admin|node|ip|dns|ssl|tls|https?|auth|local|data|key)$/;

/** The features that a block keeps off on both sides. The block's own is named by an empty string. */
const featuresOffIn = oncePer((block: Slot): string[] => {
  const features: string[] = [];
  const after = isMap(block.after) ? block.after : {};
  for (const key in after) {
    if (after[key] !== false || member(block.before, key) !== false) continue;
    const [, first, feature = first] = NAMED_SWITCH.exec(key) ?? [];
    if (BARE_SWITCH.test(key)) features.push(...(isSoleBlock(block) ? [''] : []));
    else if (feature !== undefined && !BROAD_FEATURE.test(feature)) features.push(feature);
  }
  return features;
});

/** A resource or a rule that is switched off is still what its author edits, so only a block of settings counts. */
function isSoleBlock({ parent, step, name }: Slot): boolean {
  if (!parent || /(^|_)rules?$/.test(name)) return false;
  return typeof step === 'string' || (!!soleBlock(parent.before) && !!soleBlock(parent.after));
}

function belongsTo(feature: string, name: string, block: Slot): boolean {
  if (feature === '' || name.startsWith(`${feature}_`)) return true;
  // In `ebs_options`, `ebs_enabled` is the switch of the whole block.
  return new RegExp(`^${feature}_(options|config|configuration|settings)$`).test(block.name) && isSoleBlock(block);
}

/** A document may be a policy, which is compared by what it grants. */
function isPlainSetting(value: Value | undefined): boolean {
  if (typeof value === 'string') return !isPlaceholder(value) && !value.includes('{');
  return value == null || typeof value !== 'object';
}

function isPlainBlockAdded({ before, after }: Slot): boolean {
  const fields = isBlank(before) ? Object.entries(soleBlock(after) ?? {}) : [];
  return fields.length > 0 && fields.every(([key, value]) => isPlainSetting(value) && !MAY_SWITCH.test(key));
}

export const switchedOff: Rule = {
  id: 'switched-off',
  title: 'Setting of a feature that is switched off',
  explanation:
    'The same resource keeps the feature off before and after, so its settings apply to nothing. Many services do not store them.',
  assumption:
    'The names tell which switch the setting belongs to, as in enable_x and x_size. The new value counts once the feature is switched on.',
  fix: 'Leave the setting out while the feature is off.',
  covers(slot) {
    const { parent: block, name, before, after } = slot;
    if (!block || typeof slot.step !== 'string' || slot.freeForm || slot.secret) return undefined;
    const features = featuresOffIn(block).filter((feature) => belongsTo(feature, name, block));
    if (features.length === 0) return undefined;
    // A block may hold settings of another feature, unless it is named for this one.
    const isOwnBlock = features.some((feature) => name.startsWith(`${feature}_`)) && isPlainBlockAdded(slot);
    if (!isOwnBlock && !(isPlainSetting(before) && isPlainSetting(after))) return undefined;
    const mayAct = MAY_SWITCH.test(name) || (!!before && OUTLIVES_THE_FEATURE.test(name));
    return mayAct || isUserData(slot, { orSelf: true }) ? undefined : 'likely-noise';
  },
};
