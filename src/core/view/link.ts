import { remember } from '../base/collections';
import type { Change } from '../model/review';

/** Enough of another change to name it and go to it. */
export type ChangeLink = Pick<Change, 'id' | 'address' | 'type' | 'section' | 'action' | 'verdict' | 'access'>;

const indexes = new WeakMap<Change[], Map<string, Change>>();

export function changeById(changes: Change[], id: string): Change | undefined {
  return remember(indexes, changes, () => new Map(changes.map((change) => [change.id, change]))).get(id);
}

/** A shared review may leave changes out, and those get no link. */
export function linksTo(changes: Change[], ids: (string | undefined)[]): ChangeLink[] {
  return ids.flatMap((id) => {
    const change = id === undefined ? undefined : changeById(changes, id);
    if (!change) return [];
    const { address, type, section, action, verdict, access } = change;
    return [{ id: change.id, address, type, section, action, verdict, access }];
  });
}

/** The address within a change's id, for where only the id is at hand. */
export function addressOfId(id: string): string {
  return id.replace(/^(?:"(?:[^"\\]|\\.)*":)?(?:plan|drift|output):/, '');
}
