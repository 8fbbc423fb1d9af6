/** The usual size of plan, against the first release, which is built from the repository's history. */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { median } from './median';
import { largePlan } from './plans';

const RELEASE = '661c230';
const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const ROUNDS = 21;

function buildRelease(folder) {
  execFileSync('git', ['archive', '--output', join(folder, 'release.tar'), RELEASE], { cwd: ROOT });
  execFileSync('tar', ['-xf', 'release.tar'], { cwd: folder });
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'));
  execFileSync('npm', ['run', 'build:cli'], { cwd: folder });
}

function timeOf(root, plan) {
  const start = performance.now();
  execFileSync(process.execPath, [join(root, 'dist/cli/plansift.js'), 'review', plan], { stdio: 'ignore' });
  return performance.now() - start;
}

export default async () => {
  const folder = mkdtempSync(join(tmpdir(), 'plansift-release-'));
  try {
    buildRelease(folder);
    const plan = largePlan(300);
    const runs = Array.from({ length: ROUNDS }, () => [timeOf(folder, plan), timeOf(ROOT, plan)]);
    const [released, current] = [0, 1].map((at) => median(runs.map((run) => run[at])));
    return [
      { name: `baseline: plansift review of 300 resources at ${RELEASE}`, value: released, unit: 'ms' },
      { name: 'plansift review, time, against that', value: current / released, unit: '×', atMost: 1 },
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
};
