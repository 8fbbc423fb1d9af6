import { planFile, resource } from '../support/plans';
import { GATEWAYS, schemaFile, SIGNING_SALT } from '../support/schemas';
import {
  button,
  detail,
  expect,
  expectAccessible,
  expectSaved,
  openChange,
  openReview,
  pick,
  pickRevision,
  row,
  storedText,
  test,
} from './support';

const ADVICE = /has no schema for these resources of acme/;

test('a schema dropped on an open review settles it, and stays for the next plan', async ({ page }) => {
  await openReview(page, GATEWAYS);
  await expect(button(page, '4 real')).toBeVisible();
  await expect(page.getByText(ADVICE)).toBeVisible();
  await expectSaved(page);

  await pick(page, schemaFile());
  await expect(button(page, '2 real')).toBeVisible();
  await expect(page.getByText(ADVICE)).toHaveCount(0);
  await expect.poll(() => storedText(page)).not.toContain(SIGNING_SALT);

  await pickRevision(page, GATEWAYS);
  await expect(button(page, '2 real')).toBeVisible();
});

test('a schema is taken before its plan, or with it', async ({ page }) => {
  await page.goto('./');
  await pick(page, schemaFile());
  await expect(page.getByRole('status')).toContainText('applies to the files that you open next');
  await pick(page, GATEWAYS);
  await expect(button(page, '2 real')).toBeVisible();

  await openReview(page, GATEWAYS, schemaFile());
  await expect(button(page, '2 real')).toBeVisible();
});

test('an update that returns after an apply is offered for muting, and stays real until then', async ({ page }) => {
  const returning = resource('acme_app.web', { before: { burst: 0 }, after: { burst: 5 } });
  await openReview(page, planFile([returning, resource('acme_queue.old', { before: { name: 'q' } })]));
  await pickRevision(page, planFile([returning]));
  await button(page, '1 may be a perpetual diff').click();
  await expect(row(page, returning.address)).toHaveAttribute('data-verdict', 'real');
  await openChange(page, returning.address);
  await expect(detail(page)).toContainText('Applying does not cure this');
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Mute burst' }).click();
  await button(page, 'Mute').click();
  await expect(button(page, '1 muted')).toBeVisible();
  await expect(page.getByText(/may be a perpetual diff/i)).toHaveCount(0);
});
