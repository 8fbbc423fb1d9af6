/** A policy newly grants administrator access, or a known way to it. */
import { append, oncePer } from '../../../base/collections';
import type { Path } from '../../../base/json/value';
import { isMarked, resourceOf, type Resource, type Side } from '../../../engine/access/resource';
import { newly } from '../../../engine/findings/wording';
import type { JudgedUnit } from '../../../engine/judge/unit';
import type { Finding } from '../../../model/finding';
import type { Instance } from '../../../model/input';
import { newTarget } from '../grants/moved-policy';
import { attachesToPermissionSet, BOUNDARY_ATTACHMENT, heldByPermissionSets } from '../grants/permission-sets';
import { rulesOutGain } from '../iam/comparison';
import { isUnchanged } from '../iam/identity/access';
import { affectedIn } from '../iam/identity/affected';
import { attachedTo } from '../iam/identity/attached';
import { ATTACHMENT_TYPES } from '../iam/identity/attachment-types';
import { boundaryOf } from '../iam/identity/boundary';
import { bestText, documentAt, guessAbout, type PolicyDocument } from '../iam/identity/documents';
import { effectiveOf, type EffectivePolicy } from '../iam/identity/effective';
import { driftedIdentitiesIn, identitiesIn, type Grantee, type IdentityIndex } from '../iam/identity/grantees';
import { ADMINISTRATOR, routesGained, routesInWords } from './escalation-routes';
import { routesIn } from './held-routes';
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
  const findings = [...unit.changes].flatMap(([source, { policies = [] }]) => {
    const widened = NOT_STANDALONE.has(source.type) ? [] : policies.filter(({ access }) => !rulesOutGain(access));
    if (widened.length === 0) return [];
    const resource = resourceOf(unit, source);
    if (attachesToPermissionSet(source.type)) return inPermissionSet(resource);
    if (source.type === BOUNDARY_ATTACHMENT) return withoutBoundary(resource);
    return widened.flatMap(({ kind, path }) => (kind === 'identity' && source.after ? inPolicy(resource, path) : []));
  });
  const exempt = findings.length > 0 ? boundaries(identitiesIn(unit)) : undefined;
  return findings.filter(({ address }) => !exempt?.has(address));
}

function inPolicy(resource: Resource, path: Path): Finding[] {
  const routes = routesIn(resource.unit);
  const document = documentAt(resource, 'after', path);
  const after = routes.ofText(bestText(document));
  if (after.length === 0) return [];
  const before = newTarget(resource) === 'other' ? '' : documentAt(formerSelf(resource), 'before', path).text;
  if (resource.before !== null && before === undefined) return [];
  const gained = routesGained(routes.ofText(before), after);
  const fresh = resource.before === null ? gained.filter((route) => isNewToHolders(route, resource)) : gained;
  return describe(resource, fresh, { document });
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
    const had = policies.length > 0 ? routesIn(identities.unit).ofHeld(entries, 'before') : [];
    for (const policy of policies) append(index, policy, had);
  }
  return index;
}

function inPermissionSet(resource: Resource): Finding[] {
  const routes = routesIn(resource.unit);
  return heldByPermissionSets(resource).flatMap((held) =>
    describe(resource, routesGained(routes.ofHeld(held, 'before'), routes.ofHeld(held, 'after')), {
      holder: 'its permission set',
      document: held.find(({ after }) => after)?.after,
      sensitive: isMarked(resource),
    }),
  );
}

function withoutBoundary(resource: Resource): Finding[] {
  const routes = routesIn(resource.unit);
  const gained = routesGained(routes.ofPermissionSet(resource, 'before'), routes.ofPermissionSet(resource, 'after'));
  return describe(resource, gained, { holder: 'its permission set', by: LIFTS_BOUNDARY });
}

/** A resource that is only renamed continues the one that is destroyed. */
function formerSelf(resource: Resource): Resource {
  const otherHalf = resource.change?.rename?.changeId;
  if (otherHalf === undefined) return resource;
  return identitiesIn(resource.unit).period.resources.find(({ change }) => change?.id === otherHalf) ?? resource;
}

/** The policies that are used only as a boundary, which grants nothing and commonly allows all that it does not deny. */
function boundaries(identities: IdentityIndex): Set<string | undefined> {
  const found = new Set(
    identities.grantees.map((grantee) => boundaryOf(grantee)?.after?.document?.resource.instance.address),
  );
  found.delete(undefined);
  for (const grantee of found.size > 0 ? identities.grantees : []) {
    for (const key of attachedTo(grantee).managed.after.keys())
      found.delete(identities.policies.resourceOf(key, 'after')?.instance.address);
  }
  return found;
}

const LIFTS_BOUNDARY = 'by lifting its permissions boundary';

/** Inline policies, attachments, memberships and boundaries count only if the identity had no such power before. */
function inAttached(grantee: Grantee, reported: Set<string>): Finding[] {
  const routes = routesIn(grantee.identities.unit);
  const { entries, claims } = effectiveOf(grantee);
  const boundary = boundaryOf(grantee);
  const routesOn = (side: Side): string[] => routes.ofHeld(entries, side, boundary);
  const after = routesOn('after');
  const gained = after.length > 0 ? routesGained(routesOn('before'), after) : [];
  if (gained.length === 0) return [];

  const changed = entries.filter((entry) => !isUnchanged(entry));
  const unexplained = new Set(gained);
  const findings = changed.flatMap((entry) => {
    const own = routes.ofHeld([entry], 'after').filter((route) => gained.includes(route));
    for (const route of own) unexplained.delete(route);
    const isReported = entry.family === 'managed' && reported.has(entry.after?.resource.change?.id ?? '');
    const isUnshown = entry.before !== undefined && entry.before.text === undefined;
    return isReported || isUnshown || own.length === 0 ? [] : atWriter(grantee, entry, own);
  });
  if (unexplained.size === 0 || changed.some(({ before }) => before && before.text === undefined)) return findings;
  // No changed policy grants these, so something no longer stands in their way.
  const denying = changed.find((entry) => routes.deniesAny(entry));
  const remover = claims.find(
    ({ before, after: kept }) => denying && before?.has(denying.key) && !kept?.has(denying.key),
  );
  const cause = boundary?.changedBy ?? remover?.attachment.resource ?? denying?.before?.resource;
  const holder = cause === grantee.resource ? `the ${grantee.kind}` : granteeName(grantee);
  const sensitive = entries.some((entry) => entry.after?.sensitive);
  const by = boundary?.changedBy ? LIFTS_BOUNDARY : 'by lifting a Deny';
  return findings.concat(cause ? describe(cause, [...unexplained], { holder, by, sensitive }) : []);
}

function atWriter(grantee: Grantee, entry: EffectivePolicy, routes: string[]): Finding[] {
  const joining = entry.held.before ? [] : [...attachedTo(grantee).group.writers.values()].flat();
  const writer = entry.writers.at(-1) ?? joining[0];
  if (!writer) return [];
  const { resource, type } = writer.attachment;
  return describe(resource, routes, {
    holder: type.style === 'argument' ? 'the role' : granteeName(grantee),
    document: entry.after,
    sensitive: isMarked(resource, type.attribute),
  });
}

interface Wording {
  holder?: string;
  by?: string;
  document?: PolicyDocument;
  sensitive?: boolean;
}

function describe(resource: Resource, routes: string[], wording: Wording): Finding[] {
  const { instance, unit, change } = resource;
  if (routes.length === 0 || !change) return [];
  const { holder = 'whoever holds it', by, document } = wording;
  const sensitive = wording.sensitive || document?.sensitive;
  const administrator = !sensitive && routes.includes(ADMINISTRATOR);
  const way = sensitive ? 'a sensitive permission' : routesInWords(routes);
  const power = administrator ? 'every action on every resource' : `${way}, which leads to administrator access`;
  return [
    {
      id: 'privilege-escalation',
      address: instance.address,
      unit: unit.input.unit,
      severity: administrator ? 'critical' : 'high',
      title: administrator
        ? 'Administrator access is granted'
        : 'A permission that leads to administrator access is granted',
      message: newly(change, `grants ${holder} ${power}${by ? `, ${by}` : ''}`, document && guessAbout(document)),
      fix: {
        text: by
          ? 'Keep the boundary or the Deny, or first narrow the policies that it restricts.'
          : 'Name the actions and the ARNs that are needed, in place of the wildcards, or use a narrower policy.',
      },
      changeIds: [change.id],
    },
  ];
}
