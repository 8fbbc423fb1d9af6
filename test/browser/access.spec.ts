import { planFile, policy, resource } from '../support/plans';
import { reviewOf } from '../support/review';
import { expectLit, pane, showChange, side } from './detail-support';
import { expect, expectAccessible, openReview, pageFile, row, test } from './support';

const BIRCH = 'aws_iam_role_policy.artifacts["birch"]';
const CAUSE = 'aws_iam_role.worker["dune"]';

test('sees through "known after apply" to the one new action, and follows its cause', async ({ page }) => {
  await openReview(page, 'iam-for-each-growth/plan.json');
  await expect(row(page, BIRCH)).toBeVisible();
  await expect(row(page, 'aws_iam_role_policy.artifacts["amber"]')).toHaveCount(0);

  await showChange(page, BIRCH);
  await expectLit(page, 'after', ['"s3:DeleteObject",']);
  await expectLit(page, 'before', []);
  await expect(side(page, 'after')).toContainText('predicted');
  await expect(pane(page).locator('[data-permission=gained]')).toContainText('s3:DeleteObject write');
  await expect(pane(page).locator('[data-graph] [aria-current=true]')).toContainText(BIRCH);
  await expectAccessible(page);

  await pane(page).getByRole('button', { name: 'Raw' }).click();
  await expectLit(page, 'after', ['policy = (known after apply)']);

  await pane(page).locator('[data-cause]').getByRole('button', { name: CAUSE }).click();
  await expect(pane(page)).toHaveAttribute('data-detail', CAUSE);
  await expect(pane(page)).toContainText('defers 10 reads and 8 policies, of which 6 stay the same');
  await pane(page).locator('[data-effects]').getByRole('button', { name: BIRCH }).click();
  await expect(pane(page)).toHaveAttribute('data-detail', BIRCH);
  await pane(page).locator('[data-graph]').getByTitle(CAUSE).click();
  await expect(pane(page)).toHaveAttribute('data-detail', CAUSE);
});

test('tables what is gained and lost, with witnesses, and unfolds a wildcard', async ({ page }) => {
  const grant = (Action) => ({ name: 'app', policy: policy({ Effect: 'Allow', Action, Resource: '*' }) });
  const change = resource('aws_iam_policy.app', { before: grant('s3:GetObject'), after: grant('sqs:*') });
  await openReview(page, planFile([change]));
  const table = pane(page).getByRole('table', { name: 'Permissions gained and lost' });
  await expect(table.locator('[data-permission=lost]')).toContainText(/s3:GetObject.*was allowed, and is now not/s);
  await expect(table.locator('[data-permission=gained]')).toContainText(/For example, sqs:.*is now allowed/s);

  await table.locator('summary').click();
  await table.getByRole('button', { name: /^Show \d+ more/ }).click();
  await expect(table).toContainText('sqs:DeleteQueue write');
  await expect(table).toContainText('sqs:ListQueues');
  await expectAccessible(page);
});

test('lists identities with the widened ones first, and leads to their changes', async ({ page }) => {
  await openReview(page, 'iam-for-each-growth/plan.json');
  await page.getByRole('link', { name: 'Identities' }).click();
  const identities = page.locator('[data-identity]');
  await expect(identities.first().locator('summary').first()).toContainText('access: wider');
  await expect(identities.last().locator('summary').first()).toContainText('access: same');
  await expectAccessible(page);

  await page.getByLabel('Filter identities').fill('worker["birch"]');
  await expect(identities).toHaveCount(1);
  await expect(identities.getByRole('table')).toContainText('s3:DeleteObject');
  await identities.getByRole('button', { name: BIRCH }).click();
  await expect(pane(page)).toHaveAttribute('data-detail', BIRCH);
});

test('ranks an attachment that widens a role with the widenings, and tables what the role gains', async ({ page }) => {
  const attachment = 'aws_iam_role_policy_attachment.checkout_table';
  await openReview(page, 'iam-permission-race/plan.json');
  await expect(page.getByRole('treeitem').first()).toHaveText(/Access widens\s*2/);
  await expect(row(page, attachment)).toContainText('wider');
  await expect(pane(page)).toHaveAttribute('data-detail', attachment);
  await expect(pane(page).locator('[data-permissions]')).toContainText(/aws_iam_role\..*Allow gained.*dynamodb:/s);
});

test('says when a table of permissions is cut', async ({ page }) => {
  const grants = Array.from({ length: 320 }, (_, n) => ({
    Effect: 'Allow',
    Action: `acme:Do${n}`,
    Resource: `arn:aws:acme:::thing/${n}`,
  }));
  const plan = planFile([resource('aws_iam_policy.app', { after: { name: 'app', policy: policy(...grants) } })]);
  const [{ incomplete }] = (await reviewOf(plan)).changes[0].policies;
  await openReview(page, plan);
  await expect(pane(page).locator('[data-permissions]')).toContainText(incomplete);
});

test('the most dangerous permission of many needs no click', async ({ page }) => {
  await openReview(page, pageFile('boundaries-and-administrators.json'));
  await showChange(page, 'aws_iam_role_policy.many');
  await expect(pane(page).locator('[data-permission=gained]').first()).toContainText('iam:AttachRolePolicy');
});
