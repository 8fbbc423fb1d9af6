/** Decides which old statement stands beside which new one. */
import { groupBy } from '../../../base/collections';
import { mergeStatements, type Merged } from './canonical';
import { AXES, elementOf, hasKey, isSubset, statementOf, withElement, type Statement } from './statement';

export interface Pair {
  before?: Statement;
  after?: Statement;
}

/** Past this many comparisons, statements that changed pair up by Sid alone. */
const MOST_COMPARISONS = 100_000;
/** Two statements that have less in common are shown as one removed and one added. */
const LEAST_LIKENESS = 0.3;

/** In the order of the new policy, with the removed statements last. */
export function pairStatements(before: Statement[], after: Statement[]): Pair[] {
  const pairs: Pair[] = [];
  let [olds, news] = takeTwins(unique(before), unique(after), pairs);
  const positions = new Map(after.map((statement, at) => [statement.key, at]));
  if (olds.length > 0 && news.length > 0 && olds.length + news.length > 2) {
    const [mergedOlds, mergedNews] = [mergeStatements(olds), mergeStatements(news)];
    for (const { statement, parts } of mergedNews) {
      const first = parts.reduce((least, { key }) => Math.min(least, positions.get(key) ?? least), after.length);
      positions.set(statement.key, first);
    }
    [olds, news] = takeTwins(regroup(mergedOlds, mergedNews, olds), regroup(mergedNews, mergedOlds, news), pairs);
    if (olds.length * news.length <= MOST_COMPARISONS) {
      const cutOlds = olds.flatMap((statement) => cutLike(statement, news));
      const cutNews = news.flatMap((statement) => {
        const pieces = cutLike(statement, olds);
        for (const { key } of pieces) positions.set(key, positions.get(statement.key) ?? after.length);
        return pieces;
      });
      [olds, news] = takeTwins(unique(cutOlds), unique(cutNews), pairs);
    }
  }
  const position = (pair: Pair): number => positions.get(pair.after?.key ?? '') ?? after.length;
  return pairs.concat(pairByLikeness(olds, news)).sort((a, b) => position(a) - position(b));
}

/** Without repeats, in the author's order. */
function unique(statements: Statement[]): Statement[] {
  const seen = new Set<string>();
  return statements.filter(({ key }) => !seen.has(key) && seen.add(key));
}

/** Moves the statements that both sides have into `pairs`, and gives the rest. */
function takeTwins(before: Statement[], after: Statement[], pairs: Pair[]): [Statement[], Statement[]] {
  const olds = new Map(before.map((statement) => [statement.key, statement]));
  const news = after.filter((statement) => {
    const twin = olds.get(statement.key);
    if (twin) pairs.push({ before: twin, after: statement });
    return !olds.delete(statement.key);
  });
  return [[...olds.values()], news];
}

/** Keeps a merge where the other side has the same, or has one statement that all of its parts came from. */
function regroup(own: Merged[], others: Merged[], inOrder: Statement[]): Statement[] {
  const twins = new Set(others.map(({ statement }) => statement.key));
  const candidates = others.flatMap(({ parts }) => parts);
  const canCompare = inOrder.length * candidates.length <= MOST_COMPARISONS;
  const shareOrigin = (parts: Statement[]): boolean => {
    const origins = new Set(parts.map((part) => likest(part, candidates)));
    return origins.size === 1 && !origins.has(undefined);
  };
  const replacements = new Map<Statement, Statement>();
  for (const { statement, parts } of own) {
    if (parts.length === 1 || !(twins.has(statement.key) || (canCompare && shareOrigin(parts)))) continue;
    const named = statementOf({ ...statement, sid: parts.find((part) => part.sid)?.sid });
    for (const part of parts) replacements.set(part, named);
  }
  return unique(inOrder.map((statement) => replacements.get(statement) ?? statement));
}

/** Cuts a statement in two where the other side has one piece as it is, and something like the rest. */
function cutLike(statement: Statement, others: Statement[]): Statement[] {
  for (const axis of AXES) {
    const element = statement[axis];
    if (!element || element.negated) continue;
    for (const other of others) {
      const piece = other[axis];
      if (!piece || piece.negated || piece.entries.length >= element.entries.length) continue;
      if (!isSubset(piece.entries, element.entries)) continue;
      const twin = withElement(statement, axis, piece);
      if (twin.key !== other.key) continue;
      const rest = element.entries.filter(({ key }) => !hasKey(piece.entries, key));
      if (others.some((heir) => isSubset(rest, heir[axis]?.entries ?? []))) {
        return [twin, withElement(statement, axis, elementOf(rest))];
      }
    }
  }
  return [statement];
}

function likest(statement: Statement, candidates: Statement[]): Statement | undefined {
  let best: Statement | undefined;
  let highest = LEAST_LIKENESS;
  for (const candidate of candidates) {
    const score = likeness(statement, candidate);
    if (score > highest) [best, highest] = [candidate, score];
  }
  return best;
}

function pairByLikeness(olds: Statement[], news: Statement[]): Pair[] {
  const bySid = groupBy(olds, (statement) => statement.sid || undefined);
  const canCompare = olds.length * news.length <= MOST_COMPARISONS;
  const candidates = news.flatMap((after) => {
    const partners = canCompare ? olds : (bySid.get(after.sid ?? '')?.slice(0, 1) ?? []);
    return partners.map((before) => ({ before, after, score: likeness(before, after) }));
  });
  const taken = new Set<Statement>();
  const pairs: Pair[] = [];
  for (const { before, after, score } of candidates.sort((a, b) => b.score - a.score)) {
    if (score <= LEAST_LIKENESS || taken.has(before) || taken.has(after)) continue;
    pairs.push({ before, after });
    taken.add(before).add(after);
  }
  const added = news.filter((statement) => !taken.has(statement)).map((after): Pair => ({ after }));
  const removed = olds.filter((statement) => !taken.has(statement)).map((before): Pair => ({ before }));
  return pairs.concat(added, removed);
}

/** Content counts for up to 1. A shared Sid only tips the balance, since Sids get swapped and reused. */
function likeness(a: Statement, b: Statement): number {
  if (typeof a.unseen === 'string' || typeof b.unseen === 'string') return 0;
  // Plan text hid the same members of both, so Terraform had paired them.
  if (a.unseen && JSON.stringify(a.unseen) === JSON.stringify(b.unseen)) return 2;
  let shared = 0;
  let total = 0;
  const weigh = (weight: number, these: { key: string }[] = [], those: { key: string }[] = []): void => {
    if (these.length + those.length === 0) return;
    shared += weight * overlap(these, those);
    total += weight;
  };
  for (const axis of AXES) weigh(axis === 'action' ? 3 : 2, a[axis]?.entries, b[axis]?.entries);
  weigh(1, a.tests, b.tests);
  const content = total === 0 ? 0 : (shared / total) * (a.effect === b.effect ? 1 : 0.8);
  return content + (a.sid && a.sid === b.sid ? LEAST_LIKENESS + 0.01 : 0);
}

/** From 0 to 1, for two lists sorted by key. A list that lies within the other scores at least a half. */
function overlap(these: { key: string }[], those: { key: string }[]): number {
  const common = these.filter(({ key }) => hasKey(those, key)).length;
  return common === 0 ? 0 : (common / these.length + common / those.length) / 2;
}
