/** Holds the built site to its size budgets. */
import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { withParts } from '../src/core/report/html';

const read = (path: string): Buffer => readFileSync(new URL(`../dist/web/${path}`, import.meta.url));
const gzipped = (paths: string[]): number => paths.reduce((sum, path) => sum + gzipSync(read(path)).length, 0);
const filesIn = (folder: string, pattern: RegExp): string[] =>
  readdirSync(new URL(`../dist/web/${folder}`, import.meta.url))
    .filter((name) => pattern.test(name))
    .map((name) => `${folder}/${name}`);

const firstPaint = String(read('index.html')).match(/assets\/[\w.-]+\.js/g) ?? [];
// Monaco loads as several chunks, so it is all that is not named here.
const monaco = filesIn('assets', /^(?!index-|screens-|main-|graph-layout-|workbox-|logo-|SourceView-|hcl-tokens-)/);
if (firstPaint.some((path) => String(read(path)).includes('monaco-diff-editor-')))
  throw new Error('Monaco is no longer lazy.');

const budgets: [name: string, bytes: number, limit: number][] = [
  ['script before the first paint, gzipped', gzipped(firstPaint), 100_000],
  ['Monaco with its worker, styles and font, gzipped', gzipped(monaco), 1_000_000],
  [
    'the single HTML file, without a review',
    (await withParts(String(read('report.html')), async (path) => read(path))).length,
    5_600_000,
  ],
  ["the HCL parser's runtime, gzipped", gzipped(filesIn('tables', /^hcl-runtime/)), 100_000],
  ["the HCL parser's grammar, gzipped", gzipped(filesIn('tables', /^hcl-grammar/)), 30_000],
  ["a review's screens, gzipped", gzipped(filesIn('assets', /^screens-/)), 80_000],
  ['the Source view with its highlighter, gzipped', gzipped(filesIn('assets', /^(SourceView|hcl-tokens)-/)), 8_000],
  ['the analysis worker, with the evaluator, gzipped', gzipped(filesIn('assets', /^main-/)), 550_000],
  ["the providers' schema tables, gzipped", gzipped(filesIn('tables', /^schema-/)), 150_000],
  ["the table of AWS's managed policies, gzipped", gzipped(filesIn('tables', /^aws-managed-policies/)), 300_000],
];
for (const [name, bytes, limit] of budgets) {
  // Nothing at all means that the files have other names now.
  const holds = bytes > 0 && bytes <= limit;
  console.log(`${holds ? 'ok  ' : 'FAIL'} ${name}: ${Math.round(bytes / 1000)} kB of ${limit / 1000} kB`);
  if (!holds) process.exitCode = 1;
}
