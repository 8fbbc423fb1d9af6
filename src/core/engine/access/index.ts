/** The access stage: what the changes of one unit do to each principal, group or network, in every domain. */
import { comparisonIn, type Identity } from '../../model/access';
import { tells } from '../../model/capabilities';
import type { JudgedUnit } from '../judge/unit';
import type { AccessDomain } from './domain';

export function identitiesOf(unit: JudgedUnit, domains: AccessDomain[]): Identity[] {
  if (unit.changes.size === 0 || tells(unit.input).values === 'none') return [];
  return domains.flatMap((domain) => identitiesInDomain(unit, domain));
}

function identitiesInDomain(unit: JudgedUnit, domain: AccessDomain): Identity[] {
  const touchedBy = (section: 'plan' | 'drift'): Identity[] =>
    domain.poolsOf(unit, section).flatMap((pool) => domain.compare(pool) ?? []);
  const keyOf = ({ kind, address }: Identity): string => `${kind} ${address}`;
  const byKey = new Map(touchedBy('plan').map((identity) => [keyOf(identity), identity]));
  for (const drifted of touchedBy('drift')) {
    if (drifted.access !== 'same') byKey.set(keyOf(drifted), withDrift(byKey.get(keyOf(drifted)), drifted));
  }
  return [...byKey.values()].map((identity) => (identity.sensitive ? directionOnly(identity) : identity));
}

/** Drift is told apart, so that a grant made by hand and its removal never net to `same`. */
function withDrift(applied: Identity | undefined, drifted: Identity): Identity {
  const { address, unit, kind } = drifted;
  const identity: Identity = applied ?? { address, unit, kind, changeIds: [], access: 'same', gained: [], lost: [] };
  return {
    ...identity,
    changeIds: [...identity.changeIds, ...drifted.changeIds],
    drift: comparisonIn(drifted),
    ...(drifted.sensitive && { sensitive: true }),
  };
}

function directionOnly(identity: Identity): Identity {
  const noRows = { gained: [], lost: [] };
  return { ...identity, ...noRows, byArn: undefined, drift: identity.drift && { ...identity.drift, ...noRows } };
}
