/** The HCL that replaces `managed_policy_arns` and `inline_policy`. */
import { Refusal } from '../../../base/refusal';
import { counted } from '../../../base/words';
import type { Analysis } from '../../../engine/analysis';
import type { JudgedUnit } from '../../../engine/judge/unit';
import { tells } from '../../../model/capabilities';
import { comment } from './hcl';
import type { Move } from './moves';
import { migrationCandidates, refuseUnknownPicks, rolesIn, showsAllValues } from './roles';
import { migrateUnit } from './unit';

export { migrationCandidates, type MigrationCandidate } from './roles';

export interface Migration {
  /** The whole printable answer, with its advice as comments. */
  hcl: string;
  roles: string[];
  /** The number of managed resources that each form adds. */
  adds: { full: number; lean: number };
}

/** `roles` picks roles by address; the address of a block with `count` or `for_each` picks all its instances. */
export function writeMigration(analysis: Analysis, options: { roles?: string[]; lean?: boolean }): Migration {
  const { units, secrets } = analysis;
  if (!units.every(showsAllValues)) {
    throw new Refusal(
      'Plan text and the "plan -json" stream leave out the policies of a role. Give the saved plan, its JSON, or a state.',
    );
  }
  const picks = new Set(options.roles);
  refuseUnknownPicks(picks, units.flatMap(rolesIn));
  const written = units.map((unit) => migrateUnit(unit, picks, options.lean ?? false, secrets));
  const roles = written.flatMap((writer) => writer.roles);
  const moves = roles.flatMap((role) => role.moves);
  const adds = { full: resourcesAdded(moves, false), lean: resourcesAdded(moves, true) };
  const sections = written.flatMap((writer) => writer.sections);
  const heading =
    sections.length > 0
      ? introduction(roles.length, adds, options.lean ?? false, units)
      : nothingToMigrate(analysis, picks);
  return { hcl: `${[heading, ...sections].join('\n\n')}\n`, roles: roles.map(({ grantee }) => grantee.address), adds };
}

function resourcesAdded(moves: Move[], lean: boolean): number {
  return moves.reduce(
    (sum, { family, unowned, exclusive }) =>
      sum + (lean && family === 'managed' ? 0 : unowned.length) + (exclusive ? 0 : 1),
    0,
  );
}

function introduction(roles: number, adds: Migration['adds'], lean: boolean, units: JudgedUnit[]): string {
  if (roles === 0) return comment('No role can be moved yet.');
  const fromState = units.some(({ input }) => tells(input).changes !== 'planned');
  const [own, other] = lean
    ? [adds.lean, `the full form ${adds.full}`]
    : [adds.full, `the lean form (--lean) ${adds.lean}`];
  return comment(
    `Moves ${counted(roles, 'role')} off managed_policy_arns and inline_policy.`,
    `This form adds ${counted(own, 'managed resource')}, and ${other}.`,
    'It needs Terraform 1.5 or OpenTofu 1.6, and AWS provider 5.72 or later.',
    ...(fromState
      ? ['A state may be out of date, and an exclusive resource removes each policy that it does not list.']
      : []),
    'Plan again and review that plan with Plansift before you apply: each role should read "access: same".',
  );
}

function nothingToMigrate(analysis: Analysis, picks: Set<string>): string {
  const open = migrationCandidates(analysis).filter(({ usesOldArguments }) => usesOldArguments === undefined);
  if (picks.size > 0)
    return comment(
      'Nothing to migrate: these roles have no policy that comes from managed_policy_arns or inline_policy.',
    );
  if (open.length === 0) return comment('Nothing to migrate: no role uses managed_policy_arns or inline_policy.');
  const fromPlan = analysis.units.every(({ input }) => input.configuration !== undefined);
  return comment(
    fromPlan
      ? 'Nothing to migrate, unless a dynamic "inline_policy" block is in use, which a plan does not show.'
      : 'This input does not show which roles use managed_policy_arns or inline_policy.',
    'These roles have policies that no resource manages. Pick those to migrate with --role ADDRESS:',
    ...open.map(({ address }) => `  ${address}`),
  );
}
