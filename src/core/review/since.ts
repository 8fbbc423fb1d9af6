/** Tells which changes an earlier review already had. When in doubt, a change is different. */
import { append } from '../base/collections';
import { childrenOf, type DiffNode } from '../model/diff-tree';
import { readable, UNSEEN } from '../base/json/placeholder';
import { holdsMask } from '../engine/secrets/masks';
import { isDestructive } from '../view/danger';
import type { Change, Review } from '../model/review';

/**
 * Each change becomes `unchanged` or `revised`. An identical delete or replacement is neither: it has not been
 * revised, and it is never set aside.
 */
export function compareWithEarlier(review: Review, earlier: Review): Review {
  const [factsNow, factsBefore] = [factsIn(review), factsIn(earlier)];
  const remaining = new Map(earlier.changes.map((change) => [change.id, change]));
  const changes = withoutComparison(review).changes.map((change): Change => {
    const old = remaining.get(change.id);
    remaining.delete(change.id);
    if (!old) return { ...change, revised: 'new' };
    const facts = factsNow(change);
    if (!facts || !equalData(facts, factsBefore(old))) return { ...change, revised: 'different' };
    return isDestructive(change) ? change : { ...change, unchanged: true };
  });
  const gone = [...remaining.values()].map(({ id, section, address, unit, action, verdict }) => {
    return { id, section, address, ...(unit !== undefined && { unit }), action, verdict };
  });
  return { ...review, changes, since: { gone } };
}

export function withoutComparison(review: Review): Review {
  const changes = review.changes.map((change) => {
    if (!change.unchanged && !change.revised) return change;
    const plain = { ...change };
    delete plain.unchanged;
    delete plain.revised;
    return plain;
  });
  const plain = { ...review, changes };
  delete plain.since;
  return plain;
}

/** All that must be equal for a change to be identical, or nothing where the review does not show all of it. */
function factsIn(review: Review): (change: Change) => object | undefined {
  const valueless = new Set(review.sources.filter(({ kind }) => kind === 'stream').map(({ unit }) => unit));
  const consequences = new Map<string, string[]>();
  const note = (ids: string[], ...facts: unknown[]): void => {
    for (const id of ids) append(consequences, id, JSON.stringify(facts));
  };
  for (const { changeIds, id, address, severity } of review.findings) note(changeIds, id, address, severity);
  for (const { changeIds, address, access, drift } of review.identities)
    note(changeIds, address, access, drift?.access);

  return (change) => {
    if (review.shared?.accountsReplaced || valueless.has(change.unit) || hidesDifference(change.tree)) return undefined;
    if ([change.imported?.id, ...(change.references ?? [])].some(holdsMask)) return undefined;
    const { actions, tree, references, verdict, access, previousAddress, imported, triggersAction, fate } = change;
    const alongside = consequences.get(change.id)?.sort();
    return { actions, tree, references, verdict, access, previousAddress, imported, triggersAction, fate, alongside };
  };
}

/** Two masks look alike whatever is behind them, and so do two changes that plan text does not show. */
function hidesDifference(node: DiffNode): boolean {
  if (node.status === 'same') return false;
  if (node.kind === 'value' && node.value === readable(UNSEEN)) return true;
  return node.kind === 'secret' || 'masked' in node || holdsMask(node.key) || childrenOf(node).some(hidesDifference);
}

/** As their JSON would compare, in any order of keys. Which rule mutes a node is not a property of the change. */
function equalData(a: unknown, b: unknown): boolean {
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return a === b;
  const [left, right] = [a, b] as [Record<string, unknown>, Record<string, unknown>];
  for (const key in left) if (key !== 'muted' && !equalData(left[key], right[key])) return false;
  for (const key in right) if (key !== 'muted' && right[key] !== undefined && !(key in left)) return false;
  return true;
}
