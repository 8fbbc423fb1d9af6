/** Traces a change's unknown values, or its deferred read, to the pending changes behind them. */
import { marksAnything, maskAt } from '../../base/json/mask';
import { member, type Path, type Value } from '../../base/json/value';
import { itemAt } from '../../config/arguments';
import type { PlanIndex } from '../../config/plan-index';
import { instanceOf, isUnknownAt, sourcesOf, type ResourceSource } from '../../config/sources';
import { differingPaths, isCreated, isDeferredRead } from '../../model/change';
import { unknownInPlan } from '../../model/computed';
import { asExpression, itemsIn, referencesIn, type Block, type BodyItem } from '../../model/configuration';
import type { InputChange } from '../../model/input';
import { parseReference } from '../../model/reference';
import { Deferrals, MAX_CAUSES, type Wait } from './deferral';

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

  constructor(readonly index: PlanIndex) {
    this.#deferrals = new Deferrals(index);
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
    // Evaluating the source shows what references alone cannot: which branch is taken, and what a local holds.
    const evaluated = [...(change.computed?.attributes.values() ?? [])]
      .flatMap((attribute) => attribute.suppliers())
      .map(({ address }) => this.index.changeAt(address))
      .filter((supplier) => supplier !== undefined);
    const found = evaluated.length
      ? { suppliers: firstDistinct(evaluated, change), hidden: false }
      : this.#suppliersOf(change);
    let { suppliers } = found;
    let waits: Wait[] = [];
    let guessed = false;
    if (isDeferredRead(change)) {
      const group = this.index.instancesOf(change);
      waits = this.#deferrals.waitsOf(group);
      guessed = !waits.length && !suppliers.length;
      if (guessed) {
        waits = this.#deferrals.guessWaits(group);
        // The state records indirect dependencies too, so an unknown value that its module is given is the better guess.
        suppliers = this.#passedToModule(change, waits);
        if (suppliers.length) waits = [];
      }
    } else if (!suppliers.length && found.hidden) {
      guessed = true;
      suppliers = this.#recordedSuppliers(change);
    }

    const supplying = new Set(suppliers.map((supplier) => this.index.instancesOf(supplier)));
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
    for (const expression of unknownExpressions(change, this.index.blockOf(change))) {
      for (const source of sourcesOf(this.index, change, expression)) {
        if (source.kind === 'hidden') hidden = true;
        else if (source.kind === 'resource' && suppliers.length < MAX_CAUSES)
          suppliers.push(...this.#unknownIn(source));
      }
    }
    return { suppliers: firstDistinct(suppliers, change), hidden };
  }

  /** Those of the suspects that are created, and whose unknown values the arguments of the read's module carry. */
  #passedToModule(read: InputChange, suspects: Wait[]): InputChange[] {
    if (read.reason !== 'read_because_config_unknown') return [];
    const names = this.index.moduleAt(read.module).config.call?.body.names() ?? [];
    const groups = new Set(suspects.flatMap((wait) => wait.groups));
    const passed = names
      .flatMap((name) =>
        sourcesOf(this.index, read, { kind: 'expression', references: [parseReference(`var.${name}`)] }),
      )
      .flatMap((source) => (source.kind === 'resource' && groups.has(source.group) ? this.#unknownIn(source) : []));
    return firstDistinct(passed.filter(isCreated), read);
  }

  #unknownIn(source: ResourceSource): InputChange[] {
    const named = instanceOf(source);
    const candidates = named ? [named] : source.key === undefined ? this.#deferrals.changesOf(source.group) : [];
    const unknown = candidates.filter((candidate) => isUnknownAt(candidate, source.attribute));
    // Where the attribute is not named, an update's unknown `etag` is a poor suspect beside a new instance.
    return unknown.some(isCreated) ? unknown.filter(isCreated) : unknown;
  }

  #recordedSuppliers(change: InputChange): InputChange[] {
    const module = this.index.moduleAt(change.module);
    const suppliers: InputChange[] = [];
    for (const address of this.index.recordedDependencies(change) ?? []) {
      for (const group of this.index.pendingNear(module, address, MAX_CAUSES)) {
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
function unknownExpressions(change: InputChange, block: Block | undefined): BodyItem[] {
  const found: BodyItem[] = [];
  const visit = (node: BodyItem | undefined, masks: (Value | undefined)[]): void => {
    if (node === undefined || !masks.some(marksAnything) || !referencesIn(node).length) return;
    if (masks.includes(true) || asExpression(node)) found.push(node);
    else if (Array.isArray(node)) {
      // Blocks may form a set, so each is held against the marks of all.
      const elements = masks.flatMap((mask) => (Array.isArray(mask) ? mask.filter(marksAnything) : []));
      for (const each of node) visit(each, elements);
    } else if (node.kind === 'body') {
      for (const [name, item] of itemsIn(node))
        visit(
          item,
          masks.map((mask) => member(mask, name)),
        );
    }
  };
  visit(itemAt(change, block), [unknownInPlan(change)]);
  return found;
}

/** Whether the change would not be in the plan but for values that are unknown. */
export function onlyEchoes(change: InputChange): boolean {
  const { actions, replacePaths = [] } = change;
  const isUnknown = (path: Path): boolean => marksAnything(maskAt(unknownInPlan(change), path));
  if (isDeferredRead(change)) return true;
  if (actions.length === 2) return replacePaths.length > 0 && replacePaths.every(isUnknown);
  return actions[0] === 'update' && differingPaths(change).every(isUnknown);
}
