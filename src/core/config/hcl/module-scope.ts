/** One instance of a module, whose variables, locals, outputs and calls are each evaluated when first referred to. */
import { remember } from '../../base/collections';
import type { Key } from '../../model/address';
import type { SavedPlan } from '../../model/saved-plan';
import type { ModuleInstance } from '../module-instance';
import { evaluate, UNREADABLE } from './evaluate';
import type { ModuleSource, ModuleSources } from './modules';
import { NamedValues, through } from './named-values';
import type { Environment, Scope } from './scope';
import type { Attribute, Block, Body } from './syntax/tree';
import { attributeOf } from './traversal';
import { readType } from './type-constraint';
import { convert } from './values/convert';
import { fromJson } from './values/json';
import { SENSITIVE } from './values/marks';
import {
  isMapping,
  isSequence,
  keysOf,
  knownText,
  lazyObject,
  marked,
  NULL,
  NUMBER,
  number,
  object,
  stoppedBy,
  STRING,
  string,
  summaryOf,
  tuple,
  unknown,
  type HclValue,
  type Type,
  type Unknown,
} from './values/value';

/** What the modules of one plan share. */
export interface PlanContext {
  environment: Environment;
  saved: SavedPlan;
  sources: ModuleSources;
  /** The value of `TYPE.NAME` or `data.TYPE.NAME` in a module. */
  resource(module: ModuleScope, name: string): HclValue;
}

/** A type refers to nothing, so all instances of a module share it. */
const declaredTypes = new WeakMap<Attribute, Type>();

export class ModuleScope {
  readonly source: ModuleSource | undefined;
  /** Such as `plant.job`. */
  readonly key: string;
  readonly #values = new NamedValues();
  readonly #children = new Map<ModuleInstance, ModuleScope>();
  readonly #scope: Scope;

  constructor(
    readonly plan: PlanContext,
    readonly instance: ModuleInstance,
    /** The calling module, and the name of its `module` block. */
    readonly caller?: { module: ModuleScope; name: string },
  ) {
    this.key = caller ? `${caller.module.key && `${caller.module.key}.`}${caller.name}` : '';
    this.source = plan.sources.module(this.key);
    this.#scope = { environment: plan.environment, resolve: (names) => this.#resolve(names) };
  }

  child(name: string, key: Key | undefined): ModuleScope {
    const instance = this.instance.child(name, key);
    return remember(this.#children, instance, () => new ModuleScope(this.plan, instance, { module: this, name }));
  }

  get call(): Block | undefined {
    return this.caller?.module.source?.block('module', this.caller.name);
  }

  /** The scope inside one instance of a block, which adds `count` and `each`. */
  scopeOf(body?: Body, key?: Key): Scope {
    if (!body || key === undefined) return this.#scope;
    const own = (): HclValue =>
      typeof key === 'number'
        ? object([['index', number(key)]])
        : lazyObject(['key', 'value'], (name) => (name === 'key' ? string(key) : this.#eachValue(body, key)));
    const word = typeof key === 'number' ? 'count' : 'each';
    return {
      ...this.#scope,
      resolve: (names) => (names[0] === word ? { value: own(), used: 1 } : this.#resolve(names)),
    };
  }

  /** A block's instances as Terraform gives them: one object, a tuple under `count`, or an object under `for_each`. */
  instancesOf(body: Body, valueOf: (key?: Key) => HclValue, knownKeys?: Key[]): HclValue {
    const isCounted = body.attributes.has('count');
    if (!isCounted && !body.attributes.has('for_each')) {
      const isOptional = body.blocks('lifecycle').some((block) => block.body?.attributes.has('enabled'));
      return isOptional && !this.#isEnabled(body) ? unknown('a block that it uses may be disabled') : valueOf();
    }
    const keys = knownKeys ?? this.#keysOf(body);
    if (!Array.isArray(keys)) return keys;
    this.plan.environment.budget.spend(keys.length);
    return isCounted ? tuple(keys.map((_, index) => valueOf(index))) : lazyObject(keys.map(String), valueOf);
  }

  output(name: string): HclValue {
    return this.#values.get(`output.${name}`, () => {
      const body = this.source?.block('output', name)?.body;
      const attribute = body?.attributes.get('value');
      if (!body || !attribute) return unknown(UNREADABLE);
      if (this.#flag(body, 'ephemeral')) return unknown(`the output ${name} is ephemeral`);
      return this.#declared(body, this.#evaluated(`output.${name}`, attribute));
    });
  }

  #resolve([first = '', second = '', third = '']: string[]): ReturnType<Scope['resolve']> {
    if (first === 'data' || first === 'resource' || first === 'ephemeral') {
      const name = `${first === 'resource' ? '' : `${first}.`}${second}.${third}`;
      return { value: this.#values.get(name, () => this.plan.resource(this, name)), used: 3 };
    }
    return { value: this.#values.get(`${first}.${second}`, () => this.#named(first, second)), used: 2 };
  }

  #named(kind: string, name: string): HclValue {
    const { saved } = this.plan;
    switch (kind) {
      case 'var':
        return this.#variable(name);
      case 'local': {
        const attribute = this.source?.local(name);
        return attribute ? this.#evaluated(`local.${name}`, attribute) : unknown(UNREADABLE);
      }
      case 'module': {
        const body = this.source?.block('module', name)?.body;
        return body ? this.instancesOf(body, (key) => this.child(name, key).#outputs()) : unknown(UNREADABLE);
      }
      case 'path':
      case 'terraform':
      case 'tofu': {
        const texts: Record<string, string | undefined> = {
          module: saved.modules.get(this.key)?.directory,
          root: saved.modules.get('')?.directory,
          workspace: saved.workspace,
        };
        const text = Object.hasOwn(texts, name) ? texts[name] : undefined;
        return text ? string(text) : unknown(`the plan does not hold ${kind}.${name}`);
      }
      default:
        return this.plan.resource(this, `${kind}.${name}`);
    }
  }

  #outputs(): HclValue {
    if (!this.source) return unknown(UNREADABLE);
    const outputs = lazyObject(this.source.blocks('output').keys(), (name) => this.output(name));
    // An output that was not read must not pass for one that does not exist.
    return this.source.isComplete
      ? outputs
      : { ...outputs, entries: { ...outputs.entries, get: (name) => this.output(name) } };
  }

  #variable(name: string): HclValue {
    const body = this.source?.block('variable', name)?.body;
    if (!body) return unknown(UNREADABLE);
    if (this.#flag(body, 'ephemeral')) return unknown(`var.${name} is ephemeral, so the plan does not hold it`);
    const given = this.#given(name);
    const fallback = body.attributes.get('default');
    const takesDefault = !given || (given.kind === 'null' && this.#flag(body, 'nullable') === false);
    if (!takesDefault) return this.#declared(body, given);
    if (!fallback) return unknown(`the plan does not hold var.${name}`);
    const value = through(evaluate(fallback.expression('constant'), this.#scope), {
      name: `var.${name}`,
      range: fallback.range,
    });
    return this.#declared(body, marked(value, given?.marks));
  }

  #given(name: string): HclValue | undefined {
    if (!this.caller) {
      const value = this.plan.saved.variables.get(name);
      return value === undefined ? undefined : fromJson(value);
    }
    const body = this.call?.body;
    if (!body) return unknown(UNREADABLE);
    const argument = body.attributes.get(name);
    return argument && this.#evaluated(`var.${name}`, argument, this.caller.module.scopeOf(body, this.instance.key));
  }

  /** The value in the type that a variable or an output declares, and as secret as it declares. */
  #declared(body: Body, value: HclValue): HclValue {
    const type = body.attributes.get('type');
    if (type) this.plan.environment.budget.spend(summaryOf(value).size);
    const converted = type
      ? convert(
          value,
          remember(declaredTypes, type, () => readType(type.expression('bare'), this.#scope)),
        )
      : value;
    return body.attributes.has('sensitive') && this.#flag(body, 'sensitive') !== false
      ? marked(converted, SENSITIVE)
      : converted;
  }

  #evaluated(name: string, attribute: Attribute, scope = this.#scope): HclValue {
    return through(evaluate(attribute.expression(), scope), { name, range: attribute.range });
  }

  #flag(body: Body | undefined, name: string): boolean | undefined {
    const attribute = body?.attributes.get(name);
    const value = attribute && convert(evaluate(attribute.expression(), this.#scope), STRING);
    return value?.kind === 'string' ? value.value === 'true' : undefined;
  }

  #isEnabled(body: Body): boolean {
    return this.#flag(body.blocks('lifecycle')[0]?.body, 'enabled') === true;
  }

  #repetition(body: Body): HclValue {
    return this.#values.get(body, () => {
      const name = body.attributes.has('count') ? 'count' : 'for_each';
      const attribute = body.attributes.get(name);
      const value = attribute ? this.#evaluated(name, attribute) : NULL;
      return name === 'count' ? convert(value, NUMBER) : value;
    });
  }

  #keysOf(body: Body): Key[] | Unknown {
    const value = this.#repetition(body);
    if (isMapping(value)) return keysOf(value);
    if (isSequence(value)) return value.items.map(knownText);
    if (value.kind !== 'number') return value.kind === 'unknown' ? stoppedBy(value) : unknown(UNREADABLE);
    this.plan.environment.budget.spend(value.value.abs().toNumber());
    return Array.from({ length: value.value.toNumber() }, (_, index) => index);
  }

  #eachValue(body: Body, key: string): HclValue {
    const collection = this.#repetition(body);
    if (isSequence(collection) || (collection.kind === 'unknown' && collection.type.kind === 'set')) return string(key);
    const isListed = isMapping(collection) && collection.entries.get(key);
    return isListed || collection.kind === 'unknown' ? attributeOf(collection, key) : unknown(UNREADABLE);
  }
}
