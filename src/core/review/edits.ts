/** Puts what a change does in a form to compare: between two revisions, and between the changes of one plan. */
import { oncePer } from '../base/collections';
import { readable, UNSEEN } from '../base/json/placeholder';
import { holdsMask } from '../engine/secrets/masks';
import { childrenOf, isPolicy, type DiffNode } from '../model/diff-tree';
import type { Change } from '../model/review';
import { differencesOf, type Difference } from '../model/verdict';
import { namesOf, stepsTo, type Step } from './member-names';
import { differs, matters } from './predicates';

/** The differences that make the change what it is: beside a real one, noise and muted ones are not among them. */
export const editsOf = oncePer((change: Change): Difference[] => {
  const all = differencesOf(change.tree);
  return all.filter(({ verdict }) => (matters(change) ? matters({ verdict }) : verdict === change.verdict));
});

export function editsOnlyPolicies({ attributes, policies = [] }: Change): boolean {
  const names = new Set(policies.map(({ path }) => path[0]));
  return names.has(undefined) || attributes.every(({ verdict, path }) => verdict !== 'real' || names.has(path[0]));
}

/** Equal for edits that give the same values to the same places. */
export function editsKey({ tree }: Change, edits: Pick<Difference, 'node' | 'trail'>[]): string {
  return JSON.stringify(edits.map(({ node, trail }) => [stepsTo(tree, trail).map(placeOf), contentOf(node)]));
}

/** An edited member is known by its name. Where one is added or removed, its position may be the point. */
function placeOf({ name, node, list }: Step): unknown {
  const names = list && node.status === 'changed' ? namesOf(list, node) : [];
  return names.length > 0 ? names.map(({ key, value }) => [key, value]) : name;
}

/** A policy is drawn in a canonical order, so its spelling and its unchanged statements are no part of the edit. */
function contentOf(node: DiffNode, inPolicy = false): unknown[] {
  const children = childrenOf(node).filter((child) => !inPolicy || node.key !== 'Statement' || differs(child));
  return [
    node.kind,
    node.status,
    node.verdict,
    node.forcesReplacement,
    node.kind === 'value' ? node.value : node.kind === 'omitted' && node.count,
    node.kind === 'document' && [node.encoding, node.predicted, differs(node.content) || [node.before, node.after]],
    children.map((child) => [
      child.key,
      inPolicy || [child.from, child.to],
      contentOf(child, inPolicy || isPolicy(node)),
    ]),
  ];
}

/** Two masks look alike whatever is behind them, and so do two changes that plan text does not show. */
function hidesDifference(node: DiffNode): boolean {
  if (node.status === 'same') return false;
  if (node.kind === 'value' && node.value === readable(UNSEEN)) return true;
  return node.kind === 'secret' || 'masked' in node || holdsMask(node.key) || childrenOf(node).some(hidesDifference);
}

export function hidesEdit({ node, path }: Pick<Difference, 'node' | 'path'>): boolean {
  return hidesDifference(node) || path.some((step) => typeof step === 'string' && holdsMask(step));
}

export function holdsUnknown(node: DiffNode): boolean {
  return node.kind === 'unknown' || childrenOf(node).some(holdsUnknown);
}
