/** `npm run bench [NAME…]` prints each benchmark's figures beside its target. A missed target is shown, and fails nothing. */
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const all = readdirSync(new URL('.', import.meta.url)).flatMap((file) => /^(.+)\.bench\.ts$/.exec(file)?.[1] ?? []);
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !all.includes(name));
if (unknown) throw new Error(`There is no benchmark "${unknown}". There are: ${all.join(', ')}.`);

if (asked.length === 1) {
  const { default: measure } = await import(`./${asked[0]}.bench.ts`);
  console.log(`\n${asked[0]}`);
  for (const { name, value, unit, atMost, atLeast } of await measure()) {
    const target = atMost !== undefined ? `at most ${atMost}` : atLeast !== undefined ? `at least ${atLeast}` : '';
    const verdict = value > atMost || value < atLeast ? 'MISSED' : target && 'met';
    console.log(
      `  ${name.padEnd(72)} ${`${Number(value.toPrecision(3))} ${unit}`.padStart(16)}  ${target.padEnd(14)} ${verdict}`,
    );
  }
} else {
  // A process each, so that one benchmark's heap and warmed code do not tilt the next.
  for (const name of asked.length ? asked : all) {
    execFileSync(process.execPath, [...process.execArgv, fileURLToPath(import.meta.url), name], { stdio: 'inherit' });
  }
}
