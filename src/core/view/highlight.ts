/** Which differences of a tree are highlighted, and which are set aside as noise or muted. */
import { childrenOf, type DiffNode } from '../model/diff-tree';
import type { Verdict } from '../model/review';
import { differs } from '../review/predicates';

export { differs };

export type QuietVerdict = 'noise' | 'likely-noise' | 'muted';

export function isQuiet(verdict: Verdict): verdict is QuietVerdict {
  return verdict !== 'real' && verdict !== 'state-only';
}

/** The node's own verdict, or else its nearest ancestor's. A root inherits `real`. */
export function verdictOf(node: DiffNode, inherited: Verdict): Verdict {
  return node.muted === undefined ? (node.verdict ?? inherited) : 'muted';
}

/** Whether the node is, or holds, a difference that is not set aside. */
export function hasHighlight(node: DiffNode, inherited: Verdict = 'real'): boolean {
  if (!differs(node)) return false;
  const verdict = verdictOf(node, inherited);
  if (node.verdict && !isQuiet(verdict)) return true;
  const inner = node.status === 'changed' && node.kind !== 'swap' ? childrenOf(node).filter(differs) : [];
  return inner.length > 0 ? inner.some((child) => hasHighlight(child, verdict)) : !isQuiet(verdict);
}

export function holdsQuiet(node: DiffNode): boolean {
  return isQuiet(verdictOf(node, 'real')) || (node.status === 'changed' && childrenOf(node).some(holdsQuiet));
}
