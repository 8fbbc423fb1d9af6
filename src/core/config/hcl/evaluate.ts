/**
 * Evaluates an expression as Terraform will when it applies the plan. What cannot be told is unknown, never guessed:
 * an `EvaluationError` is thrown only where Terraform would fail too.
 */
import { append } from '../../base/collections';
import { evaluateCall } from './call';
import { evaluateConditional, evaluateLogic } from './conditions';
import { applyEquality, applyNumeric, applyUnary, operand } from './operators';
import { bind, boundValue, type Scope } from './scope';
import { SPLAT_ITEM, type Expression, type ExpressionOf } from './syntax/tree';
import { attributeOf, indexOf, pairsOf } from './traversal';
import { joinMarks, SENSITIVE, type Marks } from './values/marks';
import { parseNumber } from './values/number';
import { typeOf } from './values/types';
import {
  ANY,
  BOOL,
  bool,
  CHARACTERS_PER_STEP,
  EvaluationError,
  fail,
  isMapping,
  isSequence,
  knownText,
  marked,
  NULL,
  number,
  object,
  stoppedBy,
  STRING,
  string,
  tuple,
  unknown,
  type HclValue,
} from './values/value';

export const UNREADABLE = 'its source has syntax that Plansift cannot read';

export function evaluate(expression: Expression, scope: Scope): HclValue {
  const { budget } = scope.environment;
  budget.spend(1);
  switch (expression.kind) {
    case 'literal': {
      const { value } = expression;
      return value === null ? NULL : typeof value === 'string' ? string(value) : bool(value);
    }
    case 'number': {
      const parsed = parseNumber(expression.digits);
      return parsed ? number(parsed) : unknown(UNREADABLE);
    }
    case 'variable':
    case 'attribute':
      return evaluateNames(expression, scope);
    case 'index': {
      const key = evaluate(expression.key, scope);
      const member = indexOf(evaluate(expression.of, scope), key);
      return key.kind === 'string' ? named(member, key.value, scope) : member;
    }
    case 'splat':
      return evaluateSplat(expression, scope);
    case 'call':
      return evaluateCall(expression, scope);
    case 'tuple':
      return tuple(expression.items.map((item) => evaluate(item, scope)));
    case 'object':
      return evaluateObject(expression, scope);
    case 'for':
      return evaluateFor(expression, scope);
    case 'unary':
      return applyUnary(expression.operator, evaluate(expression.operand, scope));
    case 'binary': {
      const { operator } = expression;
      if (operator === '&&' || operator === '||') return evaluateLogic(expression, scope);
      const [left, right] = [evaluate(expression.left, scope), evaluate(expression.right, scope)];
      if (operator === '==' || operator === '!=') return applyEquality(operator, left, right, budget);
      return applyNumeric(operator, left, right, budget);
    }
    case 'conditional':
      return evaluateConditional(expression, scope);
    case 'template':
      return concatenate(
        expression.parts.map((part) => evaluate(part, scope)),
        scope,
      );
    case 'join': {
      const parts = evaluate(expression.of, scope);
      return marked(concatenate(isSequence(parts) ? parts.items : [parts], scope), parts.marks);
    }
    case 'unreadable':
      return unknown(UNREADABLE);
  }
}

/** The value, or the error that Terraform would give. */
export function attempt(compute: () => HclValue): HclValue | EvaluationError {
  try {
    return compute();
  } catch (error) {
    if (error instanceof EvaluationError) return error;
    throw error;
  }
}

/** Marks text that its name shows to be a secret, before a function can turn it into something else. */
function named(value: HclValue, name: string, { environment }: Scope): HclValue {
  const isSecret = value.kind === 'string' && !value.marks?.sensitive && environment.isNamedSecret(name, value.value);
  return isSecret ? marked(value, SENSITIVE) : value;
}

/** A chain such as `var.a.b`, whose first names are a reference. */
function evaluateNames(expression: Expression, scope: Scope): HclValue {
  const names: string[] = [];
  let root = expression;
  for (; root.kind === 'attribute'; root = root.of) names.unshift(root.name);
  let value: HclValue | undefined;
  let used = 0;
  if (root.kind !== 'variable') value = evaluate(root, scope);
  else {
    names.unshift(root.name);
    value = boundValue(scope, root.name);
    if (value) used = 1;
    else ({ value, used } = scope.resolve(names));
  }
  return named(names.slice(used).reduce(attributeOf, value), names.at(-1) as string, scope);
}

function evaluateSplat({ of, each }: ExpressionOf<'splat'>, scope: Scope): HclValue {
  const source = evaluate(of, scope);
  if (source.kind === 'unknown') return stoppedBy(source);
  if (source.kind === 'null') {
    if (['list', 'set', 'tuple'].includes(source.type.kind)) fail('it splats a null list', source.marks);
    return marked(tuple([]), source.marks);
  }
  const members = isSequence(source) ? source.items : [source];
  const items = members.map((item) => evaluate(each, bind(scope, SPLAT_ITEM, marked(item, source.marks))));
  if (source.kind !== 'list' && source.kind !== 'set') return marked(tuple(items), source.marks);
  const element = items[0] ? typeOf(items[0]) : each.kind === 'variable' ? source.element : ANY;
  return { kind: 'list', items, element, isTypeGuessed: source.isTypeGuessed, marks: source.marks };
}

function evaluateObject({ entries }: ExpressionOf<'object'>, scope: Scope): HclValue {
  const keys = entries.map(({ key }) => operand(evaluate(key, scope), STRING));
  const values = entries.map(({ value }) => evaluate(value, scope));
  const marks = joinMarks(keys.map((key) => key.marks));
  const missing = keys.find((key) => key.kind === 'unknown');
  if (missing) return marked(stoppedBy(missing), marks);
  return marked(object(keys.map((key, at) => [knownText(key), values[at] as HclValue])), marks);
}

function evaluateFor(expression: ExpressionOf<'for'>, scope: Scope): HclValue {
  const { keyName, valueName, condition, key, grouped } = expression;
  const collection = evaluate(expression.collection, scope);
  if (collection.kind === 'unknown') return stoppedBy(collection);
  if (!isSequence(collection) && !isMapping(collection))
    fail('it loops over a value that is not a collection', collection.marks);

  const marks: (Marks | undefined)[] = [collection.marks];
  const items: HclValue[] = [];
  const groups = new Map<string, HclValue[]>();
  for (const [memberKey, member] of pairsOf(collection)) {
    let inner = bind(scope, valueName, marked(member, collection.marks));
    if (keyName) inner = bind(inner, keyName, marked(memberKey, collection.marks));
    if (condition) {
      const isKept = operand(evaluate(condition, inner), BOOL);
      if (isKept.kind === 'unknown') return stoppedBy(isKept);
      marks.push(isKept.marks);
      if (isKept.kind === 'bool' && !isKept.value) continue;
    }
    const name = key && operand(evaluate(key, inner), STRING);
    if (name?.kind === 'unknown') return stoppedBy(name);
    const value = evaluate(expression.value, inner);
    if (!name) items.push(value);
    else {
      marks.push(name.marks);
      if (!grouped && groups.has(knownText(name))) fail('it makes one key twice', joinMarks(marks));
      append(groups, knownText(name), value);
    }
  }
  const entries = [...groups].map(
    ([name, values]) => [name, grouped ? tuple(values) : (values[0] as HclValue)] as const,
  );
  return marked(key ? object(entries) : tuple(items), joinMarks(marks));
}

/** An unknown part leaves the string unknown, but what surrounds it is kept to be shown. */
function concatenate(values: HclValue[], { environment }: Scope): HclValue {
  const parts = values.map((value) => operand(value, STRING));
  const texts = parts.map(knownText);
  environment.budget.spend(texts.reduce((sum, { length }) => sum + length, 0) / CHARACTERS_PER_STEP);
  const missing = parts.find((part) => part.kind === 'unknown');
  const joined = missing ? { ...stoppedBy(missing, STRING), parts: texts.join('') } : string(texts.join(''));
  return marked(joined, joinMarks(parts.map(({ marks }) => marks)));
}
