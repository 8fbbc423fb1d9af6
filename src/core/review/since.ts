/** Tells which changes an earlier review already had. When in doubt, a change is different. */
import { append } from '../base/collections';
import { childrenOf, type DiffNode } from '../model/diff-tree';
import { readable, UNSEEN } from '../base/json/placeholder';
import { holdsMask } from '../engine/secrets/masks';
import type { Input } from '../model/input';
import type { Change, Review } from '../model/review';
import { differencesOf } from '../model/verdict';
import { appliedByUnit } from './applied';
import { isDestructive } from './predicates';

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
    if (!facts || !equalData(facts, factsBefore(old))) return { ...change, revised: 'different' };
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
  const [now = [], before] = [change, old].map(({ tree }) =>
    differencesOf(tree).flatMap(({ node, path }) => (node.verdict === 'real' ? [{ node, path }] : [])),
  );
  const isSeen = ({ node }: { node: DiffNode }): boolean => !hidesDifference(node) && !holdsUnknown(node);
  return now.length > 0 && now.every(isSeen) && now.length === before?.length && equalData(now, before);
}

function holdsUnknown(node: DiffNode): boolean {
  return node.kind === 'unknown' || childrenOf(node).some(holdsUnknown);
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
