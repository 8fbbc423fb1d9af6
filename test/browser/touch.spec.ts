import { packLink } from '../../src/core/report/link';
import { planFile, resource } from '../support/plans';
import { reviewOf } from '../support/review';
import { side } from './detail-support';
import { button, clipboard, detail, expect, expectOpen, noteField, openReview, row, rows, test } from './support';
import { create, longPlan, retag, smallPlan } from './support-plans';

test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

/** A finger moves up the screen from here. */
async function swipe(page, x, y, distance) {
  const devtools = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => devtools.send('Input.dispatchTouchEvent', { type, touchPoints });
  await touch('touchStart', { x, y });
  for (let step = 1; step <= 10; step++) await touch('touchMove', { x, y: y - (distance * step) / 10 });
  await touch('touchEnd');
}

const tooSmall = (page) =>
  page
    .locator(':is(button, summary, nav a, label:has(input, select), [role=treeitem]):visible')
    .evaluateAll((all) =>
      all.filter((each) => each.getBoundingClientRect().height < 43.5).map((each) => each.outerHTML.slice(0, 200)),
    );

/** The lines into which the browser broke each element's text. */
const linesOf = (locator) =>
  locator.evaluateAll((all) =>
    all.map((element) => {
      const lines = [];
      const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
      let top = -Infinity;
      while (texts.nextNode()) {
        for (const [index, character] of texts.currentNode.data.split('').entries()) {
          const range = new Range();
          range.setStart(texts.currentNode, index);
          range.setEnd(texts.currentNode, index + 1);
          if (!character.trim()) continue;
          const box = [...range.getClientRects()].at(-1);
          if (box.top > top + 5) lines.push('');
          top = box.top;
          lines[lines.length - 1] += character;
        }
      }
      return lines;
    }),
  );

async function expectWholeWords(locator) {
  await expect(locator.first()).toBeVisible();
  const texts = await linesOf(locator);
  expect(texts.some((lines) => lines.length > 1)).toBe(true);
  expect(texts.flatMap((lines) => lines.slice(0, -1)).filter((line) => !/[._]$/.test(line))).toEqual([]);
}

test('all that can be tapped is as high as a finger needs', async ({ page }) => {
  await openReview(page, 'iam-security-review/plan.json');
  await expect(rows(page).first()).toBeVisible();
  expect(await tooSmall(page)).toEqual([]);
  await rows(page).first().tap();
  await expect(page.locator('.view-line').first()).toBeVisible();
  expect(await tooSmall(page)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await button(page, 'Share').tap();
  await expect(button(page, 'Copy link')).toBeEnabled();
  expect(await tooSmall(page)).toEqual([]);
});

test('“List them” shows the members of a folded row', async ({ page }) => {
  await openReview(page, planFile(Array.from({ length: 6 }, (_, n) => retag(`aws_vpc.n[${n}]`))));
  await page.getByText('The same change on 6').first().tap();
  await button(page, 'List them').tap();
  await expect(row(page, 'aws_vpc.n[1]')).toBeInViewport();
});

test('Back leads from a linked change to the list, and from the list out of the review', async ({ page, baseURL }) => {
  const link = packLink(await reviewOf(smallPlan()), baseURL, 'plan:aws_vpc.a');
  await page.setContent(`<a href="${link}">The review</a>`);
  await page.getByRole('link').tap();
  await expectOpen(page, 'aws_vpc.a');
  await button(page, 'Next change').tap();
  await expectOpen(page, 'module.app.aws_subnet.b');
  await page.goBack();
  await row(page, 'aws_vpc.old').tap();
  await button(page, 'Next change').tap();
  await button(page, 'Back to the list').tap();
  await expect(row(page, 'aws_vpc.a')).toBeInViewport();
  await page.goBack();
  await expect(page).toHaveURL('about:blank');
});

test('addresses and labels break between their words, and an index stays with its name', async ({ page }) => {
  const module = 'module.customer_facing_services.module.payment_gateway_network';
  const names = Array.from({ length: 14 }, (_, n) => `${module}.aws_subnet.${'p'.repeat(n + 4)}[0]`);
  await openReview(
    page,
    planFile([...names.map(create), create(`aws_vpc_endpoint_private_dns_route_table_association.main[0]`)]),
  );
  await expectWholeWords(rows(page).locator('.mono'));
  await rows(page).first().tap();
  await expectWholeWords(detail(page).getByRole('heading', { level: 2 }));
  await button(page, 'Back to the list').tap();
  await page.getByRole('link', { name: 'Overview' }).tap();
  await expectWholeWords(
    page.getByRole('region', { name: 'Changes by module' }).locator('.mono', { hasText: 'module.' }),
  );
});

test('a label in the diff breaks between its words', async ({ page }) => {
  const before = { engine: 'mysql', latest_restorable_time: '2025-01-07T16:40:00Z' };
  const sides = { before, after: { engine: 'postgres' }, unknown: { latest_restorable_time: true } };
  await openReview(page, planFile([resource('aws_db_instance.main', { ...sides, actions: ['delete', 'create'] })]));
  await rows(page).first().tap();
  for (const word of ['likely', 'noise', 'turns', 'unknown']) {
    await expect(side(page, 'after').locator('.view-line', { hasText: word })).toHaveCount(1);
  }
});

test('a tap unfolds the diff and reveals a secret, and a swipe over it scrolls the pane', async ({ page }) => {
  const same = Object.fromEntries(Array.from({ length: 80 }, (_, n) => [`setting_${n}`, n]));
  const values = (n) => ({ a_token: `walnut-${n}-cabinet`, ...same });
  await openReview(
    page,
    planFile([resource('acme_box.a', { before: values(1), after: values(2), sensitive: { a_token: true } })]),
  );
  await rows(page).first().tap();
  await side(page, 'after').getByText('reveal').tap();
  await expect(side(page, 'after')).toContainText('walnut-2-cabinet');
  await side(page, 'after').getByText('80 unchanged').tap();
  await expect(side(page, 'after')).toContainText('setting_12');
  await swipe(page, 200, 700, 400);
  await expect.poll(() => detail(page).evaluate(({ scrollTop }) => scrollTop)).toBeGreaterThan(200);
});

test('on its side, a phone gives the list or the diff most of the screen', async ({ page }) => {
  await page.setViewportSize({ width: 844, height: 390 });
  await openReview(page, longPlan());
  await swipe(page, 400, 370, 300);
  await expect(page.getByRole('navigation', { name: 'Views' })).not.toBeInViewport();
  await rows(page).first().tap();
  await expect(page.locator('.view-line').first()).toBeVisible();
  expect((await detail(page).boundingBox()).height).toBeGreaterThan(320);
  await expect(button(page, 'Done, next')).toBeInViewport({ ratio: 1 });
});

test('a long review is read, noted and shared by touch, and the list keeps the place', async ({ page }) => {
  test.slow();
  await openReview(page, longPlan());
  await rows(page).first().tap();
  await button(page, 'Note').tap();
  await noteField(page).fill('Never on a Friday');
  for (let step = 0; step < 14; step++) await button(page, 'Done, next').tap();
  const address = decodeURIComponent(page.url().split('plan%3A')[1]);
  await button(page, 'Back to the list').tap();
  await expect(row(page, address)).toBeInViewport();
  await expect(page.getByText(/^14 of \d+ viewed/)).toBeAttached();

  await button(page, 'Share').tap();
  await button(page, 'Copy link').tap();
  await expect(page.getByRole('dialog').getByRole('status')).toHaveText('Copied.');
  await page.goto(await clipboard(page));
  await expect(page.locator('[data-notice=shared]')).toBeVisible();
  await button(page, '1 note').tap();
  await expect(rows(page)).toHaveCount(1);
  await expect(rows(page)).toBeInViewport();
  await rows(page).tap();
  await expect(detail(page)).toContainText('Never on a Friday');
});
