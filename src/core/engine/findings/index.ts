/** Findings point at the changes that will hurt. Each kind has a file of its own. */
import type { JudgedUnit } from '../analysis';
import type { Catalogue } from '../../providers/aws/iam/catalogue';
import type { Identity } from '../../model/access';
import type { SourceKind } from '../../model/review';
import { granteesAcross } from './across-units';
import { attachmentConflicts } from './attachment-conflict';
import { dataLoss } from './data-loss';
import { deprecatedArguments } from './deprecated-argument';
import { exclusiveDetach } from './exclusive-detach';
import { permissionRaces } from './permission-race';
import { privilegeEscalations } from './privilege-escalation';
import { publicAccess } from './public-access';
import { FINDING_IDS, type Finding, type FindingId } from '../../model/finding';

const SEVERITIES: Finding['severity'][] = ['critical', 'high', 'medium', 'advice'];

/** The most severe first. */
export function findingsOf(units: JudgedUnit[], identities: Identity[], catalogue: Catalogue | undefined): Finding[] {
  const grantees = granteesAcross(units);
  const findings = [
    units.flatMap(dataLoss),
    units.flatMap((unit) => publicAccess(unit, catalogue)),
    units.flatMap(privilegeEscalations),
    grantees.flatMap(exclusiveDetach),
    attachmentConflicts(grantees),
    units.flatMap((unit) => permissionRaces(unit, identities)),
    units.flatMap(deprecatedArguments),
  ].flat();
  return onePerAddress(findings.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity)));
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
