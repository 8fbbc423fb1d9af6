import { expect, expectAccessible, expectSaved, openReview, pick, rows, test } from './support';
import { smallPlan } from './support-plans';

test('axe finds nothing on the start page, with a refusal and a recent review', async ({ page }) => {
  await openReview(page, smallPlan());
  await expectSaved(page);
  await page.goto('./');
  await pick(page, 'format-refusals/encrypted.tfplan');
  await expect(page.getByRole('alert')).toBeVisible();
  await expectAccessible(page);
});

test('axe finds nothing in a review of several units, filtered and with a selection', async ({ page }) => {
  const plans = ['iam-security-review/plan.txt', 'format-errored/plan.json', 'format-text-logs/plan.stream.jsonl'];
  await openReview(page, ...plans);
  await expect(page.locator('.view-line').first()).toBeVisible();
  await page.getByRole('button', { name: /^\d+ real$/ }).click();
  await rows(page)
    .nth(1)
    .click({ modifiers: ['Shift'] });
  await page.keyboard.press('v');
  await expectAccessible(page);
});

test('axe finds nothing in the dialogs', async ({ page }) => {
  await openReview(page, smallPlan());
  await rows(page).nth(1).click();
  await page.getByRole('button', { name: 'Mute tags.Team' }).click();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Mute', exact: true }).click();
  for (const name of ['Mute rules', 'Keys and settings']) {
    await page.getByRole('button', { name }).click();
    await expectAccessible(page);
    await page.keyboard.press('Escape');
    await expect(page.getByRole('button', { name })).toBeFocused();
  }
});

test('axe finds nothing in one state alone', async ({ page }) => {
  await openReview(page, 'format-states/before.tfstate');
  await expect(page.locator('.view-line').first()).toBeVisible();
  await expectAccessible(page);
});
