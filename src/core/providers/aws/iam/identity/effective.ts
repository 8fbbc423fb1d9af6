/** Every policy that applies to an identity: its own, and a user's through its groups. */
import { groupBy, remember } from '../../../../base/collections';
import type { Claim } from './claims';
import type { PolicyDocument } from './documents';
import type { Grantee } from './grantees';
import { holdingsOf, type Holding } from './holdings';
import type { Family } from './links';
import type { Side } from './resources';

/** One policy, across the period. */
export interface Slot {
  family: Family;
  key: string;
  held: Record<Side, boolean>;
  /** Missing where it is not held, or counts only by its ARN or name. */
  before?: PolicyDocument;
  after?: PolicyDocument;
  /** The claims that attach or rewrite it. */
  writers: Claim[];
}

export interface Effective {
  slots: Slot[];
  /** The identity itself, and the groups that it is or was in. */
  sources: Grantee[];
  claims: Claim[];
}

const BOTH: Record<Side, boolean> = { before: true, after: true };

export function effectiveOf(grantee: Grantee): Effective {
  const slots = new Map<string, Slot>();
  const sources = [grantee];
  const gather = (source: Grantee, during: Record<Side, boolean>): void => {
    const holdings = holdingsOf(source);
    for (const family of ['managed', 'inline'] as const) {
      for (const slot of slotsOf(holdings[family], family, during)) {
        const id = family === 'managed' ? slot.key : `${source.address} ${slot.key}`;
        const twin = slots.get(id)?.held;
        if (twin) slot.held = { before: twin.before || slot.held.before, after: twin.after || slot.held.after };
        if (slot.held.before || slot.held.after) slots.set(id, slot);
      }
    }
  };
  gather(grantee, BOTH);
  for (const membership of slotsOf(holdingsOf(grantee).group, 'group', BOTH)) {
    for (const group of groupsAt(grantee, membership.key)) {
      sources.push(group);
      gather(group, membership.held);
      // A group that is managed elsewhere has policies that the input does not show.
      const shown = group.resource?.instance.mode === 'managed' && group.directory.unit.input.kind !== 'text';
      if (!shown) slots.set(membership.key, membership);
    }
  }
  const claims = sources.flatMap((source) => Object.values(holdingsOf(source)).flatMap((each) => each.claims));
  return { slots: [...slots.values()].map((slot) => withManagedText(slot, grantee)), sources, claims };
}

function slotsOf({ before, after, writers }: Holding, family: Family, during: Record<Side, boolean>): Slot[] {
  return [...new Set([...before.keys(), ...after.keys()])].map((key) => ({
    family,
    key,
    held: { before: during.before && before.has(key), after: during.after && after.has(key) },
    before: during.before ? before.get(key) : undefined,
    after: during.after ? after.get(key) : undefined,
    writers: writers.get(key) ?? [],
  }));
}

function withManagedText(slot: Slot, { directory }: Grantee): Slot {
  if (slot.family !== 'managed') return slot;
  const before = slot.held.before ? directory.policies.documentOf(slot.key, 'before') : undefined;
  const after = slot.held.after ? directory.policies.documentOf(slot.key, 'after') : undefined;
  // It stays attached while its resource enters or leaves the state: there is nothing to compare.
  if (slot.held.before && slot.held.after && !(before && after)) return slot;
  return { ...slot, before, after };
}

const groupIndexes = new WeakMap<Grantee['directory'], Map<string, Grantee[]>>();

function groupsAt({ directory }: Grantee, address: string): Grantee[] {
  const index = remember(groupIndexes, directory, () =>
    groupBy(
      directory.grantees.filter(({ kind }) => kind === 'group'),
      (group) => group.address,
    ),
  );
  return index.get(address) ?? [];
}
