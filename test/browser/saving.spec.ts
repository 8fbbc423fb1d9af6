import { corpusChecks } from '../support/fixtures';
import {
  addresses,
  detail,
  expect,
  expectOpen,
  expectSaved,
  openChange,
  openReview,
  pick,
  row,
  rows,
  storedText,
  test,
} from './support';
import { smallPlan } from './support-plans';

const checkOf = (name) => corpusChecks().find((check) => check.name === name);
const diffLines = async (page) => (await detail(page).locator('.view-line').allTextContents()).sort();

test('a plan shows its real changes and their diffs, and is drawn the same after a reload', async ({ page }) => {
  const { name, changes } = checkOf('iam-policy-rewritten/plan.json');
  const real = changes.filter(({ verdict }) => verdict[0] === 'real').map(({ address }) => address);
  await openReview(page, name);
  const listed = await addresses(page);
  expect(listed.toSorted()).toEqual(real.toSorted());
  await expectOpen(page, listed[0]);

  await row(page, 'aws_iam_role.partner["root_to_user"]').click();
  await expect(detail(page).locator('.view-line', { hasText: ':user/' })).toBeVisible();
  await expect(detail(page).locator('.line-insert').first()).toBeVisible();
  await expectSaved(page);
  const [list, lines] = [await page.getByRole('tree').innerText(), await diffLines(page)];

  await page.reload();
  await expectOpen(page, 'aws_iam_role.partner["root_to_user"]');
  await expect.poll(() => diffLines(page)).toEqual(lines);
  expect(await page.getByRole('tree').innerText()).toBe(list);
});

test('no secret reaches the page or the store, and revealing one needs the file', async ({ page }) => {
  const { name, changes, secrets } = checkOf('format-secrets/plan.json');
  const leaked = (text) => secrets.filter((secret) => text.includes(secret));
  const onPage = async () => leaked((await page.content()) + (await page.locator('body').textContent()));
  await openReview(page, name);
  await expect(detail(page).locator('.view-line').first()).toBeVisible();
  for (const { address, section } of changes) {
    await row(page, address, section).click();
    await expectOpen(page, address);
    for (const view of ['Raw', 'Semantic']) {
      await page.getByRole('button', { name: view, exact: true }).click();
      expect(await onPage()).toEqual([]);
    }
  }
  await page.getByRole('searchbox').fill(secrets[10]);
  await expect(rows(page)).toHaveCount(0);

  await openChange(page, 'password', 'output');
  await expectOpen(page, 'password');
  const reveal = page.getByRole('button', { name: 'Reveal' }).first();
  await reveal.click();
  await expect.poll(onPage).not.toEqual([]);
  await expectSaved(page);
  const stored = await storedText(page);
  expect(stored).toContain('random_password.rotated');
  expect(leaked(stored)).toEqual([]);

  await page.reload();
  await reveal.click();
  await expect(page.getByText('file again')).toBeVisible();
  expect(await onPage()).toEqual([]);
  await pick(page, name);
  await expect(page.getByRole('status').filter({ hasText: 'open again' })).toBeAttached();
  await expect(page.getByText('original file again')).toBeHidden();
  await reveal.click();
  await expect.poll(onPage).not.toEqual([]);
});

test('markup in a plan stays text', async ({ page }) => {
  const { name, changes } = checkOf('format-markup/plan.json');
  await openReview(page, name);
  for (let index = 0; index < changes.length; index++) {
    await rows(page).nth(index).click();
    await expectOpen(page, await rows(page).nth(index).getAttribute('data-address'));
    expect(await page.locator('main :is(img, script, iframe, a[href^=http])').count()).toBe(0);
  }
  await expect(rows(page).filter({ hasText: '</script><script>document.title=2</script>' })).toHaveCount(1);
  await expect(
    rows(page)
      .filter({ hasText: 'U+202E' })
      .or(rows(page).filter({ hasText: 'u202e' })),
  ).toHaveCount(1);
  await openChange(page, 'terraform_data.script');
  await expect(detail(page).locator('.view-line', { hasText: '<script>' }).first()).toBeVisible();
  await expect(page).toHaveTitle('plan.json · Plansift');
});

test('recent reviews can be opened, renamed and deleted', async ({ page }) => {
  for (const name of ['one.json', 'two.json', 'three.json']) {
    await openReview(page, { ...smallPlan(), name });
    await expectSaved(page);
  }
  await page.keyboard.press('v');
  await page.getByRole('link', { name: 'Plansift' }).click();
  await page.getByRole('button', { name: 'Rename one.json' }).click();
  await page.getByLabel('Name', { exact: true }).fill('Production');
  await page.keyboard.press('Enter');
  await page.getByRole('link', { name: 'Production' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Production');

  await page.getByRole('button', { name: 'Recent' }).click();
  await page.getByRole('button', { name: 'Delete two.json' }).click();
  await page.getByRole('button', { name: 'Delete', exact: true }).click();
  await expect(page.getByRole('dialog').getByRole('link')).toHaveText([/three.json/, /Production/]);
  const url = page.url();
  await page.getByRole('button', { name: 'Delete all', exact: true }).click();
  await page.getByRole('button', { name: 'Delete all, with their notes' }).click();
  await expect(page.getByText('Drop a plan anywhere')).toBeVisible();
  await expect.poll(() => storedText(page)).toBe('[]');
  await page.goto(url);
  await expect(page.getByRole('alert')).toContainText('not saved in this browser');
});

test('where storage fails the review works, and says that it is not saved', async ({ page }) => {
  await page.goto('./');
  // A database of a later version cannot be opened.
  await page.evaluate(() => new Promise((resolve) => (indexedDB.open('plansift', 99).onsuccess = resolve)));
  await pick(page, smallPlan());
  await expect(page.getByText('Not saved')).toBeVisible();
  await page.keyboard.press('v');
  await expect(page.getByText('1 of 4 viewed')).toBeVisible();
  await page.getByRole('link', { name: 'Plansift' }).click();
  await page.goBack();
  await expectOpen(page, 'aws_vpc.old');
});

test('two tabs on one review keep each other’s marks and notes', async ({ page, context }) => {
  await openReview(page, smallPlan());
  await expectSaved(page);
  const other = await context.newPage();
  await other.goto(page.url());
  for (const [tab, address] of [
    [page, 'aws_vpc.a'],
    [other, 'aws_vpc.new'],
  ]) {
    await row(tab, address).click();
    await expectOpen(tab, address);
    await tab.getByRole('checkbox', { name: 'Viewed' }).check();
    await tab.getByRole('button', { name: 'Note', exact: true }).click();
    await tab.getByLabel('Your note').fill(`Ask about ${address}`);
  }
  await expect(page.getByText('2 of 4 viewed')).toBeVisible();
  await expect.poll(() => storedText(page)).toContain('Ask about aws_vpc.new');
  await page.reload();
  await expect(page.getByText('2 of 4 viewed')).toBeVisible();
  await expect(page.getByLabel('Your note')).toHaveValue('Ask about aws_vpc.a');
  await expect(page.getByLabel('Has a note')).toHaveCount(2);
});
