/** Why Terraform puts off a read whose arguments are known: something that it depends on has a change pending. */
import { remember } from '../../base/collections';
import type { InputChange } from '../../model/input';
import { isCreated, isPending } from './change';
import { upstreamOf } from './configuration';
import { blockOfGroup, configAddress, type Group, type Instances, type Place } from './instances';
import { blockReferences, type ModuleConfig } from './modules';
import { dependsOnOf, parseReference, type Key, type Reference } from './reference';

/** One dependency with changes pending. */
export interface Wait {
  /** `recorded` is a guess from the state, for references that the configuration hides. */
  through: 'reference' | 'depends_on' | 'module' | 'recorded';
  /** As the user wrote it. */
  target: string;
  /** The module whose call has the `depends_on`. */
  module?: ModuleConfig;
  groups: Group[];
}

/** Bounds the lists of one change, so that many reads of many changed instances do not cost their product. */
export const MAX_CAUSES = 8;
const MAX_SUSPECTS = 64;

export class Deferrals {
  readonly #ofGroup = new Map<Group, Wait[]>();
  readonly #ofPlace = new Map<Place, Wait[]>();
  readonly #behindCalls = new Map<Place, Map<string, Group[]>>();
  readonly #feeding = new Map<ModuleConfig, string[]>();
  readonly #ranked = new Map<Group, InputChange[]>();
  #sharedByUsers?: Map<string, string[]>;

  constructor(readonly instances: Instances) {}

  waitsOf(group: Group): Wait[] {
    return remember(this.#ofGroup, group, () => {
      const block = blockOfGroup(group);
      const direct = blockReferences(block).filter(({ kind }) => kind === 'resource');
      return this.#waitsOn(group.place, dependsOnOf(block), 'depends_on').concat(
        this.#waitsOn(group.place, direct, 'reference'),
        this.#waitsOfCalls(group.place),
      );
    });
  }

  /** For a read whose references are in dynamic blocks or locals: what every user of it depends on, by the state. */
  guessWaits(group: Group): Wait[] {
    this.#sharedByUsers ??= this.#indexUsers();
    const addresses = this.#sharedByUsers.get(configAddress(group)) ?? [];
    return addresses.map((target) => ({
      through: 'recorded',
      target,
      groups: this.instances.pendingNear(group.place, target, MAX_CAUSES),
    }));
  }

  /** The likeliest first: the instance with the reader's own key, then those being created. */
  changesOf(group: Group, key?: Key): InputChange[] {
    const ranked = remember(this.#ranked, group, () =>
      group.pending.toSorted((a, b) => Number(isCreated(b)) - Number(isCreated(a))).slice(0, MAX_CAUSES),
    );
    const own = group.changes.get(key);
    return own && isPending(own) ? [own, ...ranked.filter((change) => change !== own)] : ranked;
  }

  #waitsOfCalls(place: Place): Wait[] {
    const { parent, config } = place;
    if (!parent) return [];
    return remember(this.#ofPlace, place, () =>
      this.#waitsOn(parent, dependsOnOf(config.call), 'module')
        .map((wait): Wait => ({ ...wait, module: config }))
        .concat(this.#waitsOfCalls(parent)),
    );
  }

  #waitsOn(place: Place, references: Reference[], through: Wait['through']): Wait[] {
    const waits = new Map<string, Wait>();
    for (const { kind, name } of references) {
      const target = kind === 'module' ? `module.${name}` : name;
      if (waits.has(target) || (kind !== 'module' && kind !== 'resource')) continue;
      const groups =
        kind === 'module' ? this.#behindModule(place, name) : [place.group(name)].filter(hasPendingResource);
      if (groups.length) waits.set(target, { through, target, groups });
    }
    return [...waits.values()];
  }

  /** To depend on a module is to depend on all in it, and on all that feeds it. */
  #behindModule(place: Place, name: string): Group[] {
    return remember(
      remember(this.#behindCalls, place, () => new Map<string, Group[]>()),
      name,
      () => {
        const inside = pendingBelow(place.calls.get(name)?.values() ?? []);
        if (inside.length) return inside;
        const feeding = remember(this.#feeding, place.config.child(name), () => {
          const { resources } = upstreamOf(place.config, [parseReference(`module.${name}`)], false);
          return [...resources].filter((address) => this.#isPendingResource(address)).slice(0, MAX_CAUSES);
        });
        return feeding.flatMap((address) => this.instances.pendingNear(place, address, MAX_CAUSES));
      },
    );
  }

  #isPendingResource(address: string): boolean {
    const [first] = this.instances.pendingGroupsAt(address);
    return first !== undefined && hasPendingResource(first);
  }

  #indexUsers(): Map<string, string[]> {
    const shared = new Map<string, string[]>();
    for (const { dependsOn } of this.instances.input.state) {
      const pending = dependsOn.filter((address) => this.instances.pendingGroupsAt(address).length);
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

function pendingBelow(places: Iterable<Place>): Group[] {
  const found: Group[] = [];
  const queue = [...places];
  for (const place of queue) {
    for (const group of place.groups.values()) if (hasPendingResource(group)) found.push(group);
    if (found.length >= MAX_CAUSES) break;
    for (const instances of place.calls.values()) for (const child of instances.values()) queue.push(child);
  }
  return found.slice(0, MAX_CAUSES);
}

/** A deferred read does not by itself defer those that depend on it. */
function hasPendingResource({ pending }: Group): boolean {
  return pending[0]?.mode === 'managed';
}
