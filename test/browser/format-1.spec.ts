/** These fixtures were written by the first version. If a test here fails, users lose reviews: never rewrite them. */
import { readFileSync } from 'node:fs';
import { textFile } from '../support/fixtures';
import { expectLit, pane, showChange } from './detail-support';
import { test } from './site';
import { expect, openChange, pick, row } from './support';

const fixture = (name) => readFileSync(`test/fixtures/format-1/${name}`, 'utf8');
const BIRCH = 'aws_iam_role_policy.artifacts["birch"]';

/** Runs in the page, and leaves the database as that version did. */
function restore({ name, version, stores }) {
  const request = indexedDB.open(name, version);
  request.onupgradeneeded = () => {
    for (const { name, keyPath, records } of stores) {
      const store = request.result.createObjectStore(name, { keyPath });
      for (const { key, value } of records) store.put(value, keyPath === null ? key : undefined);
    }
  };
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result.close());
    request.onerror = () => reject(request.error);
  });
}

async function expectDrawn(page, changes) {
  for (const verdict of new Set(changes.map((change) => change.verdict))) {
    const count = changes.filter((change) => change.verdict === verdict).length;
    const name = `${count} ${verdict.replace('likely-', 'likely ')}`;
    await expect(page.getByRole('button', { name, exact: true })).toBeVisible();
  }
  await showChange(page, BIRCH);
  await expectLit(page, 'after', ['"s3:DeleteObject",']);
  await expect(pane(page).locator('[data-permission=gained]')).toContainText('s3:DeleteObject');
}

test('a saved review opens whole, with its mark, its note and its mute set', async ({ site, stranger: page }) => {
  const database = JSON.parse(fixture('indexeddb.json'));
  const [{ value: document }] = database.stores.find(({ name }) => name === 'documents').records;
  const { changes } = JSON.parse(document.outline);
  site.published.set('blank.html', '<!doctype html>');
  await page.goto(`${site.url}blank.html`);
  await page.evaluate(restore, database);

  await page.goto(site.url);
  await page.getByRole('link', { name: 'plan.json' }).click();
  const MUTED = 'launch_policy_arns';
  await expectDrawn(
    page,
    changes.map((change) => (change.address === MUTED ? { ...change, verdict: 'muted' } : change)),
  );
  await expect(pane(page).getByRole('checkbox', { name: 'Viewed' })).toBeChecked();
  await expect(pane(page).getByLabel('Your note on this change')).toHaveValue('Why does birch need to delete?');
  await openChange(page, MUTED, 'output');
  await expect(pane(page)).toContainText('Grows with the teams');
  for (const { address, section } of changes) await showChange(page, address, section);
});

test('a link opens', async ({ site, stranger: page }) => {
  await page.goto(site.url + new URL(fixture('link.txt')).hash);
  await expectDrawn(page, JSON.parse(fixture('review.json')).changes);
  await expect(page.locator('[data-finding=permission-race]')).toContainText('2 resources');
});

test('a Review file opens', async ({ site, stranger: page }) => {
  await page.goto(site.url);
  await pick(page, textFile(fixture('review.json'), 'review.json'));
  await expect(row(page, 'random_pet.dropped')).toBeVisible();
  await expectDrawn(page, JSON.parse(fixture('review.json')).changes);
});
