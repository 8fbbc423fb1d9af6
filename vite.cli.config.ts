import { cpSync, writeFileSync } from 'node:fs';
import { build, defineConfig, type BuildEnvironmentOptions } from 'vite';
import { builtinsOnDemand } from './scripts/build/builtins.ts';
import { storeBytecode } from './scripts/build/bytecode.ts';
import { Notices } from './scripts/build/notices.ts';
import { WASM_FILES, leanTreeSitter } from './scripts/build/wasm.ts';

const KEPT_NAMES = { function: true, class: true };

const notices = new Notices(WASM_FILES.values());

/** One CommonJS file, since Node 20 takes stored bytecode only for a script. What is imported on demand still runs on demand. */
function scriptOf(source: string, name: string, outDir: string): BuildEnvironmentOptions {
  return {
    ssr: source,
    outDir,
    target: 'node20',
    rolldownOptions: {
      output: {
        format: 'cjs',
        strict: true,
        codeSplitting: false,
        dynamicImportInCjs: false,
        entryFileNames: name,
        // The report of a fault names its function. Pure ASCII is read three times as fast.
        minify: { mangle: { keepNames: true }, compress: { keepNames: KEPT_NAMES }, codegen: { asciiOnly: true } },
      },
    },
  };
}

export default defineConfig({
  publicDir: false,
  ssr: { noExternal: true },
  build: scriptOf('src/cli/command.ts', 'command.js', 'dist/cli'),
  plugins: [
    builtinsOnDemand(),
    leanTreeSitter(),
    notices.collect(),
    notices.emit(),
    {
      name: 'complete-command',
      async writeBundle({ dir = '' }) {
        const entry = { ...scriptOf('src/cli/main.ts', 'plansift.js', dir), emptyOutDir: false };
        await build({ configFile: false, publicDir: false, logLevel: 'warn', build: entry });
        writeFileSync(`${dir}/package.json`, '{ "type": "commonjs" }\n');
        // The command reads the site's tables, and must work before the site is built.
        cpSync('public', 'dist/web', { recursive: true, filter: (path) => /^public($|.tables)/.test(path) });
        for (const [name, path] of WASM_FILES) cpSync(path, `dist/web/${name}`);
        storeBytecode(`${dir}/plansift.js`);
      },
    },
  ],
});
