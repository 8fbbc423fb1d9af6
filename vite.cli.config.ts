import { cpSync, writeFileSync } from 'node:fs';
import { defineConfig } from 'vite';
import { storeBytecode } from './scripts/build/bytecode.ts';
import { Notices } from './scripts/build/notices.ts';
import { WASM_FILES, leanTreeSitter } from './scripts/build/wasm.ts';

const notices = new Notices(WASM_FILES.values());

export default defineConfig({
  publicDir: false,
  ssr: { noExternal: true },
  build: {
    ssr: true,
    outDir: 'dist/cli',
    target: 'node20',
    minify: true,
    // What only some commands need (the server, migration, validation) is a chunk that the others never load.
    rolldownOptions: {
      input: { plansift: 'src/cli/main.ts', command: 'src/cli/command.ts' },
      output: {
        // Node 20 keeps bytecode only for scripts.
        format: 'cjs',
        dynamicImportInCjs: false,
        entryFileNames: '[name].js',
        chunkFileNames: '[name]-[hash].js',
        // The report of a fault names its function.
        minify: { mangle: { keepNames: true }, compress: { keepNames: { function: true, class: true } } },
      },
    },
  },
  plugins: [
    leanTreeSitter(),
    notices.collect(),
    notices.emit(),
    {
      name: 'complete-command',
      writeBundle: ({ dir = '' }) => {
        writeFileSync(`${dir}/package.json`, '{ "type": "commonjs" }\n');
        // The command reads the site's tables, and must work before the site is built.
        cpSync('public', 'dist/web', { recursive: true, filter: (path) => /^public($|.tables)/.test(path) });
        for (const [name, path] of WASM_FILES) cpSync(path, `dist/web/${name}`);
        storeBytecode(`${dir}/plansift.js`);
      },
    },
  ],
});
