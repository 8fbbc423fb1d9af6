/** Builds the app a second time, as the one HTML file that a report is made from. A normal build does not load from disk. */
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { runInNewContext } from 'node:vm';
import { gzipSync } from 'node:zlib';
import { svelte } from '@sveltejs/vite-plugin-svelte';
import { build, type Plugin, type Rolldown } from 'vite';
import { viteSingleFile } from 'vite-plugin-singlefile';
import { Notices } from './notices.ts';
import { withPolicy } from './policy.ts';

const SLOT = '<script id="plansift-review" type="text/plain"></script>';

export function singleFile(): Plugin {
  return {
    name: 'plansift:single-file',
    apply: 'build',
    async generateBundle() {
      this.emitFile({ type: 'asset', fileName: 'report.html', source: await buildTemplate() });
    },
  };
}

async function buildTemplate(): Promise<string> {
  const notices = new Notices();
  const { output } = (await build({
    configFile: false,
    publicDir: false,
    logLevel: 'warn',
    plugins: [svelte(), viteSingleFile(), standaloneEntry(), packedWorkers(), notices.collect()],
    resolve: {
      alias: [
        { find: /\?worker$/, replacement: '?worker&inline' },
        { find: /^\.\/tables$/, replacement: resolve('src/worker/embedded-tables.ts') },
      ],
    },
    worker: { format: 'iife', plugins: () => [notices.collect()] },
    build: { write: false, target: 'es2023', modulePreload: false },
  })) as Rolldown.RolldownOutput;

  const page = output.find(({ fileName }) => fileName === 'index.html');
  const html = page?.type === 'asset' ? String(page.source) : '';
  const script = /<script type="module"[^>]*>(.*?)<\/script>/s.exec(html)?.[1];
  if (!script) throw new Error('The single file has no inline script.');
  const hash = createHash('sha256').update(script).digest('base64');
  const policy = `default-src 'none'; script-src 'sha256-${hash}'; worker-src blob:; style-src 'unsafe-inline'; font-src data:; img-src data:; base-uri 'none'; form-action 'none'`;
  return `${withPolicy(html, policy)}<!--\n${notices.text().replace(/--+!?>|<!--/g, '')}\n-->\n`;
}

/** Starts from `standalone.ts`, and makes room for a review. A file has no neighbours, so the icon goes inside. */
function standaloneEntry(): Plugin {
  const icon = `data:image/svg+xml;base64,${readFileSync('src/app/logo.svg', 'base64')}`;
  const handler = (html: string): string =>
    html
      .replace('app/main.ts', 'app/standalone.ts')
      .replace('./src/app/logo.svg', icon)
      .replace('</body>', `${SLOT}</body>`);
  return { name: 'plansift:standalone-entry', transformIndexHtml: { order: 'pre', handler } };
}

/** The workers, with the tables in one of them, would take the file past its size limit as plain text. */
function packedWorkers(): Plugin {
  return {
    name: 'plansift:packed-workers',
    transform(code, id) {
      if (!id.endsWith('?worker&inline')) return undefined;
      const literal = /^const jsContent = (".*");$/m.exec(code)?.[1];
      if (!literal) throw new Error('Vite no longer inlines a worker as `jsContent`.');
      const packed = gzipSync(runInNewContext(literal) as string, { level: 9 }).toString('base64');
      const unpacked = `strFromU8(gunzipSync(strToU8(atob('${packed}'), true)))`;
      return `import { gunzipSync, strFromU8, strToU8 } from 'fflate';\n${code.replace(literal, () => unpacked)}`;
    },
  };
}
