/** The instances of one Input, arranged by module instance and block. */
import { remember } from '../../base/collections';
import { MAX_DEPTH } from '../../base/json/embedded';
import { member, type Value } from '../../base/json/value';
import type { Input, InputChange, Instance, StateResource } from '../../model/input';
import { isPending } from './change';
import { blockName, ModuleConfig } from './modules';
import { parseAddress, type Key } from './reference';

/** The instances of one block in one module instance. An instance without a key is under `undefined`. */
export interface Group {
  place: Place;
  name: string;
  /** Those that exist after the apply, no-ops too. A data source is here only if its read is deferred. */
  changes: Map<Key | undefined, InputChange>;
  /** Those with any action, deletions too. */
  pending: InputChange[];
}

/** One instance of a module. */
export class Place {
  readonly groups = new Map<string, Group>();
  readonly calls = new Map<string, Map<Key | undefined, Place>>();

  constructor(
    readonly config: ModuleConfig,
    readonly parent?: Place,
    readonly key?: Key,
  ) {}

  child(name: string, key: Key | undefined): Place {
    const instances = remember(this.calls, name, () => new Map<Key | undefined, Place>());
    return remember(instances, key, () => new Place(this.config.child(name), this, key));
  }

  group(name: string): Group {
    return remember(this.groups, name, () => ({ place: this, name, changes: new Map(), pending: [] }));
  }
}

/** The address without keys, as `depends_on` in a state has it. */
export function configAddress({ place, name }: Group): string {
  return place.config.prefix + name;
}

export function blockOfGroup({ place, name }: Group): Value | undefined {
  return place.config.blocks.get(name);
}

export class Instances {
  readonly root: Place;
  readonly #places = new Map<string, Place>();
  readonly #byConfigAddress = new Map<string, Group[]>();
  #stored?: Map<Group, Map<Key | undefined, StateResource>>;

  constructor(readonly input: Input) {
    this.root = new Place(new ModuleConfig(member(input.configuration, 'root_module')));
    for (const change of input.changes) {
      const group = this.groupOf(change);
      if (change.deposed === undefined && change.after !== null) group.changes.set(change.index, change);
      if (isPending(change) && group.pending.push(change) === 1) {
        remember(this.#byConfigAddress, configAddress(group), () => []).push(group);
      }
    }
  }

  placeOf(module: string): Place {
    return remember(this.#places, module, () => {
      if (!module) return this.root;
      // An address that cannot be parsed becomes a module of that name, which no configuration has.
      const parsed = parseAddress(module)?.filter((_, index) => index % 2);
      const calls = parsed && parsed.length <= MAX_DEPTH ? parsed : [{ name: module, keys: [] }];
      return calls.reduce((place, { name, keys }) => place.child(name, keys[0]), this.root);
    });
  }

  groupOf(instance: Instance): Group {
    return this.placeOf(instance.module).group(blockName(instance));
  }

  /** The resource's entry in `configuration`, or a root output's. */
  blockOf(instance: Instance): Value | undefined {
    return instance.mode === 'output' ? this.root.config.output(instance.name) : blockOfGroup(this.groupOf(instance));
  }

  /** As `pendingGroupsAt`, but only in the place's own module instance where the address lies in it or above it. */
  pendingNear(place: Place, address: string, limit: number): Group[] {
    const groups = this.pendingGroupsAt(address);
    const [first] = groups;
    for (let at: Place | undefined = place; at && first; at = at.parent) {
      if (at.config === first.place.config) return [at.group(first.name)].filter(({ pending }) => pending.length);
    }
    return groups.slice(0, limit);
  }

  /** The groups with pending changes that a keyless address stands for. */
  pendingGroupsAt(address: string): Group[] {
    return this.#byConfigAddress.get(address) ?? [];
  }

  /** The group's instances in the prior state. A data source is there if it was read while planning. */
  stored(group: Group): Map<Key | undefined, StateResource> | undefined {
    if (!this.#stored) {
      this.#stored = new Map();
      for (const resource of this.input.state) {
        if (resource.deposed !== undefined) continue;
        remember(this.#stored, this.groupOf(resource), () => new Map()).set(resource.index, resource);
      }
    }
    return this.#stored.get(group);
  }

  /** What the prior state says that the instance depends on: old and new dependencies, also through locals. */
  recordedDependencies(instance: Instance): string[] | undefined {
    return this.stored(this.groupOf(instance))?.get(instance.index)?.dependsOn;
  }
}

const cache = new WeakMap<Input, Instances>();

export function instancesOf(input: Input): Instances {
  return remember(cache, input, () => new Instances(input));
}
