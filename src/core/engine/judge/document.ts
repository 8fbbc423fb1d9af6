import { isText, readable } from '../../base/json/placeholder';
import { equalValues } from '../../base/json/value';
import type { DiffNode, DocumentNode } from '../../model/diff-tree';
import { buildTree, type Mode } from '../diff/build';
import type { Opened } from '../diff/documents';
import { contentSlot, type Slot } from '../diff/slot';
import { isKeptAsBytes } from '../rules/fields';
import type { ChangeInProgress } from './context';
import type { Rulings } from './rulings';

/** Each level keeps its own raw text, so strings within strings would cost the square of their depth. */
const MAX_NESTED_DOCUMENTS = 4;

export function mayOpen(slot: Slot): boolean {
  let depth = 0;
  for (let outer = slot.document; outer; outer = outer.document) depth++;
  return depth < MAX_NESTED_DOCUMENTS;
}

/** `content` may be a function, which is called when the content is first read. */
export function documentNode(
  slot: Slot,
  language: DocumentNode['language'],
  content: DiffNode | (() => DiffNode),
): DocumentNode {
  const { before, after } = slot;
  const node = (typeof content === 'function' ? new DrawnOnDemand(content) : {}) as DocumentNode;
  node.kind = 'document';
  node.status = 'changed';
  node.language = language;
  if (before === undefined || after === undefined) node.status = after === undefined ? 'removed' : 'added';
  else if (before === after) node.status = 'same';
  if (isText(before)) node.before = readable(before);
  if (isText(after)) node.after = readable(after);
  if (typeof content === 'function') return Object.defineProperty(node, 'content', DrawnOnDemand.CONTENT);
  node.content = content;
  return node;
}

/** All such nodes share one getter. With one each, V8 would keep every node as a slow dictionary. */
class DrawnOnDemand {
  static readonly CONTENT = {
    enumerable: true,
    get(this: DrawnOnDemand): DiffNode {
      if (typeof this.#content === 'function') this.#content = this.#content();
      return this.#content;
    },
  };

  #content: DiffNode | (() => DiffNode);

  constructor(draw: () => DiffNode) {
    this.#content = draw;
  }
}

/** Nothing where opening the strings would hide how they differ: they are then compared as text. */
export function judgeDocument(
  slot: Slot,
  opened: Opened,
  { subject, judge }: ChangeInProgress,
  rules: Rulings,
  mode: Mode,
): DiffNode | undefined {
  const { language, encoding, before, after } = opened;
  const onlyLayoutDiffers = slot.before !== slot.after && equalValues(before, after);
  const layout = onlyLayoutDiffers ? rules.ignoresLayout(slot, subject, language) : undefined;
  if (onlyLayoutDiffers && !layout) return undefined;
  // Parsing drops comments, and where the bytes are kept those count.
  if (language === 'yaml' && isKeptAsBytes(slot, subject)) return undefined;

  const node = documentNode(slot, language, buildTree(contentSlot(slot, before, after), judge, mode));
  if (encoding) node.encoding = encoding;
  return mode === 'judged' ? Object.assign(node, layout) : node;
}
