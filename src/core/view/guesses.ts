/** Plan JSON and text lack the expressions behind "known after apply". The saved plan has them. */
import { oncePer } from '../base/collections';
import { counted } from '../base/words';
import type { Change, Review } from '../model/review';

const GIVE_IT = 'the file of `terraform plan -out`';

export const SAVED_PLAN_WOULD_SETTLE = `From the saved plan, ${GIVE_IT}, Plansift computes such values instead of guessing.`;

/** The changes that a deferred read leaves unknown or predicted, in a unit that did not come as a saved plan. */
export const guessedChanges = oncePer(({ changes, sources }: Review): Set<Change> => {
  const units = new Set(sources.filter(({ saved }) => !saved).map(({ unit }) => unit));
  const reads = new Set(changes.filter(({ action }) => action === 'read').map(({ id }) => id));
  const isGuessed = ({ action, cause, policies, unit }: Change): boolean =>
    units.has(unit) &&
    (action === 'update' || action === 'replace') &&
    (policies?.some(({ predicted }) => predicted) || cause?.parentIds.some((id) => reads.has(id)) || false);
  return new Set(changes.filter(isGuessed));
});

/** One sentence for the review as a whole. */
export function savedPlanHint(review: Review): string | undefined {
  const { size } = guessedChanges(review);
  if (size === 0) return undefined;
  return `“Known after apply” is a guess or left open in ${counted(size, 'change')}. The saved plan, ${GIVE_IT}, can settle that.`;
}
