/** The roles of an input, and which of them are to move. */
import { Refusal } from '../../../base/refusal';
import type { Analysis } from '../../../engine/analysis';
import type { JudgedUnit } from '../../../engine/judge/unit';
import { blockAddress } from '../../../model/address';
import { tells } from '../../../model/capabilities';
import { identitiesIn } from '../iam/identity/grantees';
import { isInUse, movesOf, type Move, type Role } from './moves';

export interface MigrationCandidate {
  address: string;
  unit?: string;
  /** Nothing where the input cannot tell, as a state cannot. */
  usesOldArguments: boolean | undefined;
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

export function showsAllValues({ input }: JudgedUnit): boolean {
  return tells(input).values === 'all';
}

export function rolesIn(unit: JudgedUnit): Role[] {
  return identitiesIn(unit).grantees.flatMap((grantee) => {
    const { resource } = grantee;
    const stays =
      resource?.instance.mode === 'managed' && resource.after !== null && resource.change?.action !== 'forget';
    return grantee.kind === 'role' && stays ? [{ grantee, resource }] : [];
  });
}

function namesOf({ resource: { instance } }: Role): string[] {
  return [instance.address, blockAddress(instance)];
}

export function refuseUnknownPicks(picks: Set<string>, roles: Role[]): void {
  const known = new Set(roles.flatMap(namesOf));
  const unknown = [...picks].find((pick) => !known.has(pick));
  if (unknown === undefined) return;
  throw new Refusal(
    `The input has no role ${JSON.stringify(unknown)}. Give the address of an aws_iam_role as "terraform state list" prints it.`,
  );
}

/** Without `--role`, only arguments that are surely set. A role that the user picks also moves those that may be. */
export function wantedMoves(role: Role, picks: Set<string>): Move[] {
  if (picks.size === 0) return movesOf(role).filter(isInUse);
  return namesOf(role).some((name) => picks.has(name)) ? possibleMoves(role) : [];
}

export function possibleMoves(role: Role): Move[] {
  return movesOf(role).filter((move) => isInUse(move) !== false);
}
