/** The values that a plan's resources will have after the apply, for the expressions that refer to them. */
import { remember } from '../../base/collections';
import { maskBelow } from '../../base/json/mask';
import { isMap, member } from '../../base/json/value';
import { UNREADABLE } from '../../config/hcl/evaluate';
import { ModuleScope } from '../../config/hcl/module-scope';
import type { ModuleSources } from '../../config/hcl/modules';
import { through } from '../../config/hcl/named-values';
import type { Environment } from '../../config/hcl/scope';
import type { Block } from '../../config/hcl/syntax/tree';
import { lazyObject, unknown, type HclValue } from '../../config/hcl/values/value';
import type { ModuleInstance } from '../../config/module-instance';
import { isChange, planIndex, type PlanIndex } from '../../config/plan-index';
import type { ByResourceType } from '../../model/by-resource-type';
import { isDeferredRead } from '../../model/change';
import type { Input, InputChange, StateResource } from '../../model/input';
import type { SavedPlan } from '../../model/saved-plan';
import { entrySlot, rootSlot, type Slot } from '../diff/slot';
import type { JudgeSetup } from '../judge/context';
import { runsSomething } from '../rules/deferred-read';
import type { SecretKnowledge } from '../secrets/knowledge';
import { known } from './fill';
import { Interferences } from './interference';
import { Reads } from './reads';
import { PlannedResource } from './resource';

export interface ComputeSetup extends JudgeSetup {
  secrets: ByResourceType<SecretKnowledge>;
}

export class PlanValues {
  readonly root: ModuleScope;
  readonly #index: PlanIndex;
  readonly #reads: Reads;
  readonly #resources = new Map<InputChange, PlannedResource>();
  /** A targeted or failed plan may list only some instances of a block. */
  readonly #listsAllInstances: boolean;

  constructor(
    input: Input,
    saved: SavedPlan,
    readonly sources: ModuleSources,
    readonly setup: ComputeSetup,
    environment: Environment,
  ) {
    const index = (this.#index = planIndex(input));
    this.root = new ModuleScope(
      { environment, saved, sources, resource: (module, name) => this.#block(module, name) },
      index.root,
    );
    this.#listsAllInstances = !input.notices.some(({ id }) => id === 'incomplete' || id === 'errored');
    this.#reads = new Reads({
      index,
      lastReads: saved.lastReads,
      interferences: new Interferences(index, sources, environment.budget),
      knowledgeOf: (type) => setup.dataSources.of(type) ?? {},
      runsSomething: ({ type }) => runsSomething(type, setup.noise.of(type)),
      blockOf: (instance) => sources.blockOf(instance),
    });
  }

  resource(change: InputChange): PlannedResource {
    return remember(this.#resources, change, () => {
      const facts = this.setup.schemas.of(change);
      const noise = this.setup.noise.of(change.type);
      const slotAt = (field: string[]): Slot => {
        const sides = { before: change.before, after: resource.planned, beforeMask: undefined, afterMask: undefined };
        return field.reduce(entrySlot, rootSlot(sides, facts, false));
      };
      const resource: PlannedResource = new PlannedResource(change, {
        module: this.#scopeOf(this.#index.moduleAt(change.module)),
        block: this.sources.blockOf(change),
        facts,
        old: isDeferredRead(change) ? this.#reads.lastResultOf(change)?.values : change.before,
        changesAnyway: (name) => noise?.unknownMeansChange?.(slotAt([name]), change) ?? false,
        defaultAt: ({ field }) => noise?.defaultOf?.(slotAt(field), change),
      });
      return resource;
    });
  }

  #scopeOf({ parent, config, key }: ModuleInstance): ModuleScope {
    return parent ? this.#scopeOf(parent).child(config.name, key) : this.root;
  }

  #block(module: ModuleScope, name: string): HclValue {
    if (name.startsWith('ephemeral.')) return unknown(`the plan does not hold ${name}`);
    const isData = name.startsWith('data.');
    const block = module.source?.block(isData ? 'data' : 'resource', isData ? name.slice('data.'.length) : name);
    if (!block?.body) return unknown(UNREADABLE);
    const instances = module.instance.instancesOf(name);
    const stored = this.#index.stored(instances);
    const keys = new Set([...instances.changes.keys(), ...((isData && stored?.keys()) || [])]);
    return module.instancesOf(
      block.body,
      (key) => {
        const [change, resource] = [instances.changes.get(key), stored?.get(key)];
        if (change && change.deferred === undefined) return this.#planned(change, block);
        return resource && !change
          ? this.#stored(resource)
          : unknown(`the plan leaves out ${module.instance.config.prefix}${name}`);
      },
      this.#listsAllInstances ? [...keys].filter((key) => key !== undefined) : undefined,
    );
  }

  #planned(change: InputChange, { range }: Block): HclValue {
    const resource = this.resource(change);
    return lazyObject(Object.keys(resource.planned), (name) => {
      const value = isDeferredRead(change)
        ? this.#ofRead(change, name, this.#reads.attribute(resource, name))
        : resource.attribute(name);
      return resource.isUnknownInPlan(name) ? through(value, { name: change.address, range }, change) : value;
    });
  }

  /** Weakens the mark of an attribute that the provider calls sensitive although this result holds no secret. */
  #ofRead(read: InputChange | StateResource, name: string, value: HclValue): HclValue {
    if (read.mode !== 'data' || !value.marks?.sensitive) return value;
    const values = (isChange(read) ? this.#reads.lastResultOf(read) : read)?.values ?? null;
    const overMarked = this.setup.secrets
      .of(read.type)
      ?.overMarked?.({ type: read.type, values, masks: [], facts: undefined });
    return overMarked === name ? { ...value, marks: { ...value.marks, sensitive: 'by-default' } } : value;
  }

  #stored(resource: StateResource): HclValue {
    const { values, sensitive } = resource;
    const facts = this.setup.schemas.of(resource);
    return lazyObject(isMap(values) ? Object.keys(values) : [], (name) =>
      this.#ofRead(
        resource,
        name,
        known(member(values, name) ?? null, { sensitive: maskBelow(sensitive, name), facts: facts?.child(name) }),
      ),
    );
  }
}
