/** Replaces AWS account ids throughout a Review. One id always gets the same stand-in, and two never share one. */
import type { Review } from '../model/review';

const ACCOUNT_ID = /(?<!\d)\d{12}(?!\d)/g;
const DIGITS = /\d{12,}/g;
const ACCOUNT_KEY = /account|owner/i;
const FIRST_STAND_IN = 100_000_000_001;

type Holder = Record<string, unknown>;

export function withStandIns(review: Review): Review {
  const standIns = new Map<string, string>();
  const json = JSON.stringify(review, function (this: Holder, field, value: unknown) {
    // An id may hide in base64, and the decoded content is there anyway.
    if (this.kind === 'document' && this.encoding && (field === 'before' || field === 'after')) return undefined;
    for (const id of textsOf(this, value).flatMap((text) => text.match(ACCOUNT_ID) ?? [])) {
      if (!standIns.has(id)) standIns.set(id, String(FIRST_STAND_IN + standIns.size));
    }
    return value;
  });
  const replaced: Review = JSON.parse(json, (_, value: unknown) => {
    if (typeof value === 'string') return value.replace(DIGITS, (digits) => replaceWithin(digits, standIns));
    return typeof value === 'number' ? Number(standIns.get(String(value)) ?? value) : value;
  });
  const shared = replaced.shared ?? { leftOut: {}, unchangedAttributes: true, notesLeftOut: false };
  return { ...replaced, shared: { ...shared, accountsReplaced: true } };
}

/** A number of twelve digits is more often a size, so it counts only under a name that says otherwise. */
function textsOf(holder: Holder, value: unknown): string[] {
  if (typeof value === 'string') return [value];
  if (typeof holder.key !== 'string' || !ACCOUNT_KEY.test(holder.key)) return [];
  const scalar = typeof value === 'object' && value !== null ? (value as Holder).value : value;
  return typeof scalar === 'number' ? [String(scalar)] : [];
}

/** A known id also occurs among other digits, as after `%22` or before a date. */
function replaceWithin(digits: string, standIns: Map<string, string>): string {
  let replaced = '';
  for (let at = 0; at < digits.length;) {
    const piece = standIns.get(digits.slice(at, at + 12)) ?? digits.charAt(at);
    replaced += piece;
    at += piece.length;
  }
  return replaced;
}
