import { readFileSync } from 'node:fs';
import { textFile } from '../support/fixtures';
import { planFile } from '../support/plans';
import {
  button,
  detail,
  expect,
  expectSaved,
  openChange,
  openReview,
  pageFile,
  pick,
  pickRevision,
  rows,
  test,
} from './support';
import { retag, rulesFile } from './support-plans';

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

const acrossTypes = () => pageFile('unlike-edits-across-types.json');

test('a rule file that is dropped again updates its set', async ({ page }) => {
  await openReview(page, acrossTypes());
  await pick(page, rulesFile('cidr_ipv4'));
  await expect(button(page, '6 muted')).toBeVisible();
  await pick(page, rulesFile('enabled'));
  await expect(page.getByRole('status').filter({ hasText: '1 added, 1 removed' })).toBeAttached();
  await openChange(page, 'aws_vpc_security_group_ingress_rule.r0');
  await expect(rows(page)).toHaveAttribute('data-verdict', 'real');
  await button(page, 'Mute rules').click();
  await expect(page.getByRole('dialog').getByRole('checkbox')).toHaveCount(1);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await page.keyboard.press('u');
  await expect(rows(page)).toHaveAttribute('data-verdict', 'muted');
});

test('a plan and its rules open together, and a new review offers the set with an exact count', async ({ page }) => {
  await openReview(page, acrossTypes(), rulesFile('cidr_ipv4'));
  await expect(button(page, '6 muted')).toBeVisible();
  await expect(page.locator('[data-notice]')).toHaveCount(0);

  await openReview(page, acrossTypes());
  const offer = page.getByRole('group', { name: 'Offer of rules.json' });
  await expect(offer).toContainText('in 6 changes');
  await button(offer, 'Switch on').click();
  await expect(button(page, '6 muted')).toBeVisible();
  await button(page, 'Undo').click();
  await button(offer, 'Not for this review').click();
  await expect(offer).toHaveCount(0);

  await openChange(page, 'aws_codebuild_project.p0');
  await detail(page)
    .getByRole('button', { name: /^Mute environment/ })
    .click();
  await expect(page.getByRole('dialog')).toContainText('in 1 change');
  await page.getByLabel('Rule set').fill('rules.json');
  await expect(page.getByRole('dialog')).toContainText(/in 7 changes\s*It switches on the set rules.json/);
  await button(page, 'Mute').click();
  await expect(button(page, '7 muted')).toBeVisible();
});

test('the mute dialog names the field that is empty, and a click outside loses no reason', async ({ page }) => {
  await openReview(page, plan());
  await button(page, 'Mute tags.Built').click();
  await page.getByLabel('Reason').fill('Half a thought');
  await page.mouse.click(5, 400);
  for (const [label, message] of [
    ['Rule set', 'Name the set'],
    ['Attribute', 'Name the attribute'],
    ['Address', 'Give an address'],
  ]) {
    await page.getByRole('dialog').getByLabel(label).fill(' ');
    await expect(page.getByRole('dialog')).toContainText(message);
    await expect(button(page, 'Mute')).toBeDisabled();
  }
});

test('a new rule names a list’s member by its key, and mutes no other that comes to stand in its place', async ({
  page,
}) => {
  await openReview(page, pageFile('mute-by-position-1.json'));
  await detail(page)
    .getByRole('button', { name: /^Mute spec/ })
    .click();
  await expect(page.getByRole('dialog').getByLabel('Attribute')).toHaveValue(/BUILD_ID/);
  await expect(page.getByRole('dialog').getByRole('listitem')).toHaveText([/set aside/]);
  await button(page, 'Mute').click();
  await expect(button(page, '0 real')).toBeVisible();
  await pickRevision(page, pageFile('mute-by-position-2.json'));
  await expect(rows(page)).toHaveAttribute('data-verdict', 'real');
});
