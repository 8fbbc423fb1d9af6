/** Puts the most dangerous permissions first, since a long table is cut short. */
import type { AccessLevel, ActionEntry, Comparison, Permission } from '../model/access';

const LEVELS: AccessLevel[] = ['list', 'read', 'tagging', 'write', 'permissions management'];

/** An action that the catalogue lacks may do anything, and so counts as a write. */
function weightOf({ pattern, level, covers }: ActionEntry): number {
  if (pattern === '*') return 2 * LEVELS.length + 2;
  const levels = covers ? (Object.keys(covers.counts) as AccessLevel[]) : [level ?? 'write'];
  const weight = Math.max(0, ...levels.map((each) => LEVELS.indexOf(each)));
  // Writing to IAM or taking a role leads to further permissions.
  const leadsOn = weight >= LEVELS.indexOf('write') && /^(?:iam|sts|organizations):/i.test(pattern);
  return 2 * weight + (leadsOn ? 2.5 : 0) + Number(pattern.includes('*'));
}

function weightOfRow({ actions, resources, principals, except }: Permission): number {
  const worst = except?.includes('actions') ? weightOf({ pattern: '*' }) : actions[0] ? weightOf(actions[0]) : 0;
  return worst + (principals.includes('*') ? 100 : 0) + (resources.includes('*') ? 0.25 : 0);
}

function ordered(rows: Permission[]): Permission[] {
  if (rows.length < 2 && (rows[0]?.actions.length ?? 0) < 2) return rows;
  return rows
    .map((row) => ({ ...row, actions: row.actions.toSorted((a, b) => weightOf(b) - weightOf(a)) }))
    .sort((a, b) => weightOfRow(b) - weightOfRow(a));
}

export function mostDangerousFirst<C extends Pick<Comparison, 'gained' | 'lost'>>(comparison: C): C {
  return { ...comparison, gained: ordered(comparison.gained), lost: ordered(comparison.lost) };
}
