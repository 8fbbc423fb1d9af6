/** Tells a value that merely becomes "known after apply" from one that somebody edited. */
import { childrenOf, type DiffNode } from '../model/diff-tree';
import type { Verdict } from '../model/review';
import { turnsUnknown } from '../review/predicates';
import { hasHighlight, verdictOf } from './highlight';

/** Whether every highlighted difference in the node is a value that becomes unknown. */
export function onlyTurnsUnknown(node: DiffNode, inherited: Verdict = 'real'): boolean {
  if (turnsUnknown(node) || node.kind === 'unknown') return true;
  if (node.kind === 'swap' || node.status !== 'changed') return false;
  const verdict = verdictOf(node, inherited);
  const inner = childrenOf(node).filter((child) => hasHighlight(child, verdict));
  return inner.length > 0 && !gainsUnknownMember(node) && inner.every((child) => onlyTurnsUnknown(child, verdict));
}

/** Whether a list in the node grows by a member that is not known yet. That is a change, whatever the member will be. */
export function gainsUnknownMember(node: DiffNode): boolean {
  if (node.status !== 'changed' || node.kind === 'swap') return false;
  const members = childrenOf(node);
  const added = members.filter(({ status, kind }) => status === 'added' && kind === 'unknown');
  // One unknown document may stand for any number of statements, or for none.
  const grows =
    node.kind === 'list' &&
    node.key !== 'Statement' &&
    added.length > members.filter(({ status }) => status === 'removed').length;
  return grows || members.some(gainsUnknownMember);
}

export function forcesReplacement(node: DiffNode): boolean {
  return node.forcesReplacement ?? (node.status === 'changed' && childrenOf(node).some(forcesReplacement));
}
