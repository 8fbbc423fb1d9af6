import { unpackLink } from '../../src/core/report/link';
import { planFile, resource } from '../support/plans';
import { test } from './site';
import { button, copyShared, expect, noteField, pick, storedText, writeNote } from './support';

const SECRET = 'winter-garden';
const GENERATED = 'q7VbT2mXk9LdR4wZp8NcY3hJ';
const PLAN = planFile([resource('acme_user.app', { after: { phrase: SECRET }, sensitive: { phrase: true } })]);

test('a secret in a note leaves only after a warning, also from a reopened review', async ({ page, site }) => {
  const dialog = page.getByRole('dialog', { name: 'Share' });
  const sharedNote = async () => unpackLink((await copyShared(page, 'Copy link')).split('#r=')[1]).shared.notes[0].text;
  await page.goto(site.url);
  await pick(page, PLAN);
  await writeNote(page, `Is ${SECRET} enough? Try ${GENERATED}.`);
  await expect(page.getByRole('alert')).toContainText('This note seems to hold a secret');

  await button(page, 'Share').click();
  await expect(dialog.getByRole('alert')).toContainText('The note on acme_user.app seems to hold a secret');
  await expect(dialog.getByRole('note')).toHaveCount(0);
  expect(await sharedNote()).toBe('Is (secret) enough? Try (secret).');
  await dialog.getByLabel('Share the notes as written').check();
  expect(await sharedNote()).toContain(SECRET);

  await expect.poll(() => storedText(page)).toContain('enough?');
  await page.reload();
  await expect(noteField(page)).toHaveValue(/enough/);
  await button(page, 'Share').click();
  await expect(dialog.getByRole('note')).toContainText('cannot be checked for the plan’s secrets');
  expect(await sharedNote()).not.toContain(GENERATED);
  await dialog.getByLabel('Include the notes').uncheck();
  await expect(dialog.getByRole('note')).toHaveCount(0);
  await expect(dialog.getByRole('alert')).toHaveCount(0);
});
