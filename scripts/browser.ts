import { chromium } from '@playwright/test';
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'microsoft-edge'];
const APPLICATIONS = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];

function findBrowser(): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = COMMANDS.flatMap((command) => folders.map((folder) => join(folder, command)));
  return [chromium.executablePath(), ...onPath, ...APPLICATIONS].find((path) => existsSync(path));
}

function run(command: string): void {
  console.error(`No Chromium found. Running: ${command}`);
  spawnSync(command, { shell: true, stdio: 'inherit' });
}

/** The path of a Chromium: the one that PLANSIFT_BROWSER names, one that is installed, or one installed now. */
export function ensureBrowser(): string {
  if (process.env.PLANSIFT_BROWSER) return process.env.PLANSIFT_BROWSER;
  // Debian's package comes first for root, as it brings the system libraries that Playwright's download lacks.
  if (!findBrowser() && process.getuid?.() === 0 && existsSync('/etc/debian_version')) {
    run('apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends chromium');
  }
  if (!findBrowser()) run('npx playwright install chromium');
  const browser = findBrowser();
  if (!browser) throw new Error('Could not find or install Chromium. Install it, or set PLANSIFT_BROWSER to its path.');
  return browser;
}
