import { textReport } from '../../src/core/report/text';
import { corpusFile } from '../support/fixtures';
import { reviewOf } from '../support/review';
import { addresses, detail, expect, expectAccessible, expectOpen, openReview, rows, test } from './support';

test('the page opens on the story of the report, and each line leads to its changes', async ({ page }) => {
  const plan = 'iam-module-depends-on/plan.json';
  await openReview(page, plan);
  const report = textReport(await reviewOf(corpusFile(plan)));
  const sentences = await page.locator('[data-story] p').allInnerTexts();
  expect(sentences.length).toBeGreaterThan(4);
  for (const sentence of sentences) expect(report).toContain(sentence);
  await expectAccessible(page);

  await page.locator('[data-part=changed] p').click();
  await expect.poll(() => addresses(page)).toEqual(['aws_ssm_parameter.baseline']);
  await expectOpen(page, 'aws_ssm_parameter.baseline');
  await page.getByRole('button', { name: 'A guess' }).press('Enter');
  await expect(rows(page)).toHaveCount(2);
  await expect(rows(page).first()).toHaveAttribute('data-verdict', 'likely-noise');
});

test('two states of one lineage are ordered by their serials, whichever is dropped first', async ({ page }) => {
  await openReview(page, 'format-states/after.tfstate', 'format-states/before.tfstate');
  await expect(rows(page).filter({ hasText: 'random_pet.removed' })).toContainText('delete');
  await expect(detail(page)).toContainText(/Older state \(serial \d+\)/);
  await expect(page.locator('[data-notice=state-order]')).toHaveCount(0);
});
