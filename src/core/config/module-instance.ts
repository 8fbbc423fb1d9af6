/** The tree of a plan's module instances, and the resource instances in each. */
import { remember } from '../base/collections';
import type { Key } from '../model/address';
import type { ResourceBlock } from '../model/configuration';
import type { InputChange } from '../model/input';
import type { CalledModule } from './module';

/** The instances of one block in one module instance. An instance without a key is under `undefined`. */
export interface BlockInstances {
  module: ModuleInstance;
  name: string;
  /** Those that exist after the apply, no-ops too. A data source is here only if its read is deferred. */
  changes: Map<Key | undefined, InputChange>;
  /** Those with any action, deletions too. */
  pending: InputChange[];
}

export class ModuleInstance {
  readonly blocks = new Map<string, BlockInstances>();
  readonly calls = new Map<string, Map<Key | undefined, ModuleInstance>>();

  constructor(
    readonly config: CalledModule,
    readonly parent?: ModuleInstance,
    readonly key?: Key,
  ) {}

  child(name: string, key: Key | undefined): ModuleInstance {
    const instances = remember(this.calls, name, () => new Map<Key | undefined, ModuleInstance>());
    return remember(instances, key, () => new ModuleInstance(this.config.child(name), this, key));
  }

  instancesOf(name: string): BlockInstances {
    return remember(this.blocks, name, () => ({ module: this, name, changes: new Map(), pending: [] }));
  }
}

/** The address without keys, as `depends_on` in a state has it. */
export function configAddress({ module, name }: BlockInstances): string {
  return module.config.prefix + name;
}

export function declarationOf({ module, name }: BlockInstances): ResourceBlock | undefined {
  return module.config.resource(name);
}
