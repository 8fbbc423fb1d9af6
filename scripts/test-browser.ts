/** Runs the browser tests against the built site. Arguments go to `playwright test`. */
import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { ensureBrowser } from './browser';

const playwright = createRequire(import.meta.url).resolve('@playwright/test/cli');
const { status } = spawnSync(process.execPath, [playwright, 'test', ...process.argv.slice(2)], {
  stdio: 'inherit',
  env: { ...process.env, PLANSIFT_BROWSER: ensureBrowser() },
});
process.exit(status ?? 1);
