import type { Change } from '../../core/model/review';
import { groupIdentical } from '../../core/view/identical';

/** Fewer are quicker to read as plain rows. */
export const FOLD_FROM = 5;

/** For each change that has enough like it, the id of the first of them. `apart` holds ids that always stand alone. */
export function identicalChanges(changes: Change[], apart: { has(id: string): boolean }): Map<string, string> {
  const groups = groupIdentical(changes.filter(({ id }) => !apart.has(id)));
  return new Map(groups.flatMap((same) => (same.length < FOLD_FROM ? [] : same.map(({ id }) => [id, same[0].id]))));
}
