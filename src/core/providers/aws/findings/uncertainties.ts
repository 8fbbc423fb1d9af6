/** Where an unknown policy, a prediction or a policy that is not in the input could change a gate's answer. */
import { isPlaceholder } from '../../../base/json/placeholder';
import { valueAt } from '../../../base/json/value';
import { resourceOf, type Resource } from '../../../engine/access/resource';
import { uncertain } from '../../../engine/findings/uncertainties';
import type { JudgedUnit } from '../../../engine/judge/unit';
import { domainOf, type Identity, type PolicyChange } from '../../../model/access';
import { tells } from '../../../model/capabilities';
import type { Uncertainty } from '../../../model/finding';
import { permissionText } from '../grants/as-statements';
import { newTarget } from '../grants/moved-policy';
import { attachesToPermissionSet, BOUNDARY_ATTACHMENT, heldByPermissionSets } from '../grants/permission-sets';
import { rulesOutGain } from '../iam/comparison';
import { countsByName } from '../iam/identity/access';
import { affectedIn } from '../iam/identity/affected';
import { setsArgument } from '../iam/identity/arguments';
import { attachedTo, withStyle } from '../iam/identity/attached';
import { boundaryOf } from '../iam/identity/boundary';
import { documentAt, type HeldPolicy } from '../iam/identity/documents';
import { effectiveOf } from '../iam/identity/effective';
import { driftedIdentitiesIn, identitiesIn, type Grantee } from '../iam/identity/grantees';
import { mayHideRoute } from './escalation-routes';
import { routesIn } from './held-routes';
import { mayExposeMore, policyExposures } from './open-requests';
import { possibleRaces } from './permission-race';

type Found = [id: Uncertainty['id'], reason: string];

const PREDICTED = 'Its policy is only predicted.';
const UNKNOWN_POLICY = 'Its policy is known only after apply, or is not shown.';
const UNKNOWN_LIST = 'Its list of policies or groups is partly unknown.';

export function uncertainties(unit: JudgedUnit, identities: Identity[]): Uncertainty[] {
  if (tells(unit.input).values === 'none') return [];
  const inChanges = [...unit.changes].flatMap(([source, change]) => {
    const policies = source.mode === 'managed' && source.after !== null ? (change.policies ?? []) : [];
    return policies
      .filter((policy) => domainOf(policy) === 'aws')
      .flatMap((policy) => inPolicy(resourceOf(unit, source), policy))
      .map(([id, reason]) => uncertain(id, change, reason));
  });
  const inPermissionSets = [...unit.changes].flatMap(([source, change]) =>
    (attachesToPermissionSet(source.type) ? heldByPermissionSets(resourceOf(unit, source)) : [])
      .flatMap((held) => inUnseenPolicies(held, unit))
      .map(([id, reason]) => uncertain(id, change, reason)),
  );
  const indexes = [identitiesIn(unit), driftedIdentitiesIn(unit) ?? []].flat();
  const at = (grantee: Grantee, found: Found[]): Uncertainty[] =>
    found.map(([id, reason]) => uncertain(id, { address: grantee.address, unit: unit.input.unit }, reason));
  return [
    ...inChanges,
    ...inPermissionSets,
    ...indexes.flatMap(affectedIn).flatMap((grantee) => at(grantee, inIdentity(grantee))),
    ...identitiesIn(unit).grantees.flatMap((grantee) => at(grantee, inArguments(grantee))),
    ...possibleRaces(unit, identities).map((consumer) =>
      uncertain(
        'permission-race',
        consumer,
        'It refers to a local, so the plan does not show whether it waits for the grant to its role.',
      ),
    ),
  ];
}

function inPolicy(resource: Resource, { kind, path, access, predicted }: PolicyChange): Found[] {
  if (resource.instance.type === BOUNDARY_ATTACHMENT && access === 'undecided')
    return [['privilege-escalation', 'Its new boundary is not in the input.']];
  if (kind === 'ceiling') return [];
  const id = kind === 'identity' ? 'privilege-escalation' : 'public-access';
  if (predicted) return [[id, PREDICTED]];
  if (rulesOutGain(access)) return [];
  const text = path.length > 0 ? documentAt(resource, 'after', path).text : (permissionText(resource) ?? '');
  if (text === undefined) return isPolicyAt(resource, path) ? [[id, UNKNOWN_POLICY]] : [];
  if (kind === 'identity') return mayHideRoute(text) ? [[id, 'Part of its policy is not known.']] : [];
  if (newTarget(resource) === 'unknown' && policyExposures(text).length > 0)
    return [[id, 'The resource that its public policy applies to is known only after apply.']];
  return mayExposeMore(text)
    ? [[id, 'Its policy names a value that is unknown, or an OIDC issuer that strangers may use too.']]
    : [];
}

/** A policy that is taken away has no text either. */
function isPolicyAt(resource: Resource, path: PolicyChange['path']): boolean {
  return isPlaceholder(valueAt(resource.after, path));
}

function inIdentity(grantee: Grantee): Found[] {
  const { unit } = grantee.identities;
  const { entries, claims } = effectiveOf(grantee);
  const unknown = claims.filter((claim) => claim.unknown);
  const lists = unknown.filter(({ attachment }) => attachment.type.style !== 'single');
  const hasSecondOwner = claims.some(({ attachment }) => attachment.type.style === 'exclusive') || lists.length > 0;
  const { changedBy, after } = boundaryOf(grantee) ?? {};
  const liftsUnseen =
    changedBy &&
    after &&
    boundaryOf(grantee)?.before &&
    (after.document?.predicted || routesIn(unit).textOf(after.document, after.key) === undefined);
  const found: (Found | false | undefined)[] = [
    unknown.length > 0 && ['privilege-escalation', UNKNOWN_LIST],
    lists.some(({ before }) => before?.size) && ['exclusive-detach', UNKNOWN_LIST],
    hasSecondOwner &&
      unknown.length > 0 &&
      claims.filter(({ after: list }) => list?.size).length > 1 && ['attachment-conflict', UNKNOWN_LIST],
    liftsUnseen && ['privilege-escalation', 'Its new boundary is not in the input.'],
  ];
  return [...inUnseenPolicies(entries, unit), ...found.filter((each) => Array.isArray(each))];
}

function inUnseenPolicies(policies: HeldPolicy[], unit: JudgedUnit): Found[] {
  return policies.flatMap((policy): Found[] => {
    const { held, key } = policy;
    if (held.before === held.after || !countsByName(policy) || routesIn(unit).textOf(undefined, key) !== undefined)
      return [];
    return held.after
      ? [['privilege-escalation', 'It gets a policy or a group whose permissions are not in the input.']]
      : [['wider:aws', 'It loses a policy or a group that is not in the input, and that may hold a Deny.']];
  });
}

/** A plan does not show a dynamic `inline_policy` block. */
function inArguments(grantee: Grantee): Found[] {
  const isOpen = grantee.attachments.some(
    (attachment) => attachment.type.style === 'argument' && setsArgument(attachment) === undefined,
  );
  const hasUnowned = (): boolean =>
    Object.values(attachedTo(grantee)).some(({ claims, after }) =>
      [...after.keys()].some((key) => !withStyle(claims, 'single').some((claim) => claim.after?.has(key))),
    );
  return isOpen && hasUnowned()
    ? [['deprecated-argument', 'It has policies that no resource manages, which a dynamic block may set.']]
    : [];
}
