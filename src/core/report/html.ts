/** The app and one Review in a single file. */
import { Refusal } from '../refusal';
import type { Review } from '../review/types';
import { packReview } from './link';

// Built from parts, so that the app's own script, which is inlined in the template, does not hold the slot's text.
const OPENING = ['<script', 'id="plansift-review"', 'type="text/plain">'].join(' ');
const SLOT = new RegExp(`${OPENING}[\\w.-]*(?=</)`);

/** The template may be a report itself, whose review is then replaced. A packed review has no character that HTML reads. */
export function htmlReport(template: string, review: Review): string {
  if (!SLOT.test(template))
    throw new Refusal('The HTML template has no place for a review. Build or install Plansift again.');
  return template.replace(SLOT, () => OPENING + packReview(review));
}
