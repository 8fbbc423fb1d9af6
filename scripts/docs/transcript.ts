/** Runs commands as a reader would type them, and writes down what they print. */
import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const WIDTH = 110;
const ELISION = '…';
const PLANSIFT = 'plansift() { "$NODE" "$PLANSIFT" "$@"; }';

/** A command, and the passages of its output to show. Without any, all of it is shown. */
export type Step = [command: string, ...passages: RegExp[]];

/** `files` maps the names that the commands use to the project's own files. */
export function transcript(files: Record<string, string>, ...steps: Step[]): string {
  const cwd = mkdtempSync(join(tmpdir(), 'plansift-docs-'));
  const env = { PATH: process.env.PATH, NODE: process.execPath, PLANSIFT: resolve('dist/cli/plansift.js') };
  try {
    for (const [name, path] of Object.entries(files)) copyFileSync(path, join(cwd, name));
    let lastStatus: number | null = 0;
    const entries = steps.map(([command, ...passages]) => {
      const script = `${PLANSIFT}; exec 2>&1; (exit ${lastStatus}); ${command}`;
      const { status, stdout } = spawnSync('sh', ['-c', script], { cwd, env, encoding: 'utf8' });
      if (status !== 0 && status !== 2 && status !== 3) throw new Error(`\`${command}\` failed: ${stdout}`);
      lastStatus = status;
      return `$ ${command}\n${wrapped(passages.length > 0 ? excerpt(stdout, ...passages) : stdout)}`.trimEnd();
    });
    return fenced('console', entries.join('\n'));
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

/** Passages of a file. */
export function quotation(language: string, path: string, ...passages: RegExp[]): string {
  return fenced(language, excerpt(readFileSync(path, 'utf8'), ...passages).replace(/^…\n|\n…$/g, ''));
}

/** The passages in order, with a mark wherever something is left out. */
function excerpt(text: string, ...passages: RegExp[]): string {
  const shown: string[] = [];
  let rest = text;
  for (const passage of passages) {
    const match = passage.exec(rest);
    if (!match) throw new Error(`The example no longer has ${passage}:\n${text}`);
    if (rest.slice(0, match.index).trim()) shown.push(ELISION);
    shown.push(match[0].trimEnd());
    rest = rest.slice(match.index + match[0].length);
  }
  return [...shown, ...(rest.trim() ? [ELISION] : [])].join('\n');
}

function fenced(language: string, text: string): string {
  return `\`\`\`${language}\n${text.trimEnd()}\n\`\`\``;
}

/** A terminal wraps long lines, and a code block does not. */
function wrapped(text: string): string {
  const longLine = new RegExp(`^(?=.{${WIDTH + 1}})( *)(\\S.{0,${WIDTH - 8}}) `, 'm');
  const next = text.replace(longLine, (_, indent: string, start: string) => `${indent}${start}\n    `);
  return next === text ? text : wrapped(next);
}
