/** Tells a value that merely becomes "known after apply" from one that somebody edited. */
import { childrenOf, type DiffNode } from '../model/diff-tree';
import type { Change, Verdict } from '../model/review';
import { editsOf, turnsUnknown } from '../review/edits';
import { differs, hasHighlight, verdictOf } from './highlight';

/** Whether every highlighted difference in the node is a value that becomes unknown. */
export function onlyTurnsUnknown(node: DiffNode, inherited: Verdict = 'real'): boolean {
  if (turnsUnknown(node) || node.kind === 'unknown') return true;
  if (node.kind === 'swap' || node.status !== 'changed') return false;
  const verdict = verdictOf(node, inherited);
  const inner = childrenOf(node).filter((child) => hasHighlight(child, verdict));
  return inner.length > 0 && !gainsUnknownMember(node) && inner.every((child) => onlyTurnsUnknown(child, verdict));
}

/** Whether a list in the node grows by a member that is not known yet. That is a change, whatever the member will be. */
export function gainsUnknownMember(node: DiffNode): boolean {
  if (node.status !== 'changed' || node.kind === 'swap') return false;
  const members = childrenOf(node);
  const added = members.filter(({ status, kind }) => status === 'added' && kind === 'unknown');
  // One unknown document may stand for any number of statements, or for none.
  const grows =
    node.kind === 'list' &&
    node.key !== 'Statement' &&
    added.length > members.filter(({ status }) => status === 'removed').length;
  return grows || members.some(gainsUnknownMember);
}

/** Like `onlyTurnsUnknown`, but members may also give way to an unknown one, which cannot be paired with any. */
function addsNothingKnown(node: DiffNode): boolean {
  if (turnsUnknown(node) || node.kind === 'unknown') return true;
  if (node.kind === 'swap' || node.status !== 'changed') return false;
  const inner = childrenOf(node).filter((child) => differs(child) && child.verdict !== 'noise');
  const kept = inner.filter(({ status }) => status !== 'removed');
  const explainsRemovals = kept.length === inner.length || kept.some(({ kind }) => kind === 'unknown');
  return kept.length > 0 && explainsRemovals && kept.every(addsNothingKnown);
}

/** Whether the change is in the plan only because values are unknown until the apply. */
export function merelyFollows(change: Change): boolean {
  const { section, action, verdict, policies = [], cause, previousAddress, imported, triggersAction } = change;
  if (action === 'read') return cause !== undefined && verdict === 'noise';
  if (section === 'drift' || (action !== 'update' && action !== 'replace')) return false;
  if (previousAddress !== undefined || imported || triggersAction || verdict === 'muted') return false;
  // The rows of an undecided firewall or role may say no more than that a value is unknown.
  const told = policies.filter(({ domain, access }) => !domain || access !== 'undecided');
  if (told.some(({ gained, lost }) => gained.length + lost.length > 0)) return false;
  if (verdict !== 'real') return cause !== undefined;
  const edits = editsOf(change);
  // Without an unknown that forces it, a replacement was asked for.
  if (action === 'replace' && !forcesReplacement(change.tree)) return false;
  return edits.length > 0 && edits.every(({ node }) => addsNothingKnown(node));
}

export function forcesReplacement(node: DiffNode): boolean {
  return node.forcesReplacement ?? (node.status === 'changed' && childrenOf(node).some(forcesReplacement));
}

/** Whether a policy of the change is set aside on a prediction, which the plan cannot confirm. */
export function isGuessed({ verdict, access, policies = [], attributes }: Change): boolean {
  if (verdict === 'likely-noise' && access !== undefined && !policies.some(({ domain }) => domain)) return true;
  const guessed = attributes.flatMap((each) => (each.verdict === 'likely-noise' ? [each.path[0]] : []));
  return policies.some(({ predicted, path }) => predicted && guessed.includes(path[0]));
}
