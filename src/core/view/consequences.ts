/** Tells what merely follows from another change, and groups it under that change. */
import { flatMapped, groupBy } from '../base/collections';
import type { Fix } from '../model/cause';
import { childrenOf, type DiffNode } from '../model/diff-tree';
import type { Change } from '../model/review';
import { editsOf } from '../review/edits';
import { differs, turnsUnknown } from '../review/predicates';
import { forcesReplacement } from './unknowns';

export interface Consequences {
  /** Empty where the input does not say what sets them off. */
  rootIds: string[];
  reads: Change[];
  /** What the unknown values reach. Never empty. */
  entries: Change[];
  /** The fixes that most of them share, the best first. */
  fixes: Fix[];
  /** How many of the entries the first fix takes out of the plan. */
  fixed: number;
}

/** The largest first. `causeOf` may give several roots one name, as for one tag on many resources. */
export function consequencesOf(changes: Change[], causeOf: (rootId: string) => unknown): Consequences[] {
  const groups = groupBy(changes.filter(merelyFollows), ({ cause }) => cause?.rootIds[0] && causeOf(cause.rootIds[0]));
  return [...groups.values()]
    .flatMap((members) => {
      const entries = members.filter(({ action }) => action !== 'read');
      const advised = entries.filter(({ cause }) => cause?.fixes.length);
      const [common = []] = [...groupBy(advised, ({ cause }) => cause?.fixes[0]?.text).values()].sort(
        (a, b) => b.length - a.length,
      );
      const group = {
        rootIds: [...new Set(members.flatMap(({ cause }) => cause?.rootIds ?? []))],
        reads: members.filter(({ action }) => action === 'read'),
        entries,
        fixes: common[0]?.cause?.fixes ?? [],
        fixed: common.length,
      };
      return entries.length > 0 ? [group] : [];
    })
    .sort((a, b) => b.entries.length - a.entries.length);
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

/** Whether a policy of the change is set aside on a prediction, which the plan cannot confirm. */
export function isGuessed({ verdict, access, policies = [], attributes }: Change): boolean {
  if (verdict === 'likely-noise' && access !== undefined && !policies.some(({ domain }) => domain)) return true;
  const guessed = flatMapped(attributes, (each) => (each.verdict === 'likely-noise' ? [each.path[0]] : []));
  return policies.some(({ predicted, path }) => predicted && guessed.includes(path[0]));
}
