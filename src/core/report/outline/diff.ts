/** A change's diff, cut down to what a reader of a report needs. */
import { childrenOf, type DiffNode } from '../../model/diff-tree';
import type { Change } from '../../model/review';
import { differs, hasHighlight } from '../../view/highlight';
import { diffLines, type DiffLine } from '../../view/hunks';
import { renderSides } from '../../view/sides';
import { matters } from '../../view/summary';
import { counted } from '../../view/wording';
import { prose, type Block, type ReportOptions } from './blocks';

/** The action says what happens to a created or destroyed resource, so its values are only a glance. */
const GLANCE_LINES = 24;

export function diffBlocks(change: Change, { all, unchangedAttributes }: ReportOptions): Block[] {
  const { action } = change;
  const lines = all || !matters(change) ? diffLines(change, { showNoise: true }) : briefLines(change);
  const blocks: Block[] = lines.length > 0 ? [{ kind: 'diff', lines }] : [];
  if (!unchangedAttributes || action === 'create' || action === 'delete') return blocks;
  const { after } = renderSides(change, { view: 'semantic' });
  return [...blocks, prose('With its unchanged attributes:'), { kind: 'code', language: 'hcl', text: after }];
}

function briefLines({ action, tree }: Change): DiffLine[] {
  const [rest, mentions] =
    action === 'create' || action === 'delete' ? [withoutEmpties(tree), []] : withoutTagCopies(tree);
  const lines = diffLines({ action, tree: rest });
  const excess = action === 'create' || action === 'delete' ? lines.length - GLANCE_LINES : 0;
  if (excess > 1)
    lines.splice(GLANCE_LINES, excess, { mark: '…', text: `${counted(excess, 'more line')} (--all shows them)` });
  return [...lines, ...mentions];
}

/** What a new or destroyed resource leaves unset says nothing about it. */
function withoutEmpties(tree: DiffNode): DiffNode {
  const isEmpty = (node: DiffNode): boolean =>
    node.kind === 'value'
      ? node.value === ''
      : (node.kind === 'map' || node.kind === 'list') && node.children.length === 0;
  return tree.kind === 'map' ? { ...tree, children: tree.children.filter((child) => !isEmpty(child)) } : tree;
}

/** `tags_all` is only named where it differs exactly as `tags` does. */
function withoutTagCopies(tree: DiffNode): [DiffNode, DiffLine[]] {
  if (tree.kind !== 'map') return [tree, []];
  const [tags, copy] = ['tags', 'tags_all'].map((name) => tree.children.find(({ key }) => key === name));
  if (tags?.kind !== 'map' || copy?.kind !== 'map' || copy.verdict || !hasHighlight(copy)) return [tree, []];
  const [own, merged] = [tags, copy].map((node) => JSON.stringify(childrenOf(node).filter(differs)));
  if (own !== merged) return [tree, []];
  const children = tree.children.filter((child) => child !== copy);
  return [{ ...tree, children }, [{ mark: '…', text: 'tags_all changes as tags does' }]];
}
