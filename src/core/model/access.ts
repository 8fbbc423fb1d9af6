import type { Path } from '../base/json/value';

export type Access = 'same' | 'wider' | 'narrower' | 'mixed' | 'undecided';
export type PolicyKind = 'identity' | 'trust' | 'resource' | 'ceiling' | 'firewall' | 'roles';

/** As in `--fail-on wider:DOMAIN`. `aws` is every AWS grant or limit except firewalls. */
export const DOMAINS = ['aws', 'network', 'google', 'azure', 'kubernetes'] as const;
export type Domain = (typeof DOMAINS)[number];

/** Where none is named, as in each Review from before there were others, it is `aws`. */
export function domainOf({ domain }: { domain?: Domain }): Domain {
  return domain ?? 'aws';
}

export type Decision = 'deny' | 'none' | 'allow';
export type AccessLevel = 'list' | 'read' | 'write' | 'tagging' | 'permissions management';

/** A concrete request whose decision changes, confirmed by the evaluator. */
export interface Witness {
  action: string;
  resource?: string;
  principal?: string;
  context: { key: string; values: string[] }[];
  before: Decision;
  after: Decision;
  /** No action of today's catalogue shows the difference. */
  futureAction?: true;
  /** All of it in the words of its domain. */
  sentence?: string;
}

export interface ActionEntry {
  /** A name or a wildcard, as the policy spells it. */
  pattern: string;
  level?: AccessLevel;
  /** For a wildcard: how many of today's actions it covers at each level, and the weightiest of them. */
  covers?: { counts: Partial<Record<AccessLevel, number>>; examples: { name: string; level: AccessLevel }[] };
}

/** One row of the table. A gained `Deny` row is a Deny that was lifted; a lost one is a Deny that was added. */
export interface Permission {
  effect: 'Allow' | 'Deny';
  actions: ActionEntry[];
  resources: string[];
  /** Like `AWS arn:aws:iam::111122223333:root`, `Service ec2.amazonaws.com`, or `*`. */
  principals: string[];
  /** The lists that mean "everything except". */
  except?: ('actions' | 'resources' | 'principals')[];
  /** In plain words, one test each; all must hold. */
  conditions: string[];
  /** For a firewall's row. Its actions are then protocols and ports, its principals sources, its resources destinations. */
  traffic?: 'inbound' | 'outbound';
  /** The role that holds the actions, where they are not the role itself. */
  role?: string;
  witness?: Witness;
}

export interface Comparison {
  access: Access;
  /** Why it is undecided. It never quotes a policy. */
  reason?: string;
  /** What the rows rest on besides the policies in the input, to show above them. It never quotes a policy. */
  basis?: string;
  gained: Permission[];
  lost: Permission[];
  /** A sentence to show under the table when it is not complete. It never quotes a policy. */
  incomplete?: string;
}

/** One policy that a change alters. With an empty path, what the resource as a whole grants or admits. */
export interface PolicyChange extends Comparison {
  path: Path;
  kind: PolicyKind;
  domain?: Domain;
  predicted?: true;
  /** A sensitive policy has its direction and nothing else. */
  sensitive?: true;
}

export type FirewallKind =
  | 'security group'
  | 'prefix list'
  | 'network ACL'
  | 'network'
  | 'firewall policy'
  | 'network security group'
  | 'firewall';

/** The effective access of a principal, or what a firewall admits: what applying does to it. */
export interface Identity extends Comparison {
  address: string;
  unit?: string;
  kind: 'role' | 'user' | 'group' | 'principal' | 'subject' | FirewallKind;
  domain?: Domain;
  /** The plan creates it. */
  isNew?: true;
  /** The changes that touch its policies. */
  changeIds: string[];
  /** Policies whose text is not in the input, by ARN. `unknown`: attached now, and the plan may keep or detach it. */
  byArn?: { arn: string; status: 'attached' | 'detached' | 'kept' | 'unknown' }[];
  /** The answer rests on a predicted policy. */
  predicted?: true;
  sensitive?: true;
  /** What happened outside Terraform, told apart so that a grant made by hand and its removal never net to `same`. */
  drift?: Comparison;
}

/** The joint direction of several policies. */
export function combineAccess(policies: PolicyChange[]): Access | undefined {
  const answers = new Set(policies.map(({ access }) => access));
  if (answers.has('undecided')) return 'undecided';
  if (answers.size > 1) answers.delete('same');
  return answers.size > 1 ? 'mixed' : [...answers][0];
}

export function comparisonIn({ access, reason, basis, gained, lost, incomplete }: Comparison): Comparison {
  return { access, reason, ...(basis && { basis }), gained, lost, ...(incomplete && { incomplete }) };
}
