/** Tells which changes an earlier review already had. When in doubt, a change is different. */
import { append } from '../base/collections';
import type { DiffNode } from '../model/diff-tree';
import { holdsMask } from '../engine/secrets/masks';
import type { Input } from '../model/input';
import type { Change, Review } from '../model/review';
import type { Difference } from '../model/verdict';
import { appliedByUnit } from './applied';
import { editsKey, editsOf, hidesEdit, holdsUnknown } from './edits';
import { turnsUnknown, differs, isDestructive } from './predicates';

/**
 * Each change becomes `unchanged` or `revised`. An identical delete or replacement is neither: it has not been
 * revised, and it is never set aside. `inputs` are those of `review`, where they are still at hand.
 */
export function compareWithEarlier(review: Review, earlier: Review, inputs: Input[] = []): Review {
  const [factsNow, factsBefore] = [factsIn(review), factsIn(earlier)];
  const remaining = new Map(earlier.changes.map((change) => [change.id, change]));
  const changes = withoutComparison(review).changes.map((change): Change => {
    const old = remaining.get(change.id);
    remaining.delete(change.id);
    if (!old) return { ...change, revised: 'new' };
    const facts = factsNow(change);
    if (!facts || facts !== factsBefore(old)) return { ...change, revised: 'different' };
    return isDestructive(change) ? change : { ...change, unchanged: true };
  });
  const gone = [...remaining.values()].map(({ id, section, address, unit, action, verdict }) => {
    return { id, section, address, ...(unit !== undefined && { unit }), action, verdict };
  });
  return { ...review, changes: withRecurrence({ ...review, changes }, earlier, inputs), since: { gone } };
}

/** Marks the updates that an apply of the earlier plan did not end, or may not have. */
function withRecurrence(review: Review, earlier: Review, inputs: Input[]): Change[] {
  const applied = appliedByUnit(review, earlier, inputs);
  const old = new Map(earlier.changes.map((change) => [change.id, change]));
  const planned = review.changes.filter(({ section, verdict }) => section === 'plan' && verdict === 'real');
  const recurring = new Set(planned.filter((change) => hasSameEdits(change, old.get(change.id))));
  // A plan with other news is most likely a revision of one that was never applied.
  const revisedUnits = new Set(planned.filter((change) => !recurring.has(change)).map(({ unit }) => unit));
  return review.changes.map((change) => {
    if (!recurring.has(change)) return change;
    const answer = applied.get(change.unit);
    if (answer) return { ...change, recurs: 'applied' };
    return answer === undefined && !revisedUnits.has(change.unit) ? { ...change, recurs: 'repeated' } : change;
  });
}

/** Noise is left out, since an apply moves timestamps and versions. */
function hasSameEdits(change: Change, old: Change | undefined): boolean {
  if (change.action !== 'update' || old?.action !== 'update') return false;
  const edits = editsOf(change);
  const isSeen = edits.length > 0 && !edits.some((edit) => hidesEdit(edit) || holdsUnknown(edit.node));
  return isSeen && editsKey(change, edits) === editsKey(old, editsOf(old));
}

export function withoutComparison(review: Review): Review {
  const changes = review.changes.map((change) => {
    if (!change.unchanged && !change.revised && !change.recurs) return change;
    const plain = { ...change };
    delete plain.unchanged;
    delete plain.revised;
    delete plain.recurs;
    return plain;
  });
  const plain = { ...review, changes };
  delete plain.since;
  return plain;
}

/** All that must be equal for a change to be identical, or nothing where the review does not show all of it. */
function factsIn(review: Review): (change: Change) => string | undefined {
  const valueless = new Set(review.sources.filter(({ kind }) => kind === 'stream').map(({ unit }) => unit));
  const consequences = new Map<string, string[]>();
  const note = (ids: string[], ...facts: unknown[]): void => {
    for (const id of ids) append(consequences, id, JSON.stringify(facts));
  };
  for (const { changeIds, id, address, severity } of review.findings) note(changeIds, id, address, severity);
  for (const { changeIds, address, access, drift } of review.identities)
    note(changeIds, address, access, drift?.access);

  return (change) => {
    const substance = substanceOf(change);
    if (review.shared?.accountsReplaced || valueless.has(change.unit) || substance.some(hidesEdit)) return undefined;
    if ([change.imported?.id, ...(change.references ?? [])].some(holdsMask)) return undefined;
    const { actions, references, verdict, access, previousAddress, imported, triggersAction, fate } = change;
    const edits = verdict === 'noise' || verdict === 'muted' ? '' : editsKey(change, substance);
    const whole = [actions, references, verdict, access, previousAddress, imported, triggersAction, fate?.outcome];
    return JSON.stringify([whole, consequences.get(change.id)?.sort()]) + edits;
  };
}

/** What a reviewer judges a change by. Timestamps and the like move with every plan, and are not among it. */
function substanceOf(change: Change): Pick<Difference, 'node' | 'path' | 'trail'>[] {
  const { action, tree } = change;
  const whole = (node: DiffNode): ReturnType<typeof substanceOf> => [{ node, path: [], trail: [] }];
  // Of an object that goes: which one it is, and switches such as `force_destroy`.
  if (action === 'delete' && change.section !== 'output' && tree.kind === 'map') {
    const decides = (child: DiffNode): boolean =>
      child.key === 'id' || (child.kind === 'value' && typeof child.value === 'boolean');
    return whole({ ...tree, children: tree.children.filter(decides) });
  }
  if (action === 'create' || action === 'read' || change.attributes.length === 0)
    return differs(tree) ? whole(tree) : [];
  // The new object's id and ARN are unknown, whatever the old one's were.
  return editsOf(change).map((edit) =>
    action === 'replace' && turnsUnknown(edit.node) && !edit.node.forcesReplacement
      ? { ...edit, node: { kind: 'unknown', status: 'added' } }
      : edit,
  );
}
