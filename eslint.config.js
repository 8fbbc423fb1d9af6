import js from '@eslint/js';
import prettier from 'eslint-config-prettier';
import svelte from 'eslint-plugin-svelte';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const forbid = (...patterns) => ({ '@typescript-eslint/no-restricted-imports': ['error', { patterns }] });
const folders = (names, message, allowTypeImports = false) => ({
  regex: `^(\\.\\./)+(${names.join('|')})/`,
  message,
  allowTypeImports,
});
const node = { regex: '^node:', message: 'This code also runs in a browser.' };

const outsideCore = [
  folders(['app', 'cli', 'store', 'worker'], 'The core imports nothing from the other folders.'),
  node,
  { regex: '^(svelte|monaco-editor|idb|comlink)(/|$)', message: 'The core runs without a screen.' },
];

const LAYERS = ['base', 'model', 'read', 'config', 'engine', 'providers', 'review', 'view', 'report'];
const laterLayers = (at) => ({
  regex: `^(\\.\\./)+(${[...LAYERS.slice(at + 1), 'analyze'].join('|')})(/|$)`,
  message: `A layer of the core imports only from those before it: ${LAYERS.join(', ')}.`,
});

export default defineConfig(
  { ignores: ['dist', '.cache', 'test/fixtures', 'test-results', 'playwright-report'] },
  js.configs.recommended,
  ts.configs.strict,
  svelte.configs.recommended,
  prettier,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  { files: ['**/*.svelte', '**/*.svelte.ts'], languageOptions: { parserOptions: { parser: ts.parser } } },
  {
    files: ['src/**', 'scripts/**/*.ts'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  { files: ['test/**'], rules: { '@typescript-eslint/no-non-null-assertion': 'off' } },
  {
    files: ['src/core/**'],
    rules: {
      ...forbid(...outsideCore),
      'no-restricted-globals': ['error', 'window', 'document', 'navigator', 'fetch', 'process', 'Buffer', 'indexedDB'],
    },
  },
  ...LAYERS.slice(0, -1).map((layer, at) => ({
    files: [`src/core/${layer}/**`],
    rules: forbid(...outsideCore, laterLayers(at)),
  })),
  {
    files: ['src/app/**'],
    rules: forbid(
      {
        // These only word and draw a finished Review.
        regex: '^(\\.\\./)+core/(?!view/|base/(words|listed)$)',
        message: 'The page reaches the analysis only through the worker.',
        allowTypeImports: true,
      },
      folders(['cli'], 'The page does not use the command.'),
      node,
    ),
  },
  {
    files: ['src/worker/**', 'src/store/**'],
    rules: forbid(folders(['app', 'cli'], 'Data flows one way: core, store, worker, page.'), node),
  },
  { files: ['src/cli/**'], rules: forbid(folders(['app', 'store', 'worker'], 'The command uses only the core.')) },
);
