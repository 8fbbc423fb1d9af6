/** `plansift migrate` */
import { writeMigration } from '../core/providers/aws/migrate';
import { inertLines } from '../core/report/inert';
import { misuse, parseArguments } from './arguments';
import { refusalOf } from './files';
import { loadAnalysis } from './load';
import { print } from './terminal';

export async function migrate(args: string[]): Promise<number> {
  const { values, positionals } = parseArguments(args, {
    role: { type: 'string', multiple: true },
    lean: { type: 'boolean' },
  });
  if (positionals.length !== 1) throw misuse('`plansift migrate` needs one FILE: a plan or a state.');
  const analysis = await loadAnalysis(positionals);
  if (analysis.unreadable.length > 0) throw refusalOf(analysis.unreadable);
  const { hcl } = writeMigration(analysis, { roles: values.role, lean: values.lean });
  // Inside a quoted string, HCL reads `\u009b` as the character itself.
  print(`${inertLines(hcl.trimEnd())}\n`);
  return 0;
}
