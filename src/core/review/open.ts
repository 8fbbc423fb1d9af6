/** Opens a Review from a file or a link. Its verdicts are the sender's, and are raised where they would hide a difference. */
import { childrenOf, mapChildren, type DiffNode, type JudgedVerdict } from '../model/diff-tree';
import { counted } from '../base/words';
import { withKnownMembers } from './later-versions';
import { applyMutes } from './mute';
import { differs, isDestructive } from './predicates';
import type { Change, Review } from '../model/review';
import { validateReview } from './validate';
import { higherVerdict, settle } from '../model/verdict';

export function openReview(document: unknown): Review {
  const claimed = withKnownMembers(validateReview(document));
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
  const least = leastVerdictOf(change);
  const floor = higherVerdict(change.floor.verdict, least) === change.floor.verdict ? change.floor : { verdict: least };
  const settled = settle({
    ...change,
    floor,
    tree: change.action === 'update' ? withVerdicts(change.tree) : change.tree,
  });
  if (isDestructive(settled)) delete settled.unchanged;
  return { ...settled, verdict: higherVerdict(change.verdict, settled.verdict) };
}

/** What a change means at the least, whatever its attributes say. */
function leastVerdictOf({ action, actions, access = 'same', verdict, floor }: Change): JudgedVerdict {
  if (actions.includes('create') || actions.includes('delete')) return 'real';
  if (action === 'move' || action === 'import' || action === 'forget') return 'state-only';
  if (action === 'read') return floor.rule ? 'noise' : 'real';
  const hidesAccess = access !== 'same' && access !== 'undecided' && verdict !== 'real';
  return action !== 'update' || hidesAccess ? 'real' : 'noise';
}

/** A difference is real unless a rule explains it, and a node with a difference below it is not `same`. */
function withVerdicts(node: DiffNode, isCovered = false): DiffNode {
  const isWhole = node.status === 'added' || node.status === 'removed' || node.kind === 'swap';
  const judged = isWhole ? node : mapChildren(node, (child) => withVerdicts(child, isCovered || !!node.verdict));
  const differsBelow = childrenOf(judged).some(differs);
  const status = judged.status === 'same' && differsBelow ? 'changed' : judged.status;
  const isOwnDifference = status !== 'same' && (isWhole || !differsBelow);
  const lacksReason = node.verdict ? node.verdict !== 'real' && !node.rule : isOwnDifference && !isCovered;
  if (lacksReason) return { ...judged, status, verdict: 'real' };
  return status === judged.status ? judged : { ...judged, status };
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
