import type { Path } from '../base/json/value';

export type Access = 'same' | 'wider' | 'narrower' | 'mixed' | 'undecided';
export type PolicyKind = 'identity' | 'trust' | 'resource' | 'ceiling';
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

/** One policy that a change alters. */
export interface PolicyChange extends Comparison {
  path: Path;
  kind: PolicyKind;
  predicted?: true;
  /** A sensitive policy has its direction and nothing else. */
  sensitive?: true;
}

/** A role's, user's or group's effective access: what applying does to it. */
export interface Identity extends Comparison {
  address: string;
  unit?: string;
  kind: 'role' | 'user' | 'group';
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
