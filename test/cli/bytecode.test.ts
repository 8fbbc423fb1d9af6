import { cpSync, readdirSync, readFileSync, rmSync, truncateSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { COMMAND, folderWith, plansift } from '../support/command';

const PLAN = 'public/samples/risky-changes.json';
const bytecodeIn = (folder) =>
  readdirSync(folder).flatMap((name) => (/\.bytecode$/.test(name) ? join(folder, name) : []));

function usesBytecode(command) {
  const script = 'console.error(require(process.argv[1]).command.usesBytecode)';
  return plansift([script, command, '--version'], { command: '-e' }).stderr === 'true\n';
}

test('the command takes the bytecode of its build, which does not say where that was', () => {
  expect(usesBytecode(COMMAND)).toBe(true);
  const [path] = bytecodeIn(dirname(COMMAND));
  expect(readFileSync(path).includes(dirname(COMMAND))).toBe(false);
});

test.each([
  ['missing', rmSync],
  ['cut short', (path) => truncateSync(path, 100_000)],
])('with bytecode that is %s, it gives the same review', (_, damage) => {
  const folder = folderWith({});
  cpSync(dirname(COMMAND), join(folder, 'cli'), { recursive: true });
  cpSync('public/tables', join(folder, 'web/tables'), { recursive: true });
  damage(bytecodeIn(join(folder, 'cli'))[0]);
  const command = join(folder, 'cli/plansift.js');
  expect(usesBytecode(command)).toBe(false);
  expect(plansift(['review', PLAN], { command })).toEqual({ ...plansift(['review', PLAN]), code: 0, stderr: '' });
});

test('a fault is told by its kind and function, without its message', () => {
  const folder = folderWith({ 'web/tables/schema-aws.json': '{}' });
  cpSync(dirname(COMMAND), join(folder, 'cli'), { recursive: true });
  cpSync('public/tables', join(folder, 'web/tables'), { recursive: true, force: false });
  const { code, stderr } = plansift(['review', PLAN], { command: join(folder, 'cli/plansift.js') });
  expect(code).toBe(1);
  expect(stderr).toMatch(/^plansift: This is a fault in Plansift \(Error in damaged\)\. /);
});
