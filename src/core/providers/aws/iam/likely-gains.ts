/** For a policy that is not known in full: what its documents hold that the old policy does not. */
import { UNKNOWN } from '../../../base/json/placeholder';
import { listed } from '../../../base/listed';
import type { PolicyChange } from '../../../model/access';
import type { LikelyPolicy } from '../documents/likely';
import type { PolicyContext } from './compare';
import { knownGains } from './known-gains';

interface Texts {
  before: string | undefined;
  predicted?: string;
  likely: LikelyPolicy | undefined;
}

/** Adds the rows to an undecided policy, and says what they rest on. Its access stays undecided. */
export function addLikelyGains(policy: PolicyChange, texts: Texts, context: Omit<PolicyContext, 'kind'>): void {
  const { before, predicted, likely } = texts;
  // A policy that is new is already listed as it is written.
  const text = likely?.text ?? (before !== undefined && predicted?.includes(UNKNOWN) ? predicted : undefined);
  if (text === undefined || policy.access !== 'undecided') return;
  if (policy.sensitive || likely?.sensitive)
    return void Object.assign(policy, { gained: [], lost: [], sensitive: true });
  const gains = knownGains(before, text, { ...context, kind: policy.kind });
  policy.gained = [...gains, ...policy.gained.filter(({ effect }) => effect === 'Deny')];
  const found = gains.length > 0 ? 'newly allow what is shown' : 'allow nothing new';
  policy.basis = likely
    ? `As a guess, it takes ${listed(likely.documents)}, whose known parts ${found}.`
    : `Its known parts ${found}.`;
}
