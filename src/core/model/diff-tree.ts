/** The diff tree. It is plain data, and part of the stored Review. */

export type JudgedVerdict = 'real' | 'state-only' | 'likely-noise' | 'noise';
export type Status = 'same' | 'added' | 'removed' | 'changed';
export type Scalar = null | boolean | number | string | { exact: string };
export type Language = 'policy' | 'json' | 'yaml' | 'xml' | 'pem' | 'text';

interface NodeBase {
  /** Everything below an added or removed node has the same status. */
  status: Status;
  /** The name in the parent map. */
  key?: string;
  /** The position in the parent list, before and after. */
  from?: number;
  to?: number;
  /**
   * Present on each node that is a difference of its own: a changed value, a whole added block, a list's order, a
   * document's layout, a sensitivity mark (whose status is `same`). A differing node without one takes that of its
   * nearest ancestor. Muting leaves it as it is.
   */
  verdict?: JudgedVerdict;
  /** Why the verdict is not `real`: a key of `Review.rules`. */
  rule?: string;
  /** The mute rule that covers this difference: an index into `Review.mutes`. */
  muted?: number;
  /** Covers all below. In a Review such a node is always a `SecretNode`. */
  secret?: true;
  forcesReplacement?: true;
}

export interface ValueNode extends NodeBase {
  kind: 'value';
  value: Scalar;
  /** A secret was cut out of this text, so equal texts no longer mean equal values. */
  masked?: true;
}

/** Known after apply. */
export interface UnknownNode extends NodeBase {
  kind: 'unknown';
}

/** A value that redaction removed, or that plan text never printed. Its status says whether it differs. */
export interface SecretNode extends NodeBase {
  kind: 'secret';
}

/** Unchanged members that plan text, or a shared review, leaves out. In a map it has no key. */
export interface OmittedNode extends NodeBase {
  kind: 'omitted';
  count: number;
}

/** One value gives way to another: two scalars, two types, or a value and an unknown. */
export interface SwapNode extends NodeBase {
  kind: 'swap';
  before: DiffNode;
  after: DiffNode;
}

/** Children are in the order to show them: a map's by key, a list's paired. */
export interface BranchNode extends NodeBase {
  kind: 'map' | 'list';
  children: DiffNode[];
}

/** A string with something inside: JSON, YAML, XML, PEM, or text behind base64 or gzip. */
export interface DocumentNode extends NodeBase {
  kind: 'document';
  language: Language;
  encoding?: 'base64' | 'gzip+base64';
  /** The new side is unknown in the plan, and was rebuilt from its policy document. */
  predicted?: true;
  /** The strings as they came, for the raw view. A side is missing where it does not exist, is predicted or is trimmed. */
  before?: string;
  after?: string;
  /** A secret was cut out of those strings. */
  masked?: true;
  /**
   * The parsed content for `policy`, `json` and `yaml`; else its decoded, tidied text as a value or a swap. A `policy` is
   * valid, is judged as a whole, and may be drawn only when this is first read.
   */
  content: DiffNode;
}

export type DiffNode = ValueNode | UnknownNode | SecretNode | OmittedNode | SwapNode | BranchNode | DocumentNode;

/** Leads from a tree's root to one node: an index into `childrenOf` at each step. */
export type Trail = number[];

export function childrenOf(node: DiffNode): DiffNode[] {
  switch (node.kind) {
    case 'map':
    case 'list':
      return node.children;
    case 'swap':
      return [node.before, node.after];
    case 'document':
      return [node.content];
    default:
      return [];
  }
}

export function isPolicy(node: DiffNode): boolean {
  return node.kind === 'document' && node.language === 'policy';
}

/** The node with each child replaced, or the node itself when none changes. */
export function mapChildren(node: DiffNode, change: (child: DiffNode, index: number) => DiffNode): DiffNode {
  const old = childrenOf(node);
  const children = old.map(change);
  if (children.every((child, index) => child === old[index])) return node;
  const [first, second] = children as [DiffNode, DiffNode];
  if (node.kind === 'swap') return { ...node, before: first, after: second };
  if (node.kind === 'document') return { ...node, content: first };
  return { ...(node as BranchNode), children };
}
