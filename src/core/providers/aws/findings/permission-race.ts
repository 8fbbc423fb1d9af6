/** A resource that runs as a role changes in the same apply as a grant to that role, and does not wait for it. */
import { dependsOn } from '../../../config/dependencies';
import { planIndex } from '../../../config/plan-index';
import { isReplaced, resourceOf, type Resource } from '../../../engine/access/resource';
import { inWords } from '../../../engine/findings/wording';
import type { JudgedUnit } from '../../../engine/judge/unit';
import type { Identity } from '../../../model/access';
import { withLocation } from '../../../model/location';
import type { Finding } from '../../../model/finding';
import type { Change } from '../../../model/review';
import { isUnchanged } from '../iam/identity/access';
import { effectiveOf, type EffectivePolicy } from '../iam/identity/effective';
import type { Grantee } from '../iam/identity/grantees';
import { orderAfter } from './depends-on';
import { rolesOf, runsAsRole } from './role-consumers';

interface Races {
  consumer: Resource;
  races: { role: Grantee; grants: Resource[] }[];
}

export function permissionRaces(unit: JudgedUnit, identities: Identity[]): Finding[] {
  return racesIn(unit, identities, false).map(({ consumer, races }) => describe(consumer, races));
}

/** Also those where the plan does not show whether the consumer waits. */
export function possibleRaces(unit: JudgedUnit, identities: Identity[]): Change[] {
  return racesIn(unit, identities, true).flatMap(({ consumer }) => consumer.change ?? []);
}

function racesIn(unit: JudgedUnit, identities: Identity[], inDoubtToo: boolean): Races[] {
  const touched = new Map(
    identities.filter((each) => each.unit === unit.input.unit).map((each) => [each.address, each]),
  );
  if (unit.input.configuration === undefined || touched.size === 0) return [];
  const found: Races[] = [];
  for (const [source, change] of unit.changes) {
    const applies = change.section === 'plan' && ['create', 'update', 'replace'].includes(change.action);
    if (!applies || change.verdict !== 'real' || !runsAsRole(source)) continue;
    const consumer = resourceOf(unit, source);
    const races = rolesOf(consumer)
      .map((role) => ({ role, grants: unorderedGrants(consumer, role, touched.get(role.address), inDoubtToo) }))
      .filter(({ grants }) => grants.length > 0);
    if (races.length > 0) found.push({ consumer, races });
  }
  return found;
}

function unorderedGrants(
  consumer: Resource,
  role: Grantee,
  identity: Identity | undefined,
  inDoubtToo: boolean,
): Resource[] {
  const rebuilt = role.resource !== undefined && isReplaced(role.resource);
  if (!identity || (!rebuilt && (identity.access === 'same' || identity.access === 'narrower'))) return [];
  const index = planIndex(consumer.unit.input);
  // A grant that waits for the consumer is ordered too, and could not be made to come first.
  const unordered = ({ instance }: Resource): boolean =>
    !(dependsOn(index, consumer.instance, instance) ?? !inDoubtToo) &&
    dependsOn(index, instance, consumer.instance) !== true;
  return effectiveOf(role).entries.flatMap((entry) => {
    const granters = grantersOf(entry, rebuilt);
    return granters.every(unordered) ? granters.slice(-1) : [];
  });
}

/** The changes that put a new permission in place. Waiting for any one of them is enough. */
function grantersOf(entry: EffectivePolicy, rebuilt: boolean): Resource[] {
  if (!entry.held.after) return [];
  if (rebuilt || !entry.held.before) {
    const denies = entry.after?.resource.change?.access === 'narrower' && entry.after.resource.before === null;
    return denies ? [] : entry.writers.map(({ attachment }) => attachment.resource);
  }
  const edited = entry.after?.resource;
  const widens = edited?.change?.access === 'wider' || edited?.change?.access === 'mixed';
  return edited && widens && !isUnchanged(entry) ? [edited] : [];
}

function describe(consumer: Resource, races: { role: Grantee; grants: Resource[] }[]): Finding {
  const { instance, unit } = consumer;
  const grants = [...new Set(races.flatMap((race) => race.grants))];
  const { block, range, downloadedBy, isModuleCall, line } = orderAfter(
    unit.input,
    instance,
    grants.map((grant) => grant.instance),
  );
  const cycle = isModuleCall
    ? ' If the grant uses an output of that module, this would be a cycle: move the grant into the module instead.'
    : '';
  return {
    id: 'permission-race',
    address: instance.address,
    unit: unit.input.unit,
    severity: 'medium',
    title: 'A resource may change before its role has the new permission',
    message:
      `${instance.address} runs as ${inWords(races.map(({ role }) => role.address))} and does not depend on ` +
      `${inWords(grants.map((grant) => grant.instance.address))}, so it may run before the new permission exists.`,
    fix: downloadedBy
      ? { text: `Both are inside the downloaded ${downloadedBy}, so apply the grant first, with -target.` }
      : { text: `Make it wait for the grant.${cycle} In ${withLocation(block, range)}, write:`, code: line },
    changeIds: [consumer, ...grants].flatMap(({ change }) => change?.id ?? []),
  };
}
