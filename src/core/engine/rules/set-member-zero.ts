import { anyAncestor, pathOf } from '../diff/slot';
import type { Rule } from './rule';

/** Zero or false is a choice here, and leaving the argument out may mean something else. */
const ZERO_COUNTS = /(^|_)(weight|priority|ttl)$|^(enabled|essential|delete_on_termination)$/;

export const setMemberZero: Rule = {
  id: 'set-member-zero',
  title: '0 or false instead of no value, in a set',
  explanation:
    'One side has false or 0 where the other leaves the argument out. In a set, that makes Terraform remove the whole block and add it again.',
  assumption: 'The provider sends the same request for a missing argument as for false or 0.',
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
