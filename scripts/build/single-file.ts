/**
 * Builds the page a second time, as the template of the single HTML file: a normal build does not load from disk. The
 * workers and tables are the site's own, and are put in when a report is made, so that the package holds them once.
 */
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { svelte } from '@sveltejs/vite-plugin-svelte';
import { build, type Plugin, type Rolldown } from 'vite';
import { viteSingleFile } from 'vite-plugin-singlefile';
import type { Notices } from './notices.ts';
import { withPolicy } from './policy.ts';
import { WASM_FILES } from './wasm.ts';

const REVIEW_SLOT = '<script id="plansift-review" type="text/plain"></script>';
const WORKER = /^assets\/(main|editor\.worker)-[\w-]+\.js$/;

export function singleFile(notices: Notices): Plugin {
  return {
    name: 'plansift:single-file',
    apply: 'build',
    // After Vite has added the workers to the bundle.
    enforce: 'post',
    async generateBundle(_, bundle) {
      const workers = Object.keys(bundle).filter((path) => WORKER.test(path));
      if (workers.length !== 2) throw new Error(`Expected two workers, and found: ${workers.join(', ')}`);
      const template = await buildTemplate([
        ...workers,
        ...readdirSync('public/tables').map((file) => `tables/${file}`),
        ...WASM_FILES.keys(),
      ]);
      const source = `${template}<!--\n${notices.text().replace(/--+!?>|<!--/g, '')}\n-->\n`;
      this.emitFile({ type: 'asset', fileName: 'report.html', source });
    },
  };
}

async function buildTemplate(parts: string[]): Promise<string> {
  const { output } = (await build({
    configFile: false,
    publicDir: false,
    logLevel: 'warn',
    plugins: [svelte(), viteSingleFile(), standaloneEntry(parts), embeddedWorkers()],
    build: { write: false, target: 'es2023', modulePreload: false },
  })) as Rolldown.RolldownOutput;

  const page = output.find(({ fileName }) => fileName === 'index.html');
  const html = page?.type === 'asset' ? String(page.source) : '';
  const script = /<script type="module"[^>]*>(.*?)<\/script>/s.exec(html)?.[1];
  if (!script) throw new Error('The single file has no inline script.');
  const hash = createHash('sha256').update(script).digest('base64');
  const policy = `default-src 'none'; script-src 'sha256-${hash}' 'wasm-unsafe-eval'; worker-src blob:; style-src 'unsafe-inline'; font-src data:; img-src data:; base-uri 'none'; form-action 'none'`;
  return withPolicy(html, policy);
}

/** Starts from `standalone.ts`, and makes room for the parts and a review. A file has no neighbours, so the icon goes inside. */
function standaloneEntry(parts: string[]): Plugin {
  const icon = `data:image/svg+xml;base64,${readFileSync('src/app/logo.svg', 'base64')}`;
  const slots = parts.map((path) => `<script type="text/plain" data-part="${path}"></script>`).join('') + REVIEW_SLOT;
  const handler = (html: string): string =>
    html
      .replace('app/main.ts', 'app/standalone.ts')
      .replace('./src/app/logo.svg', icon)
      .replace('</body>', `${slots}</body>`);
  return { name: 'plansift:standalone-entry', transformIndexHtml: { order: 'pre', handler } };
}

function embeddedWorkers(): Plugin {
  const prefix = '\0embedded-worker:';
  return {
    name: 'plansift:embedded-workers',
    enforce: 'pre',
    resolveId: (id) => (id.endsWith('?worker') ? prefix + basename(id, '?worker') : undefined),
    load(id) {
      if (!id.startsWith(prefix)) return undefined;
      return `import { embeddedWorker } from ${JSON.stringify(resolve('src/app/embedded-worker.ts'))};
        export default function () { return embeddedWorker(${JSON.stringify(id.slice(prefix.length))}); }`;
    },
  };
}
