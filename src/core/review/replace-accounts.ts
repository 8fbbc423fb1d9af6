/** Replaces AWS account ids throughout a Review. One id always gets the same replacement, and two never share one. */
import { remember } from '../base/collections';
import type { Review } from '../model/review';
import { isNamingKey } from './member-names';

type Fields = Record<string, unknown>;

const TWELVE_DIGITS = /(?<!\d)\d{12}(?!\d)/g;
const DIGITS = /\d{12,}/g;
const FIRST_REPLACEMENT = 100_000_000_001;

/** A name under which twelve digits are an account. */
const ACCOUNT_NAME = /account|acct|owner|principal|^aws$|^identifiers$|^(?:target|registry|catalog|user)_ids?$/i;
/** The text before twelve digits that are an account: an ARN's fourth field, a URL's path, or a word that says so. */
const BEFORE_ACCOUNT =
  /arn(?:(?::|%3A)[^:\s]*?){3}(?::|%3A)$|amazonaws\.com\/$|(?:account|acct|owner|principal|\baws\b).*$/i;
/** Around twelve digits that are one part of a name, such as a bucket's, a host's or an instance's key. */
const IN_NAME = /^(?:[a-z\d][-_./]|\[")#|#[-_./][a-z]/i;
const TIMESTAMP = /^20\d\d(?:0[1-9]|1[0-2])[0-3]\d[0-2]\d[0-5]\d$/;
const UUID_START = /(?:-[\da-f]{4}){3}-$/i;
const LOOK_BACK = 60;

export function withAccountsReplaced(review: Review): Review {
  const replacements = new Map<string, string>();
  findAccounts(review, false, (id) => remember(replacements, id, () => String(FIRST_REPLACEMENT + replacements.size)));
  const json = JSON.stringify(review, function (this: Fields, field, value: unknown) {
    // An id may hide in base64, and the decoded content is there anyway.
    return this.kind === 'document' && this.encoding && (field === 'before' || field === 'after') ? undefined : value;
  });
  const replaced: Review = JSON.parse(json, (_, value: unknown) => {
    if (typeof value === 'string') return value.replace(DIGITS, (digits) => replaceWithin(digits, replacements));
    return typeof value === 'number' ? Number(replacements.get(String(value)) ?? value) : value;
  });
  const shared = replaced.shared ?? { leftOut: {}, unchangedAttributes: true, notesLeftOut: false };
  return { ...replaced, shared: { ...shared, accountsReplaced: true } };
}

/** Twelve digits may as well be a size, a date or a build number, so their place has to show that they are an account. */
function findAccounts(value: unknown, isNamedAccount: boolean, found: (id: string) => void): void {
  if (typeof value === 'string' || typeof value === 'number') {
    const text = String(value);
    for (const { 0: id, index } of text.matchAll(TWELVE_DIGITS))
      if (isNamedAccount || readsAsAccount(text, index)) found(id);
  } else if (typeof value === 'object' && value !== null) {
    const isNamed = isNamedAccount || namesAccount(value as Fields);
    for (const [field, inner] of Object.entries(value)) {
      // A map that is keyed by twelve digits is keyed by account.
      const isKey = field === 'key' && typeof inner === 'string' && /^\d{12}$/.test(inner) && !isOtherNumber(inner);
      findAccounts(inner, isNamed || isKey || field === 'principals', found);
    }
  }
}

/** By a node's key, by an output's name, or as in `{ name = "ACCOUNT_ID", value = … }`. */
function namesAccount({ key, section, address, children }: Fields): boolean {
  const label = Array.isArray(children) && (children as Fields[]).find((child) => isNamingKey(child.key as string));
  const names = [key, section === 'output' && address, label && label.value];
  return names.some((name) => typeof name === 'string' && ACCOUNT_NAME.test(name));
}

function readsAsAccount(text: string, at: number): boolean {
  const before = text.slice(Math.max(0, at - LOOK_BACK), at);
  if (UUID_START.test(before)) return false;
  const digits = text.slice(at, at + 12);
  if (isOtherNumber(digits)) return /:$/.test(before) && /arn:/.test(before) && text[at + 12] === ':';
  return BEFORE_ACCOUNT.test(before) || IN_NAME.test(`${before.slice(-2)}#${text.slice(at + 12, at + 14)}`);
}

function isOtherNumber(digits: string): boolean {
  return TIMESTAMP.test(digits) || Number(digits) % 2 ** 20 === 0 || digits.endsWith('000000');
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
