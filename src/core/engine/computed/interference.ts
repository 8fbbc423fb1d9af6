/** Whether a pending change could alter what a lookup answers. It could, unless something shows that it cannot. */
import { append, remember } from '../../base/collections';
import { marksAnything, maskAt, withUnknowns } from '../../base/json/mask';
import { holdsUnknown, isText } from '../../base/json/placeholder';
import { equalValues, isMap, member, stringAt, valueAt, type Value, type ValueMap } from '../../base/json/value';
import { dependsOn } from '../../config/dependencies';
import type { Budget } from '../../config/hcl/budget';
import { moduleKeyOf, type ModuleSources } from '../../config/hcl/modules';
import type { PlanIndex } from '../../config/plan-index';
import { isCreated, isPending } from '../../model/change';
import type { InputChange } from '../../model/input';
import type { Criterion, ReadKnowledge } from '../causes/read-knowledge';

/** The change in the way. With `keepsIdentity`, the lookup finds the same objects, though they may have changed. */
export interface Interference {
  change: InputChange;
  keepsIdentity: boolean;
}

export interface Lookup {
  read: InputChange;
  /** The arguments that are set. */
  args: ValueMap;
  last: Value;
  knowledge: ReadKnowledge;
}

/** An argument that names the one object to read. One such as `vpc_id` may only narrow a search. */
const NAMING_ARGUMENT = /^(id|arn|name|bucket|\w+_(name|identifier)|(key|secret|cluster)_id|task_definition)$/;

/** The attributes that tell which objects were found. */
export const IDENTITY = /^(id|arn|name)s?$/;

/** Their resources exist only in the state. */
const INERT_PROVIDERS = new Set(['null', 'random', 'terraform', 'time', 'tls']);

export class Interferences {
  /** Drift counts too: it happened after the last read. */
  readonly #changes: InputChange[];
  readonly #planned: InputChange[];
  readonly #opaque = new Map<string, InputChange[]>();
  readonly #related = new Map<string, InputChange[]>();
  #byMention?: Map<string, InputChange[]>;

  constructor(
    readonly index: PlanIndex,
    readonly sources: ModuleSources,
    readonly budget: Budget,
  ) {
    this.#planned = index.input.changes.filter((change) => change.mode !== 'data' && isPending(change));
    this.#changes = this.#planned.concat(index.input.drift.filter(isPending));
  }

  of(lookup: Lookup): Interference | undefined {
    const { read, args, knowledge } = lookup;
    const found = singular(read.type);
    const namingArguments = Object.keys(args).filter((name) => NAMING_ARGUMENT.test(name) && isText(args[name]));
    const isSearch = found !== read.type || namingArguments.length === 0 || args.most_recent === true;
    const writers = knowledge.writers?.[found];
    const isBefore = (change: InputChange): boolean => !this.#waitsFor(change, read);

    const blind = (isSearch && !writers ? this.#planned : this.#opaqueTo(read.provider)).find(isBefore);
    if (blind) return { change: blind, keepsIdentity: false };

    const related = remember(this.#related, found, () =>
      this.#changes.filter(({ type }) => writers?.test(type) || areRelated(type, found)),
    );
    const names = [
      ...namingArguments.map((name) => args[name]),
      ...['id', 'arn', 'name'].map((name) => member(lookup.last, name)),
    ];
    const mentioning = new Set(names.filter(isText).flatMap((name) => this.#mentioning(name)));
    this.budget.spend(mentioning.size + related.length / 8);

    const criteria = isSearch ? criteriaOf(lookup) : undefined;
    const mayFindOther = (change: InputChange): boolean => {
      if (criteria)
        return change.type !== found ? (writers?.test(change.type) ?? true) : mayEnterOrLeave(change, criteria);
      if (mentioning.has(change)) return change.actions[0] !== 'update' || changesIdentity(change, namingArguments);
      return isCreated(change) && namingArguments.some((name) => marksAnything(maskAt(change.afterUnknown, [name])));
    };
    // An alias, or the same object under another resource type, has the looked-up name as its own.
    const own = new Set(names.filter(isText).filter(Boolean).map(plainName));
    const standsForIt = (change: InputChange): boolean =>
      change.type !== found && ['name', 'arn'].some((name) => own.has(plainName(stringAt(change.before, name) ?? '')));
    const replacing =
      related.find((change) => mayFindOther(change) && isBefore(change)) ??
      [...mentioning].find((change) => standsForIt(change) && isBefore(change));
    if (replacing) return { change: replacing, keepsIdentity: false };
    const mayBeFound = (change: InputChange): boolean =>
      change.type === found && !!criteria && !isExcluded(change.before, criteria.known);
    const editing = [...mentioning, ...related.filter(mayBeFound)].find(isBefore);
    return editing && { change: editing, keepsIdentity: true };
  }

  /** What takes a value from the read is applied after it. Destroying waits for no read. */
  #waitsFor(change: InputChange, read: InputChange): boolean {
    const isPlanned = this.index.changeAt(change.address) === change;
    const isInOtherInstance = change.module !== read.module && moduleKeyOf(change.module) === moduleKeyOf(read.module);
    return (
      isPlanned &&
      !change.actions.includes('delete') &&
      !isInOtherInstance &&
      dependsOn(this.index, change, read) === true
    );
  }

  /** The changes whose effect on this provider's objects the plan does not show: scripts, actions and other providers. */
  #opaqueTo(provider: string): InputChange[] {
    const family = (name: string): string | undefined => name.split('-')[0];
    return remember(this.#opaque, provider, () =>
      this.#planned.filter((change) => {
        if (change.mode === 'action' || /_(invocation|stack|stack_set|deployment|command|execution)$/.test(change.type))
          return true;
        if (family(change.provider) !== family(provider) && !INERT_PROVIDERS.has(change.provider)) return true;
        const block = change.actions[0] === 'update' ? undefined : this.sources.blockOf(change);
        return block !== undefined && block.body?.blocks('provisioner', 1).length !== 0;
      }),
    );
  }

  #mentioning(name: string): InputChange[] {
    if (!this.#byMention) {
      const byMention = (this.#byMention = new Map<string, InputChange[]>());
      for (const change of this.#changes) {
        const texts = new Set<string>();
        const visit = (value: Value | undefined): void => {
          if (typeof value === 'object' && value !== null) Object.values(value).forEach(visit);
          else if (isText(value) && value !== '' && value.length < 2048) texts.add(plainName(value));
        };
        [change.before, change.after].forEach(visit);
        for (const text of texts) append(byMention, text, change);
      }
    }
    return this.#byMention.get(plainName(name)) ?? [];
  }
}

/** A DNS name is the same with its final dot, and many services ignore case. */
function plainName(name: string): string {
  return name.toLowerCase().replace(/\.$/, '');
}

function singular(type: string): string {
  return type.replace(/ies$/, 'y').replace(/(?<!s|alia|statu)s$/, '');
}

/** Types of one service, which have their first two words in common. */
function areRelated(a: string, b: string): boolean {
  const [first, second] = [a, b].map((type) => type.split('_', 2).join());
  return first === second;
}

function changesIdentity({ before, after, afterUnknown }: InputChange, names: string[]): boolean {
  const next = withUnknowns(after, afterUnknown);
  return ['id', 'arn', 'name', ...names].some((name) => !equalValues(member(before, name), member(next, name)));
}

interface Criteria {
  known: Criterion[];
  isComplete: boolean;
}

function criteriaOf({ args, knowledge }: Lookup): Criteria {
  const each = Object.entries(args).map(([name, value]) => knowledge.criteriaOf?.(name, value));
  return { known: each.flatMap((criteria) => criteria ?? []), isComplete: !each.includes(undefined) };
}

function mayEnterOrLeave(change: InputChange, { known, isComplete }: Criteria): boolean {
  const { before } = change;
  const after = withUnknowns(change.after, change.afterUnknown) ?? null;
  if (isExcluded(before, known) && isExcluded(after, known)) return false;
  const isTestedAlike = ({ path }: Criterion): boolean => {
    const tested = testedValue(before, path);
    return tested !== undefined && equalValues(tested, testedValue(after, path));
  };
  return !(change.actions[0] === 'update' && isComplete && known.every(isTestedAlike));
}

function isExcluded(object: Value, criteria: Criterion[]): boolean {
  const fails = ({ path, values }: Criterion): boolean => {
    const tested = testedValue(object, path);
    return tested !== undefined && !values.some((value) => tested !== null && String(value) === String(tested));
  };
  return object === null || criteria.some(fails);
}

/** Null for a key that a known map lacks. Nothing where the object does not tell. */
function testedValue(object: Value, path: Criterion['path']): Value | undefined {
  const value = valueAt(object, path);
  if (value === undefined) return path.length > 1 && isMap(valueAt(object, path.slice(0, -1))) ? null : undefined;
  return typeof value === 'object' || holdsUnknown(value) ? undefined : value;
}
