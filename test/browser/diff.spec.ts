import { planFile, resource } from '../support/plans';
import { expectLit, pane, showChange, side } from './detail-support';
import { clipboard, expect, expectAccessible, openReview, rows, test } from './support';

const edit = (address, before, after, rest = {}) => resource(address, { before, after, ...rest });
const settings = Object.fromEntries(Array.from({ length: 8 }, (_, index) => [`setting_${index}`, index]));
const twoBoxes = planFile([
  edit('acme_box.a', { ...settings, size: 'small box' }, { ...settings, size: 'large box' }),
  edit('acme_box.b', { colour: 'red' }, { colour: 'blue' }),
]);
const button = (page, name) => pane(page).getByRole('button', { name, exact: true });

test('marks the changed word, folds the context, and unfolds it by mouse and by keyboard', async ({ page }) => {
  await openReview(page, twoBoxes);
  await showChange(page, 'acme_box.a');
  await expectLit(page, 'after', ['size = "large box"']);
  await expect(pane(page).locator('.modified .char-insert')).toHaveCount(1);
  await expect(side(page, 'after')).not.toContainText('setting_3');

  await side(page, 'after').getByText('8 unchanged attributes').click();
  await expect(side(page, 'before')).toContainText('setting_3');
  await button(page, 'Raw').click();
  await expect(side(page, 'after')).not.toContainText('setting_3');
  await side(page, 'after').getByText('size').click();
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('Enter');
  await expect(side(page, 'after')).toContainText('setting_3');
  await expectAccessible(page);

  await button(page, 'Unified').click();
  await expect(pane(page).locator('.modified .view-lines.line-delete')).toContainText('small');
  await expectAccessible(page);
});

test('passes shortcuts on while the editor has the focus, but not from its find box', async ({ page }) => {
  await openReview(page, twoBoxes);
  await side(page, 'after').getByText('size').click();
  await page.keyboard.press('j');
  await expectLit(page, 'after', ['colour = "blue"']);
  await page.keyboard.press('ControlOrMeta+f');
  await page.keyboard.press('k');
  await expect(pane(page).getByRole('textbox', { name: 'Find', exact: true })).toHaveValue('k');
  await expect(pane(page)).toHaveAttribute('data-detail', 'acme_box.b');
  await expect(page.locator('.monaco-diff-editor')).toHaveCount(1);
});

test('text that is pasted into the find box is not taken for a plan', async ({ page }) => {
  await openReview(page, twoBoxes);
  await page.evaluate(() => navigator.clipboard.writeText('size'));
  await side(page, 'after').getByText('size').click();
  await page.keyboard.press('ControlOrMeta+f');
  await page.keyboard.press('ControlOrMeta+v');
  await expect(pane(page).getByRole('textbox', { name: 'Find', exact: true })).toHaveValue('size');
  await expect(pane(page).locator('.matchesCount')).toContainText('of 1');
  await expect(page.getByRole('progressbar', { name: 'Opening' })).toHaveCount(0);
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('copies the address and its -target flag', async ({ page }) => {
  await openReview(page, twoBoxes);
  await button(page, 'Copy the address').click();
  expect(await clipboard(page)).toBe('acme_box.a');
  await button(page, 'Copy the -target flag').click();
  expect(await clipboard(page)).toBe("-target='acme_box.a'");
});

test('spells out and lights up the differences that cannot be seen', async ({ page }) => {
  await openReview(page, 'format-look-alikes/plan.json');
  for (const [name, words] of [
    ['script_crlf', 'Line ends change from LF to CRLF'],
    ['script_indent', 'leading white space'],
    ['script_trailing_space', 'trailing white space'],
    ['trailing_newline', 'A newline is added'],
    ['homoglyph', 'U+0430'],
    ['zero_width', 'zero-width space'],
    ['string_to_number', 'from a string to a number'],
  ]) {
    await showChange(page, `terraform_data.${name}`);
    await expect(pane(page).getByRole('note')).toContainText(words);
    await expect(pane(page).locator('.modified .line-insert').first()).toBeVisible();
  }
  await expectAccessible(page);
});

test('wraps a long line, and scrolls to a change far into it', async ({ page }) => {
  const start = 'some words '.repeat(1200);
  await openReview(page, planFile([edit('acme_box.a', { text: `${start}before` }, { text: `${start}needle` })]));
  await expect(pane(page).getByRole('note')).toContainText('at character 13,201');
  await expect(side(page, 'after')).toContainText('needle');
});

test('the old side wraps again after a unified diff', async ({ page }) => {
  const start = 'some words '.repeat(20);
  await openReview(page, planFile([edit('acme_box.a', { text: `${start}before` }, { text: `${start}after` })]));
  await button(page, 'Unified').click();
  await expect(pane(page).locator('.monaco-diff-editor:not(.side-by-side)')).toBeVisible();
  await button(page, 'Split').click();
  await expect(pane(page).locator('.monaco-diff-editor.side-by-side')).toBeVisible();
  await expect(side(page, 'before').getByText('before')).toBeInViewport({ ratio: 1 });
});

test('says why noise is noise, and lights it up only on request', async ({ page }) => {
  await openReview(page, 'iam-for-each-growth/plan.json');
  await showChange(page, 'aws_iam_role_policy.artifacts["amber"]');
  await expect(pane(page).getByRole('region', { name: 'Why is this noise?' })).toContainText('Assumption');
  await expect(side(page, 'after')).toContainText('likely noise');
  await expectLit(page, 'after', []);
  await expectAccessible(page);
  await pane(page).getByLabel('Light up noise').check();
  await expect(pane(page).locator('.modified .line-insert').first()).toBeVisible();
});

test('reveals one secret on request, forgets it on leaving, and asks for the file after a reload', async ({ page }) => {
  const values = (n) => ({ first: `walnut-${n}-cabinet`, second: `pewter-${n}-lantern` });
  const secretive = edit('acme_box.a', values(1), values(2), { sensitive: { first: true, second: true } });
  await openReview(page, planFile([secretive, edit('acme_box.b', { n: 1 }, { n: 2 })]));
  await showChange(page, 'acme_box.a');
  await expect(pane(page).locator('.modified .line-insert')).toHaveCount(2);
  await expect(page.locator('body')).not.toContainText('walnut');

  await side(page, 'after').getByText('reveal').first().click();
  await expect(side(page, 'after')).toContainText('walnut-2-cabinet');
  await expect(page.locator('body')).not.toContainText('pewter');
  await showChange(page, 'acme_box.b');
  await showChange(page, 'acme_box.a');
  expect(await page.content()).not.toContain('walnut');

  await page.reload();
  await button(page, 'Reveal first').click();
  await expect(pane(page).getByRole('status')).toContainText('Open the original file again');
});

test('keeps markup as text in every change', async ({ page }) => {
  await openReview(page, 'format-markup/plan.json');
  const title = await page.title();
  await expect(rows(page).first()).toBeVisible();
  for (let step = 0; step < 17; step++) {
    await expect(pane(page).locator('[data-diff]')).toHaveAttribute('aria-busy', 'false');
    await expect(pane(page).locator('img, script, iframe, a[href]')).toHaveCount(0);
    expect(await pane(page).textContent()).not.toContain('\u202e');
    await page.keyboard.press('j');
  }
  await showChange(page, 'terraform_data.html');
  await expect(side(page, 'after')).toContainText('<img');
  expect(await page.title()).toBe(title);
});

test('gives a rename its moved block, and leads to the other half', async ({ page }) => {
  const values = { name: 'orders', size: 3, zone: 'north' };
  await openReview(page, planFile([edit('acme_box.old', values, null), edit('acme_box.new', null, values)]));
  await showChange(page, 'acme_box.old');
  await button(page, 'Copy the code').click();
  expect(await clipboard(page)).toMatch(/from = acme_box.old\s+to +=.acme_box.new/);
  await button(page, 'acme_box.new').click();
  await expectLit(page, 'after', ['name = "orders"', 'size = 3', 'zone = "north"']);
});

test('says what the plan does about drift, and leads to that change', async ({ page }) => {
  const drift = { resource_drift: [edit('acme_box.a', { size: 1 }, { size: 2 })] };
  await openReview(page, planFile([edit('acme_box.a', { size: 2 }, { size: 1 })], drift));
  await showChange(page, 'acme_box.a', 'drift');
  await expect(pane(page)).toContainText('Applying this plan reverts it.');
  await button(page, 'See the planned change').click();
  await expectLit(page, 'after', ['size = 1']);
});

test('fits a phone', async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 740 });
  await openReview(page, 'iam-for-each-growth/plan.json');
  await showChange(page, 'aws_iam_role_policy.artifacts["birch"]');
  await expect(button(page, 'Split')).toHaveCount(0);
  expect(await pane(page).evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0);
  await expectAccessible(page);
});
