/** Decides what a report says and in which order, once for text and Markdown. */
import type { Review } from '../../model/review';
import { isDestructive, widens } from '../../view/danger';
import { headline, isGrave, matters } from '../../view/summary';
import { identityPart } from './access';
import type { Outline, ReportOptions, Tone } from './blocks';
import { changeParts } from './changes';
import { gonePart, mutePart, noisePart, resourcePart, summaryLines, unitPart } from './counts';
import { perpetualPart } from './perpetual';
import { advicePart, findingPart, noticePart } from './warnings';

export function outlineOf(review: Review, options: ReportOptions): Outline {
  const shown = review.changes.filter((change) => matters(change) && !change.unchanged);
  const hidden = options.all ? review.changes.filter((change) => !matters(change) || change.unchanged) : [];
  const parts = [
    noticePart(review, options),
    findingPart(review, options),
    unitPart(review),
    ...changeParts(review, shown, options),
    identityPart(review, options),
    perpetualPart(review, options),
    gonePart(review, options),
    ...changeParts(review, hidden, options),
    noisePart(review, options),
    mutePart(review),
    advicePart(review, options),
    resourcePart(review),
  ];
  return {
    headline: headline(review),
    tone: toneOf(review),
    summary: summaryLines(review),
    parts: parts.filter(({ entries }) => entries.length > 0),
  };
}

function toneOf(review: Review): Tone {
  const shown = review.changes.filter(matters);
  if (review.notices.some(isGrave) || shown.some((change) => isDestructive(change) || widens(change.access)))
    return 'danger';
  return shown.length > 0 || review.notices.length > 0 ? 'warning' : 'good';
}
