import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vite';
import { compiledOnLoad } from './scripts/build/compile-hint.ts';
import { Notices } from './scripts/build/notices.ts';
import { offline } from './scripts/build/offline.ts';
import { contentSecurityPolicy } from './scripts/build/policy.ts';
import { singleFile } from './scripts/build/single-file.ts';
import { WASM_FILES, wasmFiles, leanTreeSitter } from './scripts/build/wasm.ts';

const notices = new Notices(WASM_FILES.values());

export default defineConfig({
  // Relative URLs, so that any static host and sub-path will do.
  base: './',
  plugins: [
    svelte(),
    contentSecurityPolicy(),
    compiledOnLoad('screens'),
    wasmFiles(),
    singleFile(notices),
    notices.collect(),
    notices.emit(),
    offline(),
  ],
  // Module workers do not start from file:// in Chromium.
  worker: { format: 'iife', plugins: () => [leanTreeSitter(), notices.collect()] },
  build: {
    // The single file is a second build inside a plugin, which this check would call slow.
    rolldownOptions: { checks: { bundlerTimings: false } },
    outDir: 'dist/web',
    target: 'es2023',
    modulePreload: { polyfill: false },
    // Monaco is one large chunk, loaded on demand.
    chunkSizeWarningLimit: 3500,
  },
});
