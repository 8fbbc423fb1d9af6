/** What the reviewer must know about an input as a whole. */
import type { Notice } from '../model/review';

export function errored(): Notice {
  return {
    id: 'errored',
    message: 'Planning failed part way. More may change than is listed here, and this plan cannot be applied.',
  };
}

export function incomplete(cause: string): Notice {
  return { id: 'incomplete', message: `${cause} More may change than is listed here.` };
}

export const TARGETED = 'The plan covers only targeted resources.';
export const DEFERRED = 'Some changes are put off to a later plan.';

/** A check's own message is left out, since it may hold a secret. */
export function checksFailed(addresses: string[], count = addresses.length): Notice {
  const message = count === 1 ? 'A check or condition fails.' : `${count} checks or conditions fail.`;
  return { id: 'check-failed', message, count, addresses };
}
