import { applyNumeric, operand } from '../operators';
import type { Environment } from '../scope';
import { Exact } from '../values/number';
import { fail, list, NUMBER, number, unknown, type HclValue } from '../values/value';
import { anything, decimal, reading, rest, sequence, whole, type Functions } from './define';

const MAX_RANGE = 1024;
const DIGITS = '0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';

function parseInteger(given: HclValue, base: number, { budget }: Environment): Exact {
  if (given.kind !== 'string' || base < 2 || base > DIGITS.length) fail('the text or the base is not valid');
  budget.spend(given.value.length ** 2 / 100);
  const digits = (base > 36 ? given.value : given.value.toLowerCase()).replace(/^[-+]/, '');
  const values = [...digits].map((digit) => DIGITS.indexOf(digit));
  if (digits === '' || values.some((value) => value < 0 || value >= base))
    fail('the text is not a number in that base');
  const size = values.reduce((sum, value) => sum * BigInt(base) + BigInt(value), 0n);
  return new Exact(String(given.value.startsWith('-') ? -size : size));
}

function range(args: Exact[], { budget }: Environment): HclValue {
  if (args.length < 1 || args.length > 3) fail('the number of arguments is wrong');
  const [start, end] = (args.length === 1 ? [new Exact(0), ...args] : args) as [Exact, Exact];
  const step = args[2] ?? new Exact(end.lt(start) ? -1 : 1);
  const direction = step.lt(0) ? -1 : 1;
  if (end.cmp(start) === -direction) fail('the step leads away from the end');
  const items: HclValue[] = [];
  for (
    let at = number(start);
    end.cmp(decimal.read(at)) === direction;
    at = applyNumeric('+', at, number(step), budget)
  ) {
    if (items.push(at) > MAX_RANGE) fail('the range is too long');
  }
  return list(items, NUMBER);
}

/** Terraform computes these in 64 bits. Go and JavaScript may round the last bit apart, but not of a whole power. */
function power(base: Exact, exponent: Exact): HclValue {
  const result = base.toNumber() ** exponent.toNumber();
  return Number.isNaN(result) ? fail('the power is not a number') : number(result);
}

function logarithm(value: Exact, base: Exact): HclValue {
  const result = Math.log(value.toNumber()) / Math.log(base.toNumber());
  return Number.isFinite(result) ? number(result) : unknown('a logarithm in it is not a finite number', NUMBER);
}

function extreme(pick: 'max' | 'min'): (values: Exact[]) => Exact {
  return (values) => (values.length > 0 ? values.reduce((a, b) => Exact[pick](a, b)) : fail('there is no number'));
}

export const NUMBER_FUNCTIONS: Functions = {
  abs: reading([decimal], (value) => value.abs(), NUMBER),
  ceil: reading([decimal], (value) => value.ceil(), NUMBER),
  floor: reading([decimal], (value) => value.floor(), NUMBER),
  log: reading([decimal, decimal], logarithm, NUMBER),
  max: reading([rest(decimal)], extreme('max'), NUMBER),
  min: reading([rest(decimal)], extreme('min'), NUMBER),
  parseint: reading([anything, whole], parseInteger, NUMBER),
  pow: reading([decimal, decimal], power, NUMBER),
  range: reading([rest(decimal)], range),
  signum: reading([whole], (value) => Math.sign(value), NUMBER),
  sum: reading(
    [sequence],
    ({ items: [first, ...others] }, { budget }) =>
      others.reduce(
        (sum, item) => applyNumeric('+', sum, item, budget),
        operand(first ?? fail('the list is empty'), NUMBER),
      ),
    NUMBER,
  ),
};
