/** The HCL that replaces `managed_policy_arns` and `inline_policy`. */
import type { Analysis, JudgedUnit } from '../analysis';
import { append } from '../collections';
import { blockAddress } from '../findings/depends-on';
import { directoryOf } from '../iam/identity/grantees';
import { Refusal } from '../refusal';
import type { Secrets } from '../secrets/types';
import { counted } from '../view/wording';
import { cautions, consumersOf, orderingAdvice, placement } from './advice';
import { Draft, printableName, type RoleMoves } from './draft';
import { comment } from './hcl';
import { isInUse, movesOf, type Move, type Role } from './moves';
import { moduleIdentity, namesByModule } from './modules';
import { areAlike, writePlain } from './plain-form';
import { writeTable } from './table-form';

export interface MigrationCandidate {
  address: string;
  unit?: string;
  /** Nothing where the input cannot tell, as a state cannot. */
  usesOldArguments: boolean | undefined;
}

export interface Migration {
  /** The whole printable answer, with its advice as comments. */
  hcl: string;
  roles: string[];
  /** The number of managed resources that each form adds. */
  adds: { full: number; lean: number };
}

export function migrationCandidates({ units }: Analysis): MigrationCandidate[] {
  return units.filter(showsAllValues).flatMap((unit) =>
    rolesIn(unit).map((role) => {
      const uses = movesOf(role).map(isInUse);
      const usesOldArguments = uses.includes(true) || (uses.includes(undefined) ? undefined : false);
      return { address: role.grantee.address, unit: unit.input.unit, usesOldArguments };
    }),
  );
}

/** `roles` picks roles by address; the address of a block with `count` or `for_each` picks all its instances. */
export function writeMigration(analysis: Analysis, options: { roles?: string[]; lean?: boolean }): Migration {
  const { units, secrets } = analysis;
  if (!units.every(showsAllValues)) {
    throw new Refusal(
      'Plan text and the "plan -json" stream leave out the policies of a role. Use "terraform show -json PLANFILE", or a state.',
    );
  }
  const picks = new Set(options.roles);
  refuseUnknownPicks(picks, units.flatMap(rolesIn));
  const drafts = units.map((unit) => migrateUnit(unit, picks, options.lean ?? false, secrets));
  const roles = drafts.flatMap((draft) => draft.roles);
  const moves = roles.flatMap((role) => role.moves);
  const adds = { full: resourcesAdded(moves, false), lean: resourcesAdded(moves, true) };
  const sections = drafts.flatMap((draft) => draft.sections);
  const heading =
    sections.length > 0
      ? introduction(roles.length, adds, options.lean ?? false, units)
      : nothingToMigrate(analysis, picks);
  return { hcl: `${[heading, ...sections].join('\n\n')}\n`, roles: roles.map(({ grantee }) => grantee.address), adds };
}

function showsAllValues({ input }: JudgedUnit): boolean {
  return input.kind !== 'text' && input.kind !== 'stream';
}

function rolesIn(unit: JudgedUnit): Role[] {
  return directoryOf(unit).grantees.flatMap((grantee) => {
    const { resource } = grantee;
    const stays =
      resource?.instance.mode === 'managed' && resource.after !== null && resource.change?.action !== 'forget';
    return grantee.kind === 'role' && stays ? [{ grantee, resource }] : [];
  });
}

function namesOf({ resource: { instance } }: Role): string[] {
  return [instance.address, blockAddress(instance)];
}

function refuseUnknownPicks(picks: Set<string>, roles: Role[]): void {
  const known = new Set(roles.flatMap(namesOf));
  const unknown = [...picks].find((pick) => !known.has(pick));
  if (unknown === undefined) return;
  throw new Refusal(
    `The input has no role ${JSON.stringify(unknown)}. Give the address of an aws_iam_role as "terraform state list" prints it.`,
  );
}

function migrateUnit(
  unit: JudgedUnit,
  picks: Set<string>,
  lean: boolean,
  secrets: Secrets,
): { roles: RoleMoves[]; sections: string[] } {
  const wanted = (role: Role): Move[] => {
    if (picks.size === 0) return movesOf(role).filter(isInUse);
    return namesOf(role).some((name) => picks.has(name)) ? movesOf(role).filter((move) => isInUse(move) !== false) : [];
  };
  const consumers = consumersOf(unit);
  const namesIn = namesByModule(unit);
  const migrated: RoleMoves[][] = [];
  const sections: string[] = [];
  const imports: string[][] = [];
  for (const block of byBlock(rolesIn(unit))) {
    const chosen = block.map((role) => ({ ...role, moves: wanted(role) })).filter(({ moves }) => moves.length > 0);
    const [first] = chosen;
    if (!first) continue;
    const draft = new Draft(namesIn(first.resource), secrets, lean);
    const { index, module } = first.resource.instance;
    // A state does not show which other calls share a module's source, and would get its blocks too.
    const seesAllCalls = module === '' || unit.input.configuration !== undefined;
    const plain = index === undefined && seesAllCalls && chosen.length === block.length && areAlike(chosen, draft);
    const fits = (role: Role): boolean => plain || module === '' || printableName(role, secrets) !== undefined;
    const roles = chosen.filter(fits);
    for (const { grantee } of chosen.filter((role) => !fits(role))) {
      sections.push(
        comment(
          `${grantee.address} is left out: its name is sensitive or not yet known, so its module cannot tell it from others.`,
        ),
      );
    }
    if (roles.length === 0) continue;
    (plain ? writePlain : writeTable)(roles, draft);
    const included = new Set(chosen.map(({ grantee }) => grantee));
    const siblings = block.filter(
      (role) => !included.has(role.grantee) && movesOf(role).some((move) => isInUse(move) !== false),
    );
    const advice = orderingAdvice(roles, draft, consumers);
    const opening = comment(...placement(roles), ...cautions(roles, siblings, draft));
    sections.push(
      [opening, ...draft.variables, ...draft.blocks, ...(advice.length > 0 ? [comment(...advice)] : [])].join('\n\n'),
    );
    migrated.push(roles);
    imports.push(draft.imports);
  }
  const importBlocks = imports.flat();
  if (importBlocks.length > 0) {
    sections.push(
      [
        comment('In the root module, where all import blocks belong. Delete them once they are applied.'),
        ...importBlocks,
      ].join('\n\n'),
    );
  }
  const title = sections.length > 0 && unit.input.unit !== undefined ? [comment(`===== ${unit.input.unit} =====`)] : [];
  return { roles: migrated.flat(), sections: [...title, ...sections] };
}

/** The instances that one `resource` block declares, over all calls of its module's source. */
function byBlock(roles: Role[]): Role[][] {
  const blocks = new Map<string, Role[]>();
  for (const role of roles) append(blocks, `${moduleIdentity(role.resource)} ${role.resource.instance.name}`, role);
  return [...blocks.values()];
}

function resourcesAdded(moves: Move[], lean: boolean): number {
  return moves.reduce(
    (sum, { family, loose, exclusive }) =>
      sum + (lean && family === 'managed' ? 0 : loose.length) + (exclusive ? 0 : 1),
    0,
  );
}

function introduction(roles: number, adds: Migration['adds'], lean: boolean, units: JudgedUnit[]): string {
  const fromState = units.some(({ input }) => input.kind !== 'plan');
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
