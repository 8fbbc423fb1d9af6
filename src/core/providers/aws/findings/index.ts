import { inEachUnit, type FindingCheck } from '../../../engine/findings';
import { granteesAcross } from './across-units';
import { attachmentConflicts } from './attachment-conflict';
import { deprecatedArguments } from './deprecated-argument';
import { exclusiveDetach } from './exclusive-detach';
import { permissionRaces } from './permission-race';
import { policyAttachmentEvictions } from './policy-attachment';
import { privilegeEscalations } from './privilege-escalation';

export const findings: FindingCheck[] = [
  inEachUnit(privilegeEscalations),
  (units) => granteesAcross(units).flatMap(exclusiveDetach),
  inEachUnit(policyAttachmentEvictions),
  (units) => attachmentConflicts(granteesAcross(units)),
  inEachUnit(permissionRaces),
  inEachUnit(deprecatedArguments),
];
