import { OMITTED_KEY } from '../../base/json/placeholder';
import { isMap, type Value, type ValueMap } from '../../base/json/value';
import type { Slot } from '../diff/slot';
import { isBlank, isUserData, soleBlock } from './fields';
import type { Rule, Subject } from './rule';
import { BARE_SWITCH } from './switched-off';
import { isUnspecified } from './unspecified';

/** These require, restrict or select something by being there. */
const COUNTS_BY_PRESENCE =
  /(^|_)(require[ds]?|restrict\w*|authorized|security|selector|allow|deny|block|ingress|egress|rules?|conditions?|filter|match|action|approvals?|protection|encryption|schedule|window|identity|health_?check|probe|access|auto_?scaling)(_|$)/;
/** Zero or false forbids something, or names a time, a user or a rank. Leaving it out means something else. */
const ZERO_IS_A_CHOICE =
  /(^|_)(allow\w*|permit\w*|public\w*|anonymous|privileged?|run_as|automount|disabled?|retry|retries|attempts|weight|priority|ttl|age|port|unavailable|surge|retention|limit|quota|threshold|percent\w*|rate|index|[ug]id)(_|$)|^(hours?|minutes?|day|day_of_\w+|start_\w+)$/;

function isZeroBlock(name: string, block: ValueMap, subject: Subject): boolean {
  const { nonZeroDefaults } = subject.provider;
  if (COUNTS_BY_PRESENCE.test(name) || nonZeroDefaults?.has(name)) return false;
  const fields = Object.entries(block).filter(([key, value]) => key !== OMITTED_KEY && !isBlank(value));
  const isOff = fields.some(([key, value]) => value === false && BARE_SWITCH.test(key));
  const isZero = ([key, value]: [string, Value]): boolean => {
    const inner = soleBlock(value);
    if (inner) return isZeroBlock(key, inner, subject);
    if (value !== 0 && value !== false) return isUnspecified(value);
    return isOff || !(ZERO_IS_A_CHOICE.test(key) || nonZeroDefaults?.has(key));
  };
  return fields.length > 0 && fields.every(isZero);
}

/** The block that the state holds here and the plan removes. Plan text has no key for a block that is gone. */
function removedBlock(slot: Slot, { observed }: Subject): ValueMap | undefined {
  const { before, after, facts } = slot;
  if (observed || slot.freeForm || facts?.freeForm || typeof slot.step !== 'string' || !slot.parent) return undefined;
  const isGone = isMap(before) ? after === null : isBlank(after);
  return isGone && !isUserData(slot, { orSelf: true }) ? soleBlock(before) : undefined;
}

export const zeroBlock: Rule = {
  id: 'zero-block',
  title: 'Block of only 0 and false is removed',
  explanation:
    'The configuration has no such block. The service reports one with nothing switched on, and the plan offers to remove it.',
  assumption:
    'No block means the same as a block of 0 and false. Empty blocks, added blocks, and zeros that forbid or limit something are never covered.',
  fix: 'Add the block to the configuration, with the values that the state has.',
  covers(slot, subject) {
    const block = removedBlock(slot, subject);
    return block && isZeroBlock(slot.name, block, subject) ? 'likely-noise' : undefined;
  },
};

export const upgradePlaceholder: Rule = {
  id: 'upgrade-placeholder',
  title: 'Placeholder from a provider upgrade is cleared',
  explanation:
    'Upgrading the provider wrote a placeholder into the state, such as an object of empty strings. The first plan clears it.',
  assumption: 'The value came from the upgrade, and was never in the configuration.',
  fix: 'Apply once.',
  covers(slot, subject) {
    if (slot.after !== null || subject.observed) return undefined;
    if (subject.provider.isUpgradePlaceholder?.(slot, subject.change)) return 'likely-noise';
    // Providers that have objects write null for what is unset, so no configuration left these strings empty.
    const values = isMap(slot.before) ? Object.values(removedBlock(slot, subject) ?? {}) : [];
    const isPlaceholder = values.includes('') && values.some(Array.isArray) && values.every(isBlank);
    return isPlaceholder && !COUNTS_BY_PRESENCE.test(slot.name) ? 'likely-noise' : undefined;
  },
};
