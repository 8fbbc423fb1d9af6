/** Puts into words the differences that an eye would miss. */
import { childrenOf, type DiffNode, type Scalar, type SwapNode } from '../model/diff-tree';
import type { Path } from '../base/json/value';
import type { Verdict } from '../model/review';
import { differs, isQuiet, verdictOf } from './highlight';
import { describeOddities, describeTextChange } from './hard-to-see-text';

export interface Unseen {
  path: Path;
  sentence: string;
}

/** Only of the highlighted differences. */
export function unseenDifferences(tree: DiffNode, highlightsNoise = false): Unseen[] {
  const found: Unseen[] = [];
  const visit = (node: DiffNode, path: Path, inherited: Verdict): void => {
    if (!differs(node)) return;
    const verdict = verdictOf(node, inherited);
    if (highlightsNoise || !isQuiet(verdict)) for (const sentence of describe(node)) found.push({ path, sentence });
    if (node.kind === 'swap') return;
    for (const child of childrenOf(node)) {
      const step = node.kind === 'document' ? undefined : (child.key ?? child.to ?? child.from);
      if (differs(child)) visit(child, step === undefined ? path : [...path, step], verdict);
    }
  };
  visit(tree, [], 'real');
  return found;
}

const MASKED = 'The difference lies in a masked secret.';

function describe(node: DiffNode): string[] {
  if (node.status === 'same') return ['The value stays the same: only its sensitivity changes.'];
  if (node.status !== 'changed') {
    const name = describeOddities(node.key ?? '').map((oddity) => `The name ${oddity}.`);
    const text = node.kind === 'value' && typeof node.value === 'string' ? node.value : '';
    return [...name, ...describeOddities(text).map((oddity) => `The ${node.status} value ${oddity}.`)];
  }
  switch (node.kind) {
    case 'swap':
      return describeSwap(node);
    case 'document': {
      const { content, before, after } = node;
      if (differs(content) || before === undefined || after === undefined) return [];
      return node.encoding
        ? ['What it decodes to reads the same: only the bytes differ.']
        : describeTextChange(before, after);
    }
    case 'list': {
      const kept = node.children.filter(({ from, to }) => from !== undefined && to !== undefined);
      const inNewOrder = kept.toSorted((a, b) => Number(a.to) - Number(b.to));
      const moves = inNewOrder.some(({ from }, index) => Number(from) < Number(inNewOrder[index - 1]?.from));
      return node.verdict && moves ? ['The order of its items changes.'] : [];
    }
    default:
      return [];
  }
}

function describeSwap({ before, after }: SwapNode): string[] {
  const [was, is] = [typeOf(before), typeOf(after)];
  if (was && is && was !== is) return [`The type changes from ${was} to ${is}.`];
  if (before.kind !== 'value' || after.kind !== 'value') return [];
  if (typeof before.value !== 'string' || typeof after.value !== 'string') return [];
  return before.value === after.value ? [MASKED] : describeTextChange(before.value, after.value);
}

function typeOf(node: DiffNode): string | undefined {
  if (node.kind === 'value') return scalarType(node.value);
  if (node.kind === 'document') return 'a string';
  return node.kind === 'map' || node.kind === 'list' ? `a ${node.kind}` : undefined;
}

/** Any type may be null. */
function scalarType(value: Scalar): string | undefined {
  if (value === null) return undefined;
  if (typeof value !== 'object') return `a ${typeof value}`;
  return /^[-+.\deE]+$/.test(value.exact) ? 'a number' : 'an unquoted word';
}
