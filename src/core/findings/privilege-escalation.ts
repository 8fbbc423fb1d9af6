/** A policy newly grants administrator access, or a known way to it. */
import type { JudgedUnit } from '../analysis';
import { isUnchanged } from '../iam/identity/access';
import { documentAt } from '../iam/identity/documents';
import { effectiveOf, type Slot } from '../iam/identity/effective';
import { directoryOf, driftDirectoryOf, type Grantee } from '../iam/identity/grantees';
import { holdingsOf } from '../iam/identity/holdings';
import { LINK_TYPES } from '../iam/identity/links';
import { isMarked, resourceOf, textOf, type Resource, type Side } from '../iam/identity/resources';
import { ADMINISTRATOR, awsPolicyText, routesOf } from './escalation-routes';
import { granteeName } from './policy-names';
import type { Finding } from './types';
import { inWords, newly } from './wording';

export function privilegeEscalations(unit: JudgedUnit): Finding[] {
  if (unit.changes.size === 0) return [];
  const standalone = inPolicies(unit);
  const reported = new Set(standalone.flatMap(({ changeIds }) => changeIds));
  const grantees = [...directoryOf(unit).grantees, ...(driftDirectoryOf(unit)?.grantees ?? [])];
  return [...standalone, ...grantees.flatMap((grantee) => inHoldings(grantee, reported))];
}

/** Policies that stand by themselves, whoever may hold them. */
function inPolicies(unit: JudgedUnit): Finding[] {
  const findings: Finding[] = [];
  for (const [source, change] of unit.changes) {
    if (source.type === 'aws_ssoadmin_managed_policy_attachment') {
      const resource = resourceOf(unit, source);
      const texts = (side: Side): string[] =>
        [awsPolicyText(textOf(resource[side], 'managed_policy_arn') ?? '') ?? []].flat();
      findings.push(
        ...describe(resource, gained(texts('before'), texts('after')), isMarked(resource), 'its permission set'),
      );
    }
    if (
      !change.policies ||
      source.type === 'aws_iam_role' ||
      source.type === 'aws_iot_policy' ||
      LINK_TYPES.has(source.type)
    )
      continue;
    for (const { kind, access, path } of change.policies) {
      if (kind !== 'identity' || access === 'same' || access === 'narrower' || source.after === null) continue;
      const resource = resourceOf(unit, source);
      const after = documentAt(resource, 'after', path);
      const before = documentAt(formerSelf(resource), 'before', path);
      if (source.before !== null && before.text === undefined) continue;
      const routes = gained([before.text ?? []].flat(), [after.text ?? []].flat());
      if (routes.length > 0 && !isOnlyBoundary(resource)) findings.push(...describe(resource, routes, after.sensitive));
    }
  }
  return findings;
}

/** A resource that is only renamed continues the one that is destroyed. */
function formerSelf(resource: Resource): Resource {
  const otherHalf = resource.change?.rename?.changeId;
  if (otherHalf === undefined) return resource;
  return directoryOf(resource.unit).period.resources.find(({ change }) => change?.id === otherHalf) ?? resource;
}

/** A boundary grants nothing, and commonly allows everything that it does not deny. */
function isOnlyBoundary({ unit, instance }: Resource): boolean {
  const directory = directoryOf(unit);
  const isIt = (resource: Resource | undefined): boolean => resource?.instance.address === instance.address;
  const bounds = ({ resource }: Grantee): boolean => {
    if (!resource) return false;
    const arn = textOf(resource.after, 'permissions_boundary');
    return arn
      ? isIt(directory.policies.resourceOf(arn, 'after'))
      : directory.referredTo(resource, 'permissions_boundary').resources.some(isIt);
  };
  const holds = (grantee: Grantee): boolean =>
    [...holdingsOf(grantee).managed.after.keys()].some((key) => isIt(directory.policies.resourceOf(key, 'after')));
  return directory.grantees.some(bounds) && !directory.grantees.some(holds);
}

/** Inline policies, attachments and memberships count only if the identity had no such power before. */
function inHoldings(grantee: Grantee, reported: Set<string>): Finding[] {
  if (!grantee.links.some(({ resource }) => resource.change && resource.change.access !== 'same')) {
    if (grantee.links.every(({ type, resource }) => type.style === 'single' || !resource.change)) return [];
  }
  const { slots } = effectiveOf(grantee);
  const textsOf = (some: Slot[], side: Side): string[] =>
    some.flatMap((slot) => (slot.held[side] ? (slot[side]?.text ?? awsPolicyText(slot.key) ?? []) : []));
  return slots.flatMap((slot) => {
    const policyReported = slot.family === 'managed' && reported.has(slot.after?.resource.change?.id ?? '');
    if (isUnchanged(slot) || policyReported || (slot.before && slot.before.text === undefined)) return [];
    const own = routesOf(textsOf([slot], 'after'));
    if (own.length === 0) return [];
    const joining = slot.held.before ? [] : [...holdingsOf(grantee).group.writers.values()].flat();
    const writer = slot.writers.at(-1) ?? joining[0];
    if (!writer) return [];
    const routes = gained(textsOf(slots, 'before'), textsOf(slots, 'after')).filter((route) => own.includes(route));
    const { resource, type } = writer.link;
    const sensitive = (slot.after?.sensitive ?? false) || isMarked(resource, type.attribute);
    return describe(resource, routes, sensitive, type.style === 'argument' ? 'the role' : granteeName(grantee));
  });
}

function gained(before: string[], after: string[]): string[] {
  const routes = routesOf(after);
  const had = routes.length > 0 ? routesOf(before) : [];
  return routes.filter((route) => !had.includes(route));
}

function describe(resource: Resource, routes: string[], sensitive: boolean, holder = 'whoever holds it'): Finding[] {
  const { instance, unit, change } = resource;
  if (routes.length === 0 || !change) return [];
  const administrator = !sensitive && routes.includes(ADMINISTRATOR);
  const power = administrator
    ? 'every action on every resource'
    : sensitive
      ? 'a way to administrator access, in a sensitive policy'
      : `${inWords(routes)} on every role, user, group or policy that ${routes.length === 1 ? 'it applies' : 'they apply'} to, which leads to administrator access`;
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
