import type { Value } from '../../base/json/value';
import { isFreeText } from './fields';
import type { Rule } from './rule';

export function isUnspecified(value: Value | undefined): boolean {
  return typeof value === 'string' && /^([A-Z\d]+_)*UNSPECIFIED$|^UNSPECIFIED(_[A-Z\d]+)+$/.test(value);
}

export const unspecified: Rule = {
  id: 'unspecified',
  title: 'UNSPECIFIED instead of no value',
  explanation:
    'In APIs built on protocol buffers, such as those of Google, the …_UNSPECIFIED member of an enum stands for no value.',
  assumption: 'The service treats UNSPECIFIED as if the argument were left out.',
  fix: 'Leave the argument out. If it is the service that returns UNSPECIFIED, write that.',
  covers(slot) {
    const [set, ...others] = [slot.before, slot.after].filter((side) => side != null && side !== '');
    if (others.length > 0 || !isUnspecified(set) || typeof slot.step !== 'string') return undefined;
    return isFreeText(slot) || /(^|_)(name|id|key)$/.test(slot.name) ? undefined : 'likely-noise';
  },
};
