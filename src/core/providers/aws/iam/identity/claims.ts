/** What one resource says that an identity holds, before and after. */
import { isText, omittedCount, UNKNOWN } from '../../../../base/json/placeholder';
import { isMap, listAt, member, type Value } from '../../../../base/json/value';
import { setsArgument } from './arguments';
import { documentAt, policyKey, type PolicyDocument } from './documents';
import type { Directory, Link } from './grantees';
import { LINK_TYPES } from './links';
import { isYetToCome, textOf, type Resource, type Side } from './resources';

/** By ARN or name, or by the address of the resource that has yet to produce it. Inline policies bring their text. */
export type Entries = Map<string, PolicyDocument | undefined>;

export interface Claim {
  link: Link;
  /** Missing on a side where the resource says nothing of this identity. */
  before?: Entries;
  after?: Entries;
  /**
   * How much of `after` is a guess; `constants` where all its references are traced. In doubt it keeps what `before`
   * has, so whatever it lacks is really removed.
   */
  unknown?: 'constants' | 'partly' | 'wholly';
}

export function claimOf(link: Link): Claim {
  const before = link.before ? knownEntries(link, 'before') : undefined;
  if (!link.after) return { link, before };
  const { resource, type } = link;
  const after = knownEntries(link, 'after');
  if (type.family === 'inline' && type.style === 'single') return { link, before, after };
  const value = member(resource.after, type.attribute);
  // On a new role, a list that the configuration does not set is only read back.
  if (type.style === 'argument' && value === UNKNOWN && !setsArgument(link)) return { link, before };
  const items = Array.isArray(value) ? value : [value];
  const hidden = items.filter((item) => isHidden(link, isMap(item) ? member(item, 'name') : item)).length;
  if (hidden === 0 || type.family === 'group') return { link, before, after };
  return {
    link,
    before,
    ...traceUnknowns(link, before, after ?? new Map(), Array.isArray(value) ? hidden : undefined),
  };
}

function isHidden({ type }: Link, name: Value | undefined): boolean {
  if (name == null || omittedCount(name) !== undefined) return false;
  return type.attribute === 'inline_policy' ? name === UNKNOWN : !isText(name);
}

function knownEntries({ resource, type, directory }: Link, side: Side): Entries | undefined {
  const { attribute, family, style } = type;
  const value = member(resource[side], attribute);
  if (family === 'group') {
    const { grantees } = directory.named(resource, side, 'group', attribute);
    return new Map(grantees.map(({ address }) => [address, undefined]));
  }
  if (style === 'single') {
    const key = singleKey(resource, side, attribute);
    if (family === 'inline') return new Map([[key, documentAt(resource, side, ['policy'])]]);
    return new Map(value === UNKNOWN ? [] : [[key, undefined]]);
  }
  if (!Array.isArray(value)) return undefined;
  if (attribute !== 'inline_policy') return new Map(value.filter(isText).map((key) => [key, undefined]));
  const entries: Entries = new Map();
  listAt(value).forEach((block, index) => {
    const name = textOf(block, 'name');
    if (name) entries.set(name, documentAt(resource, side, [attribute, index, 'policy']));
  });
  return entries;
}

function singleKey(resource: Resource, side: Side, attribute: string): string {
  return textOf(resource[side], attribute) ?? resource.instance.address;
}

/** `count` is the number of unknown members; it is missing where the whole value is unknown. */
function traceUnknowns(link: Link, before: Entries | undefined, after: Entries, count?: number): Omit<Claim, 'link'> {
  const { resource, type, directory } = link;
  const expected = type.style === 'single' ? 1 : count;
  const { resources, arns, exact } = directory.referredTo(resource, type.attribute);
  const targets = expected === undefined ? resources : resources.filter(isYetToCome);
  const fresh = [...new Set(targets.flatMap((target) => keyOf(target, directory)))].filter((key) => !after.has(key));
  if (fresh.length === expected) return { after: withKeys(after, fresh) };
  const held = [...(before ?? [])];
  if (expected === undefined && exact && fresh.length > 0) {
    // The plan drops the constants beside a reference, so a policy that no resource stands for may still be listed.
    const unaccounted = held.filter(([key]) => !directory.policies.resourceOf(key, 'before'));
    return { after: withKeys(new Map(unaccounted), [...fresh, ...arns]), unknown: 'constants' };
  }
  const kept = type.style === 'single' ? after : new Map([...held, ...after]);
  return { after: withKeys(kept, [resource.instance.address]), unknown: held.length > 0 ? 'wholly' : 'partly' };
}

function withKeys(entries: Entries, keys: string[]): Entries {
  for (const key of keys) if (!entries.has(key)) entries.set(key, undefined);
  return entries;
}

/** The policy that a reference to this resource stands for: itself, or the one that it attaches. */
function keyOf(target: Resource, directory: Directory): string[] {
  if (target.instance.type === 'aws_iam_policy') return [policyKey(target, 'after')];
  const [type] = LINK_TYPES.get(target.instance.type) ?? [];
  if (type?.style !== 'single' || type.family === 'group') return [];
  if (type.family === 'inline' || textOf(target.after, type.attribute))
    return [singleKey(target, 'after', type.attribute)];
  const { resources } = directory.referredTo(target, type.attribute);
  const [policy, ...others] = resources.filter((each) => each.instance.type === 'aws_iam_policy' && isYetToCome(each));
  return [policy && others.length === 0 ? policyKey(policy, 'after') : target.instance.address];
}

export function lacking(entries: Entries | undefined, other: Entries | undefined): string[] {
  return [...(entries?.keys() ?? [])].filter((key) => !other?.has(key));
}
