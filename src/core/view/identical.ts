/** Finds updates that make the very same edit, so that one look does for all. When in doubt, they are not identical. */
import { flatMapped, groupBy, oncePer } from '../base/collections';
import { childrenOf, type DiffNode } from '../model/diff-tree';
import type { Change } from '../model/review';
import { editsKey, editsOf, hidesEdit } from '../review/edits';
import { describeEdit, type EditWords } from './story/describe-edit';

/** The changes in groups of identical ones, in the order of each group's first. Most groups have one member. */
export function groupIdentical(changes: Change[]): [Change, ...Change[]][] {
  // The outline sorts out most changes without reading their trees.
  const outlines = groupBy(changes, (change) => (change.action === 'update' ? outlineOf(change) : change));
  const keys = new Map<Change, string>();
  [...outlines.values()].forEach((alike, index) => {
    for (const change of alike.length > 1 ? alike : []) {
      const key = visibleEditsKey(change);
      if (key) keys.set(change, `${index} ${key}`);
    }
  });
  return [...groupBy(changes, (change) => keys.get(change) ?? change).values()];
}

export interface EditGroup {
  changes: [Change, ...Change[]];
  words: EditWords;
}

/** Identical updates, and across types those that make one edit to their tags. */
export function groupEdits(updates: Change[]): EditGroup[] {
  const groups = groupIdentical(updates).map((changes) => ({ changes, words: describeEdit(changes[0]) }));
  const joined = groupBy(groups, (group) => {
    const { section, verdict, revised, fate, remarks, policies, previousAddress, imported, action } = group.changes[0];
    const isPlain = action === 'update' && !remarks?.length && !policies?.length && !previousAddress && !imported;
    return group.words.isWholeTagEdit && isPlain
      ? JSON.stringify([group.words.clause, section, verdict, revised, fate?.outcome])
      : group;
  });
  return [...joined.values()].map((same) => ({
    words: same[0].words,
    changes: flatMapped(same, ({ changes }) => changes) as EditGroup['changes'],
  }));
}

const outlineOf = oncePer((change: Change): string => {
  const { type, section, verdict, access, policies, remarks, fate, revised, previousAddress, imported } = change;
  const whole = [type, section, verdict, access, revised, previousAddress, imported, change.triggersAction];
  return JSON.stringify([whole, fate?.outcome, policies, remarks]);
});

/** Nothing where a value cannot be seen, since two such values may differ. */
const visibleEditsKey = oncePer((change: Change): string | undefined => {
  const edits = editsOf(change);
  if (edits.length === 0 || edits.some((edit) => hidesEdit(edit) || hidesValue(edit.node))) return undefined;
  return editsKey(change, edits);
});

function hidesValue(node: DiffNode): boolean {
  return node.kind === 'secret' || node.kind === 'unknown' || 'masked' in node || childrenOf(node).some(hidesValue);
}
