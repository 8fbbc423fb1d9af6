/** Which members of a map or a list are drawn, and in what order. */
import { childrenOf, type BranchNode, type DiffNode } from '../../model/diff-tree';
import { differs, lightsUp } from '../standing';
import { alignByPosition, type Aligned } from './align';
import { isLit, isRootMap, type Place } from './place';
import { HCL_SYNTAX } from './syntax';

export function membersOf(node: BranchNode, place: Place): Aligned<number>[] {
  const { children } = node;
  const { manner, value } = place;
  const orderShows = manner.raw || (isLit(place) && (node.verdict !== undefined || !children.some(differs)));
  if (node.kind === 'list' && !value && orderShows) return alignByPosition(children);

  // Terraform, too, leaves out the arguments that a new or deleted resource does not set.
  const dropsNulls =
    manner.folding && !manner.raw && manner.oneSided && node.kind === 'map' && place.syntax === HCL_SYNTAX;
  const items = [...children.keys()].filter((item) => {
    const child = children[item] as DiffNode;
    return !(dropsNulls && child.kind === 'value' && child.value === null && !child.verdict);
  });
  if (isRootMap(place) && !manner.raw) {
    const ranks = children.map((child) => rankOf(child, place));
    items.sort((a, b) => Number(ranks[a]) - Number(ranks[b]));
  }
  return items.map((item) => ({ item, on: 'both' }));
}

/** A replaced database has one attribute that matters and forty that turn unknown, so the weightiest come first. */
function rankOf(attribute: DiffNode, { verdict }: Place): number {
  if (forcesReplacement(attribute)) return 0;
  if (!differs(attribute)) return 4;
  if (!lightsUp(attribute, verdict)) return 3;
  return (attribute.kind === 'swap' ? attribute.after : attribute).kind === 'unknown' ? 2 : 1;
}

function forcesReplacement(node: DiffNode): boolean {
  return node.forcesReplacement ?? (node.status === 'changed' && childrenOf(node).some(forcesReplacement));
}
