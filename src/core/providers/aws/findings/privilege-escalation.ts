/** A policy newly grants administrator access, or a known way to it. */
import { append, oncePer } from '../../../base/collections';
import { member } from '../../../base/json/value';
import { isMarked, resourceOf, textOf, type Resource, type Side } from '../../../engine/access/resource';
import { newly } from '../../../engine/findings/wording';
import type { JudgedUnit } from '../../../engine/judge/unit';
import type { Finding } from '../../../model/finding';
import type { Instance } from '../../../model/input';
import { isUnchanged } from '../iam/identity/access';
import { affectedIn } from '../iam/identity/affected';
import { attachedTo } from '../iam/identity/attached';
import { ATTACHMENT_TYPES } from '../iam/identity/attachment-types';
import { documentAt } from '../iam/identity/documents';
import { effectiveOf, type EffectivePolicy } from '../iam/identity/effective';
import { driftedIdentitiesIn, identitiesIn, type Grantee, type IdentityIndex } from '../iam/identity/grantees';
import { ADMINISTRATOR, awsPolicyText, routesGained, routesInWords, routesOf } from './escalation-routes';
import { granteeName } from './policy-names';

/** These are judged with the identity that holds them. An IoT policy reaches no IAM action. */
const NOT_STANDALONE = new Set([...ATTACHMENT_TYPES.keys(), 'aws_iam_role', 'aws_iot_policy']);

export function privilegeEscalations(unit: JudgedUnit): Finding[] {
  if (unit.changes.size === 0) return [];
  const standalone = inPolicies(unit);
  const reported = new Set(standalone.flatMap(({ changeIds }) => changeIds));
  const grantees = [identitiesIn(unit), driftedIdentitiesIn(unit) ?? []].flat().flatMap(affectedIn);
  return [...standalone, ...grantees.flatMap((grantee) => inAttached(grantee, reported))];
}

/** Policies that stand by themselves, whoever may hold them. */
function inPolicies(unit: JudgedUnit): Finding[] {
  const findings: Finding[] = [];
  for (const [source, change] of unit.changes) {
    if (source.type === 'aws_ssoadmin_managed_policy_attachment')
      findings.push(...inPermissionSet(resourceOf(unit, source)));
    if (!change.policies || source.after === null || NOT_STANDALONE.has(source.type)) continue;
    for (const { kind, access, path } of change.policies) {
      if (kind !== 'identity' || access === 'same' || access === 'narrower') continue;
      const resource = resourceOf(unit, source);
      const { text, sensitive } = documentAt(resource, 'after', path);
      if (text === undefined || routesOf([text]).length === 0) continue;
      const before = documentAt(formerSelf(resource), 'before', path).text;
      if (source.before !== null && before === undefined) continue;
      const routes = routesGained([before ?? ''], [text]);
      const fresh = source.before === null ? routes.filter((route) => isNewToHolders(route, resource)) : routes;
      findings.push(...describe(resource, fresh, sensitive));
    }
  }
  const exempt = findings.length > 0 ? boundaries(identitiesIn(unit)) : undefined;
  return findings.filter(({ address }) => !exempt?.has(address));
}

const earlierRoutes = oncePer(earlierRoutesOfHolders);

/** A new policy that takes over a grant from an inline one, say, gives its holders nothing. */
function isNewToHolders(route: string, { unit, instance }: Resource): boolean {
  const holders = earlierRoutes(identitiesIn(unit)).get(instance);
  return holders?.some((had) => !had.includes(route)) ?? true;
}

/** For each new policy, the routes that each of its holders had before. */
function earlierRoutesOfHolders(identities: IdentityIndex): Map<Instance, string[][]> {
  const index = new Map<Instance, string[][]>();
  for (const grantee of affectedIn(identities)) {
    const { entries } = effectiveOf(grantee);
    const policies = entries.flatMap(({ after }) => (after?.resource.before === null ? [after.resource.instance] : []));
    const had = policies.length > 0 ? routesOf(textsOf(entries, 'before')) : [];
    for (const policy of policies) append(index, policy, had);
  }
  return index;
}

function inPermissionSet(resource: Resource): Finding[] {
  const textAt = (side: Side): string => awsPolicyText(textOf(resource[side], 'managed_policy_arn') ?? '') ?? '';
  return describe(
    resource,
    routesGained([textAt('before')], [textAt('after')]),
    isMarked(resource),
    'its permission set',
  );
}

/** A resource that is only renamed continues the one that is destroyed. */
function formerSelf(resource: Resource): Resource {
  const otherHalf = resource.change?.rename?.changeId;
  if (otherHalf === undefined) return resource;
  return identitiesIn(resource.unit).period.resources.find(({ change }) => change?.id === otherHalf) ?? resource;
}

/** The policies that are used only as a boundary, which grants nothing and commonly allows all that it does not deny. */
function boundaries(identities: IdentityIndex): Set<string | undefined> {
  const addressOf = (key: string): string | undefined => identities.policies.resourceOf(key, 'after')?.instance.address;
  const found = new Set<string | undefined>();
  for (const { resource } of identities.grantees) {
    if (!resource || !member(resource.after, 'permissions_boundary')) continue;
    const arn = textOf(resource.after, 'permissions_boundary');
    if (arn) found.add(addressOf(arn));
    else
      for (const { instance } of identities.referredTo(resource, 'permissions_boundary').resources)
        found.add(instance.address);
  }
  for (const grantee of found.size > 0 ? identities.grantees : []) {
    for (const key of attachedTo(grantee).managed.after.keys()) found.delete(addressOf(key));
  }
  return found;
}

/** Inline policies, attachments and memberships count only if the identity had no such power before. */
function inAttached(grantee: Grantee, reported: Set<string>): Finding[] {
  const { entries } = effectiveOf(grantee);
  return entries.flatMap((entry) => {
    const policyReported = entry.family === 'managed' && reported.has(entry.after?.resource.change?.id ?? '');
    const judgedSame =
      entry.held.before &&
      entry.family === 'inline' &&
      entry.after?.path.length === 1 &&
      entry.after.resource.change?.access === 'same';
    if (isUnchanged(entry) || judgedSame || policyReported || (entry.before && entry.before.text === undefined))
      return [];
    const own = routesOf(textsOf([entry], 'after'));
    if (own.length === 0) return [];
    const joining = entry.held.before ? [] : [...attachedTo(grantee).group.writers.values()].flat();
    const writer = entry.writers.at(-1) ?? joining[0];
    if (!writer) return [];
    const routes = routesGained(textsOf(entries, 'before'), textsOf(entries, 'after')).filter((route) =>
      own.includes(route),
    );
    const { resource, type } = writer.attachment;
    const sensitive = (entry.after?.sensitive ?? false) || isMarked(resource, type.attribute);
    return describe(resource, routes, sensitive, type.style === 'argument' ? 'the role' : granteeName(grantee));
  });
}

function textsOf(entries: EffectivePolicy[], side: Side): string[] {
  return entries.flatMap((entry) => (entry.held[side] ? (entry[side]?.text ?? awsPolicyText(entry.key) ?? []) : []));
}

function describe(resource: Resource, routes: string[], sensitive: boolean, holder = 'whoever holds it'): Finding[] {
  const { instance, unit, change } = resource;
  if (routes.length === 0 || !change) return [];
  const administrator = !sensitive && routes.includes(ADMINISTRATOR);
  const way = sensitive ? 'a sensitive permission' : routesInWords(routes);
  const power = administrator ? 'every action on every resource' : `${way}, which leads to administrator access`;
  return [
    {
      id: 'privilege-escalation',
      address: instance.address,
      unit: unit.input.unit,
      severity: administrator ? 'critical' : 'high',
      title: administrator ? 'Administrator access is granted' : 'A way to administrator access is granted',
      message: newly(change, `grants ${holder} ${power}`),
      fix: {
        text: 'Name the actions and the ARNs that are needed, in place of the wildcards, or use a narrower policy.',
      },
      changeIds: [change.id],
    },
  ];
}
