import { readFileSync } from 'node:fs';
import { corpusPath, textFile } from '../support/fixtures';
import { planFile, resource } from '../support/plans';
import {
  button,
  copyShared,
  detail,
  expect,
  expectListed,
  expectOpen,
  expectSaved,
  noteField,
  openChange,
  openReview,
  pageFile,
  pick,
  pickRevision,
  row,
  secondTab,
  storedText,
  test,
  writeNote,
} from './support';
import { create, retag } from './support-plans';

test('a revision opens on what is new or different, and identical changes keep their marks and notes', async ({
  page,
}) => {
  await openReview(page, planFile([retag('aws_vpc.same'), retag('aws_vpc.edited'), retag('aws_vpc.dropped')]));
  await writeNote(page, 'Agreed');
  await page.keyboard.type('vjvjv');
  await expect(page.getByText('3 of 3 viewed')).toBeVisible();
  const newer = planFile([retag('aws_vpc.same'), retag('aws_vpc.edited', 'data'), create('aws_vpc.added')]);
  await pickRevision(page, newer);
  await expectListed(page, ['aws_vpc.edited', 'aws_vpc.added']);
  await expectOpen(page, 'aws_vpc.edited');
  await expect(row(page, 'aws_vpc.added')).toContainText('new');
  await expect(row(page, 'aws_vpc.edited')).toContainText('different');
  await expect(page.getByText('1 of 3 viewed')).toBeVisible();
  await openChange(page, 'aws_vpc.same');
  await expect(noteField(page)).toHaveValue('Agreed');
  await button(page, '1 gone').click();
  await expect(page.getByRole('treeitem')).toHaveText([/Gone/, /aws_vpc.dropped/]);

  await pick(page, newer);
  await page.getByRole('button', { name: 'A new review' }).click();
  await expect(page.getByText('0 of 3 viewed')).toBeVisible();
  await expect(page.getByText('Since last time')).toBeHidden();
});

test('a note on a change that differs is kept as an earlier one, through later revisions too', async ({ page }) => {
  await openReview(page, pageFile('mute-by-position-1.json'));
  await writeNote(page, 'Only the build');
  await pickRevision(page, pageFile('mute-by-position-2.json'));
  await expect(detail(page)).toContainText('Earlier note, on revision 1: Only the build');
  await writeNote(page, 'No longer');
  await pickRevision(page, pageFile('mute-by-position-1.json'));
  await expectSaved(page);
  await page.reload();
  await expect(detail(page)).toContainText(/revision 1: Only the build.*revision 2: No longer/s);
  await button(page, 'Remove').first().click();
  await button(page, 'Share').click();
  await expect(page.getByRole('textbox', { name: 'What it holds' })).toHaveValue(
    /Earlier note, on revision 2: No longer/,
  );
  await expect(page.getByRole('textbox', { name: 'What it holds' })).not.toHaveValue(/Only the build/);
});

test('a revision is not called saved before the notes that it inherits are', async ({ page }) => {
  await openReview(page, planFile([retag('aws_vpc.same')]));
  await writeNote(page, 'Agreed');
  await expect.poll(() => storedText(page)).toContain('Agreed');
  // A transaction that keeps reading holds back every write of a note.
  await page.evaluate(async () => {
    const db = await new Promise((resolve) => (indexedDB.open('plansift').onsuccess = (e) => resolve(e.target.result)));
    const notes = db.transaction('notes').objectStore('notes');
    const readOn = () => window.isReleased || (notes.count().onsuccess = readOn);
    readOn();
    new BroadcastChannel('plansift-store').onmessage = ({ data }) => (window.isDocumentStored ||= data === 'reviews');
  });
  await pickRevision(page, planFile([retag('aws_vpc.same'), create('aws_vpc.added')]));
  await page.waitForFunction(() => window.isDocumentStored);
  await expect(page.getByText('Saving…')).toBeVisible();

  await page.evaluate(() => (window.isReleased = true));
  await expectSaved(page);
  await page.reload();
  await openChange(page, 'aws_vpc.same');
  await expect(noteField(page)).toHaveValue('Agreed');
});

test('two states are swapped within their review, with its note, in every tab', async ({ page }) => {
  const unrelated = (name) => {
    const state = JSON.parse(readFileSync(corpusPath(`format-states/${name}`), 'utf8'));
    return textFile(JSON.stringify({ ...state, lineage: name }), name);
  };
  await openReview(page, unrelated('after.tfstate'), unrelated('before.tfstate'));
  await row(page, 'random_pet.removed').click();
  await expectOpen(page, 'random_pet.removed');
  await writeNote(page, 'Who removed it?');
  const other = await secondTab(page);
  await expect(row(other, 'random_pet.removed')).toContainText('create');
  await button(page, 'Swap older and newer').click();
  for (const tab of [page, other]) {
    await expect(row(tab, 'random_pet.removed')).toContainText('delete');
    await expect(noteField(tab)).toHaveValue('Who removed it?');
    await expect(tab.getByRole('heading', { level: 1 })).toHaveText('before.tfstate and after.tfstate');
  }
  await button(page, 'Recent').click();
  await expect(page.getByRole('dialog').getByRole('link')).toHaveCount(1);
});

test('a link’s notes are counted and one click away, also in a folded row, and it is saved once', async ({ page }) => {
  await openReview(
    page,
    planFile([...Array.from({ length: 6 }, (_, n) => retag(`aws_vpc.n[${n}]`)), create('aws_vpc.z')]),
  );
  for (const address of ['aws_vpc.n[4]', 'aws_vpc.n[2]']) {
    await openChange(page, address);
    await expectOpen(page, address);
    await writeNote(page, `Why ${address.at(-2)}, though?`);
  }
  await button(page, 'Share').click();
  await page.getByLabel('Point at the open change').uncheck();
  const link = await copyShared(page, 'Copy link');

  await page.goto(link);
  await expect(page.getByRole('treeitem', { name: 'The same change' }).getByLabel('Has a note')).toBeVisible();
  await expect(page.locator('[data-notice=shared]')).toBeVisible();
  await expect(detail(page)).toContainText('Why 2, though?');
  await expect(detail(page)).toContainText('Why 4, though?');
  await button(page, '2 notes').click();
  await expectListed(page, ['aws_vpc.n[2]', 'aws_vpc.n[4]']);
  await page.getByRole('searchbox').fill('4, though');
  await expectListed(page, ['aws_vpc.n[4]']);
  await row(page, 'aws_vpc.n[4]').click();
  await page.keyboard.press('v');
  await expectSaved(page);

  const again = await page.context().newPage();
  await again.goto(link);
  await expect(again.getByText('1 of 7 viewed')).toBeVisible();
  await button(again, 'Recent').click();
  await expect(again.getByRole('dialog').getByRole('link')).toHaveText([/Shared review/, /plan.json/]);
});

test('a change whose noise alone differs is the same, and keeps its mark', async ({ page }) => {
  const planAt = (latest_restorable_time) => {
    const sides = (instance_class) => ({ id: 'main', instance_class, latest_restorable_time });
    return planFile([resource('aws_db_instance.main', { before: sides('small'), after: sides('large') })]);
  };
  await openReview(page, planAt('2025-01-07T16:40:00Z'));
  await page.getByRole('checkbox', { name: 'Viewed' }).check();
  await pickRevision(page, planAt('2025-02-07T16:40:00Z'));
  await expect(button(page, '0 different')).toBeVisible();
  await expect(page.getByText('1 of 1 viewed')).toBeVisible();
});
