/**
 * How much longer the next change takes to paint than Monaco alone needs for the same texts. The steps are a reader's, with a
 * pause between them in which the page prepares the next change.
 */
import { readFileSync } from 'node:fs';
import { withSite } from '../../scripts/site';
import { OPTIONS } from '../../src/app/detail/monaco/options';
import { renderSides } from '../../src/core/view/sides';
import { reviewOf } from '../support/review';
import { median } from './median';
import { largePlan } from './plans';

const STEPS = 31;
const FRAME = 1000 / 60;

/** These two run in the page. A task after a frame's callbacks runs once that frame is painted. */
async function stepThrough(steps) {
  const results = [];
  while (results.length < steps) {
    await new Promise((resolve) => setTimeout(resolve, 250));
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

/** Monaco's own calls and nothing of ours, in an empty page, at the size and with the options that the pane has. */
async function drawAlone({ texts, options }) {
  const { editor } = window.monaco;
  const { width, height } = document.querySelector('.monaco-diff-editor').getBoundingClientRect();
  const box = document.createElement('div');
  box.style.cssText = `width: ${width}px; height: ${height}px`;
  document.body.replaceChildren(box);
  const bare = editor.createDiffEditor(box, options);
  const times = [];
  for (const { before, after } of texts) {
    await new Promise((resolve) => setTimeout(resolve, 250));
    const start = performance.now();
    const [original, modified] = [before, after].map((text) => editor.createModel(text, 'plansift'));
    const viewModel = bare.createViewModel({ original, modified });
    await viewModel.waitForDiff();
    bare.setModel(viewModel);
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
    await page.addInitScript(() => (window.MonacoEnvironment = { globalAPI: true }));
    await page.goto(url);
    await page.setInputFiles('input[type=file]', plan);
    await page.locator('[data-diff][aria-busy=false]').waitFor();
    await page.getByText('Saved in this browser').waitFor();

    const steps = await page.evaluate(stepThrough, STEPS);
    const texts = steps.map(({ address }) => {
      const change = changes.find((each) => each.address === address && each.section === 'plan');
      return renderSides(change, { view: 'semantic', folding: {} });
    });
    const alone = await page.evaluate(drawAlone, { texts, options: OPTIONS });
    const extra = median(steps.map(({ time }) => time)) - median(alone);
    return [
      { name: 'Monaco alone, for the same texts', value: median(alone), unit: 'ms' },
      { name: 'painting the next change, beyond Monaco alone', value: extra / FRAME, unit: 'frames', atMost: 2 },
    ];
  });
