/** The one index of an Input: by address, type, module and dependency. Each part is built on first use. */
import { append, groupBy, oncePer, remember } from '../base/collections';
import { MAX_DEPTH } from '../base/json/embedded';
import { blockName, parseAddress, type Key } from '../model/address';
import { isPending } from '../model/change';
import type { Block, Body, ModuleCall } from '../model/configuration';
import type { Input, InputChange, Instance, StateResource } from '../model/input';
import { CalledModule } from './module';
import { configAddress, declarationOf, ModuleInstance, type BlockInstances } from './module-instance';

/** A resource instance of the input: an entry of the plan, changed or not, or one that only the state has. */
export type Entry = InputChange | StateResource;

export function isChange(entry: Entry): entry is InputChange {
  return 'actions' in entry;
}

export const planIndex = oncePer((input: Input) => new PlanIndex(input));

export class PlanIndex {
  readonly config: CalledModule;
  readonly #modules = new Map<string, ModuleInstance>();
  readonly #pendingByConfigAddress = new Map<string, BlockInstances[]>();
  #root?: ModuleInstance;
  #changesByAddress?: Map<string, InputChange>;
  #entries?: Entry[];
  #byType?: Map<string, Entry[]>;
  #stored?: Map<BlockInstances, Map<Key | undefined, StateResource>>;

  constructor(readonly input: Input) {
    this.config = new CalledModule(input.configuration?.root);
  }

  /** The plan's entry for the current object at this address. */
  changeAt(address: string): InputChange | undefined {
    if (!this.#changesByAddress) {
      this.#changesByAddress = new Map();
      for (const change of this.input.changes)
        if (change.deposed === undefined) this.#changesByAddress.set(change.address, change);
    }
    return this.#changesByAddress.get(address);
  }

  /** The plan's entries, then what only the state has: data sources, and whatever a targeted plan leaves out. */
  get entries(): Entry[] {
    if (!this.#entries) {
      const { changes, state } = this.input;
      const listed = new Set(state.length > 0 ? changes.map(({ address }) => address) : []);
      this.#entries = [...changes, ...state.filter(({ address }) => !listed.has(address))];
    }
    return this.#entries;
  }

  get #typed(): Map<string, Entry[]> {
    return (this.#byType ??= groupBy(this.entries, (entry) => entry.type));
  }

  ofType(type: string): Entry[] {
    return this.#typed.get(type) ?? [];
  }

  /** The entries of all types that pass the test, in the plan's order. Each type is tested once. */
  ofTypes(test: (type: string) => boolean): Entry[] {
    const types = [...this.#typed.keys()].filter(test);
    if (types.length < 2) return types[0] === undefined ? [] : this.ofType(types[0]).slice();
    if (types.length === this.#typed.size) return this.entries.slice();
    const wanted = new Set(types);
    return this.entries.filter(({ type }) => wanted.has(type));
  }

  get root(): ModuleInstance {
    if (this.#root) return this.#root;
    this.#root = new ModuleInstance(this.config);
    for (const change of this.input.changes) {
      const block = this.instancesOf(change);
      if (change.deposed === undefined && change.after !== null) block.changes.set(change.index, change);
      if (isPending(change) && block.pending.push(change) === 1)
        append(this.#pendingByConfigAddress, configAddress(block), block);
    }
    return this.#root;
  }

  moduleAt(address: string): ModuleInstance {
    const { root } = this;
    return remember(this.#modules, address, () => {
      // An address that cannot be parsed becomes a module of that name, which no configuration has.
      const parsed = parseAddress(address)?.filter((_, index) => index % 2);
      const calls = parsed && parsed.length <= MAX_DEPTH ? parsed : [{ name: address, keys: [] }];
      return calls.reduce((module, { name, keys }) => module.child(name, keys[0]), root);
    });
  }

  /** The instance and the others of its block, in its own module instance. */
  instancesOf(instance: Instance): BlockInstances {
    return this.moduleAt(instance.module).instancesOf(blockName(instance));
  }

  /** The block that declares a resource, or a root output. */
  blockOf(instance: Instance): Block | undefined {
    if (!this.input.configuration) return undefined;
    if (instance.mode === 'output') return this.config.output(instance.name);
    // A root resource's block is found without the index of instances.
    return instance.module ? declarationOf(this.instancesOf(instance)) : this.config.resource(blockName(instance));
  }

  /** The `module` block that these names lead to from the root. */
  callAt(calls: string[]): ModuleCall | undefined {
    return calls.reduce((module, name) => module.child(name), this.config).call;
  }

  /** The body of the provider block that a resource uses. */
  providerOf(instance: Instance): Body | undefined {
    const providers = this.input.configuration?.providers;
    const key = providers && instance.mode !== 'output' && declarationOf(this.instancesOf(instance))?.providerKey;
    if (!providers || !key) return undefined;
    if (providers.has(key)) return providers.get(key)?.body;
    // Before 1.2 a module's resources name an inherited provider `module:NAME`, a key that has no entry.
    const candidates = [...providers.values()].filter(({ name }) => name === key.slice(key.lastIndexOf(':') + 1));
    return candidates.length === 1 ? candidates[0]?.body : undefined;
  }

  /** The blocks with pending changes that an address without keys stands for. */
  pendingAt(address: string): BlockInstances[] {
    return this.root && (this.#pendingByConfigAddress.get(address) ?? []);
  }

  /** As `pendingAt`, but only in the given module instance where the address lies in it or above it. */
  pendingNear(module: ModuleInstance, address: string, limit: number): BlockInstances[] {
    const blocks = this.pendingAt(address);
    const [first] = blocks;
    for (let at: ModuleInstance | undefined = module; at && first; at = at.parent) {
      if (at.config === first.module.config)
        return [at.instancesOf(first.name)].filter(({ pending }) => pending.length);
    }
    return blocks.slice(0, limit);
  }

  /** The block's instances in the prior state. A data source is there if it was read while planning. */
  stored(block: BlockInstances): Map<Key | undefined, StateResource> | undefined {
    if (!this.#stored) {
      this.#stored = new Map();
      for (const resource of this.input.state) {
        if (resource.deposed !== undefined) continue;
        remember(this.#stored, this.instancesOf(resource), () => new Map()).set(resource.index, resource);
      }
    }
    return this.#stored.get(block);
  }

  /** What the prior state says that the instance depends on: old and new dependencies, also through locals. */
  recordedDependencies(instance: Instance): string[] | undefined {
    return this.stored(this.instancesOf(instance))?.get(instance.index)?.dependsOn;
  }
}
