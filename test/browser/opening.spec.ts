import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { corpusPath, textFile } from '../support/fixtures';
import { addresses, detail, expect, expectOpen, openChange, openReview, pageFile, pick, row, test } from './support';
import { smallPlan } from './support-plans';

const COMMAND = 'dist/cli/plansift.js';

test('the empty page gives the commands and a sample, and leaves Monaco alone until then', async ({ page }) => {
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.goto('./');
  await expect(page.getByText('terraform plan -out=tfplan')).toBeVisible();
  expect(requests.filter((url) => url.endsWith('.js') && !url.includes('workbox'))).toHaveLength(1);
  await page.getByRole('button', { name: 'Reordered principals' }).click();
  await expect(row(page, 'aws_iam_role.partner["root_to_user"]')).toHaveAttribute('data-verdict', 'real');
  expect(requests.filter((url) => new URL(url).origin !== new URL(page.url()).origin)).toEqual([]);
});

test('a file can be dropped anywhere', async ({ page }) => {
  await page.goto('./');
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], 'dropped.json'));
    return transfer;
  }, Buffer.from(smallPlan().bytes).toString());
  await page.dispatchEvent('header', 'dragenter', { dataTransfer });
  await expect(page.getByText('Drop to open')).toBeVisible();
  await page.dispatchEvent('header', 'drop', { dataTransfer });
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('dropped.json');
  await expectOpen(page, 'aws_vpc.old');
  await expect(page.getByText('Drop to open')).toBeHidden();
});

test('pasted plan text is read, and its warnings unfold to their addresses', async ({ page }) => {
  await page.goto('./');
  const text = readFileSync(corpusPath('iam-managed-policy-arns-deprecated/plan-console.txt'), 'utf8');
  await page.evaluate((plan) => navigator.clipboard.writeText(plan), text);
  await page.keyboard.press('ControlOrMeta+v');
  await expect(row(page, 'aws_iam_role.gains')).toBeVisible();
  const warning = page.locator('[data-notice=warning]').first();
  await expect(warning.locator('details code').first()).toBeHidden();
  await warning.locator('summary').click();
  await expect(warning.locator('details code').first()).toContainText('aws_iam_role.');
});

test('a dropped folder is one review, with a count for each unit', async ({ page }, testInfo) => {
  const folder = testInfo.outputPath('live');
  const files = {
    'prod/plan.json': smallPlan().bytes,
    'test/plan.json': smallPlan().bytes,
    'test/main.tf': 'locals {}',
    '.terraform/cache.bin': 'skipped',
    'broken/plan.json': '{"format_version": "1.2", "resource_cha',
  };
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(`${folder}/${name.split('/')[0]}`, { recursive: true });
    writeFileSync(`${folder}/${name}`, content);
  }
  await page.goto('./');
  const browser = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    const data = { items: [], files: [folder], dragOperationsMask: 1 };
    await browser.send('Input.dispatchDragEvent', { type, x: 300, y: 300, data });
  }
  await expect(row(page, 'aws_vpc.old')).toHaveCount(2);
  await expect(page.locator('[data-notice]')).toHaveText([/broken\/plan\.json/]);
  await page.getByRole('button', { name: /^prod.* 4 real, 1 noise/ }).click();
  await expect(row(page, 'aws_vpc.old')).toHaveText([/prod/]);
});

test('a refusal names the next step, and leaves the open review', async ({ page }) => {
  await openReview(page, smallPlan());
  await pick(page, 'format-refusals/encrypted.tfplan');
  await expect(page.getByRole('alert')).toContainText('show -json');
  await row(page, 'aws_vpc.a').click();
  await expectOpen(page, 'aws_vpc.a');
});

test('a slow load shows its progress, and cancelling it leaves the open review', async ({ page, context }) => {
  await openReview(page, smallPlan());
  await context.route('**/tables/*', () => {});
  await pick(page, 'iam-policy-rewritten/plan.json');
  await expect(page.getByText('Loading provider schemas')).toBeVisible();
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByRole('progressbar', { name: 'Opening' })).toBeHidden();
  await row(page, 'aws_vpc.a').click();
  await expectOpen(page, 'aws_vpc.a');
});

test('a table that does not load is a refusal, never a review', async ({ page, context }) => {
  await context.route('**/tables/*', (route) => route.abort());
  await page.goto('./');
  await pick(page, smallPlan());
  await expect(page.getByRole('alert')).toContainText('could not load');
  await expect(page.locator('[data-review]')).toBeHidden();
});

test('a worker that dies is reported and restarted', async ({ page }) => {
  await openReview(page, smallPlan());
  const worker = page.workers().find((each) => !each.url().includes('editor'));
  await worker.evaluate(() => void setTimeout(() => self.close()));
  await expect(page.getByRole('alert')).toContainText('was restarted');
  await openChange(page, 'aws_vpc.quiet');
  await expectOpen(page, 'aws_vpc.quiet');
});

test('one state lists its resources, and a second is compared with it', async ({ page }) => {
  await openReview(page, 'format-states/before.tfstate');
  await expect(page.getByText('Drop a second')).toBeVisible();
  await page.getByRole('searchbox').fill('random_pet.removed');
  await expect(page.locator('[data-resource]')).toHaveText(['random_pet.removed']);
  await expect(detail(page)).toContainText('separator');
  await pick(page, 'format-states/after.tfstate');
  await expect(row(page, 'random_pet.removed')).toContainText('delete');
  await expect(row(page, 'random_pet.added')).toContainText('create');
});

test('lookups that differ between two states are no real changes', async ({ page }) => {
  await openReview(page, pageFile('lookups-1.tfstate'), pageFile('lookups-2.tfstate'));
  await expect(page.getByRole('button', { name: '0 real' })).toBeVisible();
  await expect(page.getByRole('button', { name: '0 removed' })).toBeVisible();
});

test('a Review file opens like its plan', async ({ page }) => {
  const plan = 'iam-policy-rewritten/plan.json';
  await openReview(page, plan);
  const listed = await addresses(page);
  const review = execFileSync(process.execPath, [COMMAND, 'review', '--format', 'json', corpusPath(plan)]);
  await openReview(page, textFile(review.toString(), 'review.json'));
  expect(listed).toHaveLength(8);
  expect(await addresses(page)).toEqual(listed);
});

test('the command opens its files in the page', async ({ page }) => {
  const plan = corpusPath('iam-policy-rewritten/plan.json');
  const command = spawn(process.execPath, [COMMAND, plan, '--no-open', '--port', '0']);
  try {
    const [output] = await once(command.stdout, 'data');
    await page.goto(/http:\S+/.exec(String(output))[0]);
    await expect(row(page, 'aws_ssm_parameter.failover')).toBeVisible();
    expect(page.url()).not.toContain('open=');
  } finally {
    command.kill();
  }
});

test('a review is marked ready for scripts no sooner than its list and search are there', async ({ page }) => {
  await page.goto('./');
  await page.evaluate(() =>
    new MutationObserver(() => {
      const review = document.querySelector('[data-review]');
      if (review) window.atFirst ??= ['input[type=search]', '[data-address]'].map((it) => !!review.querySelector(it));
    }).observe(document, { attributes: true, childList: true, subtree: true }),
  );
  await pick(page, smallPlan());
  await expect.poll(() => page.evaluate(() => window.atFirst)).toEqual([true, true]);
});
