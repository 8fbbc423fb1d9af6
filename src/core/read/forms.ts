/** One plan is often kept in several forms side by side: the saved plan, its JSON and its text. */
import { groupBy } from '../base/collections';
import { readable } from '../base/json/placeholder';
import type { Value } from '../base/json/value';
import type { Input, InputChange } from '../model/input';
import { objectKey } from './address';
import { valuesAgree } from './same-plan';
import type { NamedPlan } from './units';

/** Lower is better. */
function rankOf({ kind, saved }: Input): number {
  return saved ? 0 : 1 + ['plan', 'text', 'stream'].indexOf(kind);
}

/** Leaves out each plan that a better form in the same folder repeats. Its notices, such as warnings, carry over. */
export function withoutLesserForms<Plan extends NamedPlan>(plans: Plan[]): Plan[] {
  const repeated = new Set<Plan>();
  for (const inFolder of groupBy(plans, ({ file }) => file.replace(/[^\\/]*$/, '')).values()) {
    if (new Set(inFolder.map(({ input }) => rankOf(input))).size === 1) continue;
    for (const alike of groupBy(inFolder, ({ input }) => actionsOf(input)).values()) {
      alike.sort((a, b) => rankOf(a.input) - rankOf(b.input));
      // A plan has one file of each form, so a second like it is another plan.
      const taken = new Map(alike.map((plan) => [plan, rankOf(plan.input)]));
      for (const plan of alike) {
        const rank = rankOf(plan.input);
        const best = alike.find(
          (other) =>
            !repeated.has(other) &&
            other.file !== plan.file &&
            (taken.get(other) as number) < rank &&
            repeats(plan.input, other.input),
        );
        if (!best) continue;
        repeated.add(plan);
        taken.set(best, rank);
        const told = new Set(best.input.notices.map(({ id }) => id));
        best.input.notices.push(...plan.input.notices.filter(({ id }) => CARRIED_OVER.has(id) && !told.has(id)));
      }
    }
  }
  return plans.filter((plan) => !repeated.has(plan));
}

/** What only a log may tell. Other notices are about the form itself. */
const CARRIED_OVER = new Set(['errored', 'incomplete', 'check-failed', 'warning']);

function listed({ changes }: Input): InputChange[] {
  return changes.filter(({ mode, actions }) => mode === 'managed' && actions[0] !== 'no-op');
}

function actionsOf(input: Input): string {
  // The JSON stream does not tell the two orders of a replacement apart.
  const lines = listed(input).map((change) => `${objectKey(change)} ${change.actions.toSorted().join()}`);
  return lines.sort().join('\n');
}

/** Two environments may plan the same actions on the same addresses, so the values must agree too. */
function repeats(lesser: Input, better: Input): boolean {
  return (['changes', 'drift', 'outputs'] as const).every((section) => {
    const others = new Map(better[section].map((change) => [objectKey(change), change]));
    return lesser[section].every((change) => {
      const other = others.get(objectKey(change));
      if (!other || change.unparsed !== undefined) return false;
      if (lesser.kind === 'text') return valuesAgree(change, other);
      return lesser.kind === 'stream' || (isSame(change.before, other.before) && isSame(change.after, other.after));
    });
  });
}

/** A saved plan may have a number as a string. */
function isSame(a: Value | undefined, b: Value | undefined): boolean {
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b)
    return a === b || readable(String(a)) === readable(String(b));
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => isSame((a as never)[key], (b as never)[key]));
}
