/** What each kind of policy demands beyond the grammar. */
import type { Policy } from './policy';
import type { Statement } from './statement';
import type { PolicyKind } from './types';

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
