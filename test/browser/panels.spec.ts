import { readFile } from 'node:fs/promises';
import { pane } from './detail-support';
import { clipboard, expect, expectAccessible, expectSaved, openReview, pick, rows, test } from './support';

test('shows findings at the top, each with its fix and its change', async ({ page }) => {
  await openReview(page, 'iam-security-review/plan.json');
  const finding = page.locator('[data-finding=data-loss]', { hasText: 'aws_dynamodb_table.carts' });
  await finding.getByRole('button', { expanded: false }).click();
  await finding.getByText('How to fix it').click();
  await expectAccessible(page);
  await finding.getByRole('button', { name: 'aws_dynamodb_table.carts', exact: true }).click();
  await expect(pane(page)).toHaveAttribute('data-detail', 'aws_dynamodb_table.carts');
  await expect(pane(page)).toContainText('A table is replaced');
  await expect(pane(page).locator('.hint.forces-replacement').first()).toBeVisible();
});

test('folds equal advice into one line that leads to the migration', async ({ page }) => {
  await openReview(page, 'iam-managed-policy-arns-deprecated/plan.json');
  const advice = page.locator('[data-finding=deprecated-argument]');
  await expect(advice).toHaveCount(1);
  await expect(advice).toContainText(/\d resources/);
  await advice.getByRole('button', { name: 'Migrate' }).click();

  const hcl = page.getByLabel('The migration’s HCL');
  await expect(hcl).toHaveValue(/resource "aws_iam_role_policy_attachment" "gains/);
  await expect(page.getByText(/^adds \d+ managed resources$/)).toHaveCount(2);
  await expectAccessible(page);

  await page.getByLabel('aws_iam_role.gains').uncheck();
  await expect(hcl).not.toHaveValue(/aws_iam_role\.gains/);
  await page.getByRole('radio', { name: /^Lean/ }).check();
  await expect(hcl).not.toHaveValue(/resource "aws_iam_role_policy_attachment" /);
  await expect(hcl).toHaveValue(/resource "aws_iam_role_policy_attachments_exclusive" /);

  await page.getByRole('button', { name: 'Copy the HCL' }).click();
  expect(await clipboard(page)).toBe(await hcl.inputValue());
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Download' }).click();
  expect(await readFile(await (await download).path(), 'utf8')).toBe(await hcl.inputValue());
});

test('offers no migration where there is no role', async ({ page }) => {
  await openReview(page, 'report-helm-release/plan.json');
  await expect(page.getByRole('navigation', { name: 'Views' }).getByRole('link')).toHaveText(['Changes', 'Overview']);
});

test('a reopened review asks for its file, and then writes the migration', async ({ page }) => {
  const plan = 'iam-managed-policy-arns-deprecated/plan.json';
  await openReview(page, plan);
  await expectSaved(page);
  await page.reload();
  await page.getByRole('link', { name: 'Migration' }).click();
  await expect(page.getByRole('button', { name: 'Choose the file again' })).toBeVisible();
  await pick(page, plan);
  await expect(page.getByLabel('The migration’s HCL')).toHaveValue(/^# Moves 6 roles/);
});

test('asks which roles of a state to migrate', async ({ page }) => {
  await openReview(page, 'iam-attachments-migration-exact/before.tfstate');
  await page.getByRole('link', { name: 'Migration' }).click();
  await expect(page.getByText('Pick a role to see its HCL.')).toBeVisible();
  await page.getByRole('button', { name: 'Pick all' }).click();
  await expect(page.getByLabel('The migration’s HCL')).not.toHaveValue('');
});

test('does not say of plan text that it has nothing to migrate', async ({ page }) => {
  await openReview(page, 'iam-managed-policy-arns-deprecated/plan.txt');
  await page.getByRole('link', { name: 'Migration' }).click();
  await expect(page.getByRole('region', { name: 'Migration' })).toContainText('Give the saved plan');
});

test('draws where the noise lies, orders its fixes, and filters on a click', async ({ page }) => {
  await openReview(page, 'iam-for-each-growth/plan.json');
  await page.getByRole('link', { name: 'Overview' }).click();
  await expect(page.getByRole('region', { name: 'Noise by cause' })).toContainText('aws_iam_role.worker["dune"]');
  const gains = await page
    .locator('[data-fix]')
    .getByRole('button', { name: /^Removes/ })
    .allTextContents();
  const counts = gains.map((text) => Number(/\d+/.exec(text)[0]));
  expect(counts.length).toBeGreaterThan(1);
  expect(counts).toEqual(counts.toSorted((a, b) => b - a));
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Root module, likely noise: 7' }).click();
  await expect(page.locator('[data-review]')).toContainText('7 changes found');
  await expect(rows(page).and(page.locator('[data-verdict=real]'))).toHaveCount(0);
});
