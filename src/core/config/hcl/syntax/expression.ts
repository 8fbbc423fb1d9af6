import type { Node } from 'web-tree-sitter';
import { childOfType, childrenOf, rangeOf, spanning, textOf, type Source } from './nodes';
import { readHeredoc, readQuoted } from './template';
import { SPLAT_ITEM, type BinaryOperator, type Expression, type ForClause } from './tree';

/** Loosest first. */
const PRECEDENCE: BinaryOperator[][] = [
  ['||'],
  ['&&'],
  ['==', '!='],
  ['<', '<=', '>', '>='],
  ['+', '-'],
  ['*', '/', '%'],
];

/** Nodes that only group others. The grammar groups chained conditionals and splats otherwise than HCL does. */
const GROUPS = new Set([
  ...['expression', 'conditional', 'operation', 'binary_operation', 'unary_operation'],
  ...['literal_value', 'collection_value', 'template_expr', 'for_expr', 'index', 'splat', 'attr_splat', 'full_splat'],
]);

export function readExpression(node: Node, source: Source): Expression {
  return new ExpressionReader(node, source).conditional();
}

/** Lays an expression's terms, operators and traversal steps out in a row, and groups them by HCL's own rules. */
class ExpressionReader {
  /** The next one is last. */
  readonly #pending: Node[];
  readonly #source: Source;

  constructor(node: Node, source: Source) {
    this.#pending = [node];
    this.#source = source;
  }

  conditional(): Expression {
    const condition = this.#binary(0);
    if (!this.#skip('?')) return condition;
    const whenTrue = this.conditional();
    this.#skip(':');
    const whenFalse = this.conditional();
    return { kind: 'conditional', condition, whenTrue, whenFalse, range: spanning(condition.range, whenFalse.range) };
  }

  #binary(level: number): Expression {
    const operators = PRECEDENCE[level];
    if (!operators) return this.#unary();
    let left = this.#binary(level + 1);
    while (operators.includes(this.#peek() as BinaryOperator)) {
      const operator = this.#take().type as BinaryOperator;
      const right = this.#binary(level + 1);
      left = { kind: 'binary', operator, left, right, range: spanning(left.range, right.range) };
    }
    return left;
  }

  #unary(): Expression {
    const operator = this.#peek();
    const node = this.#take();
    const range = rangeOf(node, this.#source);
    if (operator === '-' || operator === '!') {
      const operand = this.#unary();
      return { kind: 'unary', operator, operand, range: spanning(range, operand.range) };
    }
    if (operator !== '(') return this.#traversal(readTerm(node, this.#source));
    const inner = this.conditional();
    return this.#traversal({ ...inner, range: spanning(range, rangeOf(this.#take(), this.#source)) });
  }

  /** The older `.*` splat takes in only the dotted steps after it, and `[*]` takes in all. */
  #traversal(start: Expression, onlyDotted = false): Expression {
    for (let of = start; ;) {
      const step = this.#peek();
      const isDotted = step === 'get_attr' || step === 'legacy_index';
      if (!isDotted && (onlyDotted || (step !== 'new_index' && step !== '[*]' && step !== '.*'))) return of;
      const node = this.#take();
      const own = rangeOf(node, this.#source);
      const range = spanning(of.range, own);
      if (step === 'get_attr') {
        of = { kind: 'attribute', of, name: textOf(childOfType(node, 'identifier') as Node, this.#source), range };
      } else if (step === 'legacy_index') {
        const digits = textOf(node, this.#source).slice(1).trim();
        of = { kind: 'index', of, key: { kind: 'number', digits, range: own }, range };
      } else if (step === 'new_index') {
        of = { kind: 'index', of, key: expressionsIn(node, this.#source)[0] as Expression, range };
      } else {
        const each = this.#traversal({ kind: 'variable', name: SPLAT_ITEM, range: own }, step === '.*');
        of = { kind: 'splat', of, each, range: spanning(range, each.range) };
      }
    }
  }

  #peek(): string | undefined {
    for (;;) {
      const type = this.#pending.at(-1)?.type;
      if (type === undefined || !GROUPS.has(type)) return type;
      this.#pending.push(...childrenOf(this.#pending.pop() as Node).reverse());
    }
  }

  #take(): Node {
    this.#peek();
    return this.#pending.pop() as Node;
  }

  #skip(type: string): boolean {
    return this.#peek() === type && this.#pending.pop() !== undefined;
  }
}

export function expressionsIn(node: Node | undefined, source: Source): Expression[] {
  return node?.children.filter(({ type }) => type === 'expression').map((child) => readExpression(child, source)) ?? [];
}

/** The names and the collection of `for k, v in collection`. */
export function readForIntro(node: Node, source: Source): Pick<ForClause, 'keyName' | 'valueName' | 'collection'> {
  const names = node.children.filter(({ type }) => type === 'identifier').map((name) => textOf(name, source));
  const collection = expressionsIn(node, source)[0] as Expression;
  return { keyName: names.at(-2), valueName: names.at(-1) as string, collection };
}

function readTerm(node: Node, source: Source): Expression {
  const range = rangeOf(node, source);
  switch (node.type) {
    case 'numeric_lit':
      return { kind: 'number', digits: textOf(node, source), range };
    case 'bool_lit':
      return { kind: 'literal', value: textOf(node, source) === 'true', range };
    case 'null_lit':
      return { kind: 'literal', value: null, range };
    case 'variable_expr':
      return { kind: 'variable', name: textOf(node, source), range };
    case 'string_lit':
    case 'quoted_template':
      return readQuoted(node, source);
    case 'heredoc_template':
      return readHeredoc(node, source);
    case 'tuple':
      return { kind: 'tuple', items: expressionsIn(node, source), range };
    case 'object': {
      const elements = node.children.filter(({ type }) => type === 'object_elem');
      return { kind: 'object', entries: elements.map((element) => readEntry(element, source)), range };
    }
    case 'function_call': {
      const name = textOf(node.children[0] as Node, source);
      const list = childOfType(node, 'function_arguments');
      const expandsLast = list !== undefined && childOfType(list, 'ellipsis') !== undefined;
      return { kind: 'call', name, args: expressionsIn(list, source), expandsLast, range };
    }
    case 'for_tuple_expr':
    case 'for_object_expr': {
      const results = expressionsIn(node, source);
      return {
        kind: 'for',
        ...readForIntro(childOfType(node, 'for_intro') as Node, source),
        key: results.at(-2),
        value: results.at(-1) as Expression,
        condition: expressionsIn(childOfType(node, 'for_cond'), source)[0],
        grouped: childOfType(node, 'ellipsis') !== undefined,
        range,
      };
    }
    default:
      return { kind: 'unreadable', range };
  }
}

/** A bare word as a key stands for itself. In parentheses it is a variable. */
function readEntry(element: Node, source: Source): { key: Expression; value: Expression } {
  const [key, value] = expressionsIn(element, source) as [Expression, Expression];
  const spelled = textOf(childOfType(element, 'expression') as Node, source);
  const isWord = (key.kind === 'variable' || key.kind === 'literal') && !/^[("<]/.test(spelled);
  return { key: isWord ? { kind: 'literal', value: spelled, range: key.range } : key, value };
}
