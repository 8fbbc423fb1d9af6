import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { WASM_FILES } from '../../scripts/build/wasm';
import { tablesFrom } from '../../src/core/base/tables';

const root = fileURLToPath(new URL('../../', import.meta.url));

const tables = new Map();

const readTable = tablesFrom(async (path) => readFileSync(WASM_FILES.get(path) ?? `${root}public/${path}`));

export async function loadTable(name) {
  if (!tables.has(name)) tables.set(name, await readTable(name));
  return tables.get(name);
}

/** `corpusPath('iam-count-growth/plan.json')` */
export const corpusPath = (path) => `${root}test/fixtures/corpus/${path}`;

export const corpusFile = (path) => ({ name: path.split('/').at(-1), bytes: readFileSync(corpusPath(path)) });

export const textFile = (text, name = 'input') => ({ name, bytes: new TextEncoder().encode(text) });

/** Every labelled check of the corpus, with `paths` to its inputs. */
export function corpusChecks() {
  return readdirSync(corpusPath(''), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .flatMap(({ name }) =>
      JSON.parse(readFileSync(corpusPath(`${name}/expected.json`), 'utf8')).checks.map((check) => ({
        ...check,
        name: `${name}/${check.inputs.join('+')}`,
        paths: check.inputs.map((input) => `${name}/${input}`),
      })),
    );
}
