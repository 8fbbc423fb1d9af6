/** Parts of a policy, each written as a policy: what a boundary leaves of it, or what it says of some services. */
import { groupBy } from '../../../base/collections';
import { canMatch } from './canonical';
import { displayPair } from './display';
import { intersectElements, serviceOf } from './intersect';
import { parsePolicy } from './policy';
import { elementOf, statementOf, withElement, type Entry, type Statement } from './statement';

/** The most pairs of statements that are intersected. */
const MOST_PAIRS = 20_000;

/**
 * The policy's Allows, cut down to what the boundary allows, with its own Denies. The boundary's Denies are
 * `deniesOf(boundary)`. Nothing where either is invalid or partly unknown, or no policy can say the result exactly.
 */
export function withinBoundary(text: string, boundary: string): string | undefined {
  const [statements, limits] = [readable(text), readable(boundary)?.filter(({ effect }) => effect === 'Allow')];
  if (!statements || !limits || statements.length * limits.length > MOST_PAIRS) return undefined;
  const left: Statement[] = [];
  for (const statement of statements) {
    const parts = statement.effect === 'Deny' ? [statement] : limits.map((limit) => intersect(statement, limit));
    if (parts.some((part) => part?.key === statement.key)) left.push(statement);
    else if (parts.includes(undefined)) return undefined;
    else left.push(...(parts as Statement[]).filter(canMatch));
  }
  const isWhole = left.length === statements.length && left.every((statement, at) => statement === statements[at]);
  return isWhole ? text : textOf(left);
}

export function deniesOf(boundary: string): string | undefined {
  const denies = readable(boundary)?.filter(({ effect }) => effect === 'Deny');
  return denies && textOf(denies);
}

/** What it says of each of these services, and of all others. For a policy whose actions all name their service. */
export function splitByServices(text: string, services: Set<string>): string[] {
  const statements = readable(text);
  if (!statements) return [text];
  const partOf = (entry: Entry): string | undefined =>
    services.has(serviceOf(entry) ?? '') ? serviceOf(entry) : undefined;
  const actionsByPart = statements.map(({ action }) => groupBy(action?.entries ?? [], partOf));
  return [...services, undefined].map((part) => {
    const parts = statements.map((statement, at) =>
      withElement(statement, 'action', elementOf(actionsByPart[at]?.get(part) ?? [])),
    );
    return textOf(parts.filter(canMatch));
  });
}

function readable(text: string): Statement[] | undefined {
  const policy = parsePolicy(text);
  if (!policy.valid || policy.partial) return undefined;
  // The result is written in the current version, which would take such a `$` for a variable.
  return policy.variables || !text.includes('${') ? policy.statements : undefined;
}

function intersect(statement: Statement, limit: Statement): Statement | undefined {
  const action = intersectElements(statement.action, limit.action);
  if (action === 'inexact') return undefined;
  if (action?.entries.length === 0) return statementOf({ ...statement, action });
  const resource = intersectElements(statement.resource, limit.resource);
  if (resource === 'inexact') return undefined;
  const both = statementOf({ ...statement, action, resource, tests: statement.tests.concat(limit.tests) });
  // A Condition has one list of values for each operator and key.
  return new Set(both.tests.map(({ subject }) => subject)).size === both.tests.length ? both : undefined;
}

function textOf(statements: Statement[]): string {
  const Statement = statements.map((statement) => displayPair(undefined, statement)[1]);
  return statements.length > 0 ? JSON.stringify({ Version: '2012-10-17', Statement }) : '';
}
