import { readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { plansift } from '../support/command';
import { savedPlanFile, savedPlanPath } from '../support/saved-plans';
import { test } from './site';
import {
  button,
  detail,
  expect,
  expectAccessible,
  expectSaved,
  openChange,
  openReview,
  pick,
  row,
  storedText,
} from './support';

const SECRETS = { name: 'tfplan', bytes: savedPlanFile('secrets/tfplan').bytes };
const [{ secrets }] = JSON.parse(String(savedPlanFile('secrets/expected.json').bytes)).checks;
const COMPUTED = 'module.till.aws_ssm_parameter.peppered';

const shownIn = (text) => secrets.filter((secret) => text.includes(secret));
const source = (page) => page.locator('[data-source]');

async function expectComputed(page, verdict = 'likely-noise') {
  await openChange(page, COMPUTED);
  await expect(row(page, COMPUTED)).toHaveAttribute('data-verdict', verdict);
}

test('the sample is a saved plan, whose source shows what a value came through', async ({ page }) => {
  await page.goto('./');
  await page.getByRole('button', { name: /^A saved plan/ }).click();
  await openChange(page, 'module.storefront.aws_iam_role_policy.objects["search"]');
  await expect(detail(page)).toContainText('s3:DeleteObject');
  await expect(source(page)).toContainText('modules/storefront/main.tf:51');
  await button(page, 'Show source').click();
  await expect(source(page).locator('.string').first()).toContainText('aws_iam_role_policy');
  await expect(source(page)).toContainText('data "aws_iam_policy_document" "objects"');
  await expect(source(page)).toContainText('module "storefront"');
  await expectAccessible(page);
});

test('source shows only on request, and is never stored', async ({ page }) => {
  await openReview(page, SECRETS);
  await openChange(page, 'aws_ssm_parameter.greeting');
  await expect(source(page)).toContainText('main.tf:8');
  expect(shownIn(await page.content())).toEqual([]);
  await button(page, 'Show source').click();
  await expect(source(page)).toContainText('schm-Bk09sLau7Jfx');
  await openChange(page, 'aws_ssm_parameter.wave');
  await expect(button(page, 'Show source')).toBeVisible();
  await expectSaved(page);
  expect(shownIn((await page.content()) + (await storedText(page)))).toEqual([]);

  await page.reload();
  await button(page, 'Show source').click();
  await expect(source(page)).toContainText('Open the saved plan again');
});

test("under a host's old header it is reviewed without computed values, and says why", async ({ page, site }) => {
  const [, policy] = /Content-Security-Policy "(.*)"/.exec(readFileSync('docs/recipes/nginx.conf', 'utf8'));
  for (const [header, verdict] of [
    [policy, 'likely-noise'],
    [policy.replace(" 'wasm-unsafe-eval'", ''), 'real'],
  ]) {
    site.headers['Content-Security-Policy'] = header;
    await page.goto(site.url);
    await pick(page, SECRETS);
    await expectComputed(page, verdict);
  }
  await expect(page.locator('[data-notice]')).toContainText("'wasm-unsafe-eval'");
  await expectSaved(page);
  expect(shownIn(await storedText(page))).toEqual([]);
});

test('the HTML file computes a saved plan from disk', async ({ stranger: page }, info) => {
  const path = info.outputPath('report.html');
  writeFileSync(path, plansift(['review', savedPlanPath('versions-1-9/tfplan'), '--format', 'html']).stdout);
  await page.goto(pathToFileURL(path).href);
  await expect(row(page, 'time_offset.lease')).toBeVisible();
  await pick(page, SECRETS);
  await page.getByRole('button', { name: /^A new review/ }).click();
  await expect(row(page, 'aws_ssm_parameter.wave')).toBeVisible();
  await expectComputed(page);
});

test.describe(() => {
  test.use({ serviceWorkers: 'allow' });

  test('after one visit, a saved plan is computed with the network off', async ({ site, stranger: page }) => {
    await page.goto(site.url);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    site.stop();
    await page.context().setOffline(true);
    await page.reload();
    await pick(page, SECRETS);
    await expectComputed(page);
  });
});
