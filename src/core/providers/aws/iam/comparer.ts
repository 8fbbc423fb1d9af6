/** Compares the policies of one analysis, each distinct question once. Large plans repeat the same few policies. */
import { oncePer, remember } from '../../../base/collections';
import { holdsPlaceholder } from '../../../base/json/placeholder';
import type { LoadedTables } from '../../../base/tables';
import type { Comparison } from '../../../model/access';
import type { Input } from '../../../model/input';
import { CATALOGUE, type Catalogue } from './catalogue';
import { comparePolicies, comparePolicySets, type PolicyContext } from './compare';
import { SAME, together } from './comparison';
import { serviceOf } from './intersect';
import { faultForKind } from './kinds';
import { AWS_POLICIES, type AwsPolicies } from './managed-policies';
import { parsePolicy } from './policy';
import { deniesOf, splitByServices, withinBoundary } from './policy-parts';
import { soleResourceOf, withResource, type SoleResource } from './sole-resource';

export const comparerOf = oncePer(
  (tables: LoadedTables<Input>) => new Comparer(tables.get(CATALOGUE), tables.get(AWS_POLICIES)),
);

const MOST_SERVICES = 20;

interface Reach {
  /** Those that its actions belong to. Missing where it may reach any. */
  services?: Set<string>;
  mayDeny: boolean;
}

/** One distinct text. */
interface Entry {
  id: number;
  text: string;
  isComplete: boolean;
  sole: SoleResource | undefined;
  reach?: Reach;
}

/** Results are shared between callers: do not change them. */
export class Comparer {
  readonly #entries = new Map<string, Entry>();
  readonly #answers = new Map<string, Comparison>();
  readonly #parts = new Map<string, Entry[]>();
  readonly #bounded = new Map<string, { text?: string }>();

  constructor(
    readonly catalogue?: Catalogue,
    readonly awsPolicies?: AwsPolicies,
  ) {}

  /** Undefined is "no policy". */
  compare(
    before: string | undefined,
    after: string | undefined,
    context: Omit<PolicyContext, 'catalogue'>,
  ): Comparison {
    const { kind, resourceType, partition } = context;
    const from = before ? [this.#entryOf(before)] : [];
    const to = after ? [this.#entryOf(after)] : [];
    // Neither the type nor the partition bears on a policy without principals.
    if (kind === 'identity') return this.#compareHeld(from, to);
    return remember(this.#answers, `${kind} ${resourceType} ${partition} ${keyOf(from, to)}`, () =>
      comparePolicies(before, after, { ...context, catalogue: this.catalogue }),
    );
  }

  /**
   * The joint effect of an identity's policies. A request belongs to one service, so policies of unrelated services are
   * compared apart. A policy that many identities share is then compared once, whatever else each of them holds.
   */
  jointly(before: string[], after: string[]): Comparison {
    const sides = this.#withBroadOnesSplit([this.#entriesOf(before), this.#entriesOf(after)]);
    const olds = sides[0] ?? [];
    const news = sides[1] ?? [];
    const kept: Entry[] = [];
    const changed: Entry[] = [];
    for (const entry of olds) (entry.isComplete && news.includes(entry) ? kept : changed).push(entry);
    for (const entry of news) if (!olds.includes(entry)) changed.push(entry);
    // Allows that all come, or all go, do not bear on each other either.
    const interact = (a: Entry, b: Entry): boolean =>
      this.#shareService(a, b) &&
      (olds.includes(a) !== olds.includes(b) || this.#reach(a).mayDeny || this.#reach(b).mayDeny);
    const comparisons = connectedGroups(changed, interact).map((group) => {
      const all = group.concat(kept.filter((entry) => group.some((each) => this.#shareService(each, entry))));
      const matters = (entry: Entry): boolean => all.includes(entry);
      return this.#compareHeld(olds.filter(matters), news.filter(matters));
    });
    return comparisons.reduce(together, SAME);
  }

  /** The policies as a boundary leaves them. Nothing where that cannot be said exactly. */
  within(boundary: string, texts: string[]): string[] | undefined {
    const limit = this.#entriesOf([boundary]);
    const left = [[], ...this.#entriesOf(texts).map((entry) => [entry])].map(
      (policy) =>
        remember(this.#bounded, keyOf(limit, policy), () => ({
          text: policy[0] ? withinBoundary(policy[0].text, boundary) : deniesOf(boundary),
        })).text,
    );
    return left.every((text) => text !== undefined) ? left : undefined;
  }

  /** A policy like ReadOnlyAccess overlaps every other. Cut up by service, only small parts of it do. */
  #withBroadOnesSplit(sides: Entry[][]): Entry[][] {
    const isBroad = (entry: Entry): boolean => (this.#reach(entry).services?.size ?? 0) > MOST_SERVICES;
    if (!sides.some((entries) => entries.some(isBroad))) return sides;
    const others = sides.flat().filter((entry) => !isBroad(entry));
    const services = new Set(others.flatMap((entry) => [...(this.#reach(entry).services ?? [])]));
    if (services.size === 0) return sides;
    const names = [...services].sort().join();
    const partsOf = ({ id, text }: Entry): Entry[] =>
      remember(this.#parts, `${id} ${names}`, () => this.#entriesOf(splitByServices(text, services)));
    return sides.map((entries) => [...new Set(entries.flatMap((entry) => (isBroad(entry) ? partsOf(entry) : entry)))]);
  }

  #compareHeld(from: Entry[], to: Entry[]): Comparison {
    return remember(this.#answers, keyOf(from, to), () => {
      const resource = (from[0] ?? to[0])?.sole?.resource;
      const textsOf = (entries: Entry[]): string[] => entries.map(({ text }) => text);
      if (resource === undefined || ![...from, ...to].every(({ sole }) => sole?.resource === resource))
        return comparePolicySets(textsOf(from), textsOf(to), { kind: 'identity', catalogue: this.catalogue });
      const general = (entries: Entry[]): Entry[] => entries.map((entry) => this.#generalOf(entry));
      return withResource(this.#compareHeld(general(from), general(to)), resource);
    });
  }

  #entriesOf(texts: (string | undefined)[]): Entry[] {
    const entries: Entry[] = [];
    for (const text of texts) if (text) entries.push(this.#entryOf(text));
    return entries.length > 1 ? [...new Set(entries)] : entries;
  }

  #entryOf(text: string): Entry {
    const known = this.#entries.get(text);
    if (known) return known;
    const isComplete = !holdsPlaceholder(text);
    const sole = isComplete ? soleResourceOf(text) : undefined;
    const entry = { id: this.#entries.size, text, isComplete, sole, reach: undefined };
    this.#entries.set(text, entry);
    return entry;
  }

  #generalOf(entry: Entry): Entry {
    return entry.sole ? this.#entryOf(entry.sole.general) : entry;
  }

  #reach(entry: Entry): Reach {
    return (entry.reach ??= this.#generalOf(entry).reach ??= reachOf(entry.text));
  }

  #shareService(a: Entry, b: Entry): boolean {
    const these = this.#reach(a).services;
    const those = this.#reach(b).services;
    if (!these || !those) return true;
    const isFewer = these.size < those.size;
    for (const service of isFewer ? these : those) if ((isFewer ? those : these).has(service)) return true;
    return false;
  }
}

function keyOf(from: Entry[], to: Entry[]): string {
  let key = '';
  for (const { id } of from) key += `-${id}`;
  for (const { id } of to) key += `+${id}`;
  return key;
}

function connectedGroups<T>(items: T[], areLinked: (a: T, b: T) => boolean): T[][] {
  let groups: T[][] = [];
  for (const item of items) {
    const linked = groups.filter((group) => group.some((each) => areLinked(each, item)));
    if (linked.length > 0) groups = groups.filter((group) => !linked.includes(group));
    groups.push(linked.length > 0 ? [...linked.flat(), item] : [item]);
  }
  return groups;
}

function reachOf(text: string): Reach {
  const policy = parsePolicy(text);
  if (!policy.valid || holdsPlaceholder(text) || policy.header.Id !== undefined || faultForKind(policy, 'identity'))
    return { mayDeny: true };
  const services = policy.statements.flatMap(({ action }) =>
    action?.negated === false ? action.entries.map(serviceOf) : undefined,
  );
  return {
    services: services.every((service) => service !== undefined) ? new Set(services) : undefined,
    mayDeny: policy.statements.some(({ effect }) => effect !== 'Allow'),
  };
}
