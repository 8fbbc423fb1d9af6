/** Decides what a report says and in which order, once for text and Markdown: the story, then its evidence. */
import type { Review } from '../../model/review';
import { dangerOf, isDestructive, widens, widensThoughMuted } from '../../view/danger';
import { storyOf } from '../../view/story';
import { headline } from '../../view/headline';
import { isGrave, matters } from '../../view/summary';
import { isGuessed } from '../../view/consequences';
import { identityPart } from './access';
import type { Outline, ReportOptions, Tone } from './blocks';
import { changeParts } from './changes';
import { consequenceParts, fixPart, guessPart, listedAsConsequence } from './consequences';
import { gonePart, mutePart, noisePart, notePart, resourcePart, summaryLines, unitPart } from './counts';
import { perpetualPart } from './perpetual';
import { withNotes } from './repeats';
import { advicePart, findingPart, noticesOf } from './warnings';

export function outlineOf(review: Review, options: ReportOptions): Outline {
  const { lines: story, consequences } = storyOf(review);
  const context = { review, options, danger: dangerOf(review) };
  const follows = new Set(consequences.flatMap(({ entries }) => entries.filter(listedAsConsequence)));
  const shown = review.changes.filter((change) => matters(change) && !change.unchanged && !follows.has(change));
  const hidden = options.all ? review.changes.filter((change) => !matters(change) || change.unchanged) : [];
  const { alerts, notices, others } = noticesOf(review, options);
  const parts = [
    others,
    findingPart(review, options, story.map(({ text }) => text).join('\n')),
    notePart(review),
    unitPart(review),
    ...changeParts(shown, context),
    ...consequenceParts(consequences, context),
    guessPart(
      review,
      review.changes.filter((change) => isGuessed(change) && !change.unchanged),
    ),
    fixPart(consequences),
    withNotes(identityPart(review, options)),
    perpetualPart(review, options),
    gonePart(review, options),
    ...changeParts(hidden, context),
    noisePart(review, options),
    mutePart(review),
    advicePart(review, options),
    resourcePart(review),
  ];
  return {
    headline: headline(review),
    tone: toneOf(review),
    alerts,
    story,
    notices,
    summary: summaryLines(review),
    parts: parts.filter(({ entries }) => entries.length > 0).map((part) => (part.keepsNames ? withNotes(part) : part)),
  };
}

function toneOf(review: Review): Tone {
  const shown = review.changes.filter(matters);
  if (review.notices.some(isGrave) || shown.some((change) => isDestructive(change) || widens(change.access)))
    return 'danger';
  return shown.length > 0 || review.changes.some(widensThoughMuted) || review.notices.length > 0 ? 'warning' : 'good';
}
