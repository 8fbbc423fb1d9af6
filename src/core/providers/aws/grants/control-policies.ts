/** What attaching or detaching a service or resource control policy does to an account, a unit or the root. */
import { groupBy, oncePer } from '../../../base/collections';
import { UNKNOWN } from '../../../base/json/placeholder';
import { member } from '../../../base/json/value';
import { planIndex } from '../../../config/plan-index';
import { resourceOf, textOf, type Resource, type Side } from '../../../engine/access/resource';
import type { JudgedUnit } from '../../../engine/judge/unit';
import type { Comparison } from '../../../model/access';
import { comparePolicySets } from '../iam/compare';
import { comparerOf } from '../iam/comparer';
import { SAME, together, undecided, withBasis } from '../iam/comparison';
import { documentAt, type PolicyDocument } from '../iam/identity/documents';
import { referredTo } from '../iam/identity/references';
import { policyKindAt } from '../policy-attributes';
import type { Judgement } from './judgement';

export const CONTROL_POLICY_ATTACHMENT = 'aws_organizations_policy_attachment';
const POLICY_TYPE = 'aws_organizations_policy';
/** AWS attaches these everywhere unless they are taken away. */
const FULL_ACCESS = /^p-(RCP)?FullAWSAccess$/;
const ALLOW_ALL = JSON.stringify({ Statement: { Effect: 'Allow', Action: '*', Resource: '*' } });
const UNSEEN = 'The input does not show the policy, which may allow or deny anything.';

type Attached = Pick<PolicyDocument, 'text' | 'predicted'> & { sensitive?: boolean; type?: string };

const organizationIn = oncePer((unit: JudgedUnit) => {
  const [policies = [], attachments = []] = [POLICY_TYPE, CONTROL_POLICY_ATTACHMENT].map((type) =>
    planIndex(unit.input)
      .ofType(type)
      .map((entry) => resourceOf(unit, entry)),
  );
  const byId = (side: Side): Map<string | undefined, Resource[]> =>
    groupBy(policies, (policy) => textOf(policy[side], 'id') ?? textOf(policy[side], 'policy_id'));
  const byTarget = (side: Side): Map<string | undefined, Resource[]> =>
    groupBy(attachments, (attachment) => textOf(attachment[side], 'target_id'));
  return {
    policies: { before: byId('before'), after: byId('after') },
    attachments: { before: byTarget('before'), after: byTarget('after') },
  };
});

/** `other` is a tag, backup or other policy that does not bear on access. */
function policyOf(attachment: Resource, side: Side): Attached | 'other' {
  const { unit } = attachment;
  const id = textOf(attachment[side], 'policy_id');
  if (FULL_ACCESS.test(id ?? '')) return { text: ALLOW_ALL, type: id?.includes('RCP') ? 'RESOURCE' : 'SERVICE' };
  const isUnknown = member(attachment[side], 'policy_id') === UNKNOWN;
  const { addresses = [], exact = false } = isUnknown ? referredTo(attachment, 'policy_id') : {};
  const referred = exact && addresses.length === 1 ? planIndex(unit.input).changeAt(addresses[0] ?? '') : undefined;
  const policy = id ? organizationIn(unit).policies[side].get(id)?.[0] : referred && resourceOf(unit, referred);
  if (policy?.instance.type !== POLICY_TYPE) return {};
  if (policyKindAt(POLICY_TYPE, ['content'], policy[side]) === 'look-alike') return 'other';
  return { ...documentAt(policy, side, ['content']), type: textOf(policy[side], 'type')?.split('_')[0] ?? 'SERVICE' };
}

export function judgeControlPolicy(attachment: Resource): Judgement | undefined {
  const { unit, change } = attachment;
  const sides = (['before', 'after'] as const).filter((side) => attachment[side] !== null);
  const policies = sides.map((side) => policyOf(attachment, side));
  if (policies.every((policy) => policy === 'other')) return undefined;
  const { attachments } = organizationIn(unit);
  const attachedOn = (side: Side, target: string | undefined): Resource[] =>
    target === undefined || change?.section !== 'plan' ? [] : (attachments[side].get(target) ?? []);
  const isKept = (id: string | undefined, target: string | undefined): boolean =>
    id !== undefined &&
    (['before', 'after'] as const).every((side) =>
      attachedOn(side, target).some((each) => textOf(each[side], 'policy_id') === id),
    );

  const comparisons = sides.map((side, at): Comparison => {
    const policy = policies[at];
    const target = textOf(attachment[side], 'target_id');
    if (typeof policy !== 'object' || isKept(textOf(attachment[side], 'policy_id'), target)) return SAME;
    if (policy.text === undefined) return undecided(UNSEEN);
    const kept = attachedOn('after', target)
      .filter(({ after }) => isKept(textOf(after, 'policy_id'), target))
      .map((each) => policyOf(each, 'after'))
      .flatMap((each) =>
        typeof each === 'object' && each.type === policy.type && !each.predicted ? (each.text ?? []) : [],
      );
    const [from, to] = side === 'before' ? [[...kept, policy.text], kept] : [kept, [...kept, policy.text]];
    return comparePolicySets(from, to, { kind: 'ceiling', catalogue: comparerOf(unit.tables).catalogue });
  });
  const marks = policies.filter((policy) => typeof policy === 'object');
  const comparison = comparisons.reduce(together);
  return {
    ...withBasis(
      comparison,
      'These are limits on every principal in the target account or organizational unit. They grant nothing by themselves.',
    ),
    kind: 'ceiling',
    ...(marks.some(({ predicted }) => predicted) && { predicted: true }),
    ...(marks.some(({ sensitive }) => sensitive) && { sensitive: true }),
  };
}
