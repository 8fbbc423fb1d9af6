/**
 * One pass over a text that tells which searches are worth running on it. Nearly all texts need none, and trying each
 * pattern on each of them would cost more than the rest of the review.
 */

/** One bit for each trigger: a set of fragments, one of which a text must have for a search to find anything. */
export type Triggers = number;

/** A long run of base64's characters, with capitals, small letters and others in it, or too long for a name. */
export const BASE64_TRIGGER: Triggers = 1;
export const MIN_BASE64_RUN = 24;

/** A shorter run with all of those, which may be a generated word. */
export const MIXED_RUN_TRIGGER: Triggers = 0b10000;
export const MIN_MIXED_RUN = 12;

/** The three classes of base64's characters. No trigger has these bits. */
const BASE64_CLASSES = [/[A-Z]/, /[a-z]/, /[\d_+/-]/];
const CAPITALS = 0b0010;
const ALL_CLASSES = 0b1110;

const byCharacter = Int32Array.from({ length: 128 }, (_, code) => {
  const found = BASE64_CLASSES.findIndex((pattern) => pattern.test(String.fromCharCode(code)));
  return found < 0 ? 0 : 2 << found;
});
const byLastFour = new Map<number, Triggers>();
const filter = new Uint8Array(2 ** 18);
let lastTrigger = MIXED_RUN_TRIGGER;
const HIGHEST_BIT = 1 << 30;

function push(lastFour: number, code: number): number {
  return ((lastFour << 7) & 0xfffffff) | code | 32;
}

function slotOf(lastFour: number): number {
  return Math.imul(lastFour, 0x9e3779b1) >>> 14;
}

/** A new trigger, for texts that have one of these in any case. Each has three or more characters, or one that base64 lacks. */
export function triggerFor(...fragments: string[]): Triggers {
  if (lastTrigger >= HIGHEST_BIT) throw new Error('All bits for triggers are taken. Let two searches share one.');
  const trigger = (lastTrigger <<= 1);
  for (const fragment of fragments) {
    const codes = Array.from(fragment.slice(0, 4), (character) => character.charCodeAt(0));
    if (codes.length === 1) (byCharacter[fragment.charCodeAt(0)] as number) |= trigger;
    else if (codes.length === 4) register(codes, trigger);
    else for (let before = 0; before < 128; before++) register([before, ...codes], trigger);
  }
  return trigger;
}

function register(codes: number[], trigger: Triggers): void {
  const lastFour = codes.reduce(push, 0);
  filter[slotOf(lastFour)] = 1;
  byLastFour.set(lastFour, (byLastFour.get(lastFour) ?? 0) | trigger);
}

const SPACES = [32, 32, 32, 32].reduce(push, 0);

function looksEncoded(run: number, classes: number): boolean {
  return classes === ALL_CLASSES || (run >= 2 * MIN_BASE64_RUN && (classes & CAPITALS) !== 0);
}

export function triggersIn(text: string): Triggers {
  const classes = byCharacter;
  const slots = filter;
  let triggers = 0;
  let lastFour = SPACES;
  let run = 0;
  let runClasses = 0;
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    const code = unit < 128 ? unit : 0;
    const bits = classes[code] as number;
    lastFour = push(lastFour, code);
    if (slots[slotOf(lastFour)]) triggers |= byLastFour.get(lastFour) ?? 0;
    triggers |= bits;
    // All ones within a run and zero outside: a branch here would be mispredicted at every word's end.
    const inRun = -(bits & ALL_CLASSES) >> 31;
    run = (run + 1) & inRun;
    runClasses = (runClasses | bits) & inRun;
    if (run < MIN_MIXED_RUN) continue;
    if (runClasses === ALL_CLASSES) triggers |= MIXED_RUN_TRIGGER;
    if (run >= MIN_BASE64_RUN && looksEncoded(run, runClasses)) triggers |= BASE64_TRIGGER;
  }
  return triggers & ~ALL_CLASSES;
}
