/** What each kind of policy demands beyond the grammar. */
import type { Policy } from './policy';
import type { Statement } from './statement';
import type { PolicyKind } from '../../../model/access';

/** Completes "The policy is invalid: …". */
export function faultForKind({ statements }: Policy, kind: PolicyKind): string | undefined {
  for (const statement of statements) {
    const fault = statement.unseen ? undefined : statementFault(statement, kind);
    if (fault) return fault;
  }
  return undefined;
}

function statementFault({ principal, resource }: Statement, kind: PolicyKind): string | undefined {
  if (kind === 'ceiling') return undefined;
  if (kind === 'identity') {
    if (principal) return 'an identity policy cannot have a Principal';
    return resource ? undefined : 'a statement has no Resource';
  }
  if (!principal) return 'a statement has no Principal';
  if (kind === 'resource') return undefined;
  if (resource) return 'a trust policy cannot have a Resource';
  return principal.entries[0]?.key === '*' ? 'a trust policy cannot have a bare "*" as its Principal' : undefined;
}

/** Why a rewrite that keeps every decision may still not be harmless. */
export function refusableRewrite(before: Policy[], after: Policy[], kind: PolicyKind): string | undefined {
  const hasId = ({ header }: Policy): boolean => header.Id !== undefined;
  if (kind === 'identity' && after.some(hasId) && !before.some(hasId)) {
    return 'It gains an Id, which IAM may refuse in an identity policy.';
  }
  const lacksResource = ({ statements }: Policy): boolean => statements.some((s) => !s.resource && !s.unseen);
  if (before.some(lacksResource) === after.some(lacksResource)) return undefined;
  return 'Only one side has a statement without a Resource, and services differ in what they make of that.';
}
