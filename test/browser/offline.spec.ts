import { readdirSync } from 'node:fs';
import { test } from './site';
import { expect, openChange, pick, row } from './support';
import { smallPlan } from './support-plans';

const BIRCH = 'aws_iam_role_policy.artifacts["birch"]';

test.use({ serviceWorkers: 'allow' });

async function visit(page, site) {
  await page.goto(site.url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
}

const cachedPaths = (page) =>
  page.evaluate(async () => {
    const requests = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return requests.flat().map(({ url }) => new URL(url).pathname.replace('/tools/plansift/', ''));
  });

test('after one visit, a plan is reviewed and exported with the network off', async ({ site, stranger: page }) => {
  await visit(page, site);
  site.stop();
  await page.context().setOffline(true);
  await page.reload();
  await pick(page, 'iam-for-each-growth/plan.json');
  await openChange(page, BIRCH);
  await expect(page.locator('.monaco-diff-editor')).toContainText('s3:DeleteObject');
  await page.getByRole('button', { name: 'Share' }).click();
  await page.getByRole('button', { name: 'HTML file', exact: true }).click();
  await page.getByRole('button', { name: 'Download HTML' }).click();
  await expect(page.getByRole('dialog').getByRole('status')).toHaveText('Downloaded.');
});

test("the service worker keeps all the build's files and nothing else, and the app is installable", async ({
  site,
  stranger: page,
}) => {
  site.published.set('reviews/1.json', '{}');
  await visit(page, site);
  await page.evaluate(() => fetch('reviews/1.json'));
  const built = readdirSync(new URL('../../dist/web', import.meta.url), { recursive: true }).filter(
    (path) => /\.\w+$/.test(path) && path !== 'sw.js',
  );
  expect((await cachedPaths(page)).sort()).toEqual(built.sort());

  const devtools = await page.context().newCDPSession(page);
  const { installabilityErrors } = await devtools.send('Page.getInstallabilityErrors');
  // A test's profile is a private one, which installs nothing.
  expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([]);
});

test('a new version is offered, and waits until it is wanted', async ({ site, stranger: page }) => {
  await visit(page, site);
  await pick(page, 'iam-for-each-growth/plan.json');
  await expect(page.getByText('Saved in this browser')).toBeVisible();
  site.published.set('sw.js', `${await site.read('sw.js')}\n// The next version.`);
  await page.evaluate(async () => {
    window.isSamePage = true;
    await (await navigator.serviceWorker.getRegistration()).update();
  });
  const update = page.getByRole('button', { name: 'Update Plansift' });
  await expect(update).toBeVisible();
  expect(await page.evaluate(() => window.isSamePage)).toBe(true);
  await Promise.all([page.waitForEvent('load'), update.click()]);
  await expect(row(page, BIRCH)).toBeVisible();
  await expect(update).toBeHidden();
});

test('the first installation is no update, in a reloaded tab or a second one', async ({ site, stranger: page }) => {
  const release = site.hold('report.html');
  await page.goto(site.url);
  const isInstalling = async () => Boolean((await navigator.serviceWorker.getRegistration())?.installing);
  await expect.poll(() => page.evaluate(isInstalling)).toBe(true);
  await page.reload();
  const other = await page.context().newPage();
  await other.goto(site.url);
  release();
  for (const tab of [page, other]) {
    await tab.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated');
    await pick(tab, smallPlan());
    await expect(row(tab, 'aws_vpc.old')).toBeVisible();
    await expect(tab.getByRole('button', { name: 'Update' })).toHaveCount(0);
  }
});

test('the start page has a worker ready, which the first plan takes', async ({ site, stranger: page }) => {
  const starting = page.waitForEvent('worker');
  await visit(page, site);
  const ready = await starting;
  await pick(page, smallPlan());
  await expect(page.locator('[data-review]')).toBeVisible();
  expect(page.workers().filter((each) => !each.url().includes('editor'))).toEqual([ready]);
});

test('a ready worker that has died is replaced without a word', async ({ site, stranger: page }) => {
  const starting = page.waitForEvent('worker');
  await visit(page, site);
  const ready = await starting;
  const locks = () => page.evaluate(() => navigator.locks.query().then(({ pending }) => pending.length));
  // The page waits for the worker's lock, and so learns of its end.
  await expect.poll(locks).toBe(1);
  await ready.evaluate(() => void setTimeout(() => self.close()));
  await expect.poll(locks).toBe(0);
  await pick(page, smallPlan());
  await expect(page.locator('[data-review]')).toBeVisible();
  await expect(page.getByRole('alert')).toHaveCount(0);
});
