/** One resource instance as it will be after the apply, attribute by attribute. */
import { marksAnything, maskBelow, withUnknowns } from '../../base/json/mask';
import { UNKNOWN } from '../../base/json/placeholder';
import { equalValues, isMap, member, type Value, type ValueMap } from '../../base/json/value';
import { configured } from '../../config/hcl/bodies';
import { UNREADABLE } from '../../config/hcl/evaluate';
import type { ModuleScope } from '../../config/hcl/module-scope';
import { NamedValues } from '../../config/hcl/named-values';
import { dottedName, providerBlockOf, type ProviderBlock } from '../../config/hcl/provider-block';
import type { Scope } from '../../config/hcl/scope';
import type { Block } from '../../config/hcl/syntax/tree';
import { toPlan } from '../../config/hcl/values/json';
import { joinMarks, SENSITIVE, type Marks } from '../../config/hcl/values/marks';
import {
  entriesOf,
  isMapping,
  marked,
  NULL,
  object,
  summaryOf,
  unknown,
  type HclValue,
} from '../../config/hcl/values/value';
import { ONLY_ONCE_CREATED } from '../../model/computed';
import type { InputChange } from '../../model/input';
import { MERGED_COPIES } from '../../model/merged-tags';
import type { Facts } from '../schema/types';
import { below, fill, known, type Filler, type Place } from './fill';
import { mergedTags } from './merged-tags';
import { isEmpty, isUnchanged } from './sameness';

/** Terraform reads these itself, although a resource may have attributes of the same names. */
export const META_ARGUMENTS = new Set([
  'count',
  'for_each',
  'provider',
  'depends_on',
  'lifecycle',
  'provisioner',
  'connection',
]);

export interface ResourceContext {
  module: ModuleScope;
  block: Block | undefined;
  facts: Facts | undefined;
  /** What the instance was: its prior state, or a data source's last result. */
  old: Value | undefined;
  /** Whether the provider may set this attribute anew although no argument changes. */
  changesAnyway(name: string): boolean;
  defaultAt(place: Place): Value | undefined;
}

export class PlannedResource {
  /** With `UNKNOWN` in it. */
  readonly planned: ValueMap;
  readonly #values = new NamedValues();
  readonly #arguments = new Map<string, HclValue | undefined>();
  #scope?: Scope;
  #unchanged?: { marks: Marks | undefined } | false;

  constructor(
    readonly change: InputChange,
    readonly context: ResourceContext,
  ) {
    const planned = withUnknowns(change.after, change.afterUnknown);
    this.planned = isMap(planned) ? planned : {};
  }

  get provider(): ProviderBlock | undefined {
    const { module, block } = this.context;
    return block?.body && providerBlockOf(module, block.body, this.change.type);
  }

  isUnknownInPlan(name: string): boolean {
    return marksAnything(maskBelow(this.change.afterUnknown, name));
  }

  /** Whether the configuration has a say in the attribute, which it has not where it sets it to null. */
  isConfigured(name: string): boolean {
    return name === 'tags_all' ? 'tags' in this.planned : (this.#argument(name) ?? NULL).kind !== 'null';
  }

  attribute(name: string): HclValue {
    return this.#values.get(name, () => this.#filled(name, (place, isNull) => this.#unset(name, place, isNull)));
  }

  /** What the plan knows, completed from the configuration, and null for what is left to the provider. */
  asConfigured(name: string): HclValue {
    const isUnset = member(this.planned, name) === UNKNOWN && !this.#argument(name);
    return isUnset ? NULL : this.#filled(name, () => NULL);
  }

  placeOf(name: string): Place {
    const { old, facts } = this.context;
    return below({ old, facts, sensitive: this.change.afterSensitive, field: [] }, name);
  }

  #filled(name: string, unset: Filler['unset']): HclValue {
    const planned = member(this.planned, name) ?? null;
    if (!this.isUnknownInPlan(name)) return known(planned, this.placeOf(name));
    if (name === 'tags_all' && planned === UNKNOWN && this.change.mode === 'managed' && this.isConfigured(name)) {
      const marks = this.placeOf(name).sensitive === true ? SENSITIVE : undefined;
      return this.#withIgnoredKept(name, marked(mergedTags(this.attribute('tags'), this.provider), marks));
    }
    const { budget } = this.context.module.plan.environment;
    // The built-in provider's attributes take any type.
    const filler = {
      budget,
      unset,
      defaultAt: this.context.defaultAt,
      isUntyped: this.change.provider === 'terraform',
    };
    return this.#withIgnoredKept(name, fill(planned, this.#argument(name), this.placeOf(name), filler));
  }

  #argument(name: string): HclValue | undefined {
    if (!this.#arguments.has(name)) {
      const { module, block } = this.context;
      const body = block?.body;
      const value = body
        ? configured(body, name, (this.#scope ??= module.scopeOf(body, this.change.index)))
        : unknown(UNREADABLE);
      this.#arguments.set(name, META_ARGUMENTS.has(name) ? undefined : value);
    }
    return this.#arguments.get(name);
  }

  /** `ignore_changes` on one key of a map takes effect only once the map is known. */
  #withIgnoredKept(name: string, value: HclValue): HclValue {
    const ignored = this.context.block?.body
      ?.blocks('lifecycle')[0]
      ?.body?.attributes.get('ignore_changes')
      ?.expression('bare');
    if (ignored?.kind !== 'tuple' || !isMapping(value) || !this.#isUpdate) return value;
    const entries = new Map(entriesOf(value));
    for (const item of ignored.items) {
      if ((item.kind !== 'index' && item.kind !== 'attribute') || dottedName(item.of) !== name) continue;
      const key = item.kind === 'attribute' ? item.name : dottedName(item.key);
      if (key === undefined) continue;
      const place = below(this.placeOf(name), key);
      if (place.old === undefined) entries.delete(key);
      else entries.set(key, known(place.old, place));
    }
    return { ...value, entries: object(entries).entries };
  }

  get #isUpdate(): boolean {
    return this.change.actions.join() === 'update' && this.change.deferred === undefined;
  }

  #unset(name: string, place: Place, isNull: boolean): HclValue {
    const unchanged = this.#mayKeep(name, place, isNull) && this.#ifUnchanged();
    if (unchanged) return marked(known(place.old ?? null, place), unchanged.marks);
    const { address, actions } = this.change;
    // The keys of a sensitive map are secret too.
    const isSecret = marksAnything(this.placeOf(name).sensitive) || place.facts?.sensitive;
    if (actions.includes('create')) return unknown(`${address} gets its ${name} ${ONLY_ONCE_CREATED}`);
    return unknown(`${address} leaves ${isSecret ? name : place.field.join('.')} to the provider`);
  }

  /** An argument that comes out null may be one that is being removed. */
  #mayKeep(name: string, place: Place, isNull: boolean): boolean {
    const { old, facts } = place;
    const wasUnset =
      !isNull || facts?.computed || facts?.readOnly || isEmpty(old) || equalValues(old, this.context.defaultAt(place));
    return this.#isUpdate && wasUnset && !MERGED_COPIES.has(name) && !this.context.changesAnyway(name);
  }

  /**
   * Terraform plans each update again once its values are known. If every argument then is what it was, there is
   * nothing to do, and what the provider computes stays as it is.
   */
  #ifUnchanged(): { marks: Marks | undefined } | false {
    if (this.#unchanged !== undefined) return this.#unchanged;
    const names = Object.keys(this.planned);
    const open = names.filter((name) => this.isUnknownInPlan(name));
    const isSame = (name: string, value: Value | undefined): boolean => {
      const { old, facts } = this.placeOf(name);
      return isUnchanged(old, value, facts);
    };
    // With no argument unknown, the provider has a reason of its own for the update.
    let isUnchangedSoFar =
      open.some((name) => this.#argument(name)) &&
      names.every((name) => open.includes(name) || isSame(name, this.planned[name]));
    const marks: (Marks | undefined)[] = [];
    for (const name of open) {
      if (!isUnchangedSoFar) break;
      const value = this.#filled(name, (place, isNull) =>
        this.#mayKeep(name, place, isNull) ? known(place.old ?? null, place) : unknown(''),
      );
      isUnchangedSoFar = isSame(name, toPlan(value));
      marks.push({ lookups: summaryOf(value).marks?.lookups });
    }
    return (this.#unchanged = isUnchangedSoFar && { marks: joinMarks(marks) });
  }
}
