/** A pipeline often prints one plan several times, or in several forms. It counts once. */
import { append } from '../../base/collections';
import { readable } from '../../base/json/placeholder';
import type { Input } from '../../model/input';
import { REPEATED } from '../notices';
import type { Printing } from '../text';
import { isFormOf, signatureOf } from '../same-plan';

export interface LoggedPlan {
  input: Input;
  label: string;
  /** Plans of different scopes are never one, however alike. */
  scope: string;
  /** Only for plan text. */
  printing?: Printing;
}

/** `isOfSeveralUnits`: the log says so, which makes equal plans likelier than an echo. */
export function withoutRepeats(plans: LoggedPlan[], isOfSeveralUnits: boolean): LoggedPlan[] {
  if (plans.length < 2) return plans;
  return withoutPoorerForms(withoutEchoes(plans, isOfSeveralUnits));
}

function withoutEchoes(plans: LoggedPlan[], isOfSeveralUnits: boolean): LoggedPlan[] {
  const originals = new Map<string, { input: Input; printing: Printing }>();
  return plans.filter(({ input, scope, printing }) => {
    if (!printing) return true;
    // Gaps are numbered by their place in the text, and `readable` leaves the numbers out.
    const key = readable(JSON.stringify([scope, printing.summary, input.changes, input.drift, input.outputs]));
    const original = originals.get(key);
    const likeness = original && compare(original.printing, printing);
    const isEmpty = !input.changes.length && !input.outputs.length && !input.drift.length;
    if (!original || !(isEmpty || likeness === 'echo' || (likeness === 'unclear' && !isOfSeveralUnits))) {
      originals.set(key, { input, printing });
      return true;
    }
    takeNotices(original.input, input);
    if (likeness === 'unclear' && !isEmpty && !original.input.notices.includes(REPEATED))
      original.input.notices.push(REPEATED);
    return false;
  });
}

/** For two printings with equal changes. */
function compare(first: Printing, second: Printing): 'echo' | 'another run' | 'unclear' {
  const refreshed = new Set(first.refreshed);
  if (refreshed.size && second.refreshed.some((line) => !refreshed.has(line))) return 'another run';
  // `show` and `apply` print the plan without the last words of `plan`.
  if (first.hasClosingWords && !second.hasClosingWords) return 'echo';
  if (first.column !== second.column) return 'echo';
  return second.followsCommand ? 'another run' : 'unclear';
}

const RICHEST_FIRST: Input['kind'][] = ['plan', 'text', 'stream'];
/** Keeps a log of many alike plans from taking quadratic time. The rest count as plans of their own. */
const MAX_COMPARED = 50;

function withoutPoorerForms(plans: LoggedPlan[]): LoggedPlan[] {
  const repeats = new Set<LoggedPlan>();
  const keyOf = ({ scope, input }: LoggedPlan): string => `${scope}\n${signatureOf(input)}`;
  for (const [rank, kind] of RICHEST_FIRST.entries()) {
    const richer = new Map<string, Input[]>();
    for (const plan of plans) {
      if (!repeats.has(plan) && RICHEST_FIRST.indexOf(plan.input.kind) < rank) append(richer, keyOf(plan), plan.input);
    }
    for (const plan of richer.size ? plans.filter(({ input }) => input.kind === kind) : []) {
      const candidates = richer.get(keyOf(plan)) ?? [];
      const at = candidates.slice(0, MAX_COMPARED).findIndex((candidate) => isFormOf(plan.input, candidate));
      const [same] = at < 0 ? [] : candidates.splice(at, 1);
      if (!same) continue;
      takeNotices(same, plan.input);
      repeats.add(plan);
    }
  }
  return plans.filter((plan) => !repeats.has(plan));
}

/** The plan that stays takes over what only the other says. */
function takeNotices(kept: Input, dropped: Input): void {
  const told = new Set(['no-values', ...kept.notices.map(({ id }) => id)]);
  for (const notice of dropped.notices) if (!told.has(notice.id)) kept.notices.push(notice);
}
