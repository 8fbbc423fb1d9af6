#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { version } from '../../package.json';
import { Refusal } from '../core/base/refusal';
import { HELP } from './help';
import { complain, print } from './terminal';

// A review is over in seconds, and spreads its time over hundreds of functions. Inlining them costs more than it
// saves: without it, a large plan takes about a quarter less time.
setFlagsFromString('--no-turbo-inlining');

async function run(args: string[]): Promise<number> {
  const flags = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  const [command, ...rest] = args;
  if (command === 'help' || flags.includes('--help') || flags.includes('-h')) print(HELP);
  else if (flags.includes('--version') || flags.includes('-v')) print(`${version}\n`);
  else if (command === 'review') return (await import('./review')).review(rest);
  else if (command === 'migrate') return (await import('./migrate')).migrate(rest);
  else await (await import('./serve')).serve(args);
  return 0;
}

try {
  process.exitCode = await run(process.argv.slice(2));
} catch (error) {
  complain(error instanceof Refusal ? error.message : describeFault(error));
  process.exitCode = 1;
}

/** The message of an unforeseen error may quote the input, and so a secret. */
function describeFault(error: unknown): string {
  const kind = error instanceof Error ? error.name : 'error';
  const place = error instanceof Error ? /^ +at (?:async )?([\w.]+) \(file:/m.exec(error.stack ?? '')?.[1] : undefined;
  return `This is a fault in Plansift (${kind}${place ? ` in ${place}` : ''}). Please report it, and review this input with Terraform's own output.`;
}
