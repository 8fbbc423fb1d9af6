/** The expressions that may leave an operand unused. */
import { attempt, evaluate } from './evaluate';
import { operand } from './operators';
import type { Scope } from './scope';
import type { ExpressionOf } from './syntax/tree';
import { convert } from './values/convert';
import { sameType, typeOf, unify } from './values/types';
import {
  BOOL,
  bool,
  entriesOf,
  EvaluationError,
  fail,
  isMapping,
  isSequence,
  marked,
  stoppedBy,
  summaryOf,
  unknown,
  type HclValue,
} from './values/value';

export function evaluateConditional(expression: ExpressionOf<'conditional'>, scope: Scope): HclValue {
  const condition = operand(evaluate(expression.condition, scope), BOOL);
  if (condition.kind !== 'bool') return condition.kind === 'unknown' ? stoppedBy(condition) : condition;
  const { whenTrue, whenFalse } = expression;
  const chosen = attempt(() => evaluate(condition.value ? whenTrue : whenFalse, scope));
  if (chosen instanceof EvaluationError) fail(chosen.reason, marked(condition, chosen.marks).marks);
  // The other result bears only on the type, and nothing converts these to another.
  if (!scope.isTrying && (chosen.kind === 'string' || chosen.kind === 'unknown'))
    return marked(chosen, condition.marks);
  const other = attempt(() => evaluate(condition.value ? whenFalse : whenTrue, scope));
  return marked(other instanceof EvaluationError ? chosen : inCommonType(chosen, other, scope), condition.marks);
}

function inCommonType(chosen: HclValue, other: HclValue, scope: Scope): HclValue {
  if (other.kind === 'null' && other.type.kind === 'any') return chosen;
  if (other.kind === 'unknown' && other.type.kind === 'any') {
    return couldBecomeText(chosen) ? marked(stoppedBy(other), chosen.marks) : chosen;
  }
  scope.environment.budget.spend(summaryOf(chosen).size + summaryOf(other).size);
  const own = typeOf(chosen);
  const type = unify([own, typeOf(other)]);
  if (!type) return scope.isTrying ? fail("a condition's results have no common type") : chosen;
  return sameType(own, type) ? chosen : convert(chosen, type);
}

function couldBecomeText(value: HclValue): boolean {
  if (isSequence(value)) return value.items.some(couldBecomeText);
  if (isMapping(value)) return entriesOf(value).some(([, entry]) => couldBecomeText(entry));
  return value.kind === 'number' || value.kind === 'bool';
}

export function evaluateLogic({ operator, left, right }: ExpressionOf<'binary'>, scope: Scope): HclValue {
  const deciding = operator === '||';
  const sides: (HclValue | EvaluationError)[] = [];
  const decides = (side: HclValue | EvaluationError): side is HclValue =>
    !(side instanceof EvaluationError) && side.kind === 'bool' && side.value === deciding;
  for (const side of [left, right]) {
    if (scope.isTrying || !sides.some(decides)) sides.push(attempt(() => operand(evaluate(side, scope), BOOL)));
  }
  const error = sides.find((side) => side instanceof EvaluationError);
  const decided = sides.find(decides);
  if (decided) {
    // Only newer releases overlook an error on the side that does not decide.
    return error && scope.isTrying ? unknown(`releases differ on an error beside ${operator}`, BOOL) : decided;
  }
  if (error) throw error;
  const [a, b] = sides as [HclValue, HclValue];
  return marked(a.kind === 'unknown' ? a : b.kind === 'unknown' ? b : bool(!deciding), a.marks, b.marks);
}
