/** Finds a concrete request for a cell, and has the evaluator confirm it. */
import { unfoldAction, type Catalogue } from '../catalogue';
import { evaluate } from '../evaluate';
import { canonicalAction } from '../pattern';
import { elementOf, withElement, type Statement } from '../statement';
import type { Decision, Witness } from '../../../../model/access';
import { rivalFilter } from './axes';
import type { Cell } from './cells';
import { requestsFor, respelled } from './concrete';
import { findRequest } from './request';
import type { Search } from './search';

/** Two policies, between which some decision may rise. */
export interface Step {
  from: Statement[];
  to: Statement[];
}

const RANK: Record<Decision, number> = { deny: 0, none: 1, allow: 2 };

/** The secrets gate looks for copies from this length on. */
const SHORTEST_SECRET = 8;

/** `before` is the decision of `from`. */
export function witnessFor(cell: Cell, { from, to }: Step, search: Search): Witness | 'none' | 'doubt' {
  let witness: Witness | undefined;
  const answer = findRequest(cell.statement, cell.rivals, search, (draft) => {
    for (const request of requestsFor(draft, cell)) {
      search.budget.spend(100 + (sizeOf(from) + sizeOf(to)) / 100);
      const [before, after] = [evaluate(from, request), evaluate(to, request)];
      if (!before || !after || RANK[after] <= RANK[before]) continue;
      const { action, resource, principal, context } = request;
      const names = (axis: 'resource' | 'principal'): boolean => [cell.statement, ...cell.rivals].some((s) => s[axis]);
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

/** A witness whose action exists today, the weightiest that there is. */
export function witnessOfToday(cell: Cell, step: Step, search: Search, catalogue: Catalogue): Witness | undefined {
  const { statement, rivals } = cell;
  const patterns = statement.action?.negated === false ? statement.action.entries.map(({ key }) => key) : ['*'];
  const rivalsOf = rivalFilter('action', [statement, ...rivals], search);
  const tried = new Set<string>();
  for (const pattern of patterns) {
    for (const { name } of unfoldAction(pattern, catalogue)) {
      const entry = { text: name, key: canonicalAction(name) };
      const [first, ...met] = rivalsOf(entry) ?? [];
      const company = met.map((rival) => rivals.indexOf(rival)).join();
      if (first !== statement || tried.has(company)) continue;
      tried.add(company);
      const witness = witnessFor(
        { statement: withElement(statement, 'action', elementOf([entry])), rivals: met },
        step,
        search,
      );
      if (typeof witness === 'object') return witness;
    }
  }
  return undefined;
}

/** A long value in another case could be a secret that the gate would no longer recognise. */
export function isSafeToShow({ context }: Witness, { statement, rivals }: Cell): boolean {
  if (context.length === 0) return true;
  const spelled = respelled(context, [statement, ...rivals]);
  return context.every(({ values }, at) =>
    values.every((value, place) => value.length < SHORTEST_SECRET || value === spelled[at]?.values[place]),
  );
}
