/** The IAM resources of one Input, and which of their changes bear on access. */
import { groupBy } from '../../../../base/collections';
import { equalValues, member, type Value } from '../../../../base/json/value';
import { plannedPeriod, textOf, type Period, type Resource } from '../../../../engine/access/resource';
import type { JudgedUnit } from '../../../../engine/judge/unit';
import { ATTACHMENT_TYPES } from './attachment-types';

export function isIam(type: string): boolean {
  return type.startsWith('aws_iam_') && type !== 'aws_iam_policy_document';
}

export function plannedIamPeriod(unit: JudgedUnit): Period {
  const { resources, observed } = plannedPeriod(unit, isIam);
  return { resources: observed ? withMovesJoined(resources) : resources, observed };
}

/** States record no moves: an identity that only changed its address looks deleted and created. */
function withMovesJoined(resources: Resource[]): Resource[] {
  const idOf = ({ instance }: Resource, values: Value): string | undefined =>
    instance.mode === 'managed' ? textOf(values, 'unique_id') : undefined;
  const gone = groupBy(
    resources.filter(({ after }) => after === null),
    (each) => idOf(each, each.before),
  );
  gone.delete(undefined);
  const moved = new Set<Resource>();
  const joined = resources.map((resource) => {
    const former = resource.before === null ? gone.get(idOf(resource, resource.after))?.[0] : undefined;
    if (!former) return resource;
    moved.add(former);
    return { ...resource, before: former.before, masks: [...resource.masks, ...former.masks] };
  });
  return joined.filter((resource) => !moved.has(resource));
}

const BEARS_ON_ACCESS = ['managed_policy_arns', 'inline_policy', 'permissions_boundary', 'policy'];

/** An identity or a managed policy is often updated only for a tag, or for when it was last used. */
export function altersAccess({ instance, change, before, after }: Resource): boolean {
  if (change?.action !== 'update' || ATTACHMENT_TYPES.has(instance.type)) return change !== undefined;
  return BEARS_ON_ACCESS.some((name) => !equalValues(member(before, name), member(after, name)));
}
