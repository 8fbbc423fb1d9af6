/** Plans that Terraform made, in which a `depends_on` leaves a value to compute in half of the resources. */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { median } from './median';

const COMMAND = fileURLToPath(new URL('../../dist/cli/plansift.js', import.meta.url));
const REPORT_CPU =
  'data:text/javascript,process.on("exit",()=>{const{user,system}=process.cpuUsage();console.error((user+system)/1e3)})';

function review(path) {
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, ['--import', REPORT_CPU, COMMAND, 'review', path], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  if (status !== 0) throw new Error(String(stderr));
  return { time: performance.now() - start, 'CPU time': Number(stderr) };
}

function measure(resources, rounds, atMost) {
  const fixture = (name) => fileURLToPath(new URL(`../fixtures/estates/${resources}/${name}`, import.meta.url));
  const folder = mkdtempSync(join(tmpdir(), 'plansift-bench-'));
  const json = join(folder, 'plan.json');
  writeFileSync(json, gunzipSync(readFileSync(fixture('plan.json.gz'))));
  const runs = Array.from({ length: rounds }, () => ({ json: review(json), saved: review(fixture('tfplan')) }));
  rmSync(folder, { recursive: true });
  return [
    {
      name: `baseline: the JSON of ${resources} resources`,
      value: median(runs.map(({ json }) => json.time)),
      unit: 'ms',
    },
    ...['time', 'CPU time'].map((what) => ({
      name: `its saved plan, ${what}, against the JSON`,
      value: median(runs.map(({ json, saved }) => saved[what] / json[what])),
      unit: '×',
      atMost,
    })),
  ];
}

export default async () => [...measure(300, 7, 2), ...measure(3000, 5, 1.5)];
