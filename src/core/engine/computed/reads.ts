/** The result of a deferred read: computed where the data source is pure, and else assumed to be that of last time. */
import { groupBy, remember } from '../../base/collections';
import { parseEmbeddedJson } from '../../base/json/embedded';
import { holdsUnknown, isText } from '../../base/json/placeholder';
import { equalValues, isMap, member, put, type Value, type ValueMap } from '../../base/json/value';
import type { Block } from '../../config/hcl/syntax/tree';
import { toPlan } from '../../config/hcl/values/json';
import { joinMarks, SENSITIVE, type Marks } from '../../config/hcl/values/marks';
import {
  marked,
  NULL,
  stoppedBy,
  STRING,
  string,
  summaryOf,
  tuple,
  unknown,
  type HclValue,
  type Unknown,
} from '../../config/hcl/values/value';
import type { PlanIndex } from '../../config/plan-index';
import type { InputChange, Instance, StateResource } from '../../model/input';
import { below, known } from './fill';
import { IDENTITY, type Interferences } from './interference';
import type { ReadKnowledge } from '../causes/read-knowledge';
import { mergedTags } from './merged-tags';
import { META_ARGUMENTS, type PlannedResource } from './resource';
import { isEmpty, isUnchanged, isZero } from './sameness';

/** The types and attributes that are different on every read. */
const ISSUED_ANEW = /(^|_)(auth|token|credentials|random_\w+)$/;

export interface ReadContext {
  index: PlanIndex;
  lastReads: StateResource[];
  interferences: Interferences;
  knowledgeOf(type: string): ReadKnowledge;
  runsSomething(read: InputChange): boolean;
  blockOf(instance: Instance): Block | undefined;
}

/** Gives each attribute that the read sets. */
type Result = (name: string) => HclValue;

export class Reads {
  readonly #byAddress: Map<string, StateResource>;
  readonly #byType: Map<string, StateResource[]>;
  readonly #byQuestion = new Map<string, Map<string | undefined, StateResource[]>>();
  readonly #results = new Map<PlannedResource, Result>();
  readonly #managedById = new Map<string, Map<Value | undefined, InputChange>>();

  constructor(readonly context: ReadContext) {
    this.#byAddress = new Map(context.lastReads.map((read) => [read.address, read]));
    this.#byType = groupBy(context.lastReads, ({ type }) => type);
  }

  lastResultOf({ address }: InputChange): StateResource | undefined {
    return this.#byAddress.get(address);
  }

  attribute(read: PlannedResource, name: string): HclValue {
    if (!read.isUnknownInPlan(name) || read.isConfigured(name)) return read.asConfigured(name);
    const { sensitive, facts } = read.placeOf(name);
    const value = remember(this.#results, read, () => this.#resultOf(read))(name);
    return marked(value, sensitive === true || facts?.sensitive ? SENSITIVE : undefined);
  }

  #resultOf(read: PlannedResource): Result {
    const { type, address } = read.change;
    const given = Object.keys(read.planned).map((name) => [name, read.asConfigured(name)] as const);
    const { marks, firstUnknown, size } = summaryOf(tuple(given.map(([, value]) => value)));
    read.context.module.plan.environment.budget.spend(size);
    const args: ValueMap = {};
    for (const [name, value] of given) put(args, name, toPlan(value));

    const { pure, defaultTagsType } = this.context.knowledgeOf(type);
    if (type === defaultTagsType)
      return (name) =>
        name === 'tags'
          ? mergedTags(NULL, read.provider)
          : unknown(`only the provider can tell the ${name} of ${address}`);
    const compute = pure?.[type];
    if (!compute) return firstUnknown ? () => stoppedBy(firstUnknown) : this.#assumed(read, args, marks);
    const result = compute(args);
    return (name) => {
      const value = typeof result === 'string' ? undefined : member(result, name);
      if (firstUnknown)
        return marked({ ...stoppedBy(firstUnknown, STRING), parts: isText(value) ? value : undefined }, marks);
      if (value !== undefined) return marked(isText(value) ? string(value) : known(value, read.placeOf(name)), marks);
      return unknown(
        typeof result === 'string'
          ? `${address} would fail: ${result}`
          : `only the provider can tell the ${name} of ${address}`,
      );
    };
  }

  #assumed(read: PlannedResource, args: ValueMap, argumentMarks: Marks | undefined): Result {
    const { change } = read;
    const { type, address } = change;
    const knowledge = this.context.knowledgeOf(type);
    const stop = (why: string): Unknown => unknown(`${address} ${why}`);
    if (this.context.runsSomething(change) || ISSUED_ANEW.test(type))
      return () => stop('may give a new answer on every read');

    const isAmbient = knowledge.neverNeedToWait?.includes(type) ?? false;
    const asksTheSame = (last: StateResource): boolean => this.#asksTheSame(read, args, last.values, knowledge);
    const last = this.lastResultOf(change) ?? (isAmbient ? this.#twinOf(read, asksTheSame) : undefined);
    if (!last) return () => stop('has not been read before');
    if (!this.#asksTheSamePlace(read, args, last, knowledge))
      return () => stop('goes through another provider configuration than last time');
    if (!asksTheSame(last)) return () => stop('asks for something else than last time');

    const set = Object.fromEntries(Object.entries(args).filter(([, value]) => !isEmpty(value)));
    const interference = isAmbient
      ? undefined
      : this.context.interferences.of({ read: change, args: set, last: last.values, knowledge });
    const managed = isAmbient ? undefined : this.#managed(type, last.values);
    const marks = joinMarks([argumentMarks, { lookups: new Set([address]) }]);
    return (name) => {
      const place = below({ old: last.values, sensitive: last.sensitive, facts: read.context.facts, field: [] }, name);
      if (place.old === undefined || ISSUED_ANEW.test(name)) return stop(`may give a new ${name}`);
      if (interference && !(interference.keepsIdentity && IDENTITY.test(name))) {
        return stop(`looks up what the change to ${interference.change.address} may alter`);
      }
      const current = member(managed?.before, name === 'tags' ? 'tags_all' : name);
      if (
        managed &&
        !isEmpty(current) &&
        !isUnchanged(place.old, current, place.facts) &&
        !isRespelled(place.old, current)
      ) {
        return stop(`was last read before ${managed.address} changed`);
      }
      return marked(known(place.old, place), marks);
    };
  }

  /** An argument that is null now and had a value then may have been removed, unless that value is its default. */
  #asksTheSame(read: PlannedResource, args: ValueMap, last: Value, { argumentDefaults }: ReadKnowledge): boolean {
    const isSame = (name: string): boolean => {
      const [then, now] = [member(last, name), args[name]];
      if (!isEmpty(now)) return asks(now, then, read.placeOf(name).facts);
      return read.isUnknownInPlan(name) || isZero(then) || then === member(argumentDefaults, name);
    };
    return Object.keys(args).every(isSame);
  }

  /** The old provider block is not in the plan, but a last result can show that it named another region or account. */
  #asksTheSamePlace(read: PlannedResource, args: ValueMap, last: StateResource, knowledge: ReadKnowledge): boolean {
    if (last.providerConfig !== read.change.providerConfig) return false;
    const { provider } = read;
    const argument = (name: string): Value => toPlan(provider?.argument(name) ?? NULL);
    const implied = Object.entries(knowledge.impliedByProvider?.(read.change.type, argument) ?? {});
    if (implied.some(([name, value]) => value !== undefined && !isEmpty(member(args, name)))) return true;
    return implied.every(([name, value]) => {
      const then = member(last.values, name);
      return isEmpty(then) || !isText(value) || holdsUnknown(value) || then === value;
    });
  }

  /** A new read of the account or the region has the answer of any other that goes through the same provider block. */
  #twinOf(read: PlannedResource, asksTheSame: (last: StateResource) => boolean): StateResource | undefined {
    const question = this.#questionOf(read.change);
    if (question === undefined) return undefined;
    const { type } = read.change;
    const byQuestion = remember(this.#byQuestion, type, () =>
      groupBy(this.#byType.get(type) ?? [], (other) => this.#questionOf(other)),
    );
    return byQuestion.get(question)?.find(asksTheSame);
  }

  /** A read's provider block, and the names of the arguments that it sets. */
  #questionOf(read: Instance): string | undefined {
    const body = this.context.blockOf(read)?.body;
    const names = [...(body?.attributes.keys() ?? []), ...(body?.blockTypes ?? [])];
    return body && [read.providerConfig, ...names.filter((name) => !META_ARGUMENTS.has(name)).sort()].join();
  }

  /** The resource of this configuration that the lookup found. The last apply may have changed it after the read. */
  #managed(type: string, last: Value): InputChange | undefined {
    const byId = remember(this.#managedById, type, () => {
      const entries = this.context.index.input.changes.filter(
        (change) => change.type === type && change.mode === 'managed',
      );
      return new Map(
        entries
          .filter(({ before }) => isText(member(before, 'id')))
          .map((change) => [member(change.before, 'id'), change]),
      );
    });
    return byId.get(member(last, 'id'));
  }
}

function isRespelled(a: Value, b: Value | undefined): boolean {
  const [first, second] = [a, b].map((value) => (isText(value) ? parseEmbeddedJson(value) : undefined));
  return first !== undefined && equalValues(first.value, second?.value);
}

/** A read may add to a map that it is asked by, as it returns all tags of what it found by one. */
function asks(now: Value | undefined, then: Value | undefined, facts: Parameters<typeof isUnchanged>[2]): boolean {
  if (isMap(now) && isMap(then))
    return Object.keys(now).every((key) => isUnchanged(member(then, key), now[key], undefined));
  return isUnchanged(then, now, facts) && !holdsUnknown(now);
}
