/** Access that a resource grants or limits by its other arguments, or by what it is attached to. */
import { combineAccess, type PolicyChange } from '../../model/access';
import type { ByResourceType } from '../../model/by-resource-type';
import { tells } from '../../model/capabilities';
import type { JudgedUnit } from '../judge/unit';
import { resourceOf, type Resource } from './resource';

/** Gives all of a real change's `policies`, or nothing to leave those that its diff found. */
export type GrantsOf = (resource: Resource) => PolicyChange[] | undefined;

const ACTIONS = new Set(['create', 'update', 'replace', 'delete']);

export function judgeGrants(unit: JudgedUnit, providers: ByResourceType<GrantsOf>): void {
  if (tells(unit.input).values === 'none') return;
  for (const [source, change] of unit.changes) {
    const applies = source.mode === 'managed' && change.verdict === 'real' && ACTIONS.has(change.action);
    const policies = applies ? providers.of(source.type)?.(resourceOf(unit, source)) : undefined;
    if (policies) Object.assign(change, { access: combineAccess(policies), policies });
  }
}
