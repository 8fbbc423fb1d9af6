/** Function calls, and the few functions that take expressions rather than values. */
import { attempt, evaluate } from './evaluate';
import { functionNamed, obstacleOf } from './functions';
import { operand } from './operators';
import type { Scope } from './scope';
import type { Expression, ExpressionOf } from './syntax/tree';
import { attributeOf } from './traversal';
import { readType } from './type-constraint';
import { convert } from './values/convert';
import { joinMarks, SENSITIVE, type Marks } from './values/marks';
import {
  BOOL,
  bool,
  EvaluationError,
  fail,
  isMapping,
  isSequence,
  knownText,
  marked,
  stoppedBy,
  STRING,
  summaryOf,
  tuple,
  unknown,
  type HclValue,
} from './values/value';

export function evaluateCall(call: ExpressionOf<'call'>, scope: Scope): HclValue {
  const name = call.name.replace(/^core::/, '');
  const [first, second] = call.args;
  if (!call.expandsLast && first) {
    if (name === 'try') return firstThatWorks(call.args, scope);
    if (name === 'can') return whetherItWorks(first, scope);
    if (name === 'convert' && second) return convert(evaluate(first, scope), readType(second, scope));
    if (name === 'templatestring' && second) return renderTemplate(first, second, scope);
  }
  const run = functionNamed(name);
  if (!run) return obstacleOf(name);

  const args = call.args.map((argument) => evaluate(argument, scope));
  const expanded = call.expandsLast ? args.pop() : undefined;
  if (expanded?.kind === 'unknown') return stoppedBy(expanded);
  if (expanded && !isSequence(expanded)) fail('it expands a value that is not a list', expanded.marks);
  const all = expanded ? args.concat(expanded.items) : args;
  const result = attempt(() => run(all, scope.environment));
  if (result instanceof EvaluationError) {
    fail(`${name}() fails: ${result.reason}`, joinMarks([summaryOf(tuple(all)).marks, expanded?.marks]));
  }
  return marked(result, expanded?.marks);
}

function firstThatWorks(expressions: Expression[], scope: Scope): HclValue {
  const failures: (Marks | undefined)[] = [];
  for (const expression of expressions) {
    const result = attempt(() => evaluate(expression, { ...scope, isTrying: true }));
    if (result instanceof EvaluationError) {
      failures.push(result.marks);
      continue;
    }
    // Work on an unknown may yet fail. A reference that reached its value has none left to do.
    const missing = isReference(expression) ? undefined : summaryOf(result).firstUnknown;
    return marked(missing ? stoppedBy(missing) : result, ...failures);
  }
  return fail('no argument of try() works', joinMarks(failures));
}

function whetherItWorks(expression: Expression, scope: Scope): HclValue {
  const result = attempt(() => evaluate(expression, { ...scope, isTrying: true }));
  if (result instanceof EvaluationError) return marked(bool(false), result.marks);
  const { marks, firstUnknown } = summaryOf(result);
  const isOpen = firstUnknown && (result.kind === 'unknown' || !isReference(expression));
  return marked(isOpen ? stoppedBy(firstUnknown, BOOL) : bool(true), marks);
}

function isReference(expression: Expression): boolean {
  return expression.kind === 'attribute' || expression.kind === 'index'
    ? isReference(expression.of)
    : expression.kind === 'variable';
}

function renderTemplate(templateExpression: Expression, variablesExpression: Expression, scope: Scope): HclValue {
  const { environment } = scope;
  const template = operand(evaluate(templateExpression, scope), STRING);
  const variables = evaluate(variablesExpression, scope);
  if (template.kind === 'unknown') return stoppedBy(template, STRING);
  if (variables.kind === 'unknown') return stoppedBy(variables, STRING);
  if (!isMapping(variables)) fail("a template's variables are not a map", variables.marks);
  const text = knownText(template);
  environment.budget.spend(text.length);
  const rendered = attempt(() =>
    evaluate(environment.parser.parseTemplate(text, templateExpression.range), {
      environment,
      isTrying: scope.isTrying,
      resolve: ([name]) => ({ value: attributeOf(variables, name as string), used: 1 }),
    }),
  );
  const marks = joinMarks([template.marks, rendered.marks, environment.holdsSecret(text) ? SENSITIVE : undefined]);
  if (rendered instanceof EvaluationError) fail(rendered.reason, marks);
  if (isSequence(rendered) || isMapping(rendered)) return unknown('a template does not give a string');
  return marked(operand(rendered, STRING), marks);
}
