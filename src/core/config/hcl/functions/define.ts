/** How a function states its parameters, so that conversion, unknowns and marks are handled once for all. */
import type { Environment } from '../scope';
import { convert } from '../values/convert';
import { joinMarks, SENSITIVE } from '../values/marks';
import type { Exact } from '../values/number';
import {
  ANY,
  bool,
  entriesOf,
  fail,
  isMapping,
  isSequence,
  knownText,
  list,
  marked,
  NUMBER,
  number,
  stoppedBy,
  STRING,
  string,
  summaryOf,
  tuple,
  type HclValue,
  type Mapping,
  type Sequence,
  type Type,
} from '../values/value';

export type HclFunction = (args: HclValue[], environment: Environment) => HclValue;
export type Functions = Record<string, HclFunction>;

export interface Parameter<T> {
  type: Type;
  read(value: HclValue): T;
  isNullable?: true;
  /** Takes all further arguments, as an array. */
  isRest?: true;
}

type Arguments<P> = { [K in keyof P]: P[K] extends Parameter<infer T> ? T : never };
type Result = HclValue | string | string[] | number | Exact | boolean;
type Implementation<P extends Parameter<unknown>[]> = (...args: [...Arguments<P>, Environment]) => Result;

export const text: Parameter<string> = {
  type: STRING,
  read: (value) => (value.kind === 'null' ? fail('a string is null') : knownText(value)),
};
export const decimal: Parameter<Exact> = {
  type: NUMBER,
  read: (value) => (value.kind === 'number' ? value.value : fail('a number is null')),
};
export const whole: Parameter<number> = {
  type: NUMBER,
  read: (value) => (decimal.read(value).isInteger() ? decimal.read(value).toNumber() : fail('a number is not whole')),
};
export const anything: Parameter<HclValue> = { type: ANY, read: (value) => value };
export const nullable: Parameter<HclValue> = { ...anything, isNullable: true };
export const sequence: Parameter<Sequence> = {
  type: ANY,
  read: (value) => (isSequence(value) ? value : fail('an argument is not a list')),
};
export const ordered: Parameter<Sequence> = {
  type: ANY,
  read: (value) => (value.kind === 'set' ? fail('a set has no order') : sequence.read(value)),
};
export const mapping: Parameter<Mapping> = {
  type: ANY,
  read: (value) => (isMapping(value) ? value : fail('an argument is not a map')),
};
export const anyList: Parameter<Sequence> = { ...sequence, type: { kind: 'list', element: ANY } };
export const anySet: Parameter<Sequence> = { ...sequence, type: { kind: 'set', element: ANY } };

export function listOf<T>({ type, read }: Parameter<T>): Parameter<T[]> {
  return { type: { kind: 'list', element: type }, read: (value) => sequence.read(value).items.map(read) };
}

export function rest<T>(parameter: Parameter<T>): Parameter<T[]> {
  return { ...parameter, read: (value) => sequence.read(value).items.map(parameter.read), isRest: true };
}

/** A function that reads all of its arguments. Its result is unknown if any part of them is, and has all their marks. */
export function reading<const P extends Parameter<unknown>[]>(
  parameters: P,
  run: Implementation<P>,
  type: Type = ANY,
): HclFunction {
  return (given, environment) => {
    const args = prepare(parameters, given, environment);
    const { marks, firstUnknown, size } = summaryOf(tuple(args));
    if (firstUnknown) return marked(stoppedBy(firstUnknown, type), marks);
    environment.budget.spend(size);
    const result = invoke(parameters, run, args, environment);
    return marked(result, marks, !marks?.sensitive && holdsSecret(tuple(args), environment) ? SENSITIVE : undefined);
  };
}

/** A function that only moves its arguments' members, which keep their own marks and may be unknown. */
export function arranging<const P extends Parameter<unknown>[]>(parameters: P, run: Implementation<P>): HclFunction {
  return (given, environment) => {
    const args = prepare(parameters, given, environment);
    const marks = joinMarks(args.map((argument) => argument.marks));
    const missing = args.find((argument) => argument.kind === 'unknown');
    return marked(missing ? stoppedBy(missing) : invoke(parameters, run, args, environment), marks);
  };
}

/** A function that writes its arguments into a string. Where one is unknown, the rest of the string is kept. */
export function writing<const P extends Parameter<unknown>[]>(
  parameters: P,
  run: (...args: [...Arguments<P>, Environment]) => string,
): HclFunction {
  return (given, environment) => {
    const args = prepare(parameters, given, environment);
    const { marks, firstUnknown, size } = summaryOf(tuple(args));
    environment.budget.spend(size);
    const lacksCollection = args.some((argument) => argument.kind === 'unknown' && 'element' in argument.type);
    const written = lacksCollection ? undefined : invoke(parameters, run, args, environment);
    const result = firstUnknown && { ...stoppedBy(firstUnknown, STRING), parts: written && knownText(written) };
    return marked(result ?? (written as HclValue), marks);
  };
}

function prepare(parameters: Parameter<unknown>[], args: HclValue[], { budget }: Environment): HclValue[] {
  const isOpen = parameters.at(-1)?.isRest;
  if (isOpen ? args.length < parameters.length - 1 : args.length !== parameters.length)
    fail('the number of arguments is wrong');
  return args.map((argument, at) => {
    const { type, isNullable } = parameters[Math.min(at, parameters.length - 1)] as Parameter<unknown>;
    if (argument.kind === 'null' && !isNullable) fail('an argument is null');
    if (type.kind === 'any') return argument;
    budget.spend(summaryOf(argument).size);
    return convert(argument, type);
  });
}

function invoke<P extends Parameter<unknown>[]>(
  parameters: P,
  run: Implementation<P>,
  args: HclValue[],
  environment: Environment,
): HclValue {
  const read = parameters.map(({ read, isRest }, at) => read(isRest ? tuple(args.slice(at)) : (args[at] as HclValue)));
  const result = run(...(read as Arguments<P>), environment);
  if (typeof result === 'string') return string(result);
  if (typeof result === 'boolean') return bool(result);
  if (typeof result === 'object' && Array.isArray(result)) return list(result.map(string), STRING);
  if (typeof result === 'number' || !('kind' in result)) return number(result);
  if (isSequence(result)) environment.budget.spend(result.items.length);
  return result;
}

/** A copy of a secret is hidden wherever it is found, but not once a function has changed it. */
function holdsSecret(value: HclValue, environment: Environment, name?: string): boolean {
  if (isSequence(value)) return value.items.some((item) => holdsSecret(item, environment, name));
  if (isMapping(value)) return entriesOf(value).some(([key, entry]) => holdsSecret(entry, environment, key));
  if (value.kind !== 'string') return false;
  return environment.holdsSecret(value.value) || (name !== undefined && environment.isNamedSecret(name, value.value));
}
