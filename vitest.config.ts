import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/{unit,property,cli}/**/*.test.ts'],
    testTimeout: 60_000,
    // The core keeps no state between analyses, and loading it for each file would take longer than the tests.
    isolate: false,
  },
});
