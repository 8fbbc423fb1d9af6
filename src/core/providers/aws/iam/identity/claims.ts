/** A claim is the list of policies, or of groups, that one resource declares for one identity, before and after. */
import { isText, omittedCount, UNKNOWN } from '../../../../base/json/placeholder';
import { isMap, listAt, member, type Value } from '../../../../base/json/value';
import { isCreatedOrRead, textOf, type Resource, type Side } from '../../../../engine/access/resource';
import { setsArgument } from './arguments';
import { ATTACHMENT_TYPES } from './attachment-types';
import { documentAt, policyKey, type PolicyDocument } from './documents';
import type { Attachment, IdentityIndex } from './grantees';

/** By ARN or name, or by the address of the resource that has yet to produce it. Inline policies bring their text. */
export type PolicyList = Map<string, PolicyDocument | undefined>;

export interface Claim {
  attachment: Attachment;
  /** Missing on a side where the resource says nothing of this identity. */
  before?: PolicyList;
  after?: PolicyList;
  /**
   * How much of `after` is a guess; `constants` where all its references are traced. In doubt it keeps what `before`
   * has, so whatever it lacks is really removed.
   */
  unknown?: 'constants' | 'partly' | 'wholly';
  /** The keys of `after` that nothing shows to be there. */
  guessed?: string[];
}

export function claimOf(attachment: Attachment): Claim {
  const before = attachment.before ? knownEntries(attachment, 'before') : undefined;
  if (!attachment.after) return { attachment, before };
  const { resource, type } = attachment;
  if (before && !resource.change) return { attachment, before, after: before };
  const after = knownEntries(attachment, 'after');
  if (type.family === 'inline' && type.style === 'single') return { attachment, before, after };
  const value = member(resource.after, type.attribute);
  // On a new role, a list that the configuration does not set is only read back.
  if (type.style === 'argument' && value === UNKNOWN && !setsArgument(attachment)) return { attachment, before };
  const items = Array.isArray(value) ? value : [value];
  const hidden = items.filter((item) => isHidden(attachment, isMap(item) ? member(item, 'name') : item)).length;
  if (hidden === 0) return { attachment, before, after };
  if (type.family === 'group') return { attachment, before, ...unknownGroups(attachment, before, after) };
  return {
    attachment,
    before,
    ...traceUnknowns(attachment, before, after ?? new Map(), Array.isArray(value) ? hidden : undefined),
  };
}

function isHidden({ type }: Attachment, name: Value | undefined): boolean {
  if (name == null || omittedCount(name) !== undefined) return false;
  return type.attribute === 'inline_policy' ? name === UNKNOWN : !isText(name);
}

function knownEntries({ resource, type, identities }: Attachment, side: Side): PolicyList | undefined {
  const { attribute, family, style } = type;
  const value = member(resource[side], attribute);
  if (family === 'group') {
    const { grantees } = identities.named(resource, side, 'group', attribute);
    return new Map(grantees.map(({ address }) => [address, undefined]));
  }
  if (style === 'single') {
    const key = singleKey(resource, side, attribute);
    if (family === 'inline') return new Map([[key, documentAt(resource, side, ['policy'])]]);
    return value === UNKNOWN ? new Map() : new Map().set(key, undefined);
  }
  if (!Array.isArray(value)) return undefined;
  if (attribute !== 'inline_policy') return new Map(value.filter(isText).map((key) => [key, undefined]));
  const entries: PolicyList = new Map();
  listAt(value).forEach((block, index) => {
    const name = textOf(block, 'name');
    if (name) entries.set(name, documentAt(resource, side, [attribute, index, 'policy']));
  });
  return entries;
}

function singleKey(resource: Resource, side: Side, attribute: string): string {
  return textOf(resource[side], attribute) ?? resource.instance.address;
}

/** A membership whose groups cannot all be told may keep the old ones, and may join any other. */
function unknownGroups(
  { resource, type, identities }: Attachment,
  before: PolicyList | undefined,
  after: PolicyList = new Map(),
): Omit<Claim, 'attachment'> {
  if (identities.named(resource, 'after', 'group', type.attribute).complete) return { after };
  const guessed = lacking(before, after);
  return { after: withKeys(after, guessed), unknown: 'wholly', guessed };
}

/** `count` is the number of unknown members; it is missing where the whole value is unknown. */
function traceUnknowns(
  attachment: Attachment,
  before: PolicyList | undefined,
  after: PolicyList,
  count?: number,
): Omit<Claim, 'attachment'> {
  const { resource, type, identities } = attachment;
  const expected = type.style === 'single' ? 1 : count;
  const { resources, arns, exact } = identities.referredTo(resource, type.attribute);
  const targets = expected === undefined ? resources : resources.filter(isCreatedOrRead);
  const fresh = [...new Set(targets.flatMap((target) => keyOf(target, identities)))].filter((key) => !after.has(key));
  if (fresh.length === expected) return { after: withKeys(after, fresh) };
  const held = [...(before ?? [])];
  if (expected === undefined && exact && fresh.length > 0) {
    // The plan drops the constants beside a reference, so a policy that no resource stands for may still be listed.
    const unaccounted = held.filter(([key]) => !identities.policies.resourceOf(key, 'before'));
    const guessed = unaccounted.map(([key]) => key).filter((key) => !fresh.includes(key) && !arns.includes(key));
    return { after: withKeys(new Map(unaccounted), [...fresh, ...arns]), unknown: 'constants', guessed };
  }
  const kept = type.style === 'single' ? after : new Map([...held, ...after]);
  const guessed = type.style === 'single' ? [] : [...lacking(before, after), resource.instance.address];
  return {
    after: withKeys(kept, [resource.instance.address]),
    unknown: held.length > 0 ? 'wholly' : 'partly',
    guessed,
  };
}

function withKeys(entries: PolicyList, keys: string[]): PolicyList {
  for (const key of keys) if (!entries.has(key)) entries.set(key, undefined);
  return entries;
}

/** The policy that a reference to this resource stands for: itself, or the one that it attaches. */
function keyOf(target: Resource, identities: IdentityIndex): string[] {
  if (target.instance.type === 'aws_iam_policy') return [policyKey(target, 'after')];
  const [type] = ATTACHMENT_TYPES.get(target.instance.type) ?? [];
  if (type?.style !== 'single' || type.family === 'group') return [];
  if (type.family === 'inline' || textOf(target.after, type.attribute))
    return [singleKey(target, 'after', type.attribute)];
  const { resources } = identities.referredTo(target, type.attribute);
  const [policy, ...others] = resources.filter(
    (each) => each.instance.type === 'aws_iam_policy' && isCreatedOrRead(each),
  );
  return [policy && others.length === 0 ? policyKey(policy, 'after') : target.instance.address];
}

export function lacking(entries: PolicyList | undefined, other: PolicyList | undefined): string[] {
  if (!entries) return [];
  return [...entries.keys()].filter((key) => !other?.has(key));
}
