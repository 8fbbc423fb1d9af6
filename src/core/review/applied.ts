/** Whether the plan of an earlier review was applied before this one was made. */
import { groupBy } from '../base/collections';
import { valueAt, type Value } from '../base/json/value';
import type { Input } from '../model/input';
import type { Change, Review } from '../model/review';
import { differencesOf } from '../model/verdict';

/** Nothing where neither the reviews nor the state can tell. */
type Answer = boolean | undefined;
type State = Map<string, Value>;

/** The answer for each unit. `inputs` are those of `review`, whose prior states show what has been done. */
export function appliedByUnit(review: Review, earlier: Review, inputs: Input[]): Map<string | undefined, Answer> {
  const current = new Map(review.changes.map((change) => [change.id, change]));
  const states = new Map(inputs.map((input) => [input.unit, stateOf(input)]));
  const planned = earlier.changes.filter(
    ({ section, deposed, action }) => section === 'plan' && deposed === undefined && action !== 'read',
  );
  const answers = new Map<string | undefined, Answer>();
  for (const [unit, changes] of groupBy(planned, (change) => change.unit)) {
    const signs = changes.map((old) => wasCarriedOut(old, current.get(old.id), states.get(unit)));
    // An apply that stopped halfway may not have reached the change in question.
    answers.set(unit, signs.includes(false) ? false : signs.includes(true) || undefined);
  }
  return answers;
}

function stateOf({ kind, state, changes }: Input): State | undefined {
  if (kind !== 'plan') return undefined;
  const values = new Map(state.map((resource): [string, Value] => [resource.address, resource.values]));
  for (const { address, before, deposed } of changes) if (before && deposed === undefined) values.set(address, before);
  return values;
}

function wasCarriedOut(old: Change, now: Change | undefined, state: State | undefined): Answer {
  if (old.action === 'create') return now ? now.action !== 'create' : state?.has(old.address);
  if (old.action === 'delete') return now?.action === 'delete' ? false : state && !state.has(old.address);
  if (old.action !== 'update' || now) return undefined;
  // An update is also gone when its edit was taken back, so the state has to hold the new values.
  const values = state?.get(old.address);
  const signs = differencesOf(old.tree).flatMap(({ node, path, verdict }) => {
    if (verdict !== 'real' || node.kind !== 'swap' || !values) return [];
    const holds = (side: typeof node.after): boolean => side.kind === 'value' && side.value === valueAt(values, path);
    return holds(node.after) ? [true] : holds(node.before) ? [false] : [];
  });
  return signs.length > 0 ? !signs.includes(false) : undefined;
}
