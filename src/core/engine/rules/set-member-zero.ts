import { anyAncestor, pathOf } from '../diff/slot';
import type { Rule } from './rule';

/** Zero or false is a choice here, and leaving the argument out may mean something else. */
const ZERO_COUNTS = /(^|_)(weight|priority|ttl)$|^(enabled|essential|delete_on_termination)$/;

export const setMemberZero: Rule = {
  id: 'set-member-zero',
  title: 'Zero read back in a set',
  explanation:
    'The state holds false or 0 for an argument that this member of a set leaves unset, or the provider fills in false, so the member is removed and added again.',
  assumption:
    'The provider sends the same request for an unset argument as for false or 0. Where its default is another value, the plan shows that value.',
  fix: 'Write the false or 0 in the block, so that it matches what the provider reads back.',
  covers(slot, { observed, change, tracer }) {
    const { before, after } = slot;
    const losesZero = (before === false || before === 0) && after == null;
    const gainsFalse = before === null && after === false;
    if (observed || !(losesZero || gainsFalse) || slot.freeForm || typeof slot.step !== 'string') return undefined;
    if (ZERO_COUNTS.test(slot.name) || !anyAncestor(slot, ({ facts }) => facts?.set === true)) return undefined;
    // A false that nobody wrote is the default.
    return losesZero || tracer.isConfigured(change, pathOf(slot)) === false ? 'likely-noise' : undefined;
  },
};
