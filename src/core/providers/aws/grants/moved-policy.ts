/** A policy that is a resource of its own can turn to another bucket, key or queue, which gains all that it grants. */
import { isText, UNKNOWN } from '../../../base/json/placeholder';
import { isMap, member } from '../../../base/json/value';
import { planIndex } from '../../../config/plan-index';
import { isReplaced, textOf, type Resource } from '../../../engine/access/resource';
import type { PolicyChange } from '../../../model/access';
import type { InputChange } from '../../../model/input';
import { comparerOf } from '../iam/comparer';
import { together, undecided, withBasis } from '../iam/comparison';
import { ATTACHMENT_TYPES } from '../iam/identity/attachment-types';
import { documentAt } from '../iam/identity/documents';
import { referredTo } from '../iam/identity/references';
import { partitionOf } from '../partition';
import { policyKindAt } from '../policy-attributes';

/** These are policies by themselves, or are judged with the identity that holds them. */
const WITHOUT_TARGET = new Set([
  'aws_iam_policy',
  'aws_iot_policy',
  'aws_organizations_policy',
  ...ATTACHMENT_TYPES.keys(),
]);
/** Any other argument of such a resource says which object its policy is for. */
const NOT_THE_TARGET =
  /^(id|description|name_prefix|state|status|etag|enable_hybrid)$|polic|revision|version|_(time|date|at)$/;

/** The provider fills these in with the caller's account. */
const OWNER = /^(registry_id|account_id|domain_owner)$/;

function policyAttribute({ instance, before, after }: Resource): string | undefined {
  if (
    !/_(policy|vault_lock)$/.test(instance.type) ||
    WITHOUT_TARGET.has(instance.type) ||
    !isMap(before) ||
    !isMap(after)
  )
    return undefined;
  // Plan text hides a policy that does not change.
  const names = [
    ...Object.keys(after),
    'policy',
    'policy_document',
    'access_policies',
    'access_policy',
    'inline_policy',
  ];
  const known = names.find((name) => ![undefined, 'look-alike'].includes(policyKindAt(instance.type, [name], after)));
  return known ?? Object.keys(before).find((name) => String(before[name]).includes('"Statement"') && name === 'policy');
}

/** Whether the policy turns to another object. The object that replaces its old one counts as the same. */
export function newTarget(resource: Resource): 'other' | 'unknown' | undefined {
  const { before, after, change } = resource;
  if (policyAttribute(resource) === undefined) return undefined;
  const targets = (change?.attributes ?? []).flatMap(({ path: [name, below], verdict }) => {
    const isTarget = verdict === 'real' && below === undefined && !NOT_THE_TARGET.test(String(name));
    const [old, current] = [member(before, name ?? ''), member(after, name ?? '')];
    if (!isTarget || !isText(old) || old === '' || typeof current !== 'string') return [];
    return current === UNKNOWN ? unknownTarget(resource, String(name)) : 'other';
  });
  return targets.includes('other') ? 'other' : targets[0];
}

function unknownTarget(resource: Resource, attribute: string): ('other' | 'unknown')[] {
  const { unit, source } = resource;
  // What the provider fills in turns unknown in any replacement, and does not force it.
  const forcing = source?.replacePaths?.map(([name]) => name) ?? [];
  const isSet =
    source && (unit.tracer.isConfigured(source, [attribute]) ?? (forcing.length === 0 && !OWNER.test(attribute)));
  if (!isSet && !forcing.includes(attribute)) return [];
  const target = targetBehind(resource, attribute);
  return target === 'successor' ? [] : [target];
}

/** For an unknown attribute: whether it refers to the object that replaces the one it named, or to another. */
export function targetBehind(resource: Resource, attribute: string): 'successor' | 'other' | 'unknown' {
  const old = textOf(resource.before, attribute);
  const { addresses, exact } = referredTo(resource, attribute);
  const objects = addresses.flatMap((address) => planIndex(resource.unit.input).changeAt(address) ?? []);
  if (old === undefined || !exact || objects.length === 0) return 'unknown';
  const wasTarget = ({ before }: InputChange): boolean => isMap(before) && Object.values(before).includes(old);
  if (objects.every(wasTarget)) return 'successor';
  return objects.every((object) => object.mode === 'managed' && !wasTarget(object)) ? 'other' : 'unknown';
}

/** Stands in place of the comparison of its two texts. */
export function judgeMovedPolicy(resource: Resource): PolicyChange | undefined {
  const { unit, instance, change } = resource;
  const [target, name] = [
    change?.action === 'update' || isReplaced(resource) ? newTarget(resource) : undefined,
    policyAttribute(resource),
  ];
  if (!target || name === undefined) return undefined;
  const kind = policyKindAt(instance.type, [name], resource.after) as PolicyChange['kind'] | undefined;
  const context = { kind: kind ?? 'resource', resourceType: instance.type, partition: partitionOf(unit.input) };
  const [before, after] = [documentAt(resource, 'before', [name]), documentAt(resource, 'after', [name])];
  const comparer = comparerOf(unit.tables);
  const both = together(
    comparer.compare(undefined, after.text, context),
    comparer.compare(before.text, undefined, context),
  );
  const moved = withBasis(both, 'The policy moves: the new target gets all of it, and the old one loses all of it.');
  const isShown = before.text !== undefined && after.text !== undefined;
  return {
    path: [name],
    kind: context.kind,
    ...(target === 'other' && isShown
      ? moved
      : undecided(
          isShown
            ? 'The resource that the policy applies to is known only after apply.'
            : 'The policy moves, and the input does not show it.',
          both,
        )),
    ...(after.predicted && { predicted: true }),
    ...((before.sensitive || after.sensitive) && { sensitive: true }),
  };
}
