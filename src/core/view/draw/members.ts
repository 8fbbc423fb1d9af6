/** Which members of a map or a list are drawn, and in what order. */
import type { BranchNode, DiffNode } from '../../model/diff-tree';
import { differs, hasHighlight } from '../highlight';
import { forcesReplacement, onlyTurnsUnknown } from '../unknowns';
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
  return isBoilerplate(attribute) ? 2 : 1;
}

/** An id or a default of a new object. A document that turns unknown was configured, and so is more than that. */
export function isBoilerplate(attribute: DiffNode): boolean {
  const isDocument = (attribute.kind === 'swap' ? attribute.before : attribute).kind === 'document';
  return !isDocument && !forcesReplacement(attribute) && onlyTurnsUnknown(attribute);
}
