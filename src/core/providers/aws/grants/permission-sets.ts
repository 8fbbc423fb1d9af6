/** The policies and the boundary of a permission set in IAM Identity Center, which become those of its roles. */
import { groupBy, oncePer } from '../../../base/collections';
import { holdsPlaceholder } from '../../../base/json/placeholder';
import { isMap, listAt, member, type Value } from '../../../base/json/value';
import { planIndex } from '../../../config/plan-index';
import { resourceOf, textOf, type Resource, type Side } from '../../../engine/access/resource';
import type { JudgedUnit } from '../../../engine/judge/unit';
import type { Comparison } from '../../../model/access';
import { comparerOf } from '../iam/comparer';
import { isGain, SAME, together, undecided, undecidedUnlessGain, withBasis } from '../iam/comparison';
import { compareHeld } from '../iam/identity/access';
import { documentAt, type HeldPolicy, type PolicyDocument } from '../iam/identity/documents';
import type { Judgement } from './judgement';
import { firstOf, textsAt } from './statement';

const ATTACHES_POLICIES = /^aws_ssoadmin_(customer_)?managed_policy_attachment(s_exclusive)?$/;
export const BOUNDARY_ATTACHMENT = 'aws_ssoadmin_permissions_boundary_attachment';
const SIDES = ['before', 'after'] as const;

export function attachesToPermissionSet(type: string): boolean {
  return ATTACHES_POLICIES.test(type);
}

/** The ARNs of AWS's policies, and the names of the customer's. */
function keysIn(values: Value | undefined): string[] {
  const references = [member(values, 'customer_managed_policy_reference') ?? []].flat();
  return [
    ...textsAt(values, 'managed_policy_arn'),
    ...textsAt(values, 'managed_policy_arns'),
    ...references.map((reference) => (isMap(reference) ? firstOf(reference, 'name') : String(reference))),
  ];
}

const resourcesIn = oncePer((unit: JudgedUnit) => {
  const resources = planIndex(unit.input)
    .ofTypes((type) => type === 'aws_iam_policy' || attachesToPermissionSet(type))
    .map((entry) => resourceOf(unit, entry));
  const by = (attribute: string, side: Side): Map<string | undefined, Resource[]> =>
    groupBy(resources, (resource) => textOf(resource[side], attribute));
  return {
    policies: { before: by('name', 'before'), after: by('name', 'after') },
    attachments: { before: by('permission_set_arn', 'before'), after: by('permission_set_arn', 'after') },
  };
});

/** A permission set takes the policy of that name in each account. The one in the plan stands for them. */
function documentNamed({ unit }: Resource, name: string, side: Side): PolicyDocument | undefined {
  const [policy, namesake] = resourcesIn(unit).policies[side].get(name) ?? [];
  return policy && !namesake ? documentAt(policy, side, ['policy']) : undefined;
}

/** What the resource attaches and detaches: one list for each permission set, since it may move to another. */
export function heldByPermissionSets(resource: Resource): HeldPolicy[][] {
  const sets = SIDES.map((side) => textOf(resource[side], 'permission_set_arn'));
  const moves =
    resource.before !== null &&
    resource.after !== null &&
    member(resource.before, 'permission_set_arn') !== member(resource.after, 'permission_set_arn');
  const heldOn = (sides: readonly Side[], set: string | undefined): HeldPolicy[] => {
    const others = (side: Side): Resource[] =>
      set && resource.change?.section === 'plan' ? (resourcesIn(resource.unit).attachments[side].get(set) ?? []) : [];
    const keys = new Set(sides.flatMap((side) => keysIn(resource[side])));
    return [...keys].map((key) => {
      const [before = false, after = false] = SIDES.map((side) =>
        [...(sides.includes(side) ? [resource] : []), ...(holdsPlaceholder(key) ? [] : others(side))].some((each) =>
          keysIn(each[side]).includes(key),
        ),
      );
      // An edit of a policy that stays attached is judged on the policy.
      const documentOn = (side: Side, held: boolean): PolicyDocument | undefined =>
        held && before !== after ? documentNamed(resource, key, side) : undefined;
      return { key, held: { before, after }, before: documentOn('before', before), after: documentOn('after', after) };
    });
  };
  return moves ? SIDES.map((side, at) => heldOn([side], sets[at])) : [heldOn(SIDES, sets[0] ?? sets[1])];
}

export function judgePermissionSetPolicies(resource: Resource): Judgement {
  const lists = heldByPermissionSets(resource);
  let comparison = lists.map((held) => compareHeld(held, comparerOf(resource.unit.tables))).reduce(together);
  if (resource.before !== null && keysIn(resource.after).some(holdsPlaceholder))
    comparison = undecided('Which policies it attaches is not shown, or known only after apply.', comparison);
  if (resource.before === null && resource.instance.type.endsWith('_exclusive'))
    comparison = undecidedUnlessGain(
      comparison,
      'A new *_exclusive resource removes whatever it does not list, and the input does not show what is attached now.',
    );
  // Destroying an exclusive list leaves the policies attached.
  if (resource.after === null && resource.instance.type.endsWith('_exclusive')) comparison = SAME;
  return { ...comparison, kind: 'identity', ...marksOf(lists.flat().flatMap(({ before, after }) => [before, after])) };
}

/** The text of the boundary on one side: from the plan, or else from the table of AWS's policies. */
export function boundaryOn(resource: Resource, side: Side): { key?: string; text?: string; document?: PolicyDocument } {
  const [key] = keysIn(listAt(resource[side], 'permissions_boundary')[0]);
  const document = key === undefined ? undefined : documentNamed(resource, key, side);
  return { key, document, text: document?.text ?? comparerOf(resource.unit.tables).awsPolicies?.textOf(key ?? '') };
}

export function judgePermissionSetBoundary(resource: Resource): Judgement {
  const [before, after] = [boundaryOn(resource, 'before'), boundaryOn(resource, 'after')];
  const comparison = ((): Comparison => {
    if (resource.before === null)
      return withBasis({ ...SAME, access: 'narrower' }, 'The permission set gets a boundary.');
    if (resource.after === null)
      return withBasis({ ...SAME, access: 'wider' }, 'The permission set loses its boundary.');
    if (member(resource.before, 'permission_set_arn') !== member(resource.after, 'permission_set_arn'))
      return withBasis({ ...SAME, access: 'mixed' }, 'One permission set loses its boundary, and another gets it.');
    if (before.key !== undefined && before.key === after.key) return SAME;
    if (before.text === undefined || after.text === undefined) return undecided('Its permissions boundary changes.');
    const held = [
      { key: before.key ?? '', held: { before: true, after: false }, before: before.document },
      { key: after.key ?? '', held: { before: false, after: true }, after: after.document },
    ];
    const swap = compareHeld(held, comparerOf(resource.unit.tables));
    return isGain(swap.access)
      ? withBasis(swap, 'These are changes to its permissions boundary, which grants nothing by itself.')
      : swap;
  })();
  return { ...comparison, kind: 'ceiling', ...marksOf([before.document, after.document]) };
}

function marksOf(documents: (PolicyDocument | undefined)[]): Pick<Judgement, 'predicted' | 'sensitive'> {
  return {
    ...(documents.some((document) => document?.predicted) && { predicted: true }),
    ...(documents.some((document) => document?.sensitive) && { sensitive: true }),
  };
}
