/** Which members of a map or a list are drawn, and in what order. */
import { childrenOf, type BranchNode, type DiffNode } from '../../model/diff-tree';
import { differs, hasHighlight } from '../highlight';
import { alignByPosition, type Aligned } from './align';
import { isHighlighted, isRootMap, type DrawContext } from './context';
import { HCL_SYNTAX } from './syntax';

export function membersOf(node: BranchNode, context: DrawContext): Aligned<number>[] {
  const { children } = node;
  const { settings, value } = context;
  const orderShows =
    settings.raw || (isHighlighted(context) && (node.verdict !== undefined || !children.some(differs)));
  if (node.kind === 'list' && !value && orderShows) return alignByPosition(children);

  // Terraform, too, leaves out the arguments that a new or deleted resource does not set.
  const dropsNulls =
    settings.folding && !settings.raw && settings.isOneSided && node.kind === 'map' && context.syntax === HCL_SYNTAX;
  const items = [...children.keys()].filter((item) => {
    const child = children[item] as DiffNode;
    return !(dropsNulls && child.kind === 'value' && child.value === null && !child.verdict);
  });
  if (isRootMap(context) && !settings.raw) {
    const ranks = children.map((child) => rankOf(child, context));
    items.sort((a, b) => Number(ranks[a]) - Number(ranks[b]));
  }
  return items.map((item) => ({ item, on: 'both' }));
}

/** A replaced database has one attribute that matters and forty that turn unknown, so what forces the replacement comes first. */
function rankOf(attribute: DiffNode, { verdict }: DrawContext): number {
  if (forcesReplacement(attribute)) return 0;
  if (!differs(attribute)) return 4;
  if (!hasHighlight(attribute, verdict)) return 3;
  return (attribute.kind === 'swap' ? attribute.after : attribute).kind === 'unknown' ? 2 : 1;
}

function forcesReplacement(node: DiffNode): boolean {
  return node.forcesReplacement ?? (node.status === 'changed' && childrenOf(node).some(forcesReplacement));
}
