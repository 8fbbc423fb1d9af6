/** The way in for a Review from a file or a link. Its verdicts are the sender's, but none may hide what it holds itself. */
import { childrenOf, mapChildren, type DiffNode } from '../diff/node';
import { isDestructive } from '../view/summary';
import { counted } from '../view/wording';
import { applyMutes } from './mute';
import type { Action, Change, Review } from './types';
import { validateReview } from './validate';
import { higherVerdict, settle } from './verdict';

/** The least that an action means, whatever the attributes say. */
const LEAST: Partial<Record<Action, Change['floor']['verdict']>> = {
  create: 'real',
  delete: 'real',
  replace: 'real',
  invoke: 'real',
  other: 'real',
  move: 'state-only',
  import: 'state-only',
  forget: 'state-only',
};

export function openReview(document: unknown): Review {
  const claimed = validateReview(document);
  const ids = new Set<string>();
  const judged = { ...claimed, changes: claimed.changes.map((change) => rejudge(withOwnId(change, ids))) };
  const review = withoutForbiddenMutes(judged);
  const raised = review.changes.filter(({ verdict }, index) => verdict !== claimed.changes[index]?.verdict);
  if (raised.length === 0) return review;
  const message = `This review contradicts itself, so it may have been edited. The verdict of ${counted(raised.length, 'change')} was raised to what the differences show.`;
  const notice = { id: 'contradicted', message, addresses: raised.map(({ address }) => address) };
  return { ...review, notices: [...review.notices, notice] };
}

/** Views find a change by its id, so a repeated id would hide one. */
function withOwnId(change: Change, taken: Set<string>): Change {
  let { id } = change;
  while (taken.has(id)) id += `~${taken.size}`;
  taken.add(id);
  return { ...change, id };
}

function rejudge(change: Change): Change {
  const altersAccess = change.access !== undefined && !['same', 'undecided'].includes(change.access);
  const byAction = change.section === 'plan' || isDestructive(change) ? LEAST[change.action] : undefined;
  const least = (altersAccess && change.verdict !== 'real' ? 'real' : byAction) ?? 'noise';
  const floor = higherVerdict(change.floor.verdict, least) === change.floor.verdict ? change.floor : { verdict: least };
  const settled = settle({
    ...change,
    floor,
    tree: floor.verdict === 'real' || floor.rule ? change.tree : withVerdicts(change.tree),
  });
  if (isDestructive(settled)) delete settled.unchanged;
  return { ...settled, verdict: higherVerdict(change.verdict, settled.verdict) };
}

/** A difference that no verdict covers is real, and a node with a difference below it is not `same`. */
function withVerdicts(node: DiffNode): DiffNode {
  if (node.verdict && node.status !== 'changed') return node;
  if (node.status === 'added' || node.status === 'removed' || node.kind === 'swap') {
    return node.verdict ? node : { ...node, verdict: 'real' };
  }
  if (node.verdict) return node;
  const judged = mapChildren(node, withVerdicts);
  const differsBelow = childrenOf(judged).some((child) => child.status !== 'same' || child.verdict);
  if (differsBelow) return judged.status === 'same' ? { ...judged, status: 'changed' } : judged;
  return judged.status === 'changed' ? { ...judged, verdict: 'real' } : judged;
}

/** A mark of muting counts only where the review's own rules would put it. */
function withoutForbiddenMutes(review: Review): Review {
  if (!review.mutes?.length) return review;
  const remuted = applyMutes(review, review.mutes).changes;
  const changes = review.changes.map((change, index) => {
    const again = remuted[index] as Change;
    return higherVerdict(change.verdict, again.verdict) === change.verdict ? change : again;
  });
  return { ...review, changes };
}
