/** Combines and annotates comparisons. */
import type { Access, Comparison } from '../../../model/access';

export const SAME: Comparison = { access: 'same', gained: [], lost: [] };

export function joined(a: Access, b: Access): Access {
  if (a === 'undecided' || b === 'undecided') return 'undecided';
  if (a === 'same' || b === 'same') return a === 'same' ? b : a;
  return a === b ? a : 'mixed';
}

/** Two comparisons of different requests, as one. */
export function together(a: Comparison, b: Comparison): Comparison {
  if (a === SAME || b === SAME) return a === SAME ? b : a;
  const [reason, basis, incomplete] = [a.reason ?? b.reason, a.basis ?? b.basis, a.incomplete ?? b.incomplete];
  return {
    access: joined(a.access, b.access),
    ...(reason && { reason }),
    ...(basis && { basis }),
    gained: a.gained.concat(b.gained),
    lost: a.lost.concat(b.lost),
    ...(incomplete && { incomplete }),
  };
}

export function undecided(reason: string, comparison: Comparison = SAME): Comparison {
  return { ...comparison, access: 'undecided', reason };
}

/** Adds a sentence on what the rows rest on. */
export function withBasis(comparison: Comparison, sentence: string): Comparison {
  return { ...comparison, basis: comparison.basis ? `${comparison.basis} ${sentence}` : sentence };
}

export function isGain(access: Access): boolean {
  return access === 'wider' || access === 'mixed';
}

export function rulesOutGain(access: Access): boolean {
  return access === 'same' || access === 'narrower';
}

/** For when more may be granted than the input shows: a gain still stands, but "no gain" does not. */
export function undecidedUnlessGain(comparison: Comparison, reason: string): Comparison {
  return rulesOutGain(comparison.access) ? undecided(reason, comparison) : comparison;
}
