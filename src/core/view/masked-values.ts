/** The secrets of a redacted tree, and putting one back on request. */
import { childrenOf, mapChildren, type DiffNode, type Trail } from '../model/diff-tree';
import type { Path } from '../base/json/value';

export interface Concealed {
  path: Path;
  trail: Trail;
  differs: boolean;
}

function conceals(node: DiffNode): boolean {
  if (node.kind === 'swap') return conceals(node.before) || conceals(node.after);
  return node.kind === 'secret' || (node.kind === 'value' && node.masked === true);
}

/** Those that differ come first. Both sides of one value are one secret. */
export function concealedIn(tree: DiffNode): Concealed[] {
  const found: Concealed[] = [];
  const visit = (node: DiffNode, path: Path, trail: Trail): void => {
    const count = found.length;
    if (!conceals(node)) {
      childrenOf(node).forEach((child, index) => {
        const step = node.kind === 'map' ? child.key : node.kind === 'list' ? (child.to ?? child.from) : undefined;
        visit(child, step === undefined ? path : [...path, step], [...trail, index]);
      });
    }
    const onlyInRawText = node.kind === 'document' && node.masked && found.length === count;
    if (conceals(node) || onlyInRawText) found.push({ path, trail, differs: node.status !== 'same' });
  };
  visit(tree, [], []);
  return found.sort((a, b) => Number(b.differs) - Number(a.differs));
}

/** The revealed node keeps the masked node's key, position and mute rule, since the clear tree has neither mutes nor trimmed lists. */
export function withRevealed(tree: DiffNode, [step, ...rest]: Trail, clear: DiffNode): DiffNode {
  if (step === undefined) return { ...clear, key: tree.key, from: tree.from, to: tree.to, muted: tree.muted };
  return mapChildren(tree, (child, index) => (index === step ? withRevealed(child, rest, clear) : child));
}
