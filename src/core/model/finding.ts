import type { Domain } from './access';
import type { Fix } from './cause';

export const FINDING_IDS = [
  'exclusive-detach',
  'attachment-conflict',
  'permission-race',
  'deprecated-argument',
  'public-access',
  'privilege-escalation',
  'data-loss',
  'index-shift',
] as const;

export type FindingId = (typeof FINDING_IDS)[number];

/** The most severe first. Only `deprecated-argument` is `advice`. */
export const SEVERITIES = ['critical', 'high', 'medium', 'advice'] as const;

export type Severity = (typeof SEVERITIES)[number];

/** There is one for each id, unit and address. */
export interface Finding {
  id: FindingId;
  /** The resource need not change. */
  address: string;
  unit?: string;
  severity: Severity;
  /** Names no address, so findings with an equal id and title fold into one line. */
  title: string;
  /** What will happen, and to what. */
  message: string;
  fix: Fix;
  changeIds: string[];
}

/** An answer of the gate that an unknown value or a guess could change. There is one for each id, unit and address. */
export interface Uncertainty {
  /** As in `--fail-on`. */
  id: FindingId | `wider:${Domain}`;
  address: string;
  unit?: string;
  /** In Plansift's own words. */
  reason: string;
}
