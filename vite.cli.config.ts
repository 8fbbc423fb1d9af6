import { cpSync } from 'node:fs';
import { defineConfig } from 'vite';
import { Notices } from './scripts/build/notices.ts';
import { WASM_FILES, leanTreeSitter } from './scripts/build/wasm.ts';

const notices = new Notices(WASM_FILES.values());

export default defineConfig({
  publicDir: false,
  ssr: { noExternal: true },
  build: {
    ssr: 'src/cli/main.ts',
    outDir: 'dist/cli',
    target: 'node20',
    minify: true,
    // What only some commands need (the server, migration, validation) is a chunk that the others never load.
    rolldownOptions: {
      output: { entryFileNames: 'plansift.js', chunkFileNames: 'chunks/[name]-[hash].js', keepNames: true },
    },
  },
  plugins: [
    leanTreeSitter(),
    notices.collect(),
    notices.emit(),
    {
      // The command reads the site's tables, and must work before the site is built.
      name: 'copy-tables',
      closeBundle: () => {
        cpSync('public', 'dist/web', { recursive: true, filter: (path) => /^public($|.tables)/.test(path) });
        for (const [name, path] of WASM_FILES) cpSync(path, `dist/web/${name}`);
      },
    },
  ],
});
