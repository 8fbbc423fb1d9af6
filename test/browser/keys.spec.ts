import { planFile } from '../support/plans';
import {
  button,
  clipboard,
  detail,
  expect,
  expectListed,
  expectOpen,
  noteField,
  openReview,
  row,
  test,
} from './support';
import { create, destroy, longPlan, retag, smallPlan } from './support-plans';

const viewedMark = (page, address) => row(page, address).getByLabel('Viewed');

test('v marks the open change, and V the selection', async ({ page }) => {
  await openReview(page, smallPlan());
  await expectOpen(page, 'aws_vpc.old');
  await page.keyboard.type('xjv');
  await expect(viewedMark(page, 'aws_vpc.a')).toBeVisible();
  await expect(viewedMark(page, 'aws_vpc.old')).toHaveCount(0);
  await page.keyboard.press('V');
  await expect(viewedMark(page, 'aws_vpc.old')).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('group', { name: 'Selection' })).toHaveCount(0);
});

test('j and k go on from a change whose group was closed', async ({ page }) => {
  await openReview(page, smallPlan());
  for (const [key, address] of [
    ['j', 'aws_vpc.new'],
    ['k', 'aws_vpc.old'],
  ]) {
    await row(page, 'aws_vpc.a').click();
    const group = page.getByRole('treeitem', { name: 'Changed' });
    await group.click();
    await expectListed(page, ['aws_vpc.old', 'aws_vpc.new']);
    await page.keyboard.press(key);
    await expectOpen(page, address);
    await group.click();
  }
});

test('j goes on from a change that was muted, whether the noise is listed or not', async ({ page }) => {
  const updates = ['a', 'b', 'c'].map((name) => retag(`aws_vpc.${name}`, name));
  await openReview(page, planFile([destroy('aws_vpc.old'), ...updates, create('aws_vpc.new')]));
  await row(page, 'aws_vpc.a').click();
  await expectOpen(page, 'aws_vpc.a');
  for (const [count, next] of [
    [1, 'aws_vpc.b'],
    [2, 'aws_vpc.c'],
  ]) {
    await button(page, 'Mute tags.Team').click();
    await button(page, 'Mute').click();
    await expect(button(page, `${count} muted`)).toBeVisible();
    await page.keyboard.type('jh');
    await expectOpen(page, next);
  }
});

test('n passes over the noise, also where that is listed', async ({ page }) => {
  await openReview(page, smallPlan());
  await page.keyboard.press('h');
  await expect(row(page, 'aws_vpc.quiet')).toBeVisible();
  await page.keyboard.type('jvjvjvn');
  await expectOpen(page, 'aws_vpc.old');
  await page.keyboard.type('vn');
  await expect(page.getByRole('status').filter({ hasText: 'All that matters is viewed' })).toBeAttached();
  await expectOpen(page, 'aws_vpc.old');
});

test('a long review is read, noted and shared with the keyboard alone', async ({ page }) => {
  test.slow();
  await openReview(page, longPlan());
  await expect(detail(page)).toBeVisible();
  await page.keyboard.press('c');
  await expect(noteField(page)).toBeFocused();
  await page.keyboard.insertText('Never on a Friday');
  await page.keyboard.press('Escape');
  const progress = page.getByRole('button', { name: /of \d+ viewed/ });
  await page.keyboard.type('vn'.repeat(10));
  await expect(progress).toContainText(/^10 of/);
  await progress.press('Enter');
  await button(page, 'Select all').press('Enter');
  await expect(page.getByRole('group', { name: 'Selection' })).toBeVisible();
  await page.keyboard.press('V');
  await expect(progress).toContainText(', 0 left');

  await page.keyboard.press('S');
  await expect(button(page, 'Copy link')).toBeEnabled();
  await button(page, 'Copy link').press('Enter');
  await expect(page.getByRole('dialog').getByRole('status')).toHaveText('Copied.');
  await page.goto(await clipboard(page));
  await expect(page.locator('[data-notice=shared]')).toBeVisible();
  await button(page, '1 note').press('Enter');
  await expect(page.getByText('1 change found').first()).toBeVisible();
  await page.keyboard.press('j');
  await expect(detail(page)).toContainText('Never on a Friday');
});
