import type { Node } from 'web-tree-sitter';
import type { SourceFile, SourceRange } from './tree';

export interface Source {
  file: SourceFile;
  /** Set where `file` was made up to parse a string, whose own range this is. */
  fixedRange?: SourceRange;
}

export function childrenOf(node: Node): Node[] {
  return node.children.filter(({ type }) => type !== 'comment');
}

export function childOfType(node: Node, type: string): Node | undefined {
  return node.children.find((child) => child.type === type);
}

export function textOf(node: Node, { file }: Source): string {
  return file.text.slice(node.startIndex, node.endIndex);
}

export function rangeOf(node: Node, { file, fixedRange }: Source): SourceRange {
  return fixedRange ?? { file, start: node.startIndex, end: node.endIndex, line: node.startPosition.row + 1 };
}

export function spanning(first: SourceRange, last: SourceRange): SourceRange {
  return { ...first, end: last.end };
}
