import { readFileSync } from 'node:fs';
import { largePlan } from '../bench/plans';
import { planFile } from '../support/plans';
import {
  clipboard,
  detail,
  expect,
  expectListed,
  expectOpen,
  expectSaved,
  openReview,
  pageFile,
  row,
  storedText,
  test,
} from './support';
import { create, harmless, retag, smallPlan } from './support-plans';

const groups = (page) => page.locator('[role=treeitem][aria-expanded]');

test('the keys work, also while Monaco has the focus', async ({ page }) => {
  await openReview(page, smallPlan());
  await detail(page).locator('.view-line', { hasText: 'size' }).last().click();
  await page.keyboard.press('j');
  await expectOpen(page, 'aws_vpc.a');
  await detail(page).locator('.view-line', { hasText: '"web"' }).click();
  await page.keyboard.press('v');
  await expect(row(page, 'aws_vpc.a').getByLabel('Viewed')).toBeVisible();
  await page.keyboard.press('k');
  await expectOpen(page, 'aws_vpc.old');
  await page.keyboard.press('n');
  await expectOpen(page, 'module.app.aws_subnet.b');
  await page.keyboard.press('r');
  await expect(page.getByRole('button', { name: 'Raw' })).toHaveAttribute('aria-pressed', 'true');
  await page.keyboard.press('h');
  await expect(row(page, 'aws_vpc.quiet')).toHaveAttribute('data-verdict', 'noise');
  await page.keyboard.press('?');
  await expect(page.getByRole('dialog')).toContainText('Next change');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toBeHidden();
  await page.keyboard.type('/vpc.new\n');
  await expectOpen(page, 'aws_vpc.new');
});

test('the arrow keys walk the list and open its groups', async ({ page }) => {
  await openReview(page, smallPlan());
  await page.getByRole('tree').press('End');
  await page.keyboard.press('ArrowRight');
  await expect(row(page, 'aws_vpc.quiet')).toBeVisible();
  await page.keyboard.press('ArrowDown');
  await expectOpen(page, 'aws_vpc.quiet');
});

test('the filter finds hidden changes too, and every count is a filter', async ({ page }) => {
  await openReview(page, smallPlan());
  await expectListed(page, ['aws_vpc.old', 'aws_vpc.a', 'module.app.aws_subnet.b', 'aws_vpc.new']);
  await page.getByRole('searchbox').fill('PAYMENTS');
  await expectListed(page, ['module.app.aws_subnet.b']);
  await page.getByRole('searchbox').fill('vpc update');
  await expectListed(page, ['aws_vpc.a', 'aws_vpc.quiet']);
  await expect(page.getByRole('status').filter({ hasText: '2 changes found' })).toBeAttached();
  await page.getByRole('button', { name: 'Clear' }).click();
  await page.keyboard.press('v');
  for (const [name, listed] of [
    ['1 noise', ['aws_vpc.quiet']],
    ['1 to destroy', ['aws_vpc.old']],
    ['1 of 4 viewed', ['aws_vpc.a', 'module.app.aws_subnet.b', 'aws_vpc.new']],
  ]) {
    await page.getByRole('button', { name }).click();
    await expectListed(page, listed);
    await page.getByRole('button', { name: 'Remove the filter' }).click();
  }
  await page.getByRole('link', { name: 'Overview' }).click();
  await page.getByRole('button', { name: 'module.app' }).first().click();
  await expectListed(page, ['module.app.aws_subnet.b']);
});

test('changes group by module, type or cause', async ({ page }) => {
  await openReview(page, smallPlan());
  await page.getByLabel('Group by').selectOption('module');
  await expect(groups(page)).toHaveText([/Root module\s*3/, /module.app\s*1/, /Noise\s*1/]);
  await page.getByLabel('Group by').selectOption('type');
  await expect(groups(page)).toHaveText([/aws_vpc\s*3/, /aws_subnet\s*1/, /Noise\s*1/]);
  await openReview(page, 'iam-for-each-growth/plan.json');
  await page.getByLabel('Group by').selectOption('cause');
  await expect(groups(page).filter({ hasText: 'aws_iam_role.' }).first()).toBeVisible();
});

test('identical changes are one row, marked together, with undo', async ({ page }) => {
  const alike = Array.from({ length: 120 }, (_, index) => retag(`aws_vpc.n[${index}]`));
  await openReview(page, planFile([...alike, retag('aws_vpc.odd', 'other')]));
  await expect(page.getByRole('treeitem', { name: 'The same change on 120 resources' })).toBeVisible();
  await expectListed(page, ['aws_vpc.odd']);
  await page.getByRole('checkbox', { name: 'Viewed' }).check();
  await expect(page.getByText('120 of 121 viewed')).toBeVisible();
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(page.getByText(/^0 of 121 viewed/)).toBeVisible();
  await page.getByRole('button', { name: 'List them' }).click();
  await expect(row(page, 'aws_vpc.n[1]')).toBeVisible();
  await page.getByRole('searchbox').fill('aws_vpc.n[117]');
  await expectListed(page, ['aws_vpc.n[117]']);
});

for (const name of ['unlike-edits.json', 'unlike-edits-across-types.json']) {
  test(`no folded row of ${name} takes in the edit of another member, or another type`, async ({ page }) => {
    const file = pageFile(name);
    const changes = JSON.parse(file.bytes).resource_changes;
    const odd = changes.find(({ change }) => JSON.stringify(change.after).includes('DISABLE_AUTH'));
    await openReview(page, file);
    await expect(row(page, odd.address)).toBeVisible();
    for (const fold of await page.getByRole('treeitem', { name: 'The same change' }).all()) {
      await fold.click();
      await page.keyboard.press('v');
      await page.evaluate(() => navigator.clipboard.writeText(''));
      await page.keyboard.press('t');
      await expect.poll(() => clipboard(page)).toContain('-target');
      expect(new Set((await clipboard(page)).match(/(?<=-target=')\w+/g)).size).toBe(1);
    }
    await expect(row(page, odd.address).getByLabel('Viewed')).toHaveCount(0);
  });
}

test('the summary stays while its lines are followed, and makes way for the list’s changes without moving the list', async ({
  page,
}) => {
  await openReview(page, smallPlan());
  const lines = page.getByRole('list', { name: 'Summary' });
  await lines.getByRole('button', { name: 'Changed' }).first().click();
  await expectOpen(page, 'aws_vpc.a');
  await expect(lines).toBeVisible();
  await page.getByRole('button', { name: 'Clear' }).click();
  await expect(page.getByRole('button', { name: 'Clear' })).toBeHidden();
  const before = await row(page, 'aws_vpc.new').boundingBox();
  await row(page, 'aws_vpc.new').click();
  await expect(lines).toBeHidden();
  expect(await row(page, 'aws_vpc.new').boundingBox()).toEqual(before);
});

test('the selection is copied as -target flags', async ({ page }) => {
  await openReview(page, planFile([create('aws_vpc.a'), create('aws_vpc.b'), create(`aws_vpc.c["it's"]`)]));
  await row(page, `aws_vpc.c["it's"]`).click({ modifiers: ['ControlOrMeta'] });
  await page.getByRole('button', { name: 'Copy -target flags' }).click();
  await expect.poll(() => clipboard(page)).toBe(`-target='aws_vpc.a' -target='aws_vpc.c["it'\\''s"]'`);
});

test('Back and reload follow the open change, and the panes keep their size', async ({ page }) => {
  await openReview(page, smallPlan());
  await page.getByRole('searchbox').fill('quiet');
  await row(page, 'aws_vpc.quiet').click();
  await page.getByRole('button', { name: 'Clear' }).click();
  await row(page, 'aws_vpc.a').click();
  await page.getByRole('separator').hover();
  await page.mouse.down();
  await page.mouse.move(600, 500);
  await page.mouse.up();
  await page.getByRole('separator').press('ArrowLeft');
  await page.goBack();
  await expectOpen(page, 'aws_vpc.quiet');
  await expectSaved(page);
  await expect.poll(() => storedText(page)).toContain('"listWidth",576');
  await page.reload();
  await expect(row(page, 'aws_vpc.quiet')).toHaveAttribute('aria-selected', 'true');
  expect((await page.getByRole('tree').boundingBox()).width).toBe(576);
});

test('a plan of pure noise says so, and what was set aside', async ({ page }) => {
  await openReview(page, planFile([harmless('aws_vpc.a'), harmless('aws_vpc.b')]));
  await expect(page.getByRole('heading', { level: 3 })).toHaveText('Nothing but noise');
  await expect(page.getByRole('listitem')).toHaveText([/2 changes are set aside/, /2 changes$/]);
  await page.getByRole('button', { name: 'List them' }).click();
  await expectListed(page, ['aws_vpc.a', 'aws_vpc.b']);
});

test('the advice line can be switched off for good, and on again', async ({ page }) => {
  await openReview(page, 'iam-managed-policy-arns-deprecated/plan.json');
  await page.getByRole('button', { name: 'Switch off' }).first().click();
  await expectSaved(page);
  await expect.poll(() => storedText(page)).toContain('"advice",false');
  await page.reload();
  await expect(row(page, 'aws_iam_role.gains')).toBeVisible();
  await expect(page.locator('[data-finding=deprecated-argument]')).toHaveCount(0);
  await page.getByRole('button', { name: 'Keys and settings' }).click();
  await page.getByLabel('Show advice').check();
  await expect(page.locator('[data-finding=deprecated-argument]').first()).toBeAttached();
});

test('a large plan draws only the rows in sight, and counts as Terraform does', async ({ page }) => {
  const bytes = readFileSync(largePlan(1000));
  const count = (action) => JSON.parse(bytes).resource_changes.filter(({ change }) => change.actions.includes(action));
  const [add, change, destroy] = ['create', 'update', 'delete'].map((action) => count(action).length);
  await openReview(page, { name: 'large.json', bytes });
  await expect(page.getByText('Terraform:')).toContainText(`${add} to add, ${change} to change, ${destroy} to destroy`);
  await page.keyboard.press('h');
  await expect(page.getByLabel('List the noise')).toBeChecked();
  expect(await page.getByRole('treeitem').count()).toBeLessThan(60);
  const { address } = count('update').at(-1);
  await page.getByRole('searchbox').fill(address);
  await expect(row(page, address)).toBeInViewport();
});
