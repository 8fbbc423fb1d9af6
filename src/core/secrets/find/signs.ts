/**
 * One pass over a text that tells which searches are worth running on it. Nearly all texts need none, and trying each
 * pattern on each of them would cost more than the rest of the review.
 */

/** One bit for each kind of sign. */
export type Signs = number;

/** A long run of base64's characters, with letters of both cases. */
export const BASE64_SIGN: Signs = 1;
export const MIN_BASE64_RUN = 24;

const FILTER_BITS = 16;
const [OTHER_DIGIT, UPPER, LOWER] = [1, 2, 4];

const byCharacter = new Int32Array(128);
const byLastFour = new Map<number, Signs>();
const filter = new Uint8Array(1 << FILTER_BITS);
const base64Digits = Uint8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  return /[A-Z]/.test(character)
    ? UPPER
    : /[a-z]/.test(character)
      ? LOWER
      : /[\w+/-]/.test(character)
        ? OTHER_DIGIT
        : 0;
});
let lastSign = BASE64_SIGN;

const push = (lastFour: number, code: number): number => ((lastFour << 7) & 0xfffffff) | (code | 32);
const slotOf = (lastFour: number): number => Math.imul(lastFour, 0x9e3779b1) >>> (32 - FILTER_BITS);

/** A new sign, for texts that have one of these in any case. Each has three or more characters, or one that base64 lacks. */
export function signFor(...fragments: string[]): Signs {
  const sign = (lastSign <<= 1);
  for (const fragment of fragments) {
    const codes = Array.from(fragment.slice(0, 4), (character) => character.charCodeAt(0));
    if (codes.length === 1) (byCharacter[fragment.charCodeAt(0)] as number) |= sign;
    else if (codes.length === 4) register(codes, sign);
    else for (let before = 0; before < 128; before++) register([before, ...codes], sign);
  }
  return sign;
}

function register(codes: number[], sign: Signs): void {
  const lastFour = codes.reduce(push, 0);
  filter[slotOf(lastFour)] = 1;
  byLastFour.set(lastFour, (byLastFour.get(lastFour) ?? 0) | sign);
}

const SPACES = [32, 32, 32, 32].reduce(push, 0);

export function signsIn(text: string): Signs {
  let signs = 0;
  let lastFour = SPACES;
  let runStart = 0;
  let runDigits = 0;
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    const code = unit < 128 ? unit : 0;
    lastFour = push(lastFour, code);
    if (filter[slotOf(lastFour)]) signs |= byLastFour.get(lastFour) ?? 0;
    const digit = base64Digits[code] as number;
    if (digit) runDigits |= digit;
    else {
      signs |= byCharacter[code] as number;
      if (at - runStart >= MIN_BASE64_RUN && runDigits >= UPPER + LOWER) signs |= BASE64_SIGN;
      runStart = at + 1;
      runDigits = 0;
    }
  }
  return text.length - runStart >= MIN_BASE64_RUN && runDigits >= UPPER + LOWER ? signs | BASE64_SIGN : signs;
}
