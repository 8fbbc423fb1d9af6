import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { expect, test } from 'vitest';

const CORE = join('src', 'core');
const files = readdirSync(CORE, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.ts'));
const textOf = (file) => readFileSync(join(CORE, file), 'utf8');

test("no file of the core outside providers/ names a cloud's resource type", () => {
  const type = /\b(aws|google|azurerm|azuread|kubernetes|helm)_(?!secret_access|access_key|session_token)[a-z\\(]/;
  expect(files.filter((file) => !file.startsWith('providers') && type.test(textOf(file)))).toEqual([]);
});

test('no two folders of the core import each other, directly or through others', () => {
  const folders = new Set(files.map(dirname));
  const imports = new Map();
  for (const file of files) {
    for (const [, path] of textOf(file).matchAll(/from '(\.[^']*)'/g)) {
      const target = join(dirname(file), path);
      const [from, to] = [dirname(file), folders.has(target) ? target : dirname(target)].map((each) => each.split(sep));
      const parting = from.findIndex((name, at) => name !== to[at]);
      if (parting < 0 || parting >= to.length) continue;
      const [user, used] = [from, to].map((names) => names.slice(0, parting + 1).join('/'));
      imports.set(user, new Set(imports.get(user)).add(used));
    }
  }
  const isInCycle = (folder) => {
    const reached = new Set(imports.get(folder));
    for (const each of reached) for (const next of imports.get(each) ?? []) reached.add(next);
    return reached.has(folder);
  };
  expect(imports.size).toBeGreaterThan(10);
  expect([...imports.keys()].filter(isInCycle)).toEqual([]);
});
