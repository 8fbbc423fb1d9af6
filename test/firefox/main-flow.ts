/** The main flow in Firefox, which Playwright cannot drive. `PLANSIFT_FIREFOX` names the browser if it is not on the PATH. */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { launch } from 'puppeteer-core';
import sirv from 'sirv';
import { corpusPath } from '../support/fixtures';

const PATIENCE_MS = 90_000;

const onPath = ['firefox', 'firefox-esr'].flatMap((name) =>
  process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
);
const executablePath = process.env.PLANSIFT_FIREFOX ?? onPath.find(existsSync);
assert.ok(executablePath, 'Install Firefox, or set PLANSIFT_FIREFOX to its path.');

async function serve() {
  const server = createServer(sirv('dist/web')).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { url: `http://127.0.0.1:${server.address().port}/`, stop: () => server.close().closeAllConnections() };
}

const { url: site, stop } = await serve();
const folder = mkdtempSync(join(tmpdir(), 'plansift-firefox-'));
const start = () =>
  launch({
    browser: 'firefox',
    executablePath,
    userDataDir: join(folder, 'profile'),
    timeout: PATIENCE_MS,
    // Without this preference, local files share storage as they do not for users.
    extraPrefsFirefox: { 'security.fileuri.strict_origin_policy': true },
  });
let browser = await start();
after(async () => {
  await browser.close();
  stop();
  rmSync(folder, { recursive: true });
});

const PLAN = corpusPath('iam-for-each-growth/plan.json');
const BIRCH = `[data-address='aws_iam_role_policy.artifacts["birch"]']`;
const command = (...args) =>
  execFileSync(process.execPath, ['dist/cli/plansift.js', 'review', PLAN, ...args], {
    encoding: 'utf8',
    maxBuffer: 2 ** 26,
  });
const shows = (page, selector, text) =>
  page.waitForFunction((css, wanted) => document.querySelector(css)?.textContent.includes(wanted), {}, selector, text);

async function open(url, file) {
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  await page.setViewport({ width: 1360, height: 860 });
  await page.goto(url);
  if (file) await (await page.waitForSelector('input[type=file]')).uploadFile(file);
  await page.waitForSelector('[data-review]');
  return page;
}

async function seeTheNewAction(page) {
  await page.locator(BIRCH).click();
  await shows(page, '.monaco-diff-editor', 's3:DeleteObject');
  await page.waitForSelector('.monaco-diff-editor .line-insert');
}

/** The page asks before it is left for as long as a write is under way. */
async function untilSaved(page) {
  await shows(page, 'header', 'Saved in this browser');
  await page.waitForFunction(() => dispatchEvent(new Event('beforeunload', { cancelable: true })));
}

test('a review, its mark and its note reach a second tab, and outlast the browser', async () => {
  const page = await open(site, PLAN);
  await seeTheNewAction(page);
  await untilSaved(page);
  const url = await page.evaluate(() => location.href);
  const other = await open(url);
  await page.bringToFront();
  await page.keyboard.type('vc');
  await page.waitForSelector('[data-detail] textarea.field:focus');
  await page.keyboard.type('Why?');
  await untilSaved(page);

  const findsThem = async (tab) => {
    await tab.bringToFront();
    await shows(tab, '[data-review]', '1 of ');
    await tab.waitForFunction(() => document.querySelector('[data-detail] textarea.field')?.value === 'Why?');
  };
  await findsThem(other);
  await browser.close();
  browser = await start();
  await findsThem(await open(url));
});

test('after one visit, a plan is reviewed and saved while the site is gone', async () => {
  const own = await serve();
  try {
    const first = await open(own.url, PLAN);
    await first.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated');
  } finally {
    own.stop();
  }
  const page = await open(own.url, PLAN);
  await seeTheNewAction(page);
  await untilSaved(page);
  await seeTheNewAction(await open(await page.evaluate(() => location.href)));
});

test('a plan saved as UTF-16 gives the same list', async () => {
  const listOf = async (name) =>
    (await open(site, corpusPath(`format-encodings/${name}`))).$$eval('[data-address]', (rows) =>
      rows.map((row) => row.dataset.address),
    );
  const clean = await listOf('plan.json');
  assert.ok(clean.length > 0);
  assert.deepEqual(await listOf('plan.utf16le.json'), clean);
});

test('a link opens', async () => seeTheNewAction(await open(command('--format', 'link', '--base-url', site).trim())));

test('the HTML file opens from disk', async () => {
  const path = join(folder, 'report.html');
  writeFileSync(path, command('--format', 'html'));
  await seeTheNewAction(await open(pathToFileURL(path).href));
});

test('a saved plan is computed, and shows its source', async () => {
  const page = await open(site, resolve('public/samples/known-after-apply.tfplan'));
  await page.locator(`[data-address='module.storefront.aws_iam_role_policy.objects["search"]']`).click();
  await shows(page, '.monaco-diff-editor', 's3:DeleteObject');
  await page.locator('[data-source] button').click();
  await shows(page, '[data-source]', 'each.value.verbs');
});
