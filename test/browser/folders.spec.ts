import { mkdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { corpusPath } from '../support/fixtures';
import { button, expect, row, test } from './support';
import { smallPlan } from './support-plans';

function makeFolder(testInfo, others) {
  const folder = testInfo.outputPath('live');
  const files = { 'prod/plan.json': smallPlan().bytes, 'test/plan.json': smallPlan().bytes, ...others };
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

async function choose(page, folder) {
  await page.goto('./');
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Choose a folder').click()]);
  await chooser.setFiles(folder);
  await expect(row(page, 'aws_vpc.old')).toHaveCount(2);
}

test('a state and stray files beside the plans are named in one notice, and the review is whole', async ({
  page,
}, testInfo) => {
  const state = readFileSync(corpusPath('format-states/before.tfstate'));
  await choose(
    page,
    makeFolder(testInfo, { 'prod/terraform.tfstate': state, 'notes.txt': 'hello', 'todo.md': '- deploy' }),
  );
  await expect(page.locator('[data-notice]')).toHaveText([/terraform.tfstate \(a state.*notes.txt, todo.md/]);
  await expect(page.locator('[data-review]')).not.toContainText('Partial');
});

test('a file past the limit is left out of the folder, and the review says that it may lack a plan', async ({
  page,
}, testInfo) => {
  const folder = makeFolder(testInfo, { 'huge.json': '', 'notes.txt': 'hello' });
  truncateSync(join(folder, 'huge.json'), 501 * 2 ** 20);
  await choose(page, folder);
  await expect(page.locator('[data-notice]')).toHaveText([/huge.json: .*500 MiB.*notes.txt/s]);
  await expect(page.locator('[data-review]')).toContainText('Partial input');
  rmSync(folder, { recursive: true });
});
