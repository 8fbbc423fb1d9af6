/** Packs the build, installs the tarball outside the checkout, and uses it as a user would. */
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const MAX_TARBALL_BYTES = 3_900_000;
const plan = resolve('test/fixtures/corpus/iam-for-each-growth/plan.json');
const folder = mkdtempSync(join(tmpdir(), 'plansift-package-'));
const run = (cwd: string, command: string, ...args: string[]): string =>
  execFileSync(command, args, { cwd, encoding: 'utf8', maxBuffer: 2 ** 26 });

try {
  run('.', 'npm', 'pack', '--silent', '--pack-destination', folder);
  const tarball = join(folder, readdirSync(folder)[0] as string);
  const { size } = statSync(tarball);
  assert.ok(size <= MAX_TARBALL_BYTES, `The tarball has ${size} bytes.`);

  writeFileSync(join(folder, 'package.json'), '{}');
  run(folder, 'npm', 'install', '--offline', '--no-audit', tarball);
  assert.deepEqual(
    readdirSync(join(folder, 'node_modules')).filter((name) => !name.startsWith('.')),
    ['plansift'],
  );
  for (const part of ['web', 'cli'])
    assert.ok(existsSync(join(folder, `node_modules/plansift/dist/${part}/THIRD-PARTY-NOTICES.txt`)));

  const command = join(folder, 'node_modules/.bin/plansift');
  assert.match(run(folder, command, 'review', plan), /s3:DeleteObject/);
  assert.match(run(folder, command, 'review', plan, '--format', 'html'), /id="plansift-review" type="text\/plain">1\./);

  const server = spawn(command, [plan, '--port', '0', '--no-open'], {
    cwd: folder,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    const [output] = (await once(server.stdout, 'data', { signal: AbortSignal.timeout(60_000) })) as [Buffer];
    const page = await fetch(/http:\/\/127\.0\.0\.1:\d+\//.exec(String(output))?.[0] ?? '');
    assert.match(await page.text(), /<title>Plansift/);
  } finally {
    server.kill();
  }
  console.log(
    `ok   the tarball (${Math.round(size / 1000)} kB) installs with no dependencies, reviews a plan and serves the app`,
  );
} finally {
  rmSync(folder, { recursive: true });
}
