/** Why Terraform puts off a read whose arguments are known: something that it depends on has a change pending. */
import { remember } from '../../base/collections';
import { upstreamOf } from '../../config/dependencies';
import type { CalledModule } from '../../config/module';
import { configAddress, declarationOf, type BlockInstances, type ModuleInstance } from '../../config/module-instance';
import type { PlanIndex } from '../../config/plan-index';
import type { Key } from '../../model/address';
import { isCreated, isPending } from '../../model/change';
import { blockReferences } from '../../model/configuration';
import type { InputChange } from '../../model/input';
import { parseReference, type Reference } from '../../model/reference';

/** One dependency with changes pending. */
export interface Wait {
  /** `recorded` is a guess from the state, for references that the configuration hides. */
  through: 'reference' | 'depends_on' | 'module' | 'recorded';
  /** As the user wrote it. */
  target: string;
  /** The module whose call has the `depends_on`. */
  module?: CalledModule;
  groups: BlockInstances[];
}

/** Bounds the lists of one change, so that many reads of many changed instances do not cost their product. */
export const MAX_CAUSES = 8;
const MAX_SUSPECTS = 64;

export class Deferrals {
  readonly #ofBlock = new Map<BlockInstances, Wait[]>();
  readonly #ofModule = new Map<ModuleInstance, Wait[]>();
  readonly #behindCalls = new Map<ModuleInstance, Map<string, BlockInstances[]>>();
  readonly #feeding = new Map<CalledModule, string[]>();
  readonly #ranked = new Map<BlockInstances, InputChange[]>();
  #sharedByUsers?: Map<string, string[]>;

  constructor(readonly index: PlanIndex) {}

  waitsOf(group: BlockInstances): Wait[] {
    return remember(this.#ofBlock, group, () => {
      const block = declarationOf(group);
      const direct = blockReferences(block).filter(({ kind }) => kind === 'resource');
      return this.#waitsOn(group.module, block?.dependsOn ?? [], 'depends_on').concat(
        this.#waitsOn(group.module, direct, 'reference'),
        this.#waitsOfCalls(group.module),
      );
    });
  }

  /** For a read whose references are in dynamic blocks or locals: what every user of it depends on, by the state. */
  guessWaits(group: BlockInstances): Wait[] {
    this.#sharedByUsers ??= this.#indexUsers();
    const addresses = this.#sharedByUsers.get(configAddress(group)) ?? [];
    return addresses.map((target) => ({
      through: 'recorded',
      target,
      groups: this.index.pendingNear(group.module, target, MAX_CAUSES),
    }));
  }

  /** The likeliest first: the instance with the reader's own key, then those being created. */
  changesOf(group: BlockInstances, key?: Key): InputChange[] {
    const ranked = remember(this.#ranked, group, () =>
      group.pending.toSorted((a, b) => Number(isCreated(b)) - Number(isCreated(a))).slice(0, MAX_CAUSES),
    );
    const own = group.changes.get(key);
    return own && isPending(own) ? [own, ...ranked.filter((change) => change !== own)] : ranked;
  }

  #waitsOfCalls(module: ModuleInstance): Wait[] {
    const { parent, config } = module;
    if (!parent) return [];
    return remember(this.#ofModule, module, () =>
      this.#waitsOn(parent, config.call?.dependsOn ?? [], 'module')
        .map((wait): Wait => ({ ...wait, module: config }))
        .concat(this.#waitsOfCalls(parent)),
    );
  }

  #waitsOn(module: ModuleInstance, references: Reference[], through: Wait['through']): Wait[] {
    const waits = new Map<string, Wait>();
    for (const { kind, name } of references) {
      const target = kind === 'module' ? `module.${name}` : name;
      if (waits.has(target) || (kind !== 'module' && kind !== 'resource')) continue;
      const groups =
        kind === 'module' ? this.#behindModule(module, name) : [module.instancesOf(name)].filter(hasPendingResource);
      if (groups.length) waits.set(target, { through, target, groups });
    }
    return [...waits.values()];
  }

  /** To depend on a module is to depend on all in it, and on all that feeds it. */
  #behindModule(module: ModuleInstance, name: string): BlockInstances[] {
    return remember(
      remember(this.#behindCalls, module, () => new Map<string, BlockInstances[]>()),
      name,
      () => {
        const inside = pendingBelow(module.calls.get(name)?.values() ?? []);
        if (inside.length) return inside;
        const feeding = remember(this.#feeding, module.config.child(name), () => {
          const { resources } = upstreamOf(module.config, [parseReference(`module.${name}`)], false);
          return [...resources].filter((address) => this.#isPendingResource(address)).slice(0, MAX_CAUSES);
        });
        return feeding.flatMap((address) => this.index.pendingNear(module, address, MAX_CAUSES));
      },
    );
  }

  #isPendingResource(address: string): boolean {
    const [first] = this.index.pendingAt(address);
    return first !== undefined && hasPendingResource(first);
  }

  #indexUsers(): Map<string, string[]> {
    const shared = new Map<string, string[]>();
    for (const { dependsOn } of this.index.input.state) {
      const pending = dependsOn.filter((address) => this.index.pendingAt(address).length);
      const resources = new Set(pending.filter((address) => this.#isPendingResource(address)));
      const first = [...resources].slice(0, MAX_SUSPECTS);
      for (const read of pending) {
        if (!resources.has(read))
          shared.set(read, shared.get(read)?.filter((address) => resources.has(address)) ?? first);
      }
    }
    return shared;
  }
}

function pendingBelow(modules: Iterable<ModuleInstance>): BlockInstances[] {
  const found: BlockInstances[] = [];
  const queue = [...modules];
  for (const module of queue) {
    for (const group of module.blocks.values()) if (hasPendingResource(group)) found.push(group);
    if (found.length >= MAX_CAUSES) break;
    for (const instances of module.calls.values()) for (const child of instances.values()) queue.push(child);
  }
  return found.slice(0, MAX_CAUSES);
}

/** A deferred read does not by itself defer those that depend on it. */
function hasPendingResource({ pending }: BlockInstances): boolean {
  return pending[0]?.mode === 'managed';
}
