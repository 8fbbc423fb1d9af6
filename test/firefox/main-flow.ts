/** The main flow in Firefox, which Playwright cannot drive. `PLANSIFT_FIREFOX` names the browser if it is not on the PATH. */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { launch } from 'puppeteer-core';
import sirv from 'sirv';
import { corpusPath } from '../support/fixtures';

const onPath = ['firefox', 'firefox-esr'].flatMap((name) =>
  process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
);
const executablePath = process.env.PLANSIFT_FIREFOX ?? onPath.find(existsSync);
assert.ok(executablePath, 'Install Firefox, or set PLANSIFT_FIREFOX to its path.');

const server = createServer(sirv('dist/web')).listen(0, '127.0.0.1');
await once(server, 'listening');
const site = `http://127.0.0.1:${server.address().port}/`;
// Without this preference, local files share storage as they do not for users.
const browser = await launch({
  browser: 'firefox',
  executablePath,
  extraPrefsFirefox: { 'security.fileuri.strict_origin_policy': true },
});
const folder = mkdtempSync(join(tmpdir(), 'plansift-firefox-'));
after(async () => {
  await browser.close();
  server.close();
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

test('a plan is reviewed, marked, and found again after a reload', async () => {
  const page = await open(site, PLAN);
  await seeTheNewAction(page);
  await page.keyboard.press('v');
  await shows(page, 'header', 'Saved in this browser');
  await page.waitForSelector('[data-review] input[type=checkbox]:checked');
  await page.reload();
  await page.waitForSelector('[data-review] input[type=checkbox]:checked');
  await seeTheNewAction(page);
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
