import type { InputChange } from '../../model/input';
import type { Action } from '../../model/review';

const ACTIONS = new Map<string, Action>([
  ['create', 'create'],
  ['update', 'update'],
  ['delete', 'delete'],
  ['delete,create', 'replace'],
  ['create,delete', 'replace'],
  ['create,forget', 'replace'],
  ['forget,create', 'replace'],
  ['read', 'read'],
  ['open', 'read'],
  ['forget', 'forget'],
  ['invoke', 'invoke'],
]);

/** Nothing for an entry that does nothing. */
export function actionOf(change: InputChange): Action | undefined {
  if (change.actions.length !== 1 || change.actions[0] !== 'no-op')
    return ACTIONS.get(change.actions.join()) ?? 'other';
  if (change.deferred !== undefined || change.unparsed !== undefined) return 'other';
  if (change.importing) return 'import';
  return change.previousAddress === undefined ? undefined : 'move';
}
