/** Finds updates that make the very same edit, so that one look does for all. When in doubt, they are not identical. */
import { groupBy } from '../../core/base/collections';
import { childrenOf, type DiffNode } from '../../core/model/diff-tree';
import type { Change } from '../../core/model/review';
import { differencesOf } from '../../core/model/verdict';
import { matters } from '../../core/view/summary';

/** Fewer are quicker to read as plain rows. */
export const FOLD_FROM = 5;

/** For each change that has enough like it, the id of the first of them. `apart` holds ids that always stand alone. */
export function identicalChanges(changes: Change[], apart: { has(id: string): boolean }): Map<string, string> {
  const candidates = changes.filter(
    (change) => change.action === 'update' && change.attributes.length > 0 && !apart.has(change.id),
  );
  const firstOf = new Map<string, string>();
  // The outline sorts out most changes without reading their trees.
  for (const alike of groupBy(candidates, outlineOf).values()) {
    if (alike.length < FOLD_FROM) continue;
    for (const [edit, same] of groupBy(alike, editOf)) {
      if (edit === undefined || same.length < FOLD_FROM) continue;
      for (const { id } of same) firstOf.set(id, (same[0] as Change).id);
    }
  }
  return firstOf;
}

function outlineOf(change: Change): string {
  const { section, verdict, access, policies, remarks, fate, revised, previousAddress, imported } = change;
  const attributes = change.attributes.filter((each) => shows(change, each));
  const whole = [section, verdict, access, revised, previousAddress, imported, change.triggersAction, fate?.outcome];
  return JSON.stringify([whole, attributes, policies, remarks]);
}

/** Nothing where a value cannot be seen, since two such values may differ. */
function editOf(change: Change): string | undefined {
  const nodes = differencesOf(change.tree).flatMap((each) => (shows(change, each) ? [each.node] : []));
  return nodes.some(hidesValue) ? undefined : JSON.stringify(nodes);
}

/** Proven noise beside a real change is not part of the edit. */
function shows(change: Change, part: Pick<Change, 'verdict'>): boolean {
  return !matters(change) || part.verdict !== 'noise';
}

function hidesValue(node: DiffNode): boolean {
  return node.kind === 'secret' || node.kind === 'unknown' || 'masked' in node || childrenOf(node).some(hidesValue);
}
