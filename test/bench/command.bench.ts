import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { median } from './median';
import { largePlan } from './plans';

const COMMAND = fileURLToPath(new URL('../../dist/cli/plansift.js', import.meta.url));
const REPORT_PEAK = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';
const BASELINE = ['-e', 'JSON.parse(require("fs").readFileSync(process.argv[1], "utf8"))'];

function run(args) {
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, ['--import', REPORT_PEAK, ...args], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  if (status !== 0) throw new Error(String(stderr));
  return { time: performance.now() - start, memory: Number(stderr) };
}

/** The medians of the command and of the baseline, run in turn. */
function measure(resources, rounds) {
  const path = largePlan(resources);
  const runs = Array.from({ length: rounds }, () => ({
    baseline: run([...BASELINE, path]),
    review: run([COMMAND, 'review', path]),
  }));
  return (who, what) => median(runs.map((each) => each[who][what]));
}

export default async () => {
  const [small, large, huge] = [measure(1000, 5), measure(10_000, 7), measure(50_000, 3)];
  const ratio = (name, value, atMost) => ({ name, value, unit: '×', atMost });
  return [
    { name: 'baseline: read and JSON.parse 10,000 resources', value: large('baseline', 'time'), unit: 'ms' },
    ratio('plansift review, time, against the baseline', large('review', 'time') / large('baseline', 'time'), 1.8),
    ratio(
      'plansift review, peak memory, against the baseline',
      large('review', 'memory') / large('baseline', 'memory'),
      1,
    ),
    ...['time', 'memory'].flatMap((what) => [
      ratio(`${what}, from 1,000 to 10,000 resources`, large('review', what) / small('review', what), 10),
      ratio(`${what}, from 10,000 to 50,000 resources`, huge('review', what) / large('review', what), 5),
    ]),
  ];
};
