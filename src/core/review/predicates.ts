/** Questions about a Review that its exit code, its views and its reports must all answer alike. */
import type { Access } from '../model/access';
import type { DiffNode } from '../model/diff-tree';
import type { Change, Notice, Review } from '../model/review';

/** Whether the default view shows it. */
export function matters({ verdict }: Pick<Change, 'verdict'>): boolean {
  return verdict === 'real' || verdict === 'state-only';
}

export function isDestructive({ action }: Pick<Change, 'action'>): boolean {
  return action === 'delete' || action === 'replace';
}

export function differs(node: DiffNode): boolean {
  return node.status !== 'same' || node.verdict !== undefined;
}

export function turnsUnknown(node: DiffNode): boolean {
  return node.kind === 'swap' && node.after.kind === 'unknown';
}

const PARTIAL_NOTICES = new Set(['errored', 'incomplete', 'unreadable']);

/** Notices of a review that is whole although something has gone wrong, each with its words in the headline. */
export const FAILURE_NOTICES = new Map([
  ['check-failed', 'a check fails'],
  ['apply-failed', 'the apply failed'],
  ['contradicted', 'the review contradicts itself'],
]);

/** Whether the notice fails a gate, and qualifies the headline. */
export function isGrave({ id }: Pick<Notice, 'id'>): boolean {
  return PARTIAL_NOTICES.has(id) || FAILURE_NOTICES.has(id);
}

/** Whether more may change than the review lists. */
export function isPartial(review: Pick<Review, 'notices'>): boolean {
  return review.notices.some(({ id }) => PARTIAL_NOTICES.has(id));
}

export function mayWiden(access: Access | undefined): boolean {
  return access === 'wider' || access === 'mixed' || access === 'undecided';
}
