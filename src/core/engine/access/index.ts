/** The access stage: what the changes of one unit do to each principal, group or network, in every domain. */
import { planIndex } from '../../config/plan-index';
import { combineAccess, comparisonIn, type Identity } from '../../model/access';
import { tells } from '../../model/capabilities';
import type { JudgedUnit } from '../judge/unit';
import type { AccessDomain, ChangeAlert } from './domain';

/** Gives each change its answer, too. */
export function compareAccess(
  unit: JudgedUnit,
  domains: AccessDomain[],
): { identities: Identity[]; alerts: ChangeAlert[] } {
  if (unit.changes.size === 0 || tells(unit.input).values === 'none') return { identities: [], alerts: [] };
  const all = domains.map((domain) => [domain.compare(unit, 'plan'), domain.compare(unit, 'drift')] as const);
  for (const [change, answer] of all.flat().flatMap(({ answers = [] }) => answers)) {
    change.policies = [...(change.policies ?? []), answer];
    change.access = combineAccess(change.policies);
  }
  const isCreated = ({ address }: Identity): boolean => planIndex(unit.input).changeAt(address)?.before === null;
  return {
    identities: all
      .flatMap(([planned, drifted]) => joinSections(planned.identities, drifted.identities))
      .map((identity) => (!identity.domain && isCreated(identity) ? { ...identity, isNew: true } : identity)),
    alerts: all.flat().flatMap(({ alerts = [] }) => alerts),
  };
}

function joinSections(planned: Identity[], drift: Identity[]): Identity[] {
  const keyOf = ({ kind, address }: Identity): string => `${kind} ${address}`;
  const applied = new Map(planned.map((identity) => [keyOf(identity), identity]));
  const joined = new Map<Identity, Identity>();
  for (const drifted of drift.filter(({ access }) => access !== 'same')) {
    const twin = applied.get(keyOf(drifted));
    applied.delete(keyOf(drifted));
    joined.set(twin ?? drifted, withDrift(twin, drifted));
  }
  const identities = [...new Set([...planned, ...joined.keys()])].map((identity) => joined.get(identity) ?? identity);
  return identities.map((identity) => (identity.sensitive ? directionOnly(identity) : identity));
}

/** Drift is told apart, so that a grant made by hand and its removal never net to `same`. */
function withDrift(applied: Identity | undefined, drifted: Identity): Identity {
  const { address, unit, kind, domain } = drifted;
  const identity: Identity = applied ?? { address, unit, kind, changeIds: [], access: 'same', gained: [], lost: [] };
  return {
    ...identity,
    ...(domain && { domain }),
    changeIds: [...identity.changeIds, ...drifted.changeIds],
    drift: comparisonIn(drifted),
    ...(drifted.sensitive && { sensitive: true }),
  };
}

function directionOnly(identity: Identity): Identity {
  const noRows = { gained: [], lost: [] };
  return { ...identity, ...noRows, byArn: undefined, drift: identity.drift && { ...identity.drift, ...noRows } };
}
