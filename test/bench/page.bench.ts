/** The page on the 10,000-resource plan, against reading and parsing the same file in a worker of the same browser. */
import { basename } from 'node:path';
import { withSite } from '../../scripts/site';
import { median } from './median';
import { largePlan } from './plans';

const ROUNDS = 5;

/** Runs in the page. */
function watch() {
  window.blocks = [];
  new PerformanceObserver((list) => window.blocks.push(...list.getEntries())).observe({ type: 'longtask' });
  for (const type of ['change', 'popstate']) addEventListener(type, () => (window.began = performance.now()), true);
  new MutationObserver(() => {
    if (!(window.listed > window.began) && document.querySelector('[data-address]')) window.listed = performance.now();
  }).observe(document, { childList: true, subtree: true });
}

async function baseline(browser, plan) {
  const page = await browser.newPage();
  await page.setContent('<input type="file">');
  await page.setInputFiles('input', plan);
  const time = await page.evaluate(() => {
    const code = `onmessage = async ({ data }) => {
      const start = performance.now();
      JSON.parse(await data.text());
      postMessage(performance.now() - start);
    }`;
    const worker = new Worker(URL.createObjectURL(new Blob([code])));
    worker.postMessage(document.querySelector('input').files[0]);
    return new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
  });
  await page.close();
  return time;
}

/** One visit in a fresh profile. */
async function visit(browser, url, plan) {
  const parse = await baseline(browser, plan);
  const page = await browser.newPage();
  page.setDefaultTimeout(300_000);
  const timeToList = async () => {
    await page.waitForFunction(() => window.listed > window.began);
    return page.evaluate(() => window.listed - window.began);
  };
  // The browser reports no task under 50 ms, so 0 means that none was that long.
  const longestBlock = () =>
    page.evaluate(() => {
      const since = window.blocks.splice(0).filter(({ startTime }) => startTime >= window.began);
      return Math.max(0, ...since.map(({ duration }) => duration));
    });

  await page.addInitScript(watch);
  await page.goto(url);
  // A first visit stores the offline copy, in less time than a user needs to find a file.
  await page.evaluate(() => navigator.serviceWorker.ready);

  await page.setInputFiles('input[type=file]', plan);
  const load = await timeToList();
  await page.locator('.line-insert').first().waitFor();
  const loadBlock = await longestBlock();
  await page.getByText('Saved in this browser').waitFor();

  await longestBlock();
  // The first letters match nearly all, which opens every group, and the last word is searched for in the values.
  await page.keyboard.type('/module role amazonaws', { delay: 100 });
  await page
    .getByText(/^[1-9][\d,]* changes found/)
    .first()
    .waitFor();
  await page.keyboard.press('Escape');
  await page.getByRole('treeitem', { name: /^Destroyed/i }).waitFor();
  await page.waitForTimeout(200);
  const filterBlock = await longestBlock();

  await page.goto(url);
  await page.getByRole('link', { name: basename(plan) }).click();
  const reopen = await timeToList();
  await page.close();
  return { parse, load, loadBlock, filterBlock, reopen };
}

export default () =>
  withSite(async (browser, url) => {
    const visits = [];
    while (visits.length < ROUNDS) visits.push(await visit(browser, url, largePlan(10_000)));
    const of = (figure) => median(visits.map((each) => each[figure]));
    const [small, huge] = [await visit(browser, url, largePlan(1000)), await visit(browser, url, largePlan(50_000))];
    return [
      { name: 'baseline: read and JSON.parse 10,000 resources in a worker', value: of('parse'), unit: 'ms' },
      { name: 'from drop to a usable list', value: of('load') / of('parse'), unit: '×', atMost: 1.8 },
      {
        name: 'longest block from drop to first diff, in any run',
        value: Math.max(...visits.map(({ loadBlock }) => loadBlock)),
        unit: 'ms',
        atMost: 100,
      },
      { name: 'longest block while filtering', value: of('filterBlock'), unit: 'ms', atMost: 50 },
      { name: 'reopening the saved review', value: of('reopen') / of('parse'), unit: '×', atMost: 0.5 },
      { name: 'drop to list, from 1,000 to 10,000 resources', value: of('load') / small.load, unit: '×', atMost: 10 },
      { name: 'drop to list, from 10,000 to 50,000 resources', value: huge.load / of('load'), unit: '×', atMost: 5 },
    ];
  });
