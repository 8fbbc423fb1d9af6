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

/** Says how the two differ, if they do. */
export function mismatchOf(stated: Tally, changes: InputChange[]): string | undefined {
  const counted = changes.filter(({ mode, deferred }) => (mode === 'managed' || mode === 'action') && !deferred);
  for (const [verb, count] of stated) {
    const action = COUNTED_ACTIONS.get(verb);
    if (!action && verb !== 'import') continue;
    const found = counted.filter((change) => (action ? change.actions.includes(action) : change.importing)).length;
    if (found !== count) return `The summary counts ${count} to ${verb}, but the input holds ${found}.`;
  }
  return undefined;
}
