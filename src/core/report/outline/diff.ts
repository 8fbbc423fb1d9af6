/** A change's diff, cut down to what a reader of a report needs. */
import { pathText } from '../../base/words';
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
/** Fewer unknown values than this are not worth a line of names. */
const MANY_UNKNOWNS = 3;

export function diffBlocks(change: Change, { all, unchangedAttributes }: ReportOptions): Block[] {
  const { action } = change;
  const lines = all || !matters(change) ? diffLines(change, { showNoise: true }) : briefLines(change);
  const blocks: Block[] = lines.length > 0 ? [{ kind: 'diff', lines }] : [];
  if (!unchangedAttributes || action === 'create' || action === 'delete') return blocks;
  const { after } = renderSides(change, { view: 'semantic' });
  return [...blocks, prose('With its unchanged attributes:'), { kind: 'code', language: 'hcl', text: after }];
}

function briefLines({ action, tree }: Change): DiffLine[] {
  const isNewObject = action === 'create' || action === 'replace';
  const [rest, mentions] = isNewObject ? withoutUnknowns(tree) : withoutTagCopies(tree);
  const lines = diffLines({ action, tree: rest });
  const excess = action === 'create' || action === 'delete' ? lines.length - GLANCE_LINES : 0;
  if (excess > 1)
    lines.splice(GLANCE_LINES, excess, { mark: '…', text: `${counted(excess, 'more line')} (--all shows them)` });
  return [...lines, ...mentions];
}

/** A new object's id, ARN and defaults are all unknown. Named in one line, they no longer bury what forces it. */
function withoutUnknowns(tree: DiffNode): [DiffNode, DiffLine[]] {
  if (tree.kind !== 'map') return [tree, []];
  const unknowns = tree.children.filter(turnsUnknown);
  if (unknowns.length < MANY_UNKNOWNS) return [tree, []];
  const children = tree.children.filter((child) => !turnsUnknown(child));
  const names = unknowns.map(({ key = '' }) => pathText([key]));
  return [{ ...tree, children }, [{ mark: '…', text: `known after apply: ${names.join(', ')}` }]];
}

function turnsUnknown(node: DiffNode): boolean {
  return !node.forcesReplacement && (node.kind === 'swap' ? node.after : node).kind === 'unknown';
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
