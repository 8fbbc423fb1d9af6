import { childrenOf, isPolicy, type DiffNode, type Trail } from './diff-tree';
import type { Path } from '../base/json/value';
import type { Attribute, Change, Section, Verdict } from './review';

const RANK: Record<Verdict, number> = { noise: 0, muted: 1, 'likely-noise': 2, 'state-only': 3, real: 4 };

export function higherVerdict<V extends Verdict>(a: V, b: V): V {
  return RANK[b] > RANK[a] ? b : a;
}

export function changeId(of: { unit?: string; section: Section; address: string; deposed?: string }): string {
  const unit = of.unit === undefined ? '' : `${JSON.stringify(of.unit)}:`;
  return `${unit}${of.section}:${of.address}${of.deposed === undefined ? '' : `#${of.deposed}`}`;
}

export interface Difference {
  node: DiffNode;
  /** Goes on inside documents. A list member has its new position, or its old one if it is removed. */
  path: Path;
  trail: Trail;
  verdict: Verdict;
}

/** Each node that has a verdict of its own, parents first. */
export function differencesOf(tree: DiffNode): Difference[] {
  const found: Difference[] = [];
  const visit = (node: DiffNode, path: Path, trail: Trail): void => {
    if (node.verdict) found.push({ node, path, trail, verdict: node.muted === undefined ? node.verdict : 'muted' });
    if (node.status !== 'changed' || isPolicy(node)) return;
    childrenOf(node).forEach((child, index) => {
      if (child.status === 'same' && !child.verdict) return;
      const step = child.key ?? child.to ?? child.from;
      visit(child, step === undefined ? path : [...path, step], [...trail, index]);
    });
  };
  visit(tree, [], []);
  return found;
}

export function attributesOf(tree: DiffNode): Attribute[] {
  return differencesOf(tree).map(({ path, verdict, node }) =>
    node.rule && verdict !== 'muted' ? { path, verdict, rule: node.rule } : { path, verdict },
  );
}

export function verdictOf({ attributes, floor }: Pick<Change, 'attributes' | 'floor'>): Verdict {
  return attributes.reduce<Verdict>((top, { verdict }) => higherVerdict(top, verdict), floor.verdict);
}

/** The change with `attributes` and `verdict` read off its tree and its floor. */
export function settle(change: Change): Change {
  const attributes = attributesOf(change.tree);
  return { ...change, verdict: verdictOf({ attributes, floor: change.floor }), attributes };
}
