/**
 * `tsx scripts/check-plans.ts FOLDER` checks that every plan and state below the folder loads, that each create, delete
 * and replace of a plan is shown, and that each resource of a state is listed. It reads the files a second time with
 * plain `JSON.parse`, so that the readers are not their own witness.
 */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { analyze } from '../src/core/analyze';
import { isMap, listAt, member, stringAt, valueAt, type Value } from '../src/core/base/json/value';
import { readFiles } from '../src/core/read';
import type { Review } from '../src/core/model/review';

const TABLES = new URL('../public/tables/', import.meta.url);

async function reviewOf(path: string): Promise<Review> {
  const reading = readFiles([{ name: path, bytes: readFileSync(path) }]);
  if (reading.kind !== 'inputs') throw new Error('It was not read as a plan or a state.');
  const loadTable = async (name: string): Promise<unknown> =>
    JSON.parse(readFileSync(new URL(`${name}.json`, TABLES), 'utf8'));
  return (await analyze(reading.inputs, loadTable)).review;
}

function createsAndDeletes(plan: Value): Value[] {
  return listAt(plan, 'resource_changes').filter((entry) =>
    listAt(entry, 'change', 'actions').some((action) => action === 'create' || action === 'delete'),
  );
}

function isShown(entry: Value, review: Review): boolean {
  return review.changes.some(
    ({ section, address, deposed, actions, verdict }) =>
      section === 'plan' &&
      address === stringAt(entry, 'address') &&
      deposed === stringAt(entry, 'deposed') &&
      actions.join() === listAt(entry, 'change', 'actions').join() &&
      verdict === 'real',
  );
}

/** Counts the objects of a state in any of its three layouts. A plan has none. */
function countObjects(state: Value): number {
  const sum = (items: Value[], count: (item: Value) => number): number =>
    items.reduce<number>((n, item) => n + count(item), 0);
  const inShown = (module: Value | undefined): number =>
    listAt(module, 'resources').length + sum(listAt(module, 'child_modules'), inShown);
  const inLegacy = (module: Value): number => {
    const resources = member(module, 'resources');
    return sum(isMap(resources) ? Object.values(resources) : [], (resource) => 1 + listAt(resource, 'deposed').length);
  };
  return (
    sum(listAt(state, 'resources'), (resource) => listAt(resource, 'instances').length) +
    inShown(valueAt(state, ['values', 'root_module'])) +
    sum(listAt(state, 'modules'), inLegacy)
  );
}

async function faultsOf(path: string): Promise<string[]> {
  const review = await reviewOf(path);
  const json = JSON.parse(readFileSync(path, 'utf8')) as Value;
  const faults = createsAndDeletes(json)
    .filter((entry) => !isShown(entry, review))
    .map((entry) => `${stringAt(entry, 'address')} is not shown.`);
  const [listed, held] = [review.resources?.filter(({ type }) => type !== 'output').length ?? 0, countObjects(json)];
  return listed === held ? faults : [...faults, `${listed} of its ${held} objects are listed.`];
}

const [folder] = process.argv.slice(2);
if (!folder) throw new Error('Usage: tsx scripts/check-plans.ts FOLDER');
const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) =>
  /\.(json|tfstate)$/.test(name),
);
let failed = 0;
for (const name of names.sort()) {
  const faults = await faultsOf(join(folder, name)).catch((error: Error) => [error.message]);
  for (const fault of faults) console.error(`${name}: ${fault}`);
  if (faults.length) failed++;
}
console.log(`${names.length - failed} of ${names.length} plans and states load with everything shown.`);
process.exitCode = failed || !names.length ? 1 : 0;
