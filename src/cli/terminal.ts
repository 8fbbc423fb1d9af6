import { inertLines } from '../core/report/inert';

// A reader such as `head` may leave early. That is no failure, and must not change a gate's exit code.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return;
  complain(`The output could not be written (${error.code}).`);
  process.exit(1);
});
process.stderr.on('error', () => {});

export function print(text: string): void {
  process.stdout.write(text);
}

/** A message may name a file, whose name is a stranger's text. */
export function complain(message: string): void {
  process.stderr.write(`plansift: ${inertLines(message).replaceAll('\n', '\n  ')}\n`);
}

/** Not picocolors' own test, which also turns colour on in CI, where a report is mostly written to a file. */
export function wantsColour(): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR ? FORCE_COLOR !== '0' : process.stdout.isTTY && TERM !== 'dumb';
}
