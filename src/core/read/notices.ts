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

export const NO_SUMMARY = 'The plan has no summary line: it is a fragment, or was cut short.';

/** For whole blocks without a summary, as people paste them into a report. */
export const FRAGMENT = incomplete(NO_SUMMARY);

export const RUN_FAILED: Notice = {
  id: 'errored',
  message:
    'The log shows that a run failed. What it would change is not known, so more may change than is listed here.',
};

export const OTHER_ERROR: Notice = {
  id: 'other-error',
  message:
    'The log shows an error that seems to come from another step or program. It is not counted against the plan.',
};

export const REPEATED: Notice = {
  id: 'repeated',
  message:
    'The log holds this plan more than once, and it is shown once. If the copies come from different folders or workspaces, each of them makes these changes.',
};

export const TARGETED = 'The plan covers only targeted resources.';
export const DEFERRED = 'Some changes are put off to a later plan.';

/** A check's own message is left out, since it may hold a secret. */
export function checksFailed(addresses: string[], count = addresses.length): Notice {
  const message = count === 1 ? 'A check or condition fails.' : `${count} checks or conditions fail.`;
  return { id: 'check-failed', message, count, addresses };
}
