/** What redaction reads from a node, and what it leaves of one. */
import {
  childrenOf,
  mapChildren,
  type BranchNode,
  type DiffNode,
  type SecretNode,
  type ValueNode,
} from '../../../model/diff-tree';
import { differencesOf, higherVerdict } from '../../../model/verdict';
import { isLabel, type Labels } from '../names';

export function textOf({ value }: ValueNode): string {
  if (typeof value === 'string') return value;
  if (typeof value === 'number') return String(value);
  return typeof value === 'object' && value !== null ? value.exact : '';
}

export function textsOf(node: DiffNode): string[] {
  if (node.kind === 'swap') return [...textsOf(node.after), ...textsOf(node.before)];
  return node.kind === 'value' ? [textOf(node)] : [];
}

export function labelsOf({ children }: BranchNode): Labels {
  return children.flatMap((child) => {
    const { key = '' } = child;
    return isLabel(key) ? textsOf(child).map((text): Labels[number] => [key, text]) : [];
  });
}

/** It keeps the node's place and its weightiest difference, and nothing of its value. */
export function secretInPlaceOf(node: DiffNode): SecretNode {
  const secret: SecretNode = { kind: 'secret', status: node.status, secret: true };
  if (node.key !== undefined) secret.key = node.key;
  if (node.from !== undefined) secret.from = node.from;
  if (node.to !== undefined) secret.to = node.to;
  if (forcesReplacement(node)) secret.forcesReplacement = true;
  for (const { verdict, rule } of differencesOf(node).map((difference) => difference.node)) {
    if (!verdict || (secret.verdict && higherVerdict(secret.verdict, verdict) === secret.verdict)) continue;
    secret.verdict = verdict;
    if (rule) secret.rule = rule;
    else delete secret.rule;
  }
  return secret;
}

function forcesReplacement(node: DiffNode): boolean {
  return node.forcesReplacement ?? childrenOf(node).some(forcesReplacement);
}

/** `terraform_data` hands its `input` back as `output` without the marks. This puts them back, on short values too. */
export function withEchoMarked(tree: DiffNode): DiffNode {
  const input = tree.kind === 'map' && tree.children.find(({ key }) => key === 'input');
  return input ? mapChildren(tree, (child) => (child.key === 'output' ? markedLike(input, child) : child)) : tree;
}

function markedLike(source: DiffNode, echo: DiffNode): DiffNode {
  if (echo.kind === 'swap' && echo.after.kind === 'unknown') {
    return mapChildren(echo, (half) => (half === echo.before ? markedLike(source, half) : half));
  }
  if (source.secret || source.kind === 'secret') {
    const isBlank = echo.kind === 'unknown' || (echo.kind === 'value' && echo.value === null);
    return isBlank ? echo : { ...echo, secret: true };
  }
  if (source.kind === 'swap') return markedLike(source.after, markedLike(source.before, echo));
  if (echo.kind === 'swap') return mapChildren(echo, (half) => markedLike(source, half));
  if (source.kind !== echo.kind || (source.kind !== 'map' && source.kind !== 'list')) return echo;
  const sources = new Map(source.children.flatMap((child) => stepsTo(child).map((step) => [step, child] as const)));
  return mapChildren(echo, (child) =>
    stepsTo(child).reduce((marked, step) => {
      const partner = sources.get(step);
      return partner ? markedLike(partner, marked) : marked;
    }, child),
  );
}

function stepsTo({ key, from, to }: DiffNode): string[] {
  if (key !== undefined) return [key];
  return [...(from === undefined ? [] : [`from ${from}`]), ...(to === undefined ? [] : [`to ${to}`])];
}
