import { anyAncestor } from '../diff/slot';
import type { Rule } from './rule';

export const setMemberZero: Rule = {
  id: 'set-member-zero',
  title: 'Zero read back in a set',
  explanation:
    'The state holds false or 0 for an argument that this member of a set leaves unset, so the member is removed and added again.',
  assumption:
    'The provider sends the same request for an unset argument as for false or 0. Where its default is another value, the plan shows that value.',
  fix: 'Write the false or 0 in the block, so that it matches what the provider reads back.',
  covers(slot, { observed }) {
    const wasZero = slot.before === false || slot.before === 0;
    if (observed || !wasZero || slot.after != null || slot.freeForm || typeof slot.step !== 'string') return undefined;
    return anyAncestor(slot, ({ facts }) => facts?.set === true) ? 'likely-noise' : undefined;
  },
};
