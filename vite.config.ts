import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vite';

export default defineConfig({
  // Relative URLs, so that any static host and sub-path will do.
  base: './',
  plugins: [svelte()],
  // Module workers do not start from file:// in Chromium.
  worker: { format: 'iife' },
  build: {
    outDir: 'dist/web',
    target: 'es2023',
    modulePreload: { polyfill: false },
    // Monaco is one large chunk, loaded on demand.
    chunkSizeWarningLimit: 3500,
  },
});
