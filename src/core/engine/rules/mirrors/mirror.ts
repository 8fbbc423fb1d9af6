import { parseEmbeddedJson } from '../../../base/json/embedded';
import { fingerprint, type Value } from '../../../base/json/value';
import { withoutZeros } from '../../../base/json/zeros';

/**
 * An attribute that repeats what other resources declare, as a role's list of policies repeats its attachments.
 * Both sides are reduced to facts, which are texts that are equal where they mean the same.
 */
export interface Mirror {
  /** What one member of the attribute, or its single value, amounts to. */
  factsOf(member: Value): string[];
  /** What a resource that points at this one declares for the attribute. */
  declaredBy(type: string, values: Value): string[];
  /**
   * `members`: each resource adds its own, so none accounts for a removal. `whole`: one resource sets all of it.
   * `count`: the attribute is the number of facts.
   */
  holds: 'members' | 'whole' | 'count';
  /** The key under which a member has its name. One of the same name takes its place. */
  nameKey?: string;
}

/** Equal for values that differ only in zeros, and in the layout of JSON. */
export function factOf(value: Value | undefined): string[] {
  const kept = withoutZeros(typeof value === 'string' ? (parseEmbeddedJson(value)?.value ?? value) : value);
  return kept === undefined ? [] : [fingerprint(kept)];
}

/** A mirror whose resources each declare members in the attribute's own shape. */
export function mirrorOf(
  holds: Mirror['holds'],
  membersByType: Record<string, (values: Value) => (Value | undefined)[]>,
  factsOf: Mirror['factsOf'] = factOf,
): Mirror {
  return {
    holds,
    factsOf,
    declaredBy: (type, values) => (membersByType[type]?.(values) ?? []).flatMap((each) => factsOf(each ?? null)),
  };
}
