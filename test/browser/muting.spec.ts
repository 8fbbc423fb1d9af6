import { readFileSync } from 'node:fs';
import { textFile } from '../support/fixtures';
import { planFile } from '../support/plans';
import { detail, expect, expectSaved, openChange, openReview, pick, rows, test } from './support';
import { retag } from './support-plans';

const plan = () =>
  planFile([retag('aws_vpc.a', 'today', 'Built'), retag('aws_vpc.b', 'today', 'Built'), retag('aws_vpc.c')]);
const RULE = { address: '*', type: 'aws_vpc', attribute: 'tags.Built', reason: 'Set by the pipeline' };
const ruleFile = (rule) => textFile(JSON.stringify({ mute: [rule] }), '.plansift.json');

test('muting an attribute is previewed, can be undone, and is exported', async ({ page }) => {
  await openReview(page, plan());
  const mute = async () => {
    await page.getByRole('button', { name: 'Mute tags.Built' }).click();
    await expect(page.getByRole('dialog').getByRole('listitem')).toHaveText([/aws_vpc.a/]);
    await page.getByRole('button', { name: 'This type' }).click();
    await expect(page.getByRole('dialog').getByRole('listitem')).toHaveText([/aws_vpc.a/, /aws_vpc.b/]);
    await page.getByLabel('Reason').fill(RULE.reason);
    await page.getByRole('button', { name: 'Mute', exact: true }).click();
    await expect(page.getByRole('button', { name: '2 muted' })).toBeVisible();
  };
  await mute();
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(rows(page)).toHaveCount(3);

  await mute();
  await openChange(page, 'aws_vpc.b');
  await expect(detail(page)).toContainText(RULE.reason);
  await page.getByRole('button', { name: 'Mute rules' }).click();
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Export' }).click(),
  ]);
  expect(JSON.parse(readFileSync(await file.path(), 'utf8')).mute).toEqual([RULE]);
});

test('a dropped rule file is remembered, but switched on for each review', async ({ page }) => {
  await openReview(page, plan());
  await expectSaved(page);
  await pick(page, ruleFile({ ...RULE, attribute: undefined }));
  await expect(page.getByRole('alert')).toContainText('attribute');
  await pick(page, ruleFile(RULE));
  await expect(rows(page)).toHaveCount(1);
  await page.reload();
  await expect(page.getByRole('button', { name: '2 muted' })).toBeVisible();

  await openReview(page, plan());
  await expect(rows(page)).toHaveCount(3);
  await page.getByRole('button', { name: 'Mute rules' }).click();
  await page.getByRole('checkbox', { name: '.plansift.json' }).check();
  await expect(page.getByRole('dialog')).toContainText('2 matches');
  await expect(rows(page)).toHaveCount(1);
  await page.getByRole('button', { name: 'Remove the rule' }).click();
  await expect(rows(page)).toHaveCount(3);
});
