import { defineConfig } from '@playwright/test';

const port = Number(process.env.PLANSIFT_TEST_PORT ?? 4319);
const baseURL = `http://127.0.0.1:${port}/`;

export default defineConfig({
  testDir: 'test/browser',
  testMatch: '*.spec.ts',
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  timeout: 90_000,
  expect: { timeout: 20_000 },
  use: {
    baseURL,
    viewport: { width: 1360, height: 860 },
    permissions: ['clipboard-read', 'clipboard-write'],
    // Filling the offline cache would take most of each test's time.
    serviceWorkers: 'block',
    // scripts/test-browser.ts finds the browser. Without one, Playwright uses its own.
    launchOptions: {
      executablePath: process.env.PLANSIFT_BROWSER,
      // Without a graphics card, Chromium would emulate one at great cost.
      args: ['--disable-gpu'],
    },
  },
  webServer: { command: `npx vite preview --host 127.0.0.1 --port ${port} --strictPort`, url: baseURL },
});
