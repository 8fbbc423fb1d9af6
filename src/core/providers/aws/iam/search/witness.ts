/** Finds a concrete request in a set of requests, and has the evaluator confirm it. */
import { unfoldAction, type Catalogue } from '../catalogue';
import { evaluate } from '../evaluate';
import { canonicalAction } from '../pattern';
import { elementOf, withElement, type Statement } from '../statement';
import type { Decision, Witness } from '../../../../model/access';
import { exclusionFilter } from './axes';
import type { RequestSet } from './split';
import { requestsFor, respelled } from './concrete';
import { findRequest } from './request';
import type { Search } from './search';

/** Two policies, in the direction in which gains are looked for. */
export interface PolicyPair {
  from: Statement[];
  to: Statement[];
}

const RANK: Record<Decision, number> = { deny: 0, none: 1, allow: 2 };

/** Redaction looks for copies from this length on. */
const SHORTEST_SECRET = 8;

/** `before` is the decision of `from`. */
export function witnessFor(
  requestSet: RequestSet,
  { from, to }: PolicyPair,
  search: Search,
): Witness | 'none' | 'doubt' {
  let witness: Witness | undefined;
  const answer = findRequest(requestSet.statement, requestSet.exclusions, search, (symbolic) => {
    for (const request of requestsFor(symbolic, requestSet)) {
      search.budget.spend(100 + (sizeOf(from) + sizeOf(to)) / 100);
      const [before, after] = [evaluate(from, request), evaluate(to, request)];
      if (!before || !after || RANK[after] <= RANK[before]) continue;
      const { action, resource, principal, context } = request;
      const names = (axis: 'resource' | 'principal'): boolean =>
        [requestSet.statement, ...requestSet.exclusions].some((s) => s[axis]);
      witness = {
        action,
        ...(names('resource') && { resource }),
        ...(names('principal') && { principal }),
        context,
        before,
        after,
      };
      return true;
    }
    return false;
  });
  return witness ?? (answer === 'none' ? 'none' : 'doubt');
}

function sizeOf(statements: Statement[]): number {
  return statements.reduce((sum, { key }) => sum + key.length, 0);
}

/** A witness whose action exists today, at the highest access level. */
export function witnessWithCurrentAction(
  requestSet: RequestSet,
  pair: PolicyPair,
  search: Search,
  catalogue: Catalogue,
): Witness | undefined {
  const { statement, exclusions } = requestSet;
  const patterns = statement.action?.negated === false ? statement.action.entries.map(({ key }) => key) : ['*'];
  const exclusionsOf = exclusionFilter('action', [statement, ...exclusions], search);
  const tried = new Set<string>();
  for (const pattern of patterns) {
    for (const { name } of unfoldAction(pattern, catalogue)) {
      const entry = { text: name, key: canonicalAction(name) };
      const [first, ...met] = exclusionsOf(entry) ?? [];
      const metExclusions = met.map((exclusion) => exclusions.indexOf(exclusion)).join();
      if (first !== statement || tried.has(metExclusions)) continue;
      tried.add(metExclusions);
      const witness = witnessFor(
        { statement: withElement(statement, 'action', elementOf([entry])), exclusions: met },
        pair,
        search,
      );
      if (typeof witness === 'object') return witness;
    }
  }
  return undefined;
}

/** A long value in another case could be a secret that redaction would no longer recognise. */
export function isSafeToShow({ context }: Witness, { statement, exclusions }: RequestSet): boolean {
  if (context.length === 0) return true;
  const spelled = respelled(context, [statement, ...exclusions]);
  return context.every(({ values }, at) =>
    values.every((value, place) => value.length < SHORTEST_SECRET || value === spelled[at]?.values[place]),
  );
}
