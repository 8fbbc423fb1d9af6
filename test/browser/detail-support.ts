import { expect, openChange } from './support';

export const pane = (page) => page.locator('[data-detail]');

/** Opens a change, and waits until its diff is drawn. */
export async function showChange(page, address, section = 'plan') {
  await openChange(page, address, section);
  await expect(pane(page)).toHaveAttribute('data-detail', address);
  await expect(pane(page).locator('[data-diff]')).toHaveAttribute('aria-busy', 'false');
}

const EDITORS = { before: '.editor.original', after: '.editor.modified' };

/** The text of one side of the diff, as far as it is on the screen. */
export const side = (page, name) => pane(page).locator(`${EDITORS[name]} .view-lines:not(.line-delete)`);

/** The lines of one side that Monaco has lit, without their indentation. They are read in one go, as it replaces them. */
const litLines = (page, name) =>
  pane(page)
    .locator(EDITORS[name])
    .evaluate((editor) => {
      const lit = [...editor.querySelectorAll('.view-overlays :is(.line-insert, .line-delete)')];
      const tops = lit.map((mark) => mark.parentElement.offsetTop);
      return [...editor.querySelectorAll('.view-lines:not(.line-delete) > .view-line')]
        .filter((line) => tops.includes(line.offsetTop))
        .sort((a, b) => a.offsetTop - b.offsetTop)
        .map((line) => line.textContent.replaceAll('\u00a0', ' ').trim());
    });

export const expectLit = (page, name, lines) => expect.poll(() => litLines(page, name)).toEqual(lines);
