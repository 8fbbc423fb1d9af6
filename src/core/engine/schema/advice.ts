/** Says when a provider's schema could settle a change that is real for want of one. */
import { listed } from '../../base/listed';
import { counted } from '../../base/words';
import { childrenOf, type DiffNode } from '../../model/diff-tree';
import { SCHEMA_COMMAND, type InputChange } from '../../model/input';
import type { Change, Notice } from '../../model/review';
import { differencesOf } from '../../model/verdict';
import type { Schemas } from './types';

export function schemaAdvice(units: { changes: Map<InputChange, Change> }[], schemas: Schemas): Notice[] {
  const unsettled = units
    .flatMap(({ changes }) => [...changes])
    .filter(([source, { action, verdict }]) => source.mode === 'managed' && action === 'update' && verdict === 'real')
    .filter(([source, change]) => !schemas.of(source) && (movesMembers(change.tree) || hasUnexplainedUnknown(change)));
  if (unsettled.length === 0) return [];
  const providers = [...new Set(unsettled.map(([{ provider }]) => provider))];
  const message =
    `Plansift has no schema for these resources of ${listed(providers)}, so it cannot tell sets from lists or which values are computed. ` +
    `With one, ${counted(unsettled.length, 'change')} may be partly or wholly noise. ` +
    `Save the output of \`${SCHEMA_COMMAND}\`, and pass it with --schema or drop it on the page.`;
  return [{ id: 'no-schema', message, addresses: [...new Set(unsettled.map(([{ address }]) => address))] }];
}

/** In a set, a member that is removed and one that is added may be the same. */
function movesMembers(node: DiffNode): boolean {
  if (node.status !== 'changed' || node.kind === 'document') return false;
  const children = childrenOf(node);
  const has = (status: DiffNode['status']): boolean =>
    children.some((child) => child.status === status && child.verdict === 'real');
  return (node.kind === 'list' && has('removed') && has('added')) || children.some(movesMembers);
}

function hasUnexplainedUnknown({ cause, tree }: Change): boolean {
  const turnsUnknown = (node: DiffNode): boolean => node.kind === 'swap' && node.after.kind === 'unknown';
  return !cause && differencesOf(tree).some(({ node, verdict }) => verdict === 'real' && turnsUnknown(node));
}
