/** The HCL parser's WebAssembly, which stands among the site's tables and is loaded as they are. */
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Plugin } from 'vite';

const { resolve } = createRequire(import.meta.url);

/** Each file in its package, by its path in the site. */
export const WASM_FILES = new Map([
  ['tables/hcl-runtime.wasm', resolve('web-tree-sitter/web-tree-sitter.wasm')],
  ['tables/hcl-grammar.wasm', resolve('@tree-sitter-grammars/tree-sitter-hcl/tree-sitter-hcl.wasm')],
]);

/**
 * Takes two paths out of the runtime that are never used here. Its `eval` is for grammars that embed JavaScript, and a
 * direct call stops the minifier. Its own URL for the WebAssembly would make the build emit a second copy.
 */
export function leanTreeSitter(): Plugin {
  const handler = (code: string): string =>
    code.replaceAll(/\beval\(/g, '(0, eval)(').replace('new URL("web-tree-sitter.wasm", import.meta.url).href', '""');
  return {
    name: 'plansift:lean-tree-sitter',
    enforce: 'pre',
    transform: { filter: { id: /web-tree-sitter\.js$/ }, handler },
  };
}

export function wasmFiles(): Plugin {
  return {
    name: 'plansift:wasm-files',
    generateBundle() {
      for (const [fileName, path] of WASM_FILES) this.emitFile({ type: 'asset', fileName, source: readFileSync(path) });
    },
    configureServer(server) {
      for (const [fileName, path] of WASM_FILES)
        server.middlewares.use(`/${fileName}`, (_, response) => response.end(readFileSync(path)));
    },
  };
}
