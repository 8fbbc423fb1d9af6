/** Finds the `provider` block that configures a resource, through aliases and the `providers` of module calls. */
import { configured } from './bodies';
import type { ModuleScope } from './module-scope';
import type { Body, Expression } from './syntax/tree';
import type { HclValue } from './values/value';

export interface ProviderBlock {
  /** Nothing if the block does not set it, or there is no block. */
  argument(name: string): HclValue | undefined;
}

/** Nothing where the source does not settle it. */
export function providerBlockOf(module: ModuleScope, resource: Body, type: string): ProviderBlock | undefined {
  const chosen = resource.attributes.get('provider');
  const name = chosen ? dottedName(chosen.expression('bare')) : type.split('_')[0];
  return name === undefined ? undefined : find(module, name);
}

function find(module: ModuleScope, name: string): ProviderBlock | undefined {
  const { source, caller } = module;
  const [type, alias] = name.split('.');
  const blocks = source?.unmerged('provider').filter(({ labels }) => labels[0] === type) ?? [];
  if (!source?.isComplete || blocks.some(({ body }) => !body)) return undefined;
  const [body, override] = blocks.map((block) => block.body as Body).filter((each) => aliasOf(each) === alias);
  if (override || body?.attributes.has('for_each')) return undefined;

  const passed = module.call?.body?.attributes.get('providers')?.expression('bare');
  const entry = passed?.kind === 'object' ? passed.entries.find(({ key }) => dottedName(key) === name) : undefined;
  const isSetHere = body && (body.blockTypes.length > 0 || body.attributes.size > Number(alias !== undefined));
  if (!caller || (isSetHere && !entry)) {
    return {
      argument: (argument) => body && configured(body, argument, module.scopeOf()),
    };
  }
  const outer = entry ? dottedName(entry.value) : name;
  return outer === undefined ? undefined : find(caller.module, outer);
}

function aliasOf(body: Body): string | undefined {
  const alias = body.attributes.get('alias');
  return alias && (dottedName(alias.expression()) ?? '');
}

/** `aws.east`, which older code also writes as a string. */
export function dottedName(expression: Expression): string | undefined {
  if (expression.kind === 'variable') return expression.name;
  if (expression.kind === 'literal') return String(expression.value);
  const of = expression.kind === 'attribute' ? dottedName(expression.of) : undefined;
  return of && expression.kind === 'attribute' ? `${of}.${expression.name}` : undefined;
}
