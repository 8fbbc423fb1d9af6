import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['test/{unit,property,cli}/**/*.test.ts'], testTimeout: 60_000 },
});
