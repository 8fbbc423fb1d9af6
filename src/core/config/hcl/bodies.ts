/** What a resource's block sets: its arguments, and its nested blocks with `dynamic` ones expanded. */
import { evaluate, UNREADABLE } from './evaluate';
import { orUnknown, through } from './named-values';
import { bind, type Scope } from './scope';
import type { Block, Body, Expression } from './syntax/tree';
import { pairsOf } from './traversal';
import { joinMarks, type Marks } from './values/marks';
import {
  isMapping,
  isSequence,
  lazyObject,
  marked,
  NULL,
  object,
  stoppedBy,
  tuple,
  unknown,
  type HclValue,
} from './values/value';

/**
 * Nothing if the body does not set `name`. Blocks give a tuple of objects, in which an unknown member stands for any
 * number of blocks. JSON cannot tell a block from an object, so there one block may come as the object itself.
 */
export function configured(body: Body, name: string, scope: Scope): HclValue | undefined {
  const attribute = body.attributes.get(name);
  if (!attribute && !body.isJson && body.blockTypes.length === 0) return undefined;
  const generators = body.blocks('dynamic', 1).filter(({ labels }) => labels[0] === name);
  if (attribute && !(body.isJson && (generators.length > 0 || holdsDynamic(attribute.expression())))) {
    return through(
      orUnknown(() => evaluate(attribute.expression(), scope)),
      { name, range: attribute.range },
    );
  }
  const blocks = [...body.blocks(name), ...generators].sort((a, b) => a.range.start - b.range.start);
  if (blocks.length === 0) return undefined;
  const marks: (Marks | undefined)[] = [];
  const items = blocks.flatMap((block) => {
    if (!generators.includes(block)) return [contentOf(block, scope)];
    const generated = orUnknown(() => expand(block, scope));
    marks.push(generated.marks);
    return isSequence(generated) ? generated.items : [generated];
  });
  return marked(tuple(items), joinMarks(marks));
}

function holdsDynamic(expression: Expression): boolean {
  if (expression.kind === 'tuple') return expression.items.some(holdsDynamic);
  if (expression.kind !== 'object') return false;
  return expression.entries.some(
    ({ key, value }) => (key.kind === 'literal' && key.value === 'dynamic') || holdsDynamic(value),
  );
}

function contentOf(block: Block | undefined, scope: Scope): HclValue {
  const body = block?.body;
  if (!body) return unknown(UNREADABLE);
  const generated = body.blocks('dynamic', 1).flatMap(({ labels }) => labels);
  const names = [...body.attributes.keys(), ...body.blockTypes, ...generated].filter((name) => name !== 'dynamic');
  const { entries } = lazyObject(names, (name) => configured(body, name, scope) ?? NULL);
  return { kind: 'object', entries, isBlock: true };
}

function expand({ body, labels }: Block, scope: Scope): HclValue {
  const forEach = body?.attributes.get('for_each');
  if (!body || !forEach) return unknown(UNREADABLE);
  const collection = through(evaluate(forEach.expression(), scope), {
    name: `dynamic "${labels[0]}"`,
    range: forEach.range,
  });
  if (collection.kind === 'unknown') return stoppedBy(collection);
  if (!isSequence(collection) && !isMapping(collection))
    return unknown('a dynamic block loops over a value that is not a collection');
  const named = body.attributes.get('iterator')?.expression('bare');
  const iterator = named?.kind === 'variable' ? named.name : (labels[0] as string);
  const items = pairsOf(collection).map(([key, value]) => {
    scope.environment.budget.spend(1);
    const current = marked(
      object([
        ['key', key],
        ['value', value],
      ]),
      collection.marks,
    );
    return contentOf(body.blocks('content')[0], bind(scope, iterator, current));
  });
  return marked(tuple(items), collection.marks);
}
