/** Follows an expression through variables, outputs and `each.value` to the resources behind it. */
import { oncePer } from '../base/collections';
import { marksAnything, maskAt } from '../base/json/mask';
import { member, valueAt, type Path, type Value } from '../base/json/value';
import type { Key } from '../model/address';
import { unknownInPlan } from '../model/computed';
import { constantOf, referencesIn, type Block, type BodyItem } from '../model/configuration';
import type { Input, InputChange } from '../model/input';
import type { Reference } from '../model/reference';
import { declarationOf, type BlockInstances, type ModuleInstance } from './module-instance';
import type { PlanIndex } from './plan-index';

export interface ResourceSource {
  kind: 'resource';
  text: string;
  group: BlockInstances;
  /** Missing for a resource without keys, and where any of its instances may be meant. */
  key?: Key;
  /** Empty where the plan does not say, as for `a.b[each.key].arn`. */
  attribute: Path;
}

/** A value that the plan has without any resource. */
export interface KnownSource {
  kind: 'known';
  text: string;
  /** The part that is asked for, where it is a constant or a variable's value. */
  value?: Value;
  isEmpty?: boolean;
}

/** `hidden` is a value that the plan does not define. */
export type Source = ResourceSource | KnownSource | { kind: 'hidden'; text: string };

/** Where an expression stands: in a resource or a module call, whose instance has `key`. */
interface Scope {
  module: ModuleInstance;
  block?: Block;
  key?: Key;
}

/** Bounds each walk, whatever cycles or fan-out the configuration has. */
const MAX_STEPS = 1000;

/**
 * The sources of an expression in the change's own block, without those that are null or empty. `selector` is the part
 * of its value that is asked for.
 */
export function sourcesOf(
  index: PlanIndex,
  change: InputChange,
  node: BodyItem | undefined,
  selector: Path = [],
): Source[] {
  return allSources(index, change, node, selector).filter((source) => source.kind !== 'known' || !source.isEmpty);
}

/** The constant that an expression passes on, if it refers to nothing else. */
export function constantBehind(index: PlanIndex, change: InputChange, node: BodyItem | undefined): Value | undefined {
  const [source, second] = allSources(index, change, node, []);
  return source?.kind === 'known' && !second ? source.value : undefined;
}

function allSources(index: PlanIndex, change: InputChange, node: BodyItem | undefined, selector: Path): Source[] {
  const walk = new Walk(index.input.variables);
  const group = change.mode === 'output' ? undefined : index.instancesOf(change);
  const scope = { module: group?.module ?? index.root, block: group && declarationOf(group), key: change.index };
  walk.references(referencesIn(node), scope, selector);
  return walk.sources;
}

/** The one instance that a source names, if it names one. */
export function instanceOf({ group, key }: ResourceSource): InputChange | undefined {
  return group.changes.get(key);
}

/** Whether the attribute, or where none is named any attribute, is known only after apply. */
export function isUnknownAt(change: InputChange, attribute: Path): boolean {
  const [name] = attribute;
  const unknown = unknownInPlan(change);
  const exists = name !== undefined && (member(change.after, name) ?? member(unknown, name)) !== undefined;
  return marksAnything(exists ? maskAt(unknown, attribute) : unknown);
}

export function mayBeUnknown(source: Source): boolean {
  if (source.kind !== 'resource') return source.kind === 'hidden';
  const instance = instanceOf(source);
  return instance ? isUnknownAt(instance, source.attribute) : source.group.pending.length > 0;
}

/** Remembered, since each of a block's instances may ask about the one huge map that they come from. */
const hasNoMembers = oncePer((value: object) => Object.keys(value).length === 0);

function isEmpty(value: Value | undefined): boolean {
  if (value == null || typeof value !== 'object') return value == null || value === '';
  return hasNoMembers(value);
}

/** Each method that takes a selector tells whether its first step picked an instance. */
class Walk {
  readonly sources: Source[] = [];
  #steps = 0;

  constructor(readonly variables: Input['variables']) {}

  references(references: Reference[], scope: Scope, selector: Path): boolean {
    let picked = false;
    for (let at = 0; at < references.length; at++) {
      const reference = references[at] as Reference;
      if (this.#exhausted(reference)) break;
      // `a.b[each.key]` is listed as `a.b` and then `each.key`.
      const indexed = references[at + 1]?.kind === 'own-key' && reference.kind !== 'own-key' && scope.key !== undefined;
      if (!indexed) picked = (this.#reference(reference, scope, selector) && !reference.rest.length) || picked;
      else if (this.#reference(reference, scope, [scope.key as Key]) && !reference.rest.length) at++;
    }
    return picked;
  }

  #exhausted({ text }: Reference): boolean {
    if (++this.#steps <= MAX_STEPS) return false;
    this.sources.push({ kind: 'hidden', text });
    return true;
  }

  #reference(reference: Reference, scope: Scope, selector: Path): boolean {
    const { kind, text, rest } = reference;
    const path = [...rest, ...selector];
    if (kind === 'resource') return this.#resource(reference, scope.module, selector);
    if (kind === 'module') return this.#module(reference, scope.module, selector);
    if (kind === 'var') {
      const first = this.sources.length;
      const picked = this.#variable(reference, scope.module, path);
      if (scope.module.config.module?.variables.get(reference.name)?.sensitive) this.#withhold(first);
      return picked;
    }
    if (kind === 'each-value' && scope.key !== undefined) {
      const collection = scope.block?.forEach;
      const references = referencesIn(collection);
      if (references.length) this.references(references, { module: scope.module }, [scope.key, ...path]);
      else this.sources.push({ kind: 'known', text, value: valueAt(collection?.constant, [scope.key, ...path]) });
    } else this.sources.push({ kind: kind === 'local' ? 'hidden' : 'known', text });
    return false;
  }

  #resource({ text, name, key, rest }: Reference, module: ModuleInstance, selector: Path): boolean {
    const group = module.instancesOf(name);
    const whole = key === undefined && !rest.length;
    if (declarationOf(group) === undefined) this.sources.push({ kind: 'hidden', text });
    else if (whole && selector.length && group.changes.has(selector[0])) {
      this.sources.push({ kind: 'resource', text, group, key: selector[0], attribute: selector.slice(1) });
      return true;
    } else {
      const attribute = whole && !group.changes.has(undefined) ? [] : rest.length ? rest : selector;
      this.sources.push({ kind: 'resource', text, group, key, attribute });
    }
    return whole && group.changes.size === 0;
  }

  #variable({ text, name }: Reference, module: ModuleInstance, path: Path): boolean {
    const { config, parent, key } = module;
    const argument = config.argument(name);
    if (parent && argument !== undefined) {
      return this.#expression(argument, text, { module: parent, block: config.call, key }, path);
    }
    const declared = config.module?.variables.get(name);
    if (parent ? !declared : !this.variables?.has(name)) this.sources.push({ kind: parent ? 'hidden' : 'known', text });
    else this.#constant(parent ? declared?.default : this.variables?.get(name), text, path);
    return false;
  }

  #module(reference: Reference, module: ModuleInstance, selector: Path): boolean {
    const { name, key, rest } = reference;
    if (key !== undefined || rest.length) {
      const picked = this.#outputs(reference, module.child(name, key), [...rest, ...selector]);
      return picked && !rest.length;
    }
    const instances = module.calls.get(name);
    const selected = selector.length ? instances?.get(selector[0]) : undefined;
    if (selected) this.#outputs(reference, selected, selector.slice(1));
    else if (instances?.has(undefined)) this.#outputs(reference, module.child(name, undefined), selector);
    else if (instances?.size === 1) for (const only of instances.values()) this.#outputs(reference, only, []);
    else {
      this.sources.push({ kind: 'hidden', text: reference.text });
      for (const instance of instances?.values() ?? []) {
        if (this.#exhausted(reference)) break;
        this.#outputs(reference, instance, []);
      }
    }
    return selected !== undefined;
  }

  #outputs(reference: Reference, module: ModuleInstance, [name, ...path]: Path): boolean {
    const follow = (output: string, selector: Path): boolean =>
      this.#expression(module.config.output(output)?.body.get('value'), reference.text, { module }, selector);
    if (typeof name === 'string' && module.config.output(name) !== undefined) return follow(name, path);
    // `module.m[each.key].out` does not name its output, so all are followed and the known ones ruled out.
    const first = this.sources.length;
    for (const output of module.config.namesOf('outputs')) {
      if (this.#exhausted(reference)) break;
      const start = this.sources.length;
      follow(output, []);
      if (!this.sources.slice(start).some(mayBeUnknown)) this.sources.length = start;
    }
    if (this.sources.length === first) this.sources.push({ kind: 'known', text: reference.text });
    return false;
  }

  #expression(node: BodyItem | undefined, text: string, scope: Scope, selector: Path): boolean {
    const references = referencesIn(node);
    if (references.length) return this.references(references, scope, selector);
    const constant = constantOf(node);
    if (!node || Array.isArray(node)) this.sources.push({ kind: 'hidden', text });
    else if (constant === undefined) this.sources.push({ kind: 'known', text });
    else this.#constant(constant, text, selector);
    return false;
  }

  /** What is derived from a sensitive variable must not carry its value into a message. */
  #withhold(first: number): void {
    for (const source of this.sources.slice(first)) if (source.kind === 'known') delete source.value;
  }

  #constant(whole: Value | undefined, text: string, selector: Path): void {
    this.sources.push({ kind: 'known', text, value: valueAt(whole, selector), isEmpty: isEmpty(whole) });
  }
}
