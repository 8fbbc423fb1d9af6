import { detail, expect, openChange, test } from './support';

test('the sample that is not AWS shows firewalls and roles in one kind of table', async ({ page }) => {
  await page.goto('./');
  await page.getByRole('button', { name: /Google Cloud and Kubernetes/ }).click();

  await openChange(page, 'google_compute_firewall.block_admin_ports');
  await expect(detail(page).getByRole('columnheader')).toHaveText(['Effect', 'Traffic', 'From']);
  await expect(detail(page).locator('[data-permission=gained]')).toContainText(
    'TCP 22 from 203.0.113.7 to instances with tag worker was refused, and is now admitted.',
  );

  await openChange(page, 'kubernetes_role_v1.debugger');
  await expect(detail(page).locator('[data-permission=gained]')).toContainText('could not get secrets, and now can');

  await page.getByRole('link', { name: 'Identities' }).click();
  const identities = page.locator('[data-identity]');
  await expect(identities.first()).toContainText('tern-prod/shop');
  await expect(identities.nth(4)).toContainText('new principal');
});
