/** Every policy that applies to an identity: its own, and a user's through its groups. */
import { flatMapped, groupBy, oncePer } from '../../../../base/collections';
import type { Side } from '../../../../engine/access/resource';
import { tells } from '../../../../model/capabilities';
import { attachedTo, type AttachedPolicies } from './attached';
import type { Family } from './attachment-types';
import type { Claim } from './claims';
import type { HeldPolicy } from './documents';
import type { Grantee } from './grantees';

export interface EffectivePolicy extends HeldPolicy {
  family: Family;
  /** It counts as held afterwards only because a list that is partly unknown may name it. */
  isGuess: boolean;
  /** The claims that attach or rewrite it. */
  writers: Claim[];
}

export interface Effective {
  entries: EffectivePolicy[];
  /** The identity itself, and the groups that it is or was in. */
  sources: Grantee[];
  claims: Claim[];
}

const BOTH: Record<Side, boolean> = { before: true, after: true };

export const effectiveOf = oncePer((grantee: Grantee): Effective => {
  const entries = new Map<string, EffectivePolicy>();
  const sources = [grantee];
  const gather = (source: Grantee, during: Record<Side, boolean>): void => {
    const attached = attachedTo(source);
    for (const family of ['managed', 'inline'] as const) {
      for (const entry of entriesOf(attached[family], family, during)) {
        const id = family === 'managed' ? entry.key : `${source.address} ${entry.key}`;
        const twin = entries.get(id)?.held;
        if (twin) entry.held = { before: twin.before || entry.held.before, after: twin.after || entry.held.after };
        if (entry.held.before || entry.held.after) entries.set(id, entry);
      }
    }
  };
  gather(grantee, BOTH);
  for (const membership of entriesOf(attachedTo(grantee).group, 'group', BOTH)) {
    for (const group of groupsAt(grantee, membership.key)) {
      sources.push(group);
      gather(group, membership.held);
      // A group that is managed elsewhere has policies that the input does not show.
      const shown =
        group.resource?.instance.mode === 'managed' && tells(group.identities.unit.input).values !== 'changed';
      if (!shown) entries.set(membership.key, membership);
    }
  }
  const claims = flatMapped(sources, (source) => flatMapped(Object.values(attachedTo(source)), (each) => each.claims));
  return { entries: [...entries.values()].map((entry) => withManagedText(entry, grantee)), sources, claims };
});

function entriesOf(
  { claims, before, after, writers }: AttachedPolicies,
  family: Family,
  during: Record<Side, boolean>,
): EffectivePolicy[] {
  if (claims.length === 0) return [];
  const guessed = new Set(flatMapped(claims, (claim) => claim.guessed ?? []));
  const keys = [...before.keys()];
  for (const key of after.keys()) if (!before.has(key)) keys.push(key);
  return keys.map((key) => ({
    family,
    key,
    held: { before: during.before && before.has(key), after: during.after && after.has(key) },
    before: during.before ? before.get(key) : undefined,
    after: during.after ? after.get(key) : undefined,
    writers: writers.get(key) ?? [],
    isGuess: guessed.has(key),
  }));
}

function withManagedText(entry: EffectivePolicy, { identities }: Grantee): EffectivePolicy {
  if (entry.family !== 'managed') return entry;
  const before = entry.held.before ? identities.policies.documentOf(entry.key, 'before') : undefined;
  const after = entry.held.after ? identities.policies.documentOf(entry.key, 'after') : undefined;
  // It stays attached while its resource enters or leaves the state: there is nothing to compare.
  if (entry.held.before && entry.held.after && !(before && after)) return entry;
  const { family, key, held, writers, isGuess } = entry;
  return { family, key, held, before, after, writers, isGuess };
}

const groupsByAddress = oncePer(({ grantees }: Grantee['identities']) =>
  groupBy(
    grantees.filter(({ kind }) => kind === 'group'),
    (group) => group.address,
  ),
);

function groupsAt({ identities }: Grantee, address: string): Grantee[] {
  return groupsByAddress(identities).get(address) ?? [];
}
