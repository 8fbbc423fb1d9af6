import { readFileSync, statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { packLink, unpackLink } from '../../src/core/report/link';
import { corpusChecks, corpusFile, textFile } from '../support/fixtures';
import { planFile, resource } from '../support/plans';
import { reviewOf } from '../support/review';
import { test } from './site';
import {
  asksBeforeLeaving,
  button,
  copyShared,
  expect,
  expectAccessible,
  openChange,
  expectOpen,
  pageFile,
  pick,
  row,
  rows,
  storedText,
  writeNote,
} from './support';
import { smallPlan } from './support-plans';

const PLAN = 'iam-for-each-growth/plan.json';
const BIRCH = 'aws_iam_role_policy.artifacts["birch"]';

async function share(page, site, file, prepare = async () => {}) {
  await page.goto(site.url);
  await pick(page, file);
  await expect(page.locator('[data-review]')).toBeVisible();
  await prepare();
  await page.getByRole('button', { name: 'Share' }).click();
  return page.getByRole('dialog', { name: 'Share' });
}

async function downloaded(page, dialog, form, path) {
  await dialog.getByRole('button', { name: form, exact: true }).click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    dialog.getByRole('button', { name: /^Download/ }).click(),
  ]);
  await download.saveAs(path);
  return path;
}

test('a link opens in a fresh profile, at the change, with what the sender chose', async ({ page, site, stranger }) => {
  const dialog = await share(page, site, PLAN, () => openChange(page, BIRCH));
  const contents = dialog.getByRole('textbox', { name: 'What it holds' });
  await expect(contents).toHaveValue(/123456789012/);
  await dialog.getByLabel('Include the noise').uncheck();
  await dialog.getByLabel('Replace account ids').check();
  await dialog.getByText('Choose changes').click();
  await dialog.getByRole('checkbox', { name: 'aws_iam_role_policy.artifacts["amber"]' }).uncheck();
  await dialog.getByRole('button', { name: 'Every field' }).click();
  await expect(contents).toHaveValue(/"format": 1/);
  await expect(contents).not.toHaveValue(/123456789012/);
  await expectAccessible(page);

  await stranger.goto(await copyShared(page, 'Copy link'));
  await expect(stranger.getByRole('heading', { name: BIRCH })).toBeVisible();
  await expect(stranger.locator('.monaco-diff-editor')).toContainText('s3:DeleteObject');
  await expect(stranger.locator('[data-notice=shared]')).toContainText(
    /verdicts are the sender's.*1 likely noise change, \d+ noise changes, unchanged attributes.*stand-ins/,
  );
  await stranger.reload();
  await expect(stranger.getByRole('heading', { name: BIRCH })).toBeVisible();
});

test('a link that is too long says so, and offers the file', async ({ page, site }) => {
  const changes = Array.from({ length: 300 }, (_, n) => resource(`acme_thing.n${n}`, { after: { size: Math.sin(n) } }));
  const dialog = await share(page, site, planFile(changes));
  await expect(dialog.getByRole('alert')).toContainText('too long for chat');
  await dialog.getByRole('button', { name: 'Make the file' }).click();
  await expect(dialog.getByRole('button', { name: 'Download HTML' })).toBeEnabled();
});

test('the main button and the warning stay in view in a short window', async ({ page, site }) => {
  await page.setViewportSize({ width: 900, height: 420 });
  const changes = Array.from({ length: 300 }, (_, n) => resource(`acme_thing.n${n}`, { after: { size: Math.sin(n) } }));
  const dialog = await share(page, site, planFile(changes));
  await expect(dialog.getByRole('alert')).toBeInViewport({ ratio: 1 });
  await expect(dialog.getByRole('button', { name: 'Copy link' })).toBeInViewport({ ratio: 1 });
});

test('the address of the hosted app is remembered', async ({ page, site }) => {
  const hosted = 'https://plansift.example/app/';
  const field = (await share(page, site, PLAN)).getByLabel('Where Plansift is hosted');
  await field.fill(hosted);
  await field.blur();
  await expect.poll(() => storedText(page)).toContain(hosted);
  const link = await share(page, site, PLAN).then(() => copyShared(page, 'Copy link'));
  expect(link.split('#')[0]).toBe(hosted);
});

test('where there is no clipboard, as on plain HTTP, the dialog says how else to copy', async ({ page, site }) => {
  await page.addInitScript(() => delete Navigator.prototype.clipboard);
  const dialog = await share(page, site, PLAN);
  await dialog.getByRole('button', { name: 'Copy link' }).click();
  await expect(dialog.getByRole('status')).toContainText(/HTTPS.*Select the text above/);
});

test('a review of plan text warns before it is shared', async ({ page, site }) => {
  const dialog = await share(page, site, 'format-secrets/plan.txt');
  await expect(dialog.locator('.callout').first()).toContainText(/text/i);
});

test('a cut-off, tampered or newer link is refused, and harms no saved review', async ({ site, stranger }) => {
  const link = packLink(await reviewOf(corpusFile(PLAN)), site.url);
  await stranger.goto(link);
  await expect(stranger.getByText('Saved in this browser')).toBeVisible();
  const saved = stranger.url();
  for (const [broken, message] of [
    [link.slice(0, -40), /cut off or damaged/],
    [link.replace('#r=1.', '#r=2.'), /newer/],
    [link.replace(/(#r=1\..{30})./, '$1AA'), /cut off or damaged/],
  ]) {
    await stranger.goto(broken);
    await expect(stranger.getByRole('alert')).toContainText(message);
  }
  await stranger.goto(saved);
  await stranger.reload();
  await expect(row(stranger, BIRCH)).toBeVisible();
});

test('#review= opens a Review on the same origin, and takes neither a plan nor another origin', async ({
  site,
  stranger,
}) => {
  site.published.set('reviews/1.json', JSON.stringify(await reviewOf(corpusFile(PLAN))));
  site.published.set('reviews/plan.json', corpusFile(PLAN).bytes);
  await stranger.goto(`${site.url}#review=reviews/1.json`);
  await expect(row(stranger, BIRCH)).toBeVisible();
  for (const [path, message] of [
    ['reviews/plan.json', 'not a Review'],
    ['reviews/gone.json', 'HTTP 404'],
    [`${site.url.replace('127.0.0.1', 'localhost')}reviews/1.json`, 'another site'],
  ]) {
    await stranger.goto(`${site.url}#review=${path}`);
    await expect(stranger.getByRole('alert')).toContainText(message);
    await expect(rows(stranger)).toHaveCount(0);
  }
});

test('the HTML file opens from disk with no network, saves nothing, and still reads a plan', async ({
  page,
  site,
  stranger,
}, info) => {
  const path = await downloaded(page, await share(page, site, PLAN), 'HTML file', info.outputPath('report.html'));
  expect(statSync(path).size).toBeLessThan(5_600_000);
  await stranger.context().setOffline(true);
  await stranger.goto(pathToFileURL(path).href);
  await openChange(stranger, BIRCH);
  await expect(stranger.locator('.monaco-diff-editor')).toContainText('s3:DeleteObject');

  await pick(stranger, 'iam-policy-rewritten/plan.json');
  await stranger.getByRole('button', { name: /new review/i }).click();
  await expect(row(stranger, 'aws_iam_policy.reports["merged_too_far"]')).toBeVisible();
  await stranger.getByRole('button', { name: 'Share' }).click();
  const copy = await downloaded(stranger, stranger.getByRole('dialog'), 'HTML file', info.outputPath('copy.html'));
  await stranger.goto(pathToFileURL(copy).href);
  await expect(row(stranger, 'aws_iam_policy.reports["merged_too_far"]')).toBeVisible();
  expect(await stranger.evaluate(async () => [...(await indexedDB.databases()), ...Object.keys(localStorage)])).toEqual(
    [],
  );
});

test('the HTML file offers no samples, which it could not fetch', async ({ page, site }, info) => {
  const path = await downloaded(page, await share(page, site, PLAN), 'HTML file', info.outputPath('report.html'));
  await page.goto(pathToFileURL(path).href);
  await expect(row(page, BIRCH)).toBeVisible();
  await page.getByRole('link', { name: 'Plansift' }).click();
  await expect(page.getByText('Drop a plan anywhere')).toBeVisible();
  await expect(page.getByText('Try a sample')).toHaveCount(0);
});

test('no export of the page holds a secret', async ({ page, site }, info) => {
  const { secrets } = corpusChecks().find(({ name }) => name === 'format-secrets/plan.json');
  const dialog = await share(page, site, 'format-secrets/plan.json');
  await dialog.getByLabel('Include unchanged attributes').check();
  const unpacked = (text) => JSON.stringify(unpackLink(/(?:#r=|type="text\/plain">)(1\.[\w.-]+)/.exec(text)[1]));
  const exports = [unpacked(await copyShared(page, 'Copy link'))];
  await dialog.getByRole('button', { name: 'Markdown', exact: true }).click();
  exports.push(await copyShared(page, 'Copy Markdown'));
  exports.push(unpacked(readFileSync(await downloaded(page, dialog, 'HTML file', info.outputPath('a.html')), 'utf8')));
  exports.push(readFileSync(await downloaded(page, dialog, 'Review file', info.outputPath('a.json')), 'utf8'));
  for (const text of exports) {
    expect(text).toContain('terraform_data.direct');
    expect(secrets.filter((secret) => text.includes(secret))).toEqual([]);
  }
});

test('“Copied.” goes when an option changes, and the choices outlast the dialog', async ({ page, site }) => {
  const dialog = await share(page, site, PLAN);
  await copyShared(page, 'Copy link');
  await dialog.getByLabel('Replace account ids').check();
  await expect(dialog.getByRole('status')).toHaveText('');
  await dialog.getByText('Choose changes').click();
  await dialog.getByRole('checkbox', { name: BIRCH }).uncheck();
  await page.keyboard.press('Escape');

  await button(page, 'Share').click();
  const { changes, shared } = unpackLink((await copyShared(page, 'Copy link')).split('#r=')[1]);
  expect(changes.map(({ address }) => address)).not.toContain(BIRCH);
  expect(shared.accountsReplaced).toBe(true);
});

test('the HTML file warns that it keeps no notes, and the browser asks until they are in a new file', async ({
  page,
  site,
}, info) => {
  const path = await downloaded(page, await share(page, site, PLAN), 'HTML file', info.outputPath('report.html'));
  await page.goto(pathToFileURL(path).href);
  await expect(page.getByText('Marks and notes are not kept')).toBeVisible();
  await button(page, 'Note').click();
  await expect(page.getByText('This file does not keep your notes')).toBeVisible();
  expect(await asksBeforeLeaving(page)).toBe(false);
  await writeNote(page, 'Ask the owner');
  await expect.poll(() => asksBeforeLeaving(page)).toBe(true);

  await pick(page, 'iam-policy-rewritten/plan.json');
  await expect(page.getByRole('button', { name: 'A new review' })).toContainText('will be lost');
  await page.keyboard.press('Escape');
  await button(page, 'Share').click();
  const copy = await downloaded(page, page.getByRole('dialog'), 'HTML file', info.outputPath('copy.html'));
  await expect.poll(() => asksBeforeLeaving(page)).toBe(false);
  await page.goto(pathToFileURL(copy).href);
  await expect(page.getByText('Ask the owner')).toBeVisible();
});

test('the Markdown is what its preview shows, with a note on noise', async ({ page, site }) => {
  const dialog = await share(page, site, smallPlan(), async () => {
    await openChange(page, 'aws_vpc.quiet');
    await expectOpen(page, 'aws_vpc.quiet');
    await writeNote(page, 'Checked with the owner');
  });
  await button(dialog, 'Markdown').click();
  const markdown = await copyShared(page, 'Copy Markdown');
  expect(markdown).toContain('Checked with the owner');
  await expect(dialog.getByRole('textbox', { name: 'What it holds' })).toHaveValue(markdown);
});

test('a size of twelve digits is not replaced as an account id', async ({ page, site }) => {
  const plan = String(pageFile('mute-by-position-1.json').bytes).replace('"41"', '"107374182400"');
  const dialog = await share(page, site, textFile(plan, 'plan.json'));
  await dialog.getByLabel('Replace account ids').check();
  expect(JSON.stringify(unpackLink((await copyShared(page, 'Copy link')).split('#r=')[1]))).toContain('107374182400');
});
