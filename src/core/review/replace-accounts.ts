/** Replaces AWS account ids throughout a Review. One id always gets the same replacement, and two never share one. */
import type { Review } from '../model/review';

const ACCOUNT_ID = /(?<!\d)\d{12}(?!\d)/g;
const DIGITS = /\d{12,}/g;
const ACCOUNT_KEY = /account|owner/i;
const FIRST_REPLACEMENT = 100_000_000_001;

type Parent = Record<string, unknown>;

export function withAccountsReplaced(review: Review): Review {
  const replacements = new Map<string, string>();
  const json = JSON.stringify(review, function (this: Parent, field, value: unknown) {
    // An id may hide in base64, and the decoded content is there anyway.
    if (this.kind === 'document' && this.encoding && (field === 'before' || field === 'after')) return undefined;
    for (const id of textsOf(this, value).flatMap((text) => text.match(ACCOUNT_ID) ?? [])) {
      if (!replacements.has(id)) replacements.set(id, String(FIRST_REPLACEMENT + replacements.size));
    }
    return value;
  });
  const replaced: Review = JSON.parse(json, (_, value: unknown) => {
    if (typeof value === 'string') return value.replace(DIGITS, (digits) => replaceWithin(digits, replacements));
    return typeof value === 'number' ? Number(replacements.get(String(value)) ?? value) : value;
  });
  const shared = replaced.shared ?? { leftOut: {}, unchangedAttributes: true, notesLeftOut: false };
  return { ...replaced, shared: { ...shared, accountsReplaced: true } };
}

/** A number of twelve digits is more often a size, so it counts only under a name that says otherwise. */
function textsOf(parent: Parent, value: unknown): string[] {
  if (typeof value === 'string') return [value];
  if (typeof parent.key !== 'string' || !ACCOUNT_KEY.test(parent.key)) return [];
  const scalar = typeof value === 'object' && value !== null ? (value as Parent).value : value;
  return typeof scalar === 'number' ? [String(scalar)] : [];
}

/** A known id also occurs among other digits, as after `%22` or before a date. */
function replaceWithin(digits: string, replacements: Map<string, string>): string {
  let replaced = '';
  for (let at = 0; at < digits.length;) {
    const piece = replacements.get(digits.slice(at, at + 12)) ?? digits.charAt(at);
    replaced += piece;
    at += piece.length;
  }
  return replaced;
}
