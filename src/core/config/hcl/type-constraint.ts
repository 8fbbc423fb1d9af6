import { evaluate } from './evaluate';
import type { Scope } from './scope';
import type { Expression } from './syntax/tree';
import { ANY, fail, knownText, NULL, type HclValue, type Type } from './values/value';

/** The type that an expression such as `list(object({ a = optional(string) }))` spells. */
export function readType(expression: Expression, scope: Scope): Type {
  const read = (inner: Expression | undefined): Type => (inner ? readType(inner, scope) : unreadable());
  if (expression.kind === 'variable') {
    const { name } = expression;
    if (name === 'any' || name === 'string' || name === 'number' || name === 'bool') return { kind: name };
    if (name === 'list' || name === 'map') return { kind: name, element: ANY };
  }
  if (expression.kind !== 'call') return unreadable();
  const {
    name,
    args: [argument],
  } = expression;
  if (name === 'list' || name === 'set' || name === 'map') return { kind: name, element: read(argument) };
  if (name === 'tuple' && argument?.kind === 'tuple') return { kind: name, elements: argument.items.map(read) };
  if (name !== 'object' || argument?.kind !== 'object') return unreadable();

  const attributes = new Map<string, Type>();
  const optional = new Map<string, HclValue>();
  for (const { key, value } of argument.entries) {
    const attribute = knownText(evaluate(key, scope));
    const isOptional = value.kind === 'call' && value.name === 'optional';
    attributes.set(attribute, read(isOptional ? value.args[0] : value));
    if (isOptional) optional.set(attribute, value.args[1] ? evaluate(value.args[1], scope) : NULL);
  }
  return { kind: 'object', attributes, optional };
}

function unreadable(): never {
  return fail('a type is not one that Plansift knows');
}
