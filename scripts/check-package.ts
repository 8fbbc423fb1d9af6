/** Installs Plansift outside the checkout, from the tarball and from a git URL, and uses each as a user would. */
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const MAX_TARBALL_BYTES = 5_200_000;
const PLAN = resolve('public/samples/known-after-apply.tfplan');

const folder = mkdtempSync(join(tmpdir(), 'plansift-package-'));
const run = (cwd: string, command: string, ...args: string[]): string =>
  execFileSync(command, args, { cwd, encoding: 'utf8', maxBuffer: 2 ** 26 });

function tarball(): string {
  run('.', 'npm', 'pack', '--silent', '--pack-destination', folder);
  const path = join(folder, readdirSync(folder).find((name) => name.endsWith('.tgz')) as string);
  const { size } = statSync(path);
  assert.ok(size <= MAX_TARBALL_BYTES, `The tarball has ${size} bytes.`);
  console.log(`ok   the tarball has ${Math.round(size / 1000)} kB`);
  return path;
}

/** A repository of the files as they are now, whether or not they are committed. */
function gitUrl(): string {
  const repository = join(folder, 'plansift.git');
  const git = (...args: string[]): string => run('.', 'git', `--git-dir=${repository}`, '--work-tree=.', ...args);
  run('.', 'git', 'init', '--quiet', '--bare', repository);
  git('add', '--all');
  git(
    '-c',
    'user.name=check',
    '-c',
    'user.email=check@example.com',
    'commit',
    '--quiet',
    '--no-gpg-sign',
    '-m',
    'Check',
  );
  return `git+${pathToFileURL(repository)}`;
}

async function checkInstall(source: string, ...npmArguments: string[]): Promise<void> {
  const project = join(folder, source);
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{}');
  run(project, 'npm', 'install', '--no-audit', ...npmArguments);
  assert.deepEqual(
    readdirSync(join(project, 'node_modules')).filter((name) => !name.startsWith('.')),
    ['plansift'],
  );
  for (const part of ['web', 'cli'])
    assert.ok(existsSync(join(project, `node_modules/plansift/dist/${part}/THIRD-PARTY-NOTICES.txt`)));

  const command = join(project, 'node_modules/.bin/plansift');
  const review = (...flags: string[]): string => run(project, command, 'review', PLAN, ...flags);
  // Only a value that was computed from the source names the account in the new policy.
  assert.match(review(), /allows s3:DeleteObject on arn:aws:s3:::storefront-123456789012/);
  assert.match(review('--format', 'html'), /id="plansift-review" type="text\/plain">1\./);
  await checkServer(project, command);
  console.log(`ok   from ${source}, it installs with no dependencies, reviews a saved plan and serves the page`);
}

async function checkServer(cwd: string, command: string): Promise<void> {
  const server = spawn(command, [PLAN, '--port', '0', '--no-open'], { cwd, stdio: ['ignore', 'pipe', 'inherit'] });
  try {
    const [output] = (await once(server.stdout, 'data', { signal: AbortSignal.timeout(60_000) })) as [Buffer];
    const site = /http:\/\/127\.0\.0\.1:\d+\//.exec(String(output))?.[0] ?? '';
    assert.match(await (await fetch(site)).text(), /<title>Plansift/);
    for (const part of ['runtime', 'grammar']) {
      const response = await fetch(`${site}tables/hcl-${part}.wasm`);
      assert.ok(WebAssembly.validate(await response.arrayBuffer()), `The parser's ${part} is not served.`);
    }
  } finally {
    server.kill();
  }
}

try {
  await checkInstall('tarball', '--offline', tarball());
  await checkInstall('git', '--prefer-offline', gitUrl());
} finally {
  rmSync(folder, { recursive: true });
}
