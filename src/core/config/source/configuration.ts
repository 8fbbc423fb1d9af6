/** The Configuration of a saved plan. It says what plan JSON would, and where each block stands. */
import type { Value } from '../../base/json/value';
import { callAddress } from '../../model/address';
import type { Body, Configuration, Module, ModuleCall, ResourceBlock } from '../../model/configuration';
import type { SavedPlan } from '../../model/saved-plan';
import type { BlockKind, ModuleSources } from '../hcl/modules';
import type * as Syntax from '../hcl/syntax/tree';
import { SourceBlock, SourceBody } from './blocks';
import { constantIn, traversalOf } from './expressions';

type Providers = Map<string, { name: string; body: Body }>;

export function configurationFrom(sources: ModuleSources): Configuration {
  // A module's provider blocks join when one of its resources asks for its own.
  const providers: Providers = new Map();
  return { root: new SourceModule(sources, providers, []), providers };
}

/** As plan JSON has them: with the defaults of those that were not given. */
export function rootVariables({ variables }: SavedPlan, { root }: Configuration): Map<string, Value | undefined> {
  const defaults = [...root.variables].filter(([name]) => !variables.has(name));
  return new Map([...variables, ...defaults.map(([name, block]) => [name, block.default] as const)]);
}

class SourceModule implements Module {
  #resources?: Module['resources'];
  #calls?: Module['calls'];
  #outputs?: Module['outputs'];
  #variables?: Module['variables'];
  #ownProviders?: Set<string>;

  constructor(
    readonly sources: ModuleSources,
    readonly providers: Providers,
    readonly path: string[],
    private readonly call?: SourceCall,
  ) {}

  get resources(): Module['resources'] {
    return (this.#resources ??= new Map(
      (['resource', 'data', 'ephemeral', 'action'] as const).flatMap((kind) =>
        this.#blocks(kind).map(
          ([name, block]) => [kind === 'resource' ? name : `${kind}.${name}`, new SourceResource(block, this)] as const,
        ),
      ),
    ));
  }

  get calls(): Module['calls'] {
    return (this.#calls ??= new Map(
      this.#blocks('module').map(([name, block]) => [name, new SourceCall(block, this)]),
    ));
  }

  get outputs(): Module['outputs'] {
    return (this.#outputs ??= new Map(
      this.#blocks('output').map(([name, block]) => [name, new SourceBlock(block, 'output')]),
    ));
  }

  get variables(): Module['variables'] {
    return (this.#variables ??= new Map(
      this.#blocks('variable').map(([name, block]) => [name, new SourceBlock(block, 'nested')]),
    ));
  }

  /** Follows a provider's name in this module, such as `NAME.ALIAS`, up to the module that configures it. */
  providerKey(name: string): string {
    this.#ownProviders ??= this.#addProviders();
    const { call } = this;
    return call && !this.#ownProviders.has(name)
      ? call.parent.providerKey(call.providerPassedAs(name))
      : this.#keyOf(name);
  }

  #keyOf(provider: string): string {
    return this.call ? `${callAddress(this.path)}:${provider}` : provider;
  }

  #addProviders(): Set<string> {
    const own = new Set<string>();
    for (const block of this.sources.module(this.path.join('.'))?.unmerged('provider') ?? []) {
      const [name = ''] = block.labels;
      const alias = new SourceBlock(block, 'provider').constant('alias');
      const local = typeof alias === 'string' ? `${name}.${alias}` : name;
      const body = new SourceBody(block, 'provider');
      // In a child module, an empty block only makes room for the caller's provider.
      if (this.call && body.names().length === 0) continue;
      const base = this.providers.get(this.#keyOf(local))?.body;
      this.providers.set(this.#keyOf(local), { name, body: base ? overridden(base, body) : body });
      own.add(local);
    }
    return own;
  }

  #blocks(kind: Exclude<BlockKind, 'provider'>): [string, Syntax.Block][] {
    return [...(this.sources.module(this.path.join('.'))?.blocks(kind) ?? [])].sort(([a], [b]) => (a < b ? -1 : 1));
  }
}

class SourceResource extends SourceBlock implements ResourceBlock {
  constructor(
    syntax: Syntax.Block,
    private readonly module: SourceModule,
  ) {
    super(syntax, 'resource');
  }

  get providerKey(): string {
    const named = this.attribute('provider')?.expression('bare');
    const [type = ''] = this.syntax.labels;
    return this.module.providerKey(providerNameIn(named) ?? (type.split('_')[0] as string));
  }

  get provisioners(): Body[] {
    return this.syntax.body?.blocks('provisioner', 1).map((block) => new SourceBody(block, 'nested')) ?? [];
  }
}

class SourceCall extends SourceBlock implements ModuleCall {
  readonly module: Module;

  constructor(
    syntax: Syntax.Block,
    readonly parent: SourceModule,
  ) {
    super(syntax, 'module');
    this.module = new SourceModule(parent.sources, parent.providers, [...parent.path, ...syntax.labels], this);
  }

  get source(): string | undefined {
    return this.constant('source')?.toString();
  }

  get version(): string | undefined {
    return this.constant('version')?.toString();
  }

  /** The caller's name for what the module calls `name`. */
  providerPassedAs(name: string): string {
    const passed = this.attribute('providers')?.expression('bare');
    const entry =
      passed?.kind === 'object' ? passed.entries.find(({ key }) => providerNameIn(key) === name) : undefined;
    return providerNameIn(entry?.value) ?? name;
  }
}

/** OpenTofu may index a provider that has `for_each`, and older configurations quote the name. */
function providerNameIn(expression: Syntax.Expression | undefined): string | undefined {
  if (expression?.kind === 'index') return providerNameIn(expression.of);
  return expression && (traversalOf(expression)?.text ?? constantIn(expression)?.toString());
}

function overridden(base: Body, override: Body): Body {
  return {
    kind: 'body',
    names: () => [...new Set([...base.names(), ...override.names()])],
    get: (name) => override.get(name) ?? base.get(name),
  };
}
