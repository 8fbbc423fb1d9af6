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
import { deniesOf, withinBoundary } from './within-boundary';

export const comparerOf = oncePer(
  (tables: LoadedTables<Input>) => new Comparer(tables.get(CATALOGUE), tables.get(AWS_POLICIES)),
);

interface Reach {
  /** Those that its actions belong to. Missing where it may reach any. */
  services?: Set<string>;
  mayDeny: boolean;
}

/** Results are shared between callers: do not change them. */
export class Comparer {
  readonly #ids = new Map<string, number>();
  readonly #answers = new Map<string, Comparison>();
  readonly #reaches = new Map<string, Reach>();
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
    // Neither the type nor the partition bears on a policy without principals, so `jointly` can reuse the answer.
    const setting = kind === 'identity' ? kind : `${kind} ${resourceType} ${partition}`;
    return remember(this.#answers, this.#key(setting, before ? [before] : [], after ? [after] : []), () =>
      comparePolicies(before, after, { ...context, catalogue: this.catalogue }),
    );
  }

  /**
   * The joint effect of an identity's policies. A request belongs to one service, so policies of unrelated services are
   * compared apart. A policy that many identities share is then compared once, whatever else each of them holds.
   */
  jointly(before: string[], after: string[]): Comparison {
    const [olds, news] = [new Set(before.filter(Boolean)), new Set(after.filter(Boolean))];
    const isKept = (text: string): boolean => olds.has(text) && news.has(text) && !holdsPlaceholder(text);
    const changed = [...new Set([...olds, ...news])].filter((text) => !isKept(text));
    // Allows that all come, or all go, do not bear on each other either.
    const interact = (a: string, b: string): boolean =>
      (olds.has(a) !== olds.has(b) || this.#reach(a).mayDeny || this.#reach(b).mayDeny) && this.#shareService(a, b);
    const comparisons = connectedGroups(changed, interact).map((group) => {
      const matters = (text: string): boolean =>
        group.includes(text) || (isKept(text) && group.some((each) => this.#shareService(each, text)));
      const [from, to] = [[...olds].filter(matters), [...news].filter(matters)];
      return remember(this.#answers, this.#key('identity', from, to), () =>
        comparePolicySets(from, to, { kind: 'identity', catalogue: this.catalogue }),
      );
    });
    return comparisons.reduce(together, SAME);
  }

  /** The policies as a boundary leaves them. Nothing where that cannot be said exactly. */
  within(boundary: string, texts: string[]): string[] | undefined {
    const left = [boundary, ...texts].map(
      (text, at) =>
        remember(this.#bounded, this.#key('', [boundary], at === 0 ? [] : [text]), () => ({
          text: at === 0 ? deniesOf(boundary) : withinBoundary(text, boundary),
        })).text,
    );
    return left.every((text) => text !== undefined) ? left : undefined;
  }

  #key(setting: string, before: string[], after: string[]): string {
    const idsOf = (texts: string[]): number[] => texts.map((text) => remember(this.#ids, text, () => this.#ids.size));
    return `${setting} ${idsOf(before).join()} ${idsOf(after).join()}`;
  }

  #reach(text: string): Reach {
    return remember(this.#reaches, text, () => reachOf(text));
  }

  #shareService(a: string, b: string): boolean {
    const [these, those] = [this.#reach(a).services, this.#reach(b).services];
    if (!these || !those) return true;
    for (const service of these) if (those.has(service)) return true;
    return false;
  }
}

function connectedGroups(texts: string[], areLinked: (a: string, b: string) => boolean): string[][] {
  let groups: string[][] = [];
  for (const text of texts) {
    const linked = groups.filter((group) => group.some((each) => areLinked(each, text)));
    groups = [...groups.filter((group) => !linked.includes(group)), [...linked.flat(), text]];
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
