/** Runs the built command on the samples, and stores the bytecode of what ran. See `src/cli/bytecode.ts`. */
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';

const SAMPLES = 'public/samples';

/** Loading the entry script runs the command on the process's own arguments, so those only ask for the version. */
const reviewEach = (plans: string[]): string => `
  const { command } = require(process.argv[1]);
  (async () => {
    for (const plan of ${JSON.stringify(plans)}) {
      await command.exports.runCommand(['review', plan]);
      if (process.exitCode) return;
    }
    command.storeBytecode();
  })();`;

export function storeBytecode(entry: string): void {
  const plans = readdirSync(SAMPLES).map((name) => join(SAMPLES, name));
  // V8 rejects bytecode that was made under other flags than those of the run.
  const env = { ...process.env, NODE_OPTIONS: '' };
  execFileSync(process.execPath, ['-e', reviewEach(plans), resolve(entry), '--version'], {
    env,
    stdio: ['ignore', 'ignore', 'inherit'],
  });
}
