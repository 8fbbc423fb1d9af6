/** What plan JSON would say of an expression: its value if it is a constant, and what it refers to. */
import { numberFrom } from '../../base/json/number';
import { put, type Value, type ValueMap } from '../../base/json/value';
import { parseReference, type Reference } from '../../model/reference';
import { SPLAT_ITEM, type Expression } from '../hcl/syntax/tree';

/** What cannot be read may refer to anything, as a local does in plan JSON. */
export const UNREADABLE = parseReference('local.unreadable');

export function constantIn(expression: Expression): Value | undefined {
  switch (expression.kind) {
    case 'literal':
      return expression.value;
    case 'number':
      return numberFrom(expression.digits);
    case 'unary': {
      const { operator, operand } = expression;
      return operator === '-' && operand.kind === 'number' ? numberFrom(`-${operand.digits}`) : undefined;
    }
    case 'template': {
      const parts = expression.parts.map((part) => (part.kind === 'literal' ? part.value : null));
      return parts.includes(null) ? undefined : parts.join('');
    }
    case 'tuple': {
      const items = expression.items.map(constantIn);
      return items.includes(undefined) ? undefined : (items as Value[]);
    }
    case 'object': {
      const map: ValueMap = {};
      for (const entry of expression.entries) {
        const [key, value] = [constantIn(entry.key), constantIn(entry.value)];
        if (key === undefined || typeof key === 'object' || value === undefined) return undefined;
        put(map, String(key), value);
      }
      return map;
    }
    default:
      return undefined;
  }
}

/** In the order written. */
export function referencesOf(root: Expression): Reference[] {
  const references: Reference[] = [];
  const visit = (expression: Expression | undefined, bound: string[]): void => {
    if (!expression) return;
    const traversal = traversalOf(expression);
    if (traversal) {
      if (!bound.includes(traversal.root)) references.push(parseReference(traversal.text));
    } else if (expression.kind === 'unreadable') references.push(UNREADABLE);
    else if (expression.kind === 'for') {
      const { collection, keyName, valueName, key, value, condition } = expression;
      visit(collection, bound);
      for (const part of [key, value, condition]) visit(part, [...bound, valueName, keyName ?? valueName]);
    } else for (const part of partsOf(expression)) visit(part, bound);
  };
  visit(root, [SPLAT_ITEM]);
  return references;
}

/** A name with the attributes and literal keys that follow it. */
export function traversalOf(expression: Expression): { root: string; text: string } | undefined {
  let steps = '';
  for (let at = expression; ; at = at.of) {
    if (at.kind === 'variable') return { root: at.name, text: at.name + steps };
    if (at.kind === 'attribute') steps = `.${at.name}${steps}`;
    else if (at.kind !== 'index') return undefined;
    else {
      const key = constantIn(at.key);
      if (typeof key !== 'string' && typeof key !== 'number') return undefined;
      steps = `[${JSON.stringify(key)}]${steps}`;
    }
  }
}

function partsOf(expression: Expression): Expression[] {
  switch (expression.kind) {
    case 'attribute':
    case 'join':
      return [expression.of];
    case 'index':
      return [expression.of, expression.key];
    case 'splat':
      return [expression.of, expression.each];
    case 'call':
      return expression.args;
    case 'tuple':
      return expression.items;
    case 'object':
      return expression.entries.flatMap(({ key, value }) => [key, value]);
    case 'unary':
      return [expression.operand];
    case 'binary':
      return [expression.left, expression.right];
    case 'conditional':
      return [expression.condition, expression.whenTrue, expression.whenFalse];
    case 'template':
      return expression.parts;
    default:
      return [];
  }
}
