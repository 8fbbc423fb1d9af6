/** Traces a change's unknown values, or its deferred read, to the pending changes behind them. */
import { marksAnything, maskAt } from '../../base/json/mask';
import { isMap, member, type Path, type Value } from '../../base/json/value';
import type { InputChange } from '../../model/input';
import { expressionsOf } from './arguments';
import { differingPaths, isCreated, isDeferredRead } from './change';
import { Deferrals, MAX_CAUSES, type Wait } from './deferral';
import { instanceOf, isUnknownAt, sourcesOf, type ResourceSource } from './follow';
import type { Instances } from './instances';
import { referencesIn } from './reference';

export interface Origin {
  /** The changes whose unknown values it takes. */
  suppliers: InputChange[];
  /** For a deferred read: its dependencies with changes pending. */
  waits: Wait[];
  /** The suppliers, and the changes that it waits for. */
  parents: InputChange[];
  roots: InputChange[];
  /** A local or a dynamic block hides the references, so the parents come from the state's dependencies. */
  guessed: boolean;
}

/** A longer chain is cut there, before it can overflow the stack. */
const MAX_CHAIN = 200;

export class Causes {
  readonly #deferrals: Deferrals;
  readonly #origins = new Map<InputChange, Origin | undefined>();
  #depth = 0;

  constructor(readonly instances: Instances) {
    this.#deferrals = new Deferrals(instances);
  }

  originOf(change: InputChange): Origin | undefined {
    if (this.#origins.has(change) || this.#depth >= MAX_CHAIN) return this.#origins.get(change);
    // A cycle comes back to this entry, and ends.
    this.#origins.set(change, undefined);
    this.#depth++;
    const origin = this.#trace(change);
    this.#depth--;
    this.#origins.set(change, origin);
    return origin;
  }

  #trace(change: InputChange): Origin | undefined {
    const found = this.#suppliersOf(change);
    let { suppliers } = found;
    let waits: Wait[] = [];
    let guessed = false;
    if (isDeferredRead(change)) {
      const group = this.instances.groupOf(change);
      waits = this.#deferrals.waitsOf(group);
      guessed = !waits.length && !suppliers.length;
      if (guessed) waits = this.#deferrals.guessWaits(group);
    } else if (!suppliers.length && found.hidden) {
      guessed = true;
      suppliers = this.#recordedSuppliers(change);
    }

    const supplying = new Set(suppliers.map((supplier) => this.instances.groupOf(supplier)));
    const awaited = waits
      .slice(0, MAX_CAUSES)
      .flatMap(({ groups }) => groups.filter((group) => !supplying.has(group)))
      .flatMap((group) => this.#deferrals.changesOf(group, change.index));
    const parents = firstDistinct(suppliers.concat(awaited), change);
    if (!parents.length) return undefined;
    const roots = firstDistinct(
      parents.flatMap((parent) => this.#rootsThrough(parent)),
      change,
    );
    return { suppliers, waits, parents, roots, guessed };
  }

  #rootsThrough(parent: InputChange): InputChange[] {
    const roots = onlyEchoes(parent) ? this.originOf(parent)?.roots : undefined;
    return roots ?? (isDeferredRead(parent) ? [] : [parent]);
  }

  #suppliersOf(change: InputChange): { suppliers: InputChange[]; hidden: boolean } {
    const suppliers: InputChange[] = [];
    let hidden = false;
    for (const expression of unknownExpressions(change, this.instances.blockOf(change))) {
      for (const source of sourcesOf(this.instances, change, expression)) {
        if (source.kind === 'hidden') hidden = true;
        else if (source.kind === 'resource' && suppliers.length < MAX_CAUSES)
          suppliers.push(...this.#unknownIn(source));
      }
    }
    return { suppliers: firstDistinct(suppliers, change), hidden };
  }

  #unknownIn(source: ResourceSource): InputChange[] {
    const named = instanceOf(source);
    const candidates = named ? [named] : source.key === undefined ? this.#deferrals.changesOf(source.group) : [];
    const unknown = candidates.filter((candidate) => isUnknownAt(candidate, source.attribute));
    // Where the attribute is not named, an update's unknown `etag` is a poor suspect beside a new instance.
    return unknown.some(isCreated) ? unknown.filter(isCreated) : unknown;
  }

  #recordedSuppliers(change: InputChange): InputChange[] {
    const place = this.instances.placeOf(change.module);
    const suppliers: InputChange[] = [];
    for (const address of this.instances.recordedDependencies(change) ?? []) {
      for (const group of this.instances.pendingNear(place, address, MAX_CAUSES)) {
        const changes = this.#deferrals.changesOf(group, change.index);
        suppliers.push(...changes.filter((each) => isDeferredRead(each) || isCreated(each)));
      }
    }
    const reads = suppliers.filter(isDeferredRead);
    return firstDistinct(reads.length ? reads : suppliers, change);
  }
}

function firstDistinct(changes: InputChange[], except: InputChange): InputChange[] {
  return [...new Set(changes)].filter((change) => change !== except).slice(0, MAX_CAUSES);
}

/** The expressions that have references, and whose values are at least partly unknown. */
function unknownExpressions(change: InputChange, block: Value | undefined): Value[] {
  const found: Value[] = [];
  const visit = (node: Value | undefined, masks: (Value | undefined)[]): void => {
    if (node === undefined || !masks.some(marksAnything) || !referencesIn(node).length) return;
    if (masks.includes(true) || Array.isArray(member(node, 'references'))) found.push(node);
    else if (Array.isArray(node)) {
      // Blocks may form a set, so each is held against the marks of all.
      const elements = masks.flatMap((mask) => (Array.isArray(mask) ? mask.filter(marksAnything) : []));
      for (const each of node) visit(each, elements);
    } else if (isMap(node)) {
      for (const name of Object.keys(node))
        visit(
          node[name],
          masks.map((mask) => member(mask, name)),
        );
    }
  };
  visit(expressionsOf(change, block), [change.afterUnknown]);
  return found;
}

/** Whether the change would not be in the plan but for values that are unknown. */
function onlyEchoes(change: InputChange): boolean {
  const { actions, replacePaths = [], afterUnknown } = change;
  const isUnknown = (path: Path): boolean => marksAnything(maskAt(afterUnknown, path));
  if (isDeferredRead(change)) return true;
  if (actions.length === 2) return replacePaths.length > 0 && replacePaths.every(isUnknown);
  return actions[0] === 'update' && differingPaths(change).every(isUnknown);
}
