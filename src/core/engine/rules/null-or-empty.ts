import { isMap } from '../../base/json/value';
import { tells } from '../../model/capabilities';
import type { Slot } from '../diff/slot';
import { againstUnset, isEmpty, mayBeUserData } from './fields';
import type { Rule } from './rule';

const MAP_NAME = /(^|_)(tags(_all)?|labels|annotations|variables|metadata)$/;

/** JSON lists every attribute of an object, so a key that comes or goes is a map's. Text leaves out what is null. */
function mayBeNewOrLostKey({ before, after, facts, parent }: Slot, isText: boolean): boolean {
  if ((before !== undefined && after !== undefined) || !parent?.parent) return false;
  return !facts || (!isText && typeof parent.step === 'string');
}

export const nullOrEmpty: Rule = {
  id: 'null-or-empty',
  title: 'Null instead of empty',
  explanation:
    'One side is null, and the other is an empty string, list or map. Providers mostly use the two for the same thing.',
  assumption:
    'The service does not tell an empty value from a missing one. Empty blocks and map keys are never covered.',
  fix: 'Apply once, or run a refresh-only apply, so that the state holds what the provider reads. If it returns, write the empty value in the configuration.',
  covers(slot, { change, input }) {
    const { facts, before, after } = slot;
    if (slot.freeForm || typeof slot.step !== 'string' || change.provider === 'terraform') return undefined;
    if (mayBeUserData(slot) || mayBeNewOrLostKey(slot, tells(input).values === 'changed')) return undefined;
    // Plan text does not print what is null.
    if (before == null && after == null) return facts || tells(input).values === 'changed' ? 'noise' : 'likely-noise';

    const value = againstUnset(slot);
    if (!isEmpty(value)) return undefined;
    // An empty object can select or allow everything, and a dynamically typed value has no notion of unset.
    if (isMap(value) ? !(facts?.freeForm ?? MAP_NAME.test(slot.name)) : facts?.freeForm) return undefined;
    return facts ? 'noise' : 'likely-noise';
  },
};
