import { planFile, policy, resource } from '../support/plans';
import { button, copyShared, expect, expectListed, expectOpen, openReview, pageFile, rows, test } from './support';
import { create, retag, smallPlan } from './support-plans';

test('Terraform’s counts leave out what is forgotten or put off, and so do their filters', async ({ page }) => {
  await openReview(page, 'format-newer-formats/plan.json');
  await button(page, '0 to destroy').click();
  await expect(page.getByText('No change passes this filter')).toBeVisible();
  await button(page, '2 to add').click();
  await expectListed(page, ['terraform_data.create_forget', 'terraform_data.forget_create']);
});

test('a change that is marked leaves the list of those not viewed, and j goes on from its place', async ({ page }) => {
  await openReview(page, smallPlan());
  await button(page, '0 of 4 viewed').click();
  await expect(button(page, 'Remove the filter not viewed')).toBeVisible();
  await page.keyboard.type('jv');
  await expectListed(page, ['aws_vpc.old', 'module.app.aws_subnet.b', 'aws_vpc.new']);
  await expect(button(page, '1 of 4 viewed, 3 left')).toHaveAttribute('aria-pressed', 'true');
  await page.keyboard.press('j');
  await expectOpen(page, 'module.app.aws_subnet.b');
});

test('each count of the headline lists exactly that many, whatever was filtered before', async ({ page }) => {
  await openReview(page, pageFile('boundaries-and-administrators.json'));
  const counts = await page.getByRole('heading', { level: 2 }).first().getByRole('button').allTextContents();
  expect(counts).toEqual(expect.arrayContaining(['3 destroyed', '7 widen access']));
  await page.getByRole('searchbox').fill('wider');
  await expect(rows(page)).toHaveCount(7);
  for (const count of counts) {
    await button(page, count).click();
    await expect(rows(page)).toHaveCount(parseInt(count));
  }
  await button(page, '3 destroyed').click();
  await button(page, '1 to add').click({ modifiers: ['Shift'] });
  await expect(page.getByRole('button', { name: 'Remove the filter' })).toHaveCount(2);
});

test('a count of identities lists those identities', async ({ page }) => {
  const s3 = (Effect) => policy({ Effect, Action: 's3:*', Resource: '*' });
  const kept = (address, values) => resource(address, { before: values, after: values, actions: ['no-op'] });
  const changes = Object.entries({ gains: 'Deny', loses: 'Allow' }).flatMap(([role, effect]) => {
    const arn = `arn:aws:iam::123456789012:policy/${role}`;
    return [
      kept(`aws_iam_role.${role}`, { id: role, name: role }),
      kept(`aws_iam_policy.${role}`, { id: arn, arn, name: role, policy: s3(effect) }),
      resource(`aws_iam_role_policy_attachment.${role}`, { before: { role, policy_arn: arn } }),
    ];
  });
  changes.push(kept('aws_iam_role_policy.allow', { name: 'allow', role: 'gains', policy: s3('Allow') }));
  await openReview(page, planFile(changes));
  await button(page, '1 identity gains access').click();
  await expect(page.locator('[data-identity]')).toHaveText([/aws_iam_role.gains/]);
  await button(page, 'Show all identities').click();
  await expect(page.locator('[data-identity]')).toHaveCount(2);
});

test('a count in a shared review says how much of it the sender left out', async ({ page }) => {
  await openReview(page, smallPlan());
  await button(page, 'Share').click();
  await page.getByLabel('Include the noise').uncheck();
  await page.goto(await copyShared(page, 'Copy link'));
  await expect(page.locator('[data-notice=shared]')).toBeVisible();
  await button(page, '3 to change').click();
  await expect(page.locator('[data-review]')).toContainText('2 changes found, and 1 left out by the sender');
});

test('the overview puts every module that replaces a database before the busier ones', async ({ page }) => {
  const modules = (name, count) => Array.from({ length: count }, (_, n) => `module.${name}_${n}`);
  const busy = modules('busy', 12).flatMap((module) => [retag(`${module}.aws_vpc.a`), create(`${module}.aws_vpc.b`)]);
  const sides = { before: { engine: 'mysql' }, after: { engine: 'postgres' }, actions: ['delete', 'create'] };
  const databases = modules('data', 13).map((module) => resource(`${module}.aws_db_instance.main`, sides));
  await openReview(page, planFile([...busy, ...databases]));
  await page.getByRole('link', { name: 'Overview' }).click();
  const labels = page
    .getByRole('region', { name: 'Changes by module' })
    .getByRole('button')
    .filter({ hasText: 'module.' });
  await expect(labels).toHaveText(
    modules('data', 13).map((module) => new RegExp(`${module}\\s+A database is replaced`)),
  );
});
