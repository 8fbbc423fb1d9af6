/** What a domain finds in one period, and how differences add up to an answer. */
import { groupBy } from '../../../base/collections';
import type { Access, Comparison, Identity, Permission } from '../../../model/access';
import type { ChangeAlert } from '../domain';
import type { Resource } from './inventory';

/** A firewall, a principal or a role: what access is pooled by, and what becomes an identity of the Review. */
export interface Pool {
  key: string;
  kind: Identity['kind'];
  /** Its resource's address, or else its name in the cloud. */
  name: string;
  isNew?: boolean;
}

export interface Difference {
  direction: 'gain' | 'loss';
  pool?: Pool;
  /** The changes that answer for it. */
  causes: Resource[];
  /** Other changes that lead to it, and have an answer of their own. */
  contributors?: Resource[];
  row?: Permission;
  /** Why it is not certain. */
  doubt?: string;
  /** For a loss that the plan cannot rule out, but gives no reason to expect. */
  isRemote?: boolean;
  /** For a gain: why it may be no gain beside this loss, or the loss no loss beside it. */
  doubtBeside?: (loss: Difference) => string | undefined;
}

export interface Alert extends Omit<ChangeAlert, 'change'> {
  resource: Resource;
  /** As `does`, without any value from the input. */
  doesIfSensitive: string;
}

/** A resource that holds rules or grants, and a pool that it feeds. `isIdle` where it gives that pool what it did. */
export type Member = [resource: Resource, pool: Pool | undefined, isIdle?: boolean];

export interface Outcome {
  members: Member[];
  differences: Difference[];
  alerts: Alert[];
  /** A sentence on what a resource's answer leaves out. */
  notes: [Resource, string][];
}

export function joinOutcomes(parts: Partial<Outcome>[]): Outcome {
  return {
    members: parts.flatMap(({ members = [] }) => members),
    differences: parts.flatMap(({ differences = [] }) => differences),
    alerts: parts.flatMap(({ alerts = [] }) => alerts),
    notes: parts.flatMap(({ notes = [] }) => notes),
  };
}

/** For a change that bears on access in a way that cannot be compared. */
export function undecided(resource: Resource, doubt: string): Partial<Outcome> {
  return { members: [[resource, undefined]], differences: [{ direction: 'gain', causes: [resource], doubt }] };
}

/** For a change that can only take away, though the plan does not show what. */
export function narrows(resource: Resource, note: string, pool?: Pool): Partial<Outcome> {
  const differences: Difference[] = [{ direction: 'loss', pool, causes: [resource], isRemote: true }];
  return { members: [[resource, pool]], differences, notes: [[resource, note]] };
}

/** For the gains, and again for the losses. */
const MOST_ROWS = 300;

export type RowOf = (difference: Difference) => Permission | undefined;

export function comparisonOf(differences: Difference[], notes: string[], rowOf: RowOf): Comparison {
  const gains = differences.filter(({ direction }) => direction === 'gain');
  const allLosses = differences.filter(({ direction }) => direction === 'loss');
  const losses = allLosses.filter(({ isRemote }) => !isRemote || gains.length === 0);
  const { access, reason } = answerOf(gains, losses);
  const [gained, lost] = [rowsOf(gains, rowOf), rowsOf(losses, rowOf)];
  const leftOut = Math.max(gained.length - MOST_ROWS, 0) + Math.max(lost.length - MOST_ROWS, 0);
  const sentences = leftOut ? [...notes, `The table leaves out ${leftOut} more row${leftOut > 1 ? 's' : ''}.`] : notes;
  return {
    access,
    ...(reason && { reason }),
    gained: gained.slice(0, MOST_ROWS),
    lost: lost.slice(0, MOST_ROWS),
    ...(sentences.length > 0 && { incomplete: [...new Set(sentences)].join(' ') }),
  };
}

function answerOf(gains: Difference[], losses: Difference[]): { access: Access; reason?: string } {
  let reason: string | undefined;
  for (const gain of gains) {
    let doubt = gain.doubt;
    for (const loss of losses) if ((doubt ??= gain.doubtBeside?.(loss))) break;
    if (doubt === undefined) return { access: losses.length > 0 ? 'mixed' : 'wider' };
    reason ??= doubt;
  }
  reason ??= losses.find(({ doubt }) => doubt)?.doubt;
  if (reason) return { access: 'undecided', reason };
  return { access: losses.length > 0 ? 'narrower' : 'same' };
}

/** Rows that differ only in their principals, their resources or their actions become one. */
function rowsOf(differences: Difference[], rowOf: RowOf): Permission[] {
  const rows = differences.flatMap((difference) => rowOf(difference) ?? []);
  return (['principals', 'resources', 'actions'] as const).reduce(mergedOn, rows);
}

function mergedOn(rows: Permission[], column: 'principals' | 'resources' | 'actions'): Permission[] {
  // An empty cell means "any", and is no list to add to.
  const others = (row: Permission): string => JSON.stringify({ ...row, witness: 0, [column]: row[column].length > 0 });
  return Array.from(groupBy(rows, others).values(), (alike) => {
    const cells = new Map(alike.flatMap((row) => row[column].map((cell) => [JSON.stringify(cell), cell] as const)));
    return { ...alike[0], [column]: [...cells.values()] };
  });
}
