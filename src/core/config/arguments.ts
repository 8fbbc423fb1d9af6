/** Finds the expression in a block that sets a given value. */
import { maskAt } from '../base/json/mask';
import { isMap, listAt, member, valueAt, type Path, type Value } from '../base/json/value';
import { constantOf, itemsIn, type Block, type Body, type BodyItem } from '../model/configuration';
import type { InputChange } from '../model/input';

/** `rest` goes on inside the expression's value. */
export type Argument = { expression: BodyItem; rest: Path } | 'unset' | 'unclear';

/** No block has such a name. */
const SCALAR_NAME = /(^|_)(id|arn|url|etag|version|status|at|on|date|timestamp|updated|modified)$/;
/** Matching blocks to values takes their product. */
const MAX_BLOCKS = 50;

/** What sets a resource's top-level attributes, or an output's whole value. */
export function itemAt(change: InputChange, block: Block | undefined, name?: string | number): BodyItem | undefined {
  if (change.mode === 'output') return block?.body.get('value');
  return name === undefined ? block?.body : block?.body.get(String(name));
}

export function argumentAt(
  change: InputChange,
  block: Block | undefined,
  path: Path,
  mayBeDynamic = mayBeDynamicBlock,
): Argument {
  if (!block) return 'unclear';
  if (change.mode !== 'output') return descend(change, block.body, path, 0, mayBeDynamic);
  const expression = itemAt(change, block);
  return expression ? { expression, rest: path } : 'unclear';
}

/** `body` holds the expressions of the block at the first `depth` steps of the path. */
function descend(
  change: InputChange,
  body: Body,
  path: Path,
  depth: number,
  mayBeDynamic: typeof mayBeDynamicBlock,
): Argument {
  const [name, index] = path.slice(depth);
  if (name === undefined) return { expression: body, rest: [] };
  const node = body.get(String(name));
  const here = path.slice(0, depth + 1);
  if (node === undefined) return mayBeDynamic(change, here) ? 'unclear' : 'unset';
  if (!Array.isArray(node) && node.kind === 'expression') return { expression: node, rest: path.slice(depth + 1) };
  if (!Array.isArray(node)) return descend(change, node, path, depth + 1, mayBeDynamic);
  // Only the schema says that a block stands alone and not in a list, and a saved plan has none.
  if (typeof index === 'string' && node.length === 1)
    return descend(change, node[0] as Body, path, depth + 1, mayBeDynamic);
  if (typeof index !== 'number') return { expression: node, rest: path.slice(depth + 1) };

  const values = listAt(change.after, ...here);
  const candidates = blocksFor(node, values, index);
  const found = candidates.map((block) => descend(change, block, path, depth + 2, mayBeDynamic));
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
function blocksFor(blocks: Body[], values: Value[], index: number): Body[] {
  if (blocks.length > MAX_BLOCKS || values.length > MAX_BLOCKS) return blocks.length === values.length ? blocks : [];
  const fitting = blocks.map((block) => values.flatMap((value, at) => (fits(block, value) ? [at] : [])));
  // A provider that rewrites a constant makes the constants useless.
  if (fitting.some((positions) => !positions.length)) return blocks.length === values.length ? blocks : [];
  const certain = blocks.filter((_, at) => fitting[at]?.length === 1 && fitting[at][0] === index);
  if (certain.length || blocks.length !== values.length) return certain;
  return blocks.filter((_, at) => fitting[at]?.includes(index));
}

function fits(block: Body, value: Value): boolean {
  return itemsIn(block).every(([name, expression]) => {
    const constant = constantOf(expression);
    // A policy comes back reformatted, and a number may have been written for a string.
    if (constant == null || typeof constant === 'object' || /^\s*[{[]/.test(String(constant))) return true;
    const actual = member(value, name);
    return typeof actual !== 'object' && String(constant) === String(actual);
  });
}

export function isSet(argument: Argument): boolean | undefined {
  if (typeof argument === 'string') return argument === 'unset' ? false : undefined;
  const constant = constantOf(argument.expression);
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
