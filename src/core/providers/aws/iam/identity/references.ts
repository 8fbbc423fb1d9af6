/** What the configuration says of a value that the plan does not know. */
import type { Value } from '../../../../base/json/value';
import { planIndex, type PlanIndex } from '../../../../config/plan-index';
import { constantBehind, sourcesOf, type ResourceSource, type Source } from '../../../../config/sources';
import type { Resource } from '../../../../engine/access/resource';
import type { BodyItem } from '../../../../model/configuration';
import type { InputChange, Instance } from '../../../../model/input';

export interface Referred {
  addresses: string[];
  /** The ARNs of policies that variables supply. */
  arns: string[];
  /** No local or other variable adds to them. */
  exact: boolean;
}

const POLICY_ARN = /^arn:[^:]+:iam::\w+:policy\//;

export function expressionOf({ unit, instance }: Resource, attribute: string): BodyItem | undefined {
  return planIndex(unit.input).blockOf(instance)?.body.get(attribute);
}

/** Variables and outputs are followed, and those that are null or empty left out. */
export function sourcesOfAttribute(resource: Resource, attribute: string): Source[] {
  const expression = expressionOf(resource, attribute);
  if (expression === undefined) return [];
  return sourcesOf(planIndex(resource.unit.input), resource.instance as InputChange, expression);
}

export function constantOfAttribute(resource: Resource, attribute: string): Value | undefined {
  const { unit, instance } = resource;
  return constantBehind(planIndex(unit.input), instance as InputChange, expressionOf(resource, attribute));
}

export function referredTo(resource: Resource, attribute: string): Referred {
  const referred: Referred = { addresses: [], arns: [], exact: true };
  for (const source of sourcesOfAttribute(resource, attribute)) {
    if (source.kind === 'resource') {
      const all = instancesIn(planIndex(resource.unit.input), source);
      const meant = source.key === undefined ? all.values() : [all.get(source.key)];
      for (const instance of meant) if (instance) referred.addresses.push(instance.address);
      referred.exact &&= all.size > 0;
    } else {
      const values = source.kind === 'known' ? [source.value].flat() : [undefined];
      if (values.every(isPolicyArn)) referred.arns = referred.arns.concat(values);
      else referred.exact = false;
    }
  }
  return { ...referred, addresses: [...new Set(referred.addresses)] };
}

/** A policy that was read while planning is only in the prior state. */
function instancesIn(index: PlanIndex, { group }: ResourceSource): Map<unknown, Instance> {
  const isRead = group.changes.size === 0 && group.name.startsWith('data.aws_iam_policy.');
  return (isRead && index.stored(group)) || group.changes;
}

function isPolicyArn(value: unknown): value is string {
  return typeof value === 'string' && POLICY_ARN.test(value);
}
