/** Each refusal names its own cause. Those of files are the core's, and are tested there. */
import { textFile } from '../support/fixtures';
import { button, expect, expectSaved, openReview, pick, test } from './support';
import { smallPlan } from './support-plans';

test('offline with nothing cached, a drop blames the connection', async ({ page, context }) => {
  await page.goto('./');
  await expect(button(page, 'Choose files')).toBeVisible();
  await context.setOffline(true);
  await pick(page, smallPlan());
  await expect(page.getByRole('alert')).toContainText('Check the connection');
  await page.getByRole('button', { name: 'False drift' }).click();
  await expect(page.getByRole('alert')).toContainText('The sample could not be fetched');
});

test('offline with nothing cached, so does the HTML file', async ({ page, context }) => {
  await openReview(page, smallPlan());
  await expect(page.locator('.view-line').first()).toBeVisible();
  await context.setOffline(true);
  await button(page, 'Share').click();
  await button(page, 'HTML file').click();
  await button(page, 'Download HTML').click();
  await expect(page.getByRole('dialog').getByRole('status')).toContainText('Check the connection');
});

test('where storage fails, opening and deleting a saved review blame the storage', async ({ page }) => {
  await openReview(page, smallPlan());
  await expectSaved(page);
  await page.goto('./');
  await button(page, 'Delete plan.json').click();
  await page.evaluate(() => new Promise((resolve) => (indexedDB.open('plansift', 99).onsuccess = resolve)));
  await button(page, 'Delete').click();
  await expect(page.getByRole('alert')).toContainText(/storage is full or unavailable, so nothing was deleted/);
  await page.getByRole('link', { name: 'plan.json' }).click();
  await expect(page.getByRole('alert')).toContainText(/storage is full or unavailable, so the saved review/);
});

test('faulty rules beside a plan are named, and the plan opens', async ({ page }) => {
  await openReview(page, smallPlan(), textFile('{ "mute": [{ "address": "*" }] }', 'rules.json'));
  await expect(page.locator('[data-notice]')).toHaveText([/rules that do not apply: rules.json, line 1.*lacks/]);
});

test('a rule file with a misspelt key is told so', async ({ page }) => {
  await page.goto('./');
  await pick(page, textFile('{ "mutes": [] }', 'rules.json'));
  await expect(page.getByRole('alert')).toContainText(/"mutes".*"mute"/);
});
