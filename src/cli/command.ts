import { version } from '../../package.json';
import { Refusal } from '../core/base/refusal';
import { HELP } from './help';
import { complain, print } from './terminal';

export async function runCommand(args: string[]): Promise<void> {
  try {
    process.exitCode = await run(args);
  } catch (error) {
    complain(error instanceof Refusal ? error.message : describeFault(error));
    process.exitCode = 1;
  }
}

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

/** The message of an unforeseen error may quote the input, and so a secret. */
function describeFault(error: unknown): string {
  const kind = error instanceof Error ? error.name : 'error';
  const place =
    error instanceof Error
      ? /^ +at (?:async )?([\w.]+)(?:\$\d+)? \(command\.js:/m.exec(error.stack ?? '')?.[1]
      : undefined;
  return `This is a fault in Plansift (${kind}${place ? ` in ${place}` : ''}). Please report it, and review this input with Terraform's own output.`;
}
