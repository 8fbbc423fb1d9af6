export const FINDING_IDS = [
  'exclusive-detach',
  'attachment-conflict',
  'permission-race',
  'deprecated-argument',
  'public-access',
  'privilege-escalation',
  'data-loss',
] as const;

/** The most severe first. */
export const SEVERITIES = ['critical', 'high', 'medium', 'advice'] as const;

export type FindingId = (typeof FINDING_IDS)[number];

/** There is one for each id, unit and address. */
export interface Finding {
  id: FindingId;
  /** The resource need not change. */
  address: string;
  unit?: string;
  /** Only `deprecated-argument` is `advice`. */
  severity: (typeof SEVERITIES)[number];
  /** Names no address, so findings with an equal id and title fold into one line. */
  title: string;
  /** What will happen, and to what. */
  message: string;
  fix: { text: string; code?: string };
  changeIds: string[];
}
