/** Checks the changes that were read against the tool's own count of them. */
import type { InputChange } from '../model/input';

/** By the verb of the `Plan:` line: `add`, `change`, `destroy`, `import`, `forget`, `invoke`. */
export type Tally = Map<string, number>;

const COUNTED_ACTIONS = new Map([
  ['add', 'create'],
  ['change', 'update'],
  ['destroy', 'delete'],
  ['forget', 'forget'],
  ['invoke', 'invoke'],
]);

export function tallyOf(changes: InputChange[]): Tally {
  const counted = changes.filter(({ mode, deferred }) => (mode === 'managed' || mode === 'action') && !deferred);
  const tally: Tally = new Map([['import', counted.filter(({ importing }) => importing).length]]);
  for (const [verb, action] of COUNTED_ACTIONS)
    tally.set(verb, counted.filter(({ actions }) => actions.includes(action)).length);
  return tally;
}

/** Says how the two differ, if they do. */
export function mismatchOf(stated: Tally, changes: InputChange[]): string | undefined {
  const read = tallyOf(changes);
  for (const [verb, count] of stated) {
    const found = read.get(verb) ?? count;
    if (found !== count) return `The summary counts ${count} to ${verb}, but the input holds ${found}.`;
  }
  return undefined;
}
