/** The Configuration's blocks over parsed HCL. Each part is read on first use, since few are ever asked for. */
import type * as Syntax from '../hcl/syntax/tree';
import { oncePer, remember } from '../../base/collections';
import type { Value } from '../../base/json/value';
import type { Block, Body, BodyItem, Expression, Secrecy } from '../../model/configuration';
import type { Reference } from '../../model/reference';
import type { SourceRange } from '../../model/source';
import { constantIn, referencesOf, UNREADABLE } from './expressions';

/** What Terraform itself reads in a block, and plan JSON lists apart or not at all. */
const META_ARGUMENTS = ['count', 'for_each', 'depends_on'];
const NOT_ARGUMENTS = {
  resource: new Set([...META_ARGUMENTS, 'provider', 'lifecycle', 'provisioner', 'connection', 'dynamic']),
  module: new Set([...META_ARGUMENTS, 'source', 'version', 'providers', 'lifecycle']),
  output: new Set([...META_ARGUMENTS, 'description', 'sensitive', 'ephemeral', 'precondition', 'deprecated', 'type']),
  provider: new Set(['alias', 'version', 'for_each', 'dynamic']),
  nested: new Set(['dynamic']),
};

export type BodyKind = keyof typeof NOT_ARGUMENTS;

const ANYTHING: Expression = { kind: 'expression', references: [UNREADABLE] };

class SourceExpression implements Expression {
  readonly kind = 'expression';
  readonly constant: Value | undefined;
  #references?: Reference[];

  constructor(private readonly syntax: Syntax.Expression) {
    this.constant = constantIn(syntax);
  }

  get references(): Reference[] {
    return (this.#references ??= unlessTooDeep(() => referencesOf(this.syntax), [UNREADABLE]));
  }
}

const expressionOf = oncePer((attribute: Syntax.Attribute) =>
  unlessTooDeep<Expression>(() => new SourceExpression(attribute.expression()), ANYTHING),
);

/** Terraform takes expressions that nest deeper than our stack. */
function unlessTooDeep<T>(read: () => T, otherwise: T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof RangeError) return otherwise;
    throw error;
  }
}

export class SourceBody implements Body {
  readonly kind = 'body';
  #nested?: Map<string, Body[]>;

  constructor(
    private readonly block: Syntax.Block,
    private readonly bodyKind: BodyKind,
  ) {}

  names(): string[] {
    const { body } = this.block;
    if (!body) return [UNREADABLE.name];
    return [...body.attributes.keys(), ...body.blockTypes]
      .filter((name) => !NOT_ARGUMENTS[this.bodyKind].has(name))
      .sort();
  }

  get(name: string): BodyItem | undefined {
    const { body } = this.block;
    if (!body) return ANYTHING;
    if (NOT_ARGUMENTS[this.bodyKind].has(name)) return undefined;
    const attribute = body.attributes.get(name);
    if (attribute) return expressionOf(attribute);
    if (!body.blockTypes.includes(name)) return undefined;
    return remember((this.#nested ??= new Map()), name, () =>
      body.blocks(name).map((block) => new SourceBody(block, 'nested')),
    );
  }
}

export class SourceBlock implements Block, Secrecy {
  readonly body: Body;
  #dependsOn?: Reference[];

  constructor(
    protected readonly syntax: Syntax.Block,
    kind: BodyKind,
  ) {
    this.body = new SourceBody(syntax, kind);
  }

  get range(): SourceRange {
    return this.syntax.range;
  }

  get dependsOn(): Reference[] {
    const expression = this.attribute('depends_on')?.expression('bare');
    return (this.#dependsOn ??= expression ? referencesOf(expression) : []);
  }

  get dependsOnRange(): SourceRange | undefined {
    return this.attribute('depends_on')?.range;
  }

  get count(): Expression | undefined {
    return this.#expression('count');
  }

  get forEach(): Expression | undefined {
    return this.#expression('for_each');
  }

  get default(): Value | undefined {
    return this.constant('default');
  }

  get sensitive(): boolean {
    return this.#mayBeTrue('sensitive');
  }

  get ephemeral(): boolean {
    return this.#mayBeTrue('ephemeral');
  }

  attribute(name: string): Syntax.Attribute | undefined {
    return this.syntax.body?.attributes.get(name);
  }

  constant(name: string): Value | undefined {
    const expression = this.attribute(name)?.expression('constant');
    return expression && constantIn(expression);
  }

  #expression(name: string): Expression | undefined {
    const attribute = this.attribute(name);
    return attribute && expressionOf(attribute);
  }

  #mayBeTrue(name: string): boolean {
    return !this.syntax.body || (this.attribute(name) !== undefined && String(this.constant(name)) !== 'false');
  }
}
