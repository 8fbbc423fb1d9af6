/** Leaves unchanged attributes out of a diff tree, and counts them. */
import { mapChildren, type BranchNode, type DiffNode, type DocumentNode } from '../model/diff-tree';
import { isNamingKey } from './member-names';

type KeyTest = (key: string | undefined) => boolean;

/** A changed member of a list keeps what names it, and the `mutedBy` keys by which mute rules find it. */
export function withoutUnchanged(tree: DiffNode, mutedBy: string[] = []): DiffNode {
  return trim(tree, (key) => isNamingKey(key) || mutedBy.includes(key ?? ''));
}

function trim(node: DiffNode, isName: KeyTest, inList = false): DiffNode {
  if (node.kind === 'document') return trimDocument(node, isName);
  if (node.kind !== 'map' && node.kind !== 'list') return mapChildren(node, (child) => trim(child, isName));
  // Where the order is what really differs, the members are the change.
  if (node.kind === 'list' && node.status === 'changed' && node.verdict === 'real') return node;
  return foldUnchanged(
    node,
    (child) => trim(child, isName, node.kind === 'list'),
    inList && node.status === 'changed' ? isName : undefined,
  );
}

function foldUnchanged(node: BranchNode, trimChild: (child: DiffNode) => DiffNode, isName?: KeyTest): BranchNode {
  const children: DiffNode[] = [];
  let count = 0;
  const closeGap = (): void => {
    if (count > 0) children.push({ kind: 'omitted', status: 'same', count });
    count = 0;
  };
  for (const child of node.children) {
    const names = child.kind === 'value' && isName?.(child.key);
    if (child.status === 'same' && !child.verdict && !child.forcesReplacement && !names) {
      count += child.kind === 'omitted' ? child.count : 1;
      continue;
    }
    if (node.kind === 'list') closeGap();
    children.push(trimChild(child));
  }
  closeGap();
  return { ...node, children };
}

function trimDocument(node: DocumentNode, isName: KeyTest): DocumentNode {
  // A real difference that the parsed content does not show is in the strings alone.
  if (node.status === 'changed' && node.verdict === 'real' && node.content.status === 'same') return node;
  const trimmed = { ...node, content: trimContent(node, isName) };
  delete trimmed.before;
  delete trimmed.after;
  return trimmed;
}

function trimContent({ content, language }: DocumentNode, isName: KeyTest): DiffNode {
  if (content.status === 'same' && !content.verdict) return { kind: 'omitted', status: 'same', count: 1 };
  if (language !== 'policy' || content.kind !== 'map') return trim(content, isName);
  // An added action means little without its statement's resources and conditions.
  return mapChildren(content, (child) =>
    child.key === 'Statement' && child.kind === 'list' ? foldUnchanged(child, (statement) => statement) : child,
  );
}
