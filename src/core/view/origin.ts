import type { Shared } from '../model/review';
import { counted, verdictLabel, VERDICTS } from './wording';

/** What the recipient of a shared review must know about it. */
export function sharedSentences(shared: Shared): string {
  const leftOut = [
    ...VERDICTS.flatMap((verdict) => {
      const count = shared.leftOut[verdict];
      return count ? [counted(count, `${verdictLabel(verdict)} change`)] : [];
    }),
    !shared.unchangedAttributes && 'unchanged attributes',
    shared.notesLeftOut && 'notes',
  ].filter(Boolean);
  const sentences = [
    "The verdicts are the sender's.",
    leftOut.length > 0 && `Left out: ${leftOut.join(', ')}.`,
    shared.accountsReplaced && 'Account ids are stand-ins.',
  ];
  return sentences.filter(Boolean).join(' ');
}
