/** Plays an identity's claims in the order in which they take effect, to find what it holds before and after. */
import { append, remember } from '../../../../base/collections';
import { omittedCount } from '../../../../base/json/placeholder';
import { listAt } from '../../../../base/json/value';
import { claimOf, lacking, type Claim, type Entries } from './claims';
import { sameDocument } from './documents';
import type { Grantee } from './grantees';
import type { Family } from './links';
import { isReplaced } from './resources';

export interface Holding {
  claims: Claim[];
  before: Entries;
  after: Entries;
  /** For each entry that a change puts in place or rewrites: the claims that do it. */
  writers: Map<string, Claim[]>;
}

export type Holdings = Record<Family, Holding>;

const cache = new WeakMap<Grantee, Holdings>();

export function holdingsOf(grantee: Grantee): Holdings {
  return remember(cache, grantee, () => {
    const claims = grantee.links.map(claimOf);
    const ofFamily = (family: Family): Claim[] => claims.filter(({ link }) => link.type.family === family);
    return {
      managed: play(grantee, ofFamily('managed')),
      inline: play(grantee, ofFamily('inline')),
      group: play(grantee, ofFamily('group')),
    };
  });
}

export function styled(claims: Claim[], style: Claim['link']['type']['style']): Claim[] {
  return claims.filter(({ link }) => link.type.style === style);
}

/** Whether the provider acts on it, and does not merely import or move it. */
export function runs({ link }: Claim): boolean {
  return link.resource.source?.actions.some((action) => action === 'create' || action === 'update') ?? false;
}

/** Plan text hides the unchanged members of a list. */
export function isPartial({ link }: Claim): boolean {
  return listAt(link.resource.after, link.type.attribute).some((item) => omittedCount(item) !== undefined);
}

/** What an exclusive list is known to take away. */
export function removedBy(exclusive: Claim, held: Entries): string[] {
  const whole = !exclusive.unknown && !isPartial(exclusive);
  return lacking(whole ? held : exclusive.before, exclusive.after);
}

function play({ resource, directory }: Grantee, claims: Claim[]): Holding {
  const { observed } = directory.period;
  const [argument] = styled(claims, 'argument');
  const exclusives = styled(claims, 'exclusive');
  const singles = styled(claims, 'single');
  const before = heldBefore(argument, exclusives, singles);
  const writers = new Map<string, Claim[]>();
  const managed = resource?.instance.mode === 'managed' ? resource : undefined;
  if (managed?.after === null) return { claims, before, after: new Map(), writers };

  // A replaced identity starts bare: an attachment that the plan leaves alone is lost with the old one.
  const bare = managed !== undefined && isReplaced(managed) && !observed;
  const after: Entries = new Map(bare ? [] : before);
  const write = (claim: Claim, key: string): void => {
    after.set(key, claim.after?.get(key) ?? after.get(key) ?? before.get(key));
    append(writers, key, claim);
  };
  const changedIn = (claim: Claim): string[] =>
    [...(claim.after ?? [])]
      .filter(([key, document]) => bare || !claim.before?.has(key) || !sameDocument(claim.before.get(key), document))
      .map(([key]) => key);

  if (argument?.after) {
    const owned = new Set(observed ? singles.flatMap((single) => [...(single.after?.keys() ?? [])]) : []);
    const overruled = observed && exclusives.find((exclusive) => exclusive.after)?.after;
    for (const key of lacking(argument.before, argument.after))
      if (!overruled || !overruled.has(key)) after.delete(key);
    for (const key of changedIn(argument))
      if (!owned.has(key) && (!overruled || overruled.has(key))) write(argument, key);
  }
  for (const single of singles) for (const key of lacking(single.before, single.after)) after.delete(key);
  for (const exclusive of exclusives) {
    if (!exclusive.after || !(observed || runs(exclusive))) continue;
    for (const key of removedBy(exclusive, after)) after.delete(key);
    for (const key of exclusive.after.keys()) {
      // A list of names cannot create an inline policy.
      const exists = exclusive.link.type.family === 'managed' || argument?.after?.has(key);
      if (exists && !after.has(key)) write(exclusive, key);
    }
  }
  for (const single of singles) {
    if (!runs(single)) continue;
    const keys = isReplaced(single.link.resource) ? [...(single.after?.keys() ?? [])] : changedIn(single);
    for (const key of keys) write(single, key);
  }
  return { claims, before, after, writers };
}

/** A refresh reads the whole list into an exclusive resource or the role. A stored role's copy can be out of date. */
function heldBefore(argument: Claim | undefined, exclusives: Claim[], singles: Claim[]): Entries {
  const list = exclusives.find((exclusive) => exclusive.before)?.before;
  const partial = argument?.link.directory.unit.input.kind === 'text';
  const held: Entries = new Map(list && !partial ? [] : argument?.before);
  for (const key of list?.keys() ?? []) held.set(key, argument?.before?.get(key));
  for (const single of singles) for (const [key, document] of single.before ?? []) held.set(key, document);
  return held;
}
