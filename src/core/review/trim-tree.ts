/** Leaves unchanged attributes out of a diff tree, and counts them. */
import { mapChildren, type BranchNode, type DiffNode, type DocumentNode } from '../model/diff-tree';

/** Without these, nobody could tell which member of a list has changed. */
const MEMBER_NAMES = new Set(['name', 'key', 'Name', 'Key', 'title', 'from_port', 'to_port']);

export function withoutUnchanged(tree: DiffNode): DiffNode {
  return trim(tree, false);
}

function trim(node: DiffNode, inList: boolean): DiffNode {
  if (node.kind === 'document') return trimDocument(node);
  if (node.kind !== 'map' && node.kind !== 'list') return mapChildren(node, withoutUnchanged);
  // Where the order is what really differs, the members are the change.
  if (node.kind === 'list' && node.status === 'changed' && node.verdict === 'real') return node;
  return foldUnchanged(node, (child) => trim(child, node.kind === 'list'), inList && node.status === 'changed');
}

function foldUnchanged(node: BranchNode, trimChild: (child: DiffNode) => DiffNode, keepNames = false): BranchNode {
  const children: DiffNode[] = [];
  let count = 0;
  const closeGap = (): void => {
    if (count > 0) children.push({ kind: 'omitted', status: 'same', count });
    count = 0;
  };
  for (const child of node.children) {
    const names = keepNames && child.kind === 'value' && MEMBER_NAMES.has(child.key ?? '');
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

function trimDocument(node: DocumentNode): DocumentNode {
  // A real difference that the parsed content does not show is in the strings alone.
  if (node.status === 'changed' && node.verdict === 'real' && node.content.status === 'same') return node;
  const trimmed = { ...node, content: trimContent(node) };
  delete trimmed.before;
  delete trimmed.after;
  return trimmed;
}

function trimContent({ content, language }: DocumentNode): DiffNode {
  if (content.status === 'same' && !content.verdict) return { kind: 'omitted', status: 'same', count: 1 };
  if (language !== 'policy' || content.kind !== 'map') return withoutUnchanged(content);
  // An added action means little without its statement's resources and conditions.
  return mapChildren(content, (child) =>
    child.key === 'Statement' && child.kind === 'list' ? foldUnchanged(child, (statement) => statement) : child,
  );
}
