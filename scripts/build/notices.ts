/** The licences of what a build bundles. Vite's own `build.license` misses what only a worker imports. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import type { Plugin } from 'vite';

const FILE_NAME = 'THIRD-PARTY-NOTICES.txt';
const PERMISSIVE = /^(MIT|ISC|BSD-[23]-Clause|Apache-2\.0|0BSD)$/;

export class Notices {
  readonly #folders = new Set<string>();

  /** Names the files of packages that ship as they are, beside the bundle. */
  constructor(copiedFiles: Iterable<string>) {
    for (const path of copiedFiles) this.#addPackageOf(path);
  }

  /** Add it to a build and to its workers. */
  collect(): Plugin {
    return {
      name: 'plansift:collect-notices',
      renderChunk: (_, { modules }) => {
        for (const [id, { renderedLength }] of Object.entries(modules)) if (renderedLength > 0) this.#addPackageOf(id);
      },
    };
  }

  #addPackageOf(path: string): void {
    const folder = /^[^\0]*\/node_modules\/(@[^/]+\/)?[^/]+/.exec(path.replaceAll('\\', '/'))?.[0];
    if (folder && existsSync(`${folder}/package.json`)) this.#folders.add(folder);
  }

  emit(): Plugin {
    const text = (): string => this.text();
    return {
      name: 'plansift:emit-notices',
      generateBundle() {
        this.emitFile({ type: 'asset', fileName: FILE_NAME, source: text() });
      },
    };
  }

  text(): string {
    return [...this.#folders]
      .map(noticeOf)
      .sort()
      .join(`\n\n${'-'.repeat(80)}\n\n`);
  }
}

function noticeOf(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8')) as Record<
    string,
    string
  >;
  if (!PERMISSIVE.test(license ?? '')) throw new Error(`${name} is under "${license}", which Plansift does not ship.`);
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice|thirdpartynotices)/i.test(file));
  return [
    `${name} ${version} (${license})`,
    ...files.map((file) => readFileSync(`${folder}/${file}`, 'utf8').trim()),
  ].join('\n\n');
}
