/** Runs the built command on the samples, and stores the bytecode of what ran. See `src/cli/bytecode.ts`. */
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';

const SAMPLES = 'public/samples';

/** As for the command itself, the entry script is the first argument. */
const REVIEW_EACH = `
  const [entry, ...plans] = process.argv.slice(1);
  const { command } = require(entry);
  (async () => {
    for (const plan of plans) {
      await command.exports.runCommand(['review', plan]);
      if (process.exitCode) return;
    }
    command.storeBytecode();
  })();`;

export function storeBytecode(entry: string): void {
  const plans = readdirSync(SAMPLES).map((name) => join(SAMPLES, name));
  // V8 rejects bytecode that was made under other flags than those of the run.
  const env = { ...process.env, NODE_OPTIONS: '' };
  execFileSync(process.execPath, ['-e', REVIEW_EACH, resolve(entry), ...plans], {
    env,
    stdio: ['ignore', 'ignore', 'inherit'],
  });
}
