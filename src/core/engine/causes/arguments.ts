/** Finds the expression in a block that sets a given value. */
import { maskAt } from '../../base/json/mask';
import { isMap, listAt, member, valueAt, type Path, type Value } from '../../base/json/value';
import type { InputChange } from '../../model/input';
import { isExpression } from './reference';

/** `rest` goes on inside the expression's value. */
export type Argument = { expression: Value; rest: Path } | 'unset' | 'unclear';

/** No block has such a name. */
const SCALAR_NAME = /(^|_)(id|arn|url|etag|version|status|at|on|date|timestamp|updated|modified)$/;
/** Matching blocks to values takes their product. */
const MAX_BLOCKS = 50;

export function expressionsOf(change: InputChange, block: Value | undefined): Value | undefined {
  return member(block, change.mode === 'output' ? 'expression' : 'expressions');
}

export function argumentAt(change: InputChange, block: Value | undefined, path: Path): Argument {
  const expressions = expressionsOf(change, block);
  if (!isMap(block)) return 'unclear';
  if (change.mode === 'output') return expressions === undefined ? 'unclear' : { expression: expressions, rest: path };
  return descend(change, expressions, path, 0);
}

/** `body` holds the expressions of the block at the first `depth` steps of the path. */
function descend(change: InputChange, body: Value | undefined, path: Path, depth: number): Argument {
  const [name, index] = path.slice(depth);
  if (name === undefined) return { expression: body ?? {}, rest: [] };
  const node = member(body, name);
  const here = path.slice(0, depth + 1);
  if (node === undefined) return mayBeDynamicBlock(change, here) ? 'unclear' : 'unset';
  if (isExpression(node)) return { expression: node, rest: path.slice(depth + 1) };
  if (!Array.isArray(node)) return descend(change, node, path, depth + 1);
  if (typeof index !== 'number') return { expression: node, rest: path.slice(depth + 1) };

  const values = listAt(change.after, ...here);
  const candidates = blocksFor(node, values, index);
  const found = candidates.map((block) => descend(change, block, path, depth + 2));
  if (found.length === 1) return found[0] as Argument;
  return found.length && found.every((each) => each === 'unset') ? 'unset' : 'unclear';
}

/** `configuration` leaves dynamic blocks out, so only a value's shape can rule one out. */
export function mayBeDynamicBlock(change: InputChange, path: Path): boolean {
  const unknown = maskAt(change.afterUnknown, path) === true;
  const value = valueAt(unknown || change.after === null ? change.before : change.after, path);
  if (value == null) return unknown && !SCALAR_NAME.test(String(path.at(-1)));
  return Array.isArray(value) ? (value.length ? isMap(value[0]) : unknown) : isMap(value);
}

/** The written blocks that may have produced one value. A set has its own order, so constants decide, not positions. */
function blocksFor(blocks: Value[], values: Value[], index: number): Value[] {
  if (blocks.length > MAX_BLOCKS || values.length > MAX_BLOCKS) return blocks.length === values.length ? blocks : [];
  const fitting = blocks.map((block) => values.flatMap((value, at) => (fits(block, value) ? [at] : [])));
  // A provider that rewrites a constant makes the constants useless.
  if (fitting.some((positions) => !positions.length)) return blocks.length === values.length ? blocks : [];
  const certain = blocks.filter((_, at) => fitting[at]?.length === 1 && fitting[at][0] === index);
  if (certain.length || blocks.length !== values.length) return certain;
  return blocks.filter((_, at) => fitting[at]?.includes(index));
}

function fits(block: Value, value: Value): boolean {
  return Object.entries(isMap(block) ? block : {}).every(([name, expression]) => {
    const constant = member(expression, 'constant_value');
    // A policy comes back reformatted, and a number may have been written for a string.
    if (constant == null || typeof constant === 'object' || /^\s*[{[]/.test(String(constant))) return true;
    const actual = member(value, name);
    return typeof actual !== 'object' && String(constant) === String(actual);
  });
}

export function isSet(argument: Argument): boolean | undefined {
  if (typeof argument === 'string') return argument === 'unset' ? false : undefined;
  const constant = member(argument.expression, 'constant_value');
  if (constant !== undefined) return constantSets(constant, argument.rest);
  return argument.rest.length ? undefined : true;
}

/** Every element of a list has to agree, since it may be a set in another order. */
function constantSets(constant: Value | undefined, [step, ...rest]: Path): boolean | undefined {
  if (constant == null || step === undefined) return constant != null;
  if (!Array.isArray(constant)) return isMap(constant) ? constantSets(member(constant, step), rest) : true;
  const answers = new Set(constant.map((element) => constantSets(element, rest)));
  return answers.size > 1 ? undefined : answers.has(true) || (answers.has(undefined) ? undefined : false);
}
