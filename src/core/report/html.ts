/** The app and one Review in a single file. */
import { toBase64 } from '@exodus/bytes/base64.js';
import { gzipSync } from 'fflate';
import { Refusal } from '../base/refusal';
import type { Review } from '../model/review';
import { packReview } from './link';

// Built from parts, so that the app's own script, which is inlined in the template, does not hold the slot's text.
const OPENING = ['<script', 'id="plansift-review"', 'type="text/plain">'].join(' ');
const SLOT = new RegExp(`${OPENING}[\\w.-]*(?=</)`);

const EMPTY_PART = /data-part="([\w./-]{1,200})">(?=<\/)/g;

/** Puts the site's workers and tables into the template, gzipped. A report has them already. */
export async function withParts(template: string, read: (path: string) => Promise<Uint8Array>): Promise<string> {
  const paths = [...template.matchAll(EMPTY_PART)].map(([, path]) => path as string);
  const packed = await Promise.all(paths.map(async (path) => toBase64(gzipSync(await read(path), { mtime: 0 }))));
  return template.replace(EMPTY_PART, (opening) => opening + packed.shift());
}

/** The template may be a report itself, whose review is then replaced. A packed review has no character that HTML reads. */
export function htmlReport(template: string, review: Review): string {
  if (!SLOT.test(template))
    throw new Refusal('The HTML template has no place for a review. Build or install Plansift again.');
  return template.replace(SLOT, () => OPENING + packReview(review));
}
