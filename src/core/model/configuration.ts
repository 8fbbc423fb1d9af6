/** What a plan holds of its configuration: one entry for each block, whatever its instances. */
import { flatMapped, oncePer } from '../base/collections';
import type { Value } from '../base/json/value';
import type { Reference } from './reference';
import type { SourceRange } from './source';

export interface Configuration {
  root: Module;
  /** By the key under which a resource names its provider block. */
  providers: ReadonlyMap<string, { name?: string; body: Body }>;
}

export interface Module {
  /** By address in the module: `TYPE.NAME`, `data.TYPE.NAME`. */
  resources: ReadonlyMap<string, ResourceBlock>;
  calls: ReadonlyMap<string, ModuleCall>;
  outputs: ReadonlyMap<string, OutputBlock>;
  variables: ReadonlyMap<string, VariableBlock>;
}

/** What resources, module calls and outputs have in common. */
export interface Block {
  body: Body;
  dependsOn: Reference[];
  count?: Expression;
  forEach?: Expression;
  /** Only a saved plan tells these. */
  range?: SourceRange;
  dependsOnRange?: SourceRange;
}

/** Whether a module's source address is a folder of the user's own. */
export function isLocalSource(source: string): boolean {
  return /^\.\.?[/\\]/.test(source);
}

export interface ResourceBlock extends Block {
  providerKey?: string;
  provisioners: Body[];
}

export interface ModuleCall extends Block {
  source?: string;
  version?: string;
  module?: Module;
}

/** Its body has the one argument `value`. */
export interface OutputBlock extends Block, Secrecy {}

export interface VariableBlock extends Secrecy {
  default?: Value;
}

export interface Secrecy {
  sensitive: boolean;
  ephemeral: boolean;
}

/** The arguments and nested blocks of a block. Plan JSON leaves out `dynamic` blocks. */
export interface Body {
  kind: 'body';
  names(): string[];
  get(name: string): BodyItem | undefined;
}

/** What stands under one name in a body: an argument, a nested block, or several of one type. */
export type BodyItem = Expression | Body | Body[];

/** Plan JSON gives its value if it is a constant, and otherwise only what it refers to. */
export interface Expression {
  kind: 'expression';
  constant?: Value;
  /** In the order written. */
  references: Reference[];
}

export function asExpression(item: BodyItem | undefined): Expression | undefined {
  return !Array.isArray(item) && item?.kind === 'expression' ? item : undefined;
}

export function constantOf(item: BodyItem | undefined): Value | undefined {
  return asExpression(item)?.constant;
}

/** The nested blocks that an item stands for. */
export function bodiesOf(item: BodyItem | undefined): Body[] {
  return Array.isArray(item) ? item : item?.kind === 'body' ? [item] : [];
}

export function itemsIn(body: Body | undefined): [string, BodyItem][] {
  const items: [string, BodyItem][] = [];
  for (const name of body?.names() ?? []) {
    const item = body?.get(name);
    if (item) items.push([name, item]);
  }
  return items;
}

const referencesInBody = oncePer((body: Body) => flatMapped(itemsIn(body), ([, item]) => referencesIn(item)));

/** The references of an expression, or of all expressions in nested blocks. */
export function referencesIn(item: BodyItem | undefined): Reference[] {
  if (Array.isArray(item)) return item.flatMap(referencesInBody);
  return item?.kind === 'body' ? referencesInBody(item) : (item?.references ?? []);
}

/** What the `count` or `for_each` of a resource or a module call refers to. */
export function repetitionReferences(block: Block | undefined): Reference[] {
  return referencesIn(block?.forEach ?? block?.count);
}

/** All that a block refers to, but for `depends_on`. */
export function blockReferences(block: Block | undefined): Reference[] {
  return referencesIn(block?.body).concat(repetitionReferences(block));
}
