/** Runs the built command, as `npm test` builds it. */
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const COMMAND = fileURLToPath(new URL('../../dist/cli/plansift.js', import.meta.url));

export function plansift(args, { env, command = COMMAND, ...options } = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [command, ...args], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    env: { PATH: process.env.PATH, ...env },
    ...options,
  });
  return { code: status, stdout, stderr };
}

/** A folder that lasts for one test. A file is text, or an InputFile. */
export function folderWith(files) {
  const folder = mkdtempSync(join(tmpdir(), 'plansift-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content.bytes ?? content);
  }
  return folder;
}
