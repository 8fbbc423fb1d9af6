/** How much longer the next change takes to paint than the editor alone needs for the same texts. */
import { readFileSync } from 'node:fs';
import { withSite } from '../../scripts/site';
import { renderSides } from '../../src/core/view/sides';
import { reviewOf } from '../support/review';
import { largePlan } from './plans';

const STEPS = 31;
const FRAME = 1000 / 60;
const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];

/** These two run in the page. A task after a frame's callbacks runs once that frame is painted. */
async function stepThrough(steps) {
  const results = [];
  while (results.length < steps) {
    await new Promise((resolve) => setTimeout(resolve, 100));
    const previous = document.querySelector('.modified .monaco-editor').dataset.uri;
    const start = performance.now();
    document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'j', bubbles: true }));
    do await new Promise(requestAnimationFrame);
    while (document.querySelector('.modified .monaco-editor').dataset.uri === previous);
    await new Promise((resolve) => setTimeout(resolve));
    results.push({ address: document.querySelector('[data-detail]').dataset.detail, time: performance.now() - start });
  }
  return results;
}

async function drawAlone(texts) {
  const chunk = performance.getEntriesByType('resource').find(({ name }) => /diff-editor.*\.js$/.test(name));
  const editor = new (await import(chunk.name)).DiffEditor();
  const { width, height } = document.querySelector('[data-detail]').getBoundingClientRect();
  const box = document.createElement('div');
  box.style.cssText = `position: fixed; top: 0; width: ${width}px; height: ${height}px; container-type: size`;
  document.body.replaceChildren(box);
  editor.attach(box);
  const times = [];
  for (const { before, after } of texts) {
    await new Promise((resolve) => setTimeout(resolve, 100));
    const start = performance.now();
    await editor.show({ before, after, marks: [], split: true, keepsScroll: false });
    await new Promise(requestAnimationFrame);
    await new Promise((resolve) => setTimeout(resolve));
    times.push(performance.now() - start);
  }
  return times;
}

export default () =>
  withSite(async (browser, url) => {
    const plan = largePlan(10_000);
    const { changes } = await reviewOf({ name: 'plan.json', bytes: readFileSync(plan) });
    const page = await browser.newPage({ viewport: { width: 1360, height: 860 } });
    page.setDefaultTimeout(120_000);
    await page.goto(url);
    await page.setInputFiles('input[type=file]', plan);
    await page.locator('[data-diff][aria-busy=false]').waitFor();
    await page.getByText('Saved in this browser').waitFor();

    const steps = await page.evaluate(stepThrough, STEPS);
    const texts = steps.map(({ address }) => {
      const change = changes.find((each) => each.address === address && each.section === 'plan');
      return renderSides(change, { view: 'semantic', folding: {} });
    });
    const alone = await page.evaluate(drawAlone, texts);
    const extra = median(steps.map(({ time }) => time)) - median(alone);
    return [
      { name: 'painting the next change, beyond the editor alone', value: extra / FRAME, unit: 'frames', atMost: 2 },
    ];
  });
