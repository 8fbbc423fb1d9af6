import { readFileSync } from 'node:fs';
import { corpusPath } from '../support/fixtures';
import {
  asksBeforeLeaving,
  button,
  expect,
  expectSaved,
  noteField,
  openReview,
  pick,
  row,
  secondTab,
  storedText,
  test,
  writeNote,
} from './support';
import { rulesFile, smallPlan } from './support-plans';

const removal = (page, attribute) => button(page, `Remove the rule for ${attribute}`);
const removals = (page) => page.getByRole('button', { name: 'Remove the rule' });

/** As slowly as a hand does it, so that the page has changed by the second click. */
async function doubleClick(page, target, hasChanged) {
  const { x, y, height } = await target.boundingBox();
  await page.mouse.click(x + 3, y + height / 2);
  await expect(hasChanged).toBeVisible();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
}

test('a double click deletes no review', async ({ page }) => {
  await openReview(page, smallPlan());
  await expectSaved(page);
  await button(page, 'Recent').click();
  for (const name of ['Delete all', 'Delete plan.json']) {
    await doubleClick(page, button(page, name), button(page, 'Keep'));
    await button(page, 'Keep').click();
  }
  expect(await storedText(page)).toContain('aws_vpc.old');
});

test('a double click removes one rule, and every removal can be undone', async ({ page }) => {
  await openReview(page, smallPlan(), rulesFile('one', 'two', 'three'));
  await button(page, 'Mute rules').click();
  await doubleClick(page, removal(page, 'one'), button(page, 'Undo the removal of one'));
  await removal(page, 'three').click();
  await expect(removals(page)).toHaveCount(1);
  await button(page, 'Undo the removal of one').click();
  await expect(removals(page)).toHaveCount(2);
  await button(page, 'Delete').click();
  await button(page, 'Put all back').click();
  await expect(removals(page)).toHaveCount(3);
  await expect.poll(() => storedText(page)).toMatch(/"one".*"two".*"three"/);

  await removal(page, 'one').click();
  await removal(page, 'two').click();
  await expect(removals(page)).toHaveCount(1);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await page.keyboard.type('uu');
  await button(page, 'Mute rules').click();
  await expect(removals(page)).toHaveCount(3);
});

test('two tabs agree on a note, on the rules and on the name', async ({ page }) => {
  await openReview(page, smallPlan(), rulesFile('tags.Team', 'two', 'three'));
  await expect(button(page, '2 muted')).toBeVisible();
  const other = await secondTab(page);
  for (const [tab, before, word] of [
    [page, '', 'A'],
    [other, 'A', 'B'],
    [page, 'AB', 'a'],
  ]) {
    await button(tab, 'Note').click();
    await expect(noteField(tab)).toHaveValue(before);
    await noteField(tab).press('End');
    await tab.keyboard.type(word);
  }
  await expect(noteField(other)).toHaveValue('ABa');

  for (const tab of [page, other]) await button(tab, 'Mute rules').click();
  await Promise.all([removal(page, 'tags.Team').click(), removal(other, 'two').click()]);
  for (const tab of [page, other]) {
    await expect(removals(tab)).toHaveCount(1);
    await expect(removal(tab, 'three')).toBeVisible();
    await expect(row(tab, 'aws_vpc.a')).toHaveAttribute('data-verdict', 'real');
  }
  await page.getByRole('checkbox', { name: 'rules.json' }).uncheck();
  await expect(other.getByRole('checkbox', { name: 'rules.json' })).not.toBeChecked();

  await page.keyboard.press('Escape');
  await button(page, 'Recent').click();
  await page.getByRole('button', { name: 'Rename' }).click();
  await page.getByLabel('Name', { exact: true }).fill('Production');
  await page.keyboard.press('Enter');
  await expect(other).toHaveTitle('Production · Plansift');
});

test('a review that another tab deletes says so, leaves nothing behind, and can be saved again', async ({ page }) => {
  await openReview(page, smallPlan());
  await writeNote(page, 'Keep this');
  const other = await secondTab(page);
  await button(page, 'Recent').click();
  await button(page, 'Delete plan.json').click();
  await button(page, 'Delete').click();
  await expect(other.getByText('It was deleted in another tab')).toBeVisible();
  await expect(other.getByText('Saved in this browser')).toHaveCount(0);
  await other.keyboard.press('v');
  await expect(other.getByText('1 of 4 viewed')).toBeVisible();
  expect(await storedText(other)).toBe('[]');
  expect(await asksBeforeLeaving(other)).toBe(true);

  await button(other, 'Save again').click();
  await page.getByRole('link', { name: 'plan.json' }).click();
  await expect(noteField(page)).toHaveValue('Keep this');
  await expect(page.getByText('1 of 4 viewed')).toBeVisible();
});

test('the browser asks before a reload while the review is being saved, and not afterwards', async ({ page }) => {
  await openReview(page, { ...smallPlan(), name: 'first.json' });
  await expectSaved(page);
  // A transaction that keeps itself busy holds up every write.
  await page.evaluate(async () => {
    const db = await new Promise(
      (resolve) => (indexedDB.open('plansift').onsuccess = ({ target }) => resolve(target.result)),
    );
    const store = db.transaction('documents', 'readwrite').objectStore('documents');
    const spin = () => (store.count().onsuccess = () => window.isReleased || spin());
    spin();
  });
  await pick(page, smallPlan());
  await page.getByRole('button', { name: 'A new review' }).click();
  await expect(page.getByText('Saving…')).toBeVisible();
  const asking = page.waitForEvent('dialog');
  await page.evaluate(() => void setTimeout(() => location.reload()));
  expect((await asking).type()).toBe('beforeunload');
  await (await asking).dismiss();

  await page.evaluate(() => (window.isReleased = true));
  await expectSaved(page);
  expect(await asksBeforeLeaving(page)).toBe(false);
  await page.reload();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('plan.json');
});

test('pasted text stays in its dialog until it has opened as a review', async ({ page }) => {
  await page.goto('./');
  const [open, field] = [button(page, 'Paste text'), page.getByLabel('Plan text')];
  await open.click();
  await field.fill('hello');
  await page.mouse.click(5, 400);
  await open.click();
  await expect(field).toHaveValue('hello');
  await button(page, 'Review').click();
  await expect(page.getByRole('alert')).toContainText('not a plan');
  await open.click();
  await expect(field).toHaveValue('hello');

  await field.fill(readFileSync(corpusPath('format-text-logs/plan.txt'), 'utf8'));
  await button(page, 'Review').click();
  await expectSaved(page);
  await page.getByRole('link', { name: 'Plansift' }).click();
  await open.click();
  await expect(field).toHaveValue('');
});

for (const isGranted of [true, false]) {
  test(`saving asks for lasting storage, and says so where that is not granted: ${isGranted}`, async ({ page }) => {
    await page.addInitScript((answer) => {
      navigator.storage.persisted = async () => false;
      navigator.storage.persist = async () => ((window.wasAsked = true), answer);
    }, isGranted);
    await openReview(page, smallPlan());
    await expectSaved(page);
    expect(await page.evaluate(() => window.wasAsked)).toBe(true);
    await expect(button(page, 'Saved in this browser, for now')).toHaveCount(isGranted ? 0 : 1);
    await button(page, 'Recent').click();
    await expect(page.getByRole('dialog')).toContainText('Kept in this browser');
    await expect(page.getByText('after seven days')).toHaveCount(isGranted ? 0 : 1);
  });
}
