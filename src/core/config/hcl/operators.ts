import { UNKNOWN } from '../../base/json/placeholder';
import type { Budget } from './budget';
import type { BinaryOperator } from './syntax/tree';
import { convert } from './values/convert';
import { inBinary, isShortInteger, type Exact } from './values/number';
import { areEqual } from './values/sets';
import {
  BOOL,
  bool,
  fail,
  marked,
  NUMBER,
  number,
  stoppedBy,
  summaryOf,
  unknown,
  type HclValue,
  type Type,
} from './values/value';

type NumericOperator = Exclude<BinaryOperator, '&&' | '||' | '==' | '!='>;

/** Rounding to Terraform's binary form and back takes about as long as this many steps. */
const FRACTION_STEPS = 10_000;

const NUMERIC: Record<NumericOperator, (a: Exact, b: Exact) => Exact | boolean> = {
  '+': (a, b) => inBinary(a, b, (x, y) => x.plus(y)),
  '-': (a, b) => inBinary(a, b, (x, y) => x.minus(y)),
  '*': (a, b) => inBinary(a, b, (x, y) => x.times(y)),
  '/': (a, b) => inBinary(a, b, (x, y) => x.div(y)),
  '%': (a, b) => (b.isZero() ? a : NUMERIC['-'](a, NUMERIC['*'](b, (NUMERIC['/'](a, b) as Exact).trunc()) as Exact)),
  '<': (a, b) => a.lt(b),
  '<=': (a, b) => a.lte(b),
  '>': (a, b) => a.gt(b),
  '>=': (a, b) => a.gte(b),
};

/** Converts an operand, which may be unknown but not null. */
export function operand(value: HclValue, type: Type): HclValue {
  return value.kind === 'null' ? fail('an operand is null', value.marks) : convert(value, type);
}

export function applyUnary(operator: '-' | '!', given: HclValue): HclValue {
  const value = operand(given, operator === '-' ? NUMBER : BOOL);
  if (value.kind === 'number') return { ...value, value: value.value.neg() };
  return value.kind === 'bool' ? { ...value, value: !value.value } : value;
}

export function applyNumeric(operator: NumericOperator, left: HclValue, right: HclValue, budget: Budget): HclValue {
  const [a, b] = [operand(left, NUMBER), operand(right, NUMBER)];
  const isComparison = /[<>]/.test(operator);
  if (a.kind !== 'number' || b.kind !== 'number') {
    const missing = summaryOf(a).firstUnknown ?? summaryOf(b).firstUnknown;
    return marked(unknown(missing?.obstacle ?? '', isComparison ? BOOL : NUMBER), a.marks, b.marks);
  }
  const areWhole = isShortInteger(a.value) && isShortInteger(b.value);
  if (areWhole && operator === '%' && !b.value.isZero()) return marked(number(a.value.mod(b.value)), a.marks, b.marks);
  if (!isComparison && (!areWhole || (operator === '/' && !a.value.mod(b.value).isZero())))
    budget.spend(FRACTION_STEPS);
  const result = NUMERIC[operator](a.value, b.value);
  return marked(typeof result === 'boolean' ? bool(result) : number(result), a.marks, b.marks);
}

export function applyEquality(operator: '==' | '!=', left: HclValue, right: HclValue, budget: Budget): HclValue {
  const answer = (isEqual: boolean): HclValue => bool(isEqual === (operator === '=='));
  // Whether a value is null says nothing of its members, which need not be computed for it.
  if (left.kind === 'null' || right.kind === 'null') {
    const other = left.kind === 'null' ? right : left;
    const isOpen = other.kind === 'unknown' && (other.parts ?? UNKNOWN) === UNKNOWN;
    return marked(isOpen ? stoppedBy(other, BOOL) : answer(other.kind === 'null'), left.marks, right.marks);
  }
  const [a, b] = [summaryOf(left), summaryOf(right)];
  const missing = a.firstUnknown ?? b.firstUnknown;
  if (missing) return marked(stoppedBy(missing, BOOL), a.marks, b.marks);
  budget.spend(a.size + b.size);
  const isEqual = areEqual(left, right);
  const result =
    isEqual === undefined ? unknown("a comparison turns on a type in the provider's schema", BOOL) : answer(isEqual);
  return marked(result, a.marks, b.marks);
}
