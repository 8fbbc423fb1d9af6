/** A pull request comment is copied from its rendered page, which has no fences and leaves out what is collapsed. */
import { readFileSync } from 'node:fs';
import MarkdownIt from 'markdown-it';
import { corpusFile, corpusPath } from '../support/fixtures';
import { reviewOf } from '../support/review';
import { expect, rows, test } from './support';

async function pasteRendered(page, name, { isExpanded }) {
  const html = new MarkdownIt({ html: true }).render(readFileSync(corpusPath(`format-text-logs/${name}`), 'utf8'));
  await page.setContent(`<header><b>atlantis</b> commented <time>2 minutes ago</time></header>${html}<p>👍 1</p>`);
  if (isExpanded) await page.getByText('Show Output').click();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.press('ControlOrMeta+c');
  await page.goto('./');
  await expect(page.getByText('Drop a plan anywhere')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+v');
}

for (const name of ['plan.atlantis.md', 'plan.atlantis-diff.md']) {
  test(`the rendered ${name} gives the changes of its plan`, async ({ page }) => {
    const { changes } = await reviewOf(corpusFile('format-text-logs/plan.txt'));
    await pasteRendered(page, name, { isExpanded: true });
    const listed = () =>
      rows(page).evaluateAll((all) => all.map(({ dataset }) => `${dataset.address} ${dataset.verdict}`).sort());
    await page.getByLabel('List the noise').check();
    await expect.poll(listed).toEqual(changes.map(({ address, verdict }) => `${address} ${verdict}`).sort());
    await expect(page.locator('[data-review]')).not.toContainText('Partial');
  });
}

test('a comment whose output is collapsed never reads as no changes', async ({ page }) => {
  await pasteRendered(page, 'plan.atlantis.md', { isExpanded: false });
  await expect(page.getByRole('heading', { level: 2 }).first()).toHaveText(/^Partial input/);
});
