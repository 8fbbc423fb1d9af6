/** Findings point at the changes that will hurt. Each kind has a file of its own. */
import type { Identity } from '../../model/access';
import type { ByResourceType } from '../../model/by-resource-type';
import { FINDING_IDS, SEVERITIES, type Finding, type FindingId } from '../../model/finding';
import type { SourceKind } from '../../model/review';
import type { JudgedUnit } from '../judge/unit';
import { destroyedStores } from './data-loss/destroyed';
import { expiringData } from './data-loss/expiry';
import type { DataStores } from './data-loss/stores';
import type { ExposureKnowledge } from './exposure/types';
import { indexShifts } from './index-shift';
import { publicAccess } from './public-access';
import { withWhereToEdit } from './where-to-edit';

/** Looks for one kind of finding in all units of a review. */
export type FindingCheck = (units: JudgedUnit[], identities: Identity[]) => Finding[];

/** For a check that looks at one unit at a time. */
export function inEachUnit(check: (unit: JudgedUnit, identities: Identity[]) => Finding[]): FindingCheck {
  return (units, identities) => units.flatMap((unit) => check(unit, identities));
}

/** The checks that hold for any provider, given what each one knows. */
export function generalChecks(
  stores: ByResourceType<DataStores>,
  exposure: ByResourceType<ExposureKnowledge>,
): FindingCheck[] {
  return [
    inEachUnit((unit) => destroyedStores(unit, stores)),
    inEachUnit((unit) => expiringData(unit, stores)),
    inEachUnit(indexShifts),
    inEachUnit((unit) => publicAccess(unit, exposure)),
  ];
}

/** The most severe first. */
export function findingsOf(checks: FindingCheck[], units: JudgedUnit[], identities: Identity[]): Finding[] {
  const findings = checks.flatMap((check) => check(units, identities));
  return withWhereToEdit(
    onePerAddress(findings.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity))),
    units,
  );
}

/** A resource can earn one finding twice: by drift and by the plan, or through two arguments. */
function onePerAddress(findings: Finding[]): Finding[] {
  const byKey = new Map<string, Finding>();
  for (const finding of findings) {
    const key = JSON.stringify([finding.id, finding.unit, finding.address]);
    const first = byKey.get(key);
    if (!first) byKey.set(key, finding);
    else if (finding.changeIds.some((id) => !first.changeIds.includes(id)) || finding.fix.text !== first.fix.text) {
      const changeIds = [...new Set([...first.changeIds, ...finding.changeIds])];
      byKey.set(key, { ...first, message: `${first.message} ${finding.message}`, changeIds });
    }
  }
  return [...byKey.values()];
}

/**
 * Text and the stream still get the other findings where they show enough, but they hide too much for the absence of
 * one to mean anything. Two states have no configuration, and no apply ahead of them.
 */
const ANSWERABLE: Record<SourceKind, FindingId[]> = {
  plan: [...FINDING_IDS],
  states: ['public-access', 'privilege-escalation', 'data-loss'],
  text: ['data-loss'],
  stream: ['data-loss'],
  state: [],
};

/** What a gate may ask of this kind of input. */
export function answerableBy(kind: SourceKind): FindingId[] {
  return ANSWERABLE[kind];
}
