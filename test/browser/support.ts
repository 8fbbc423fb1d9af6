import AxeBuilder from '@axe-core/playwright';
import { test as base, expect } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { corpusPath } from '../support/fixtures';

export { expect };

/** Playwright's `test`, which also fails when the page throws. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    await use(page);
    expect(errors).toEqual([]);
  },
});

/** A file of `test/fixtures/page/`, for `pick`. */
export const pageFile = (name) => ({ name, bytes: readFileSync(`test/fixtures/page/${name}`) });

/** Picks files: corpus paths, or `{ name, bytes }` as `planFile` and `textFile` make them. */
export async function pick(page, ...files) {
  const payloads = files.map((file) =>
    typeof file === 'string'
      ? corpusPath(file)
      : { name: file.name, mimeType: 'application/octet-stream', buffer: Buffer.from(file.bytes) },
  );
  await page.locator('input[type=file]').setInputFiles(payloads);
}

/** Opens the page, picks the files and waits for their review. */
export async function openReview(page, ...files) {
  await page.goto('./');
  await pick(page, ...files);
  await expect(page.locator('[data-review]')).toBeVisible();
}

export const rows = (page) => page.locator('[data-review] [data-address]');

export const row = (page, address, section = 'plan') =>
  page.locator(`[data-review] [data-address=${JSON.stringify(address)}][data-section="${section}"]`);

/** Finds a change by its address, hidden or not, and opens it. */
export async function openChange(page, address, section = 'plan') {
  await page.locator('[data-review] input[type=search]').fill(address);
  await row(page, address, section).click();
}

export const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

/** Runs axe on the page as it stands, in both themes. */
export async function expectAccessible(page) {
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await new AxeBuilder({ page }).analyze();
    const found = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${colorScheme} ${id}: ${node.html}`));
    expect(found).toEqual([]);
  }
}

export const detail = (page) => page.locator('[data-detail]');

export const expectOpen = (page, address) => expect(detail(page)).toHaveAttribute('data-detail', address);

export const expectSaved = (page) => expect(page.getByText('Saved in this browser')).toBeVisible();

export const addresses = (page) => rows(page).evaluateAll((all) => all.map((each) => each.dataset.address));

/** Every key and value in IndexedDB, as JSON. */
export function storedText(page) {
  return page.evaluate(async () => {
    const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const stored = [];
    for (const { name } of await indexedDB.databases()) {
      const db = await result(indexedDB.open(name));
      for (const store of db.objectStoreNames) {
        const records = db.transaction(store).objectStore(store);
        stored.push(...(await Promise.all([result(records.getAllKeys()), result(records.getAll())])));
      }
      db.close();
    }
    return JSON.stringify(stored.flat());
  });
}

export const expectListed = (page, listed) => expect.poll(() => addresses(page)).toEqual(listed);

export const button = (within, name) => within.getByRole('button', { name, exact: true });

export const noteField = (page) => page.getByLabel('Your note on this change');

/** On the open change. It gives the keyboard back afterwards. */
export async function writeNote(page, text) {
  await button(page, 'Note').click();
  await noteField(page).fill(text);
  await noteField(page).blur();
}

export async function pickRevision(page, file) {
  const earlier = page.url();
  await pick(page, file);
  await page.getByRole('button', { name: 'A new revision' }).click();
  await expect(page).not.toHaveURL(earlier);
}

/** Another tab on the same review. */
export async function secondTab(page) {
  await expectSaved(page);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await expect(other.locator('[data-review]')).toBeVisible();
  return other;
}

/** Whether the browser would ask before it leaves the page. */
export const asksBeforeLeaving = (page) =>
  page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));

/** Copies the link or the Markdown from the open dialog for sharing. */
export async function copyShared(page, name) {
  const dialog = page.getByRole('dialog', { name: 'Share' });
  await dialog.getByRole('button', { name }).click();
  await expect(dialog.getByRole('status')).toHaveText('Copied.');
  return clipboard(page);
}
