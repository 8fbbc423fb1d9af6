/** Takes docs/screenshot.png from the built site. */
import { fileURLToPath } from 'node:url';
import { withSite } from './site';

await withSite(async (browser, url) => {
  const page = await browser.newPage({ viewport: { width: 1360, height: 820 }, deviceScaleFactor: 1.5 });
  await page.goto(url);
  await page.getByRole('button', { name: /^A saved plan/ }).click();
  await page.locator('[data-address$=\'objects["search"]\'][data-verdict=real]').click();
  await page.locator('.line-insert').first().waitFor();
  await page.getByText('Saved in this browser').waitFor();
  await page.mouse.move(0, 0);
  // Monaco colours its text when the page is idle, and has no event for that.
  await page.waitForTimeout(3000);
  await page.screenshot({ path: fileURLToPath(new URL('../docs/screenshot.png', import.meta.url)) });
});
