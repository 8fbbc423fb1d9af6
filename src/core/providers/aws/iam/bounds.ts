/** What a policy with hidden parts allows at the least and at the most, as policies that hide nothing. */
import { holdsPlaceholder } from '../../../base/json/placeholder';
import { canMatch } from './canonical';
import { AXES, elementOf, statementOf, type Effect, type Statement, type StatementParts } from './statement';

export function leastOf(statements: Statement[]): Statement[] {
  return bound(statements, 'Deny');
}

export function mostOf(statements: Statement[]): Statement[] {
  return bound(statements, 'Allow');
}

/** Statements with the `favoured` effect match all that they might, the others only what they must. */
function bound(statements: Statement[], favoured: Effect): Statement[] {
  return statements
    .flatMap((statement) => {
      if (!isHidden(statement)) return statement;
      return (statement.effect ?? favoured) === favoured ? widest(statement, favoured) : narrowest(statement);
    })
    .filter(canMatch);
}

/** Also where a `${…}` stands under a hidden version. */
function isHidden({ key }: { key: string }): boolean {
  return holdsPlaceholder(key) || key.includes('${}');
}

function widest(statement: Statement, effect: Effect): Statement {
  const parts: StatementParts = {
    effect,
    variables: statement.variables,
    tests: statement.tests.filter((test) => !isHidden(test)),
  };
  for (const axis of AXES) {
    const element = statement[axis];
    if (element && !isHidden(element)) parts[axis] = element;
  }
  return statementOf(parts);
}

function narrowest(statement: Statement): Statement[] {
  if (statement.unseen || statement.tests.some(isHidden)) return [];
  const parts: StatementParts = { ...statement };
  for (const axis of AXES) {
    const element = statement[axis];
    if (!element || !isHidden(element)) continue;
    if (element.negated) return [];
    parts[axis] = elementOf(element.entries.filter((entry) => !isHidden(entry)));
  }
  return [statementOf(parts)];
}
