import type { Analysis } from '../analysis';
import { Refusal } from '../refusal';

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

export function migrationCandidates(analysis: Analysis): MigrationCandidate[] {
  return analysis.units.flatMap(({ input }) =>
    input
      .state()
      .filter(({ type, mode }) => type === 'aws_iam_role' && mode === 'managed')
      .map(({ address }) => ({ address, unit: input.unit, usesOldArguments: undefined })),
  );
}

export function writeMigration(_analysis: Analysis, _options: { roles?: string[]; lean?: boolean }): Migration {
  throw new Refusal('This version cannot write a migration yet.');
}
