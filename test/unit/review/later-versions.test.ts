import { expect, test } from 'vitest';
import { packReview, unpackLink } from '../../../src/core/report/link';
import { markdownReport } from '../../../src/core/report/markdown';
import { textReport } from '../../../src/core/report/text';
import { runGate } from '../../../src/core/review/gate';
import { openReview } from '../../../src/core/review/open';
import { renderSides } from '../../../src/core/view/sides';
import { laterReview } from '../../support/later-review';

test('what a later version adds is shown plainly in both reports, also through a link', async () => {
  const opened = openReview(await laterReview());
  for (const review of [opened, unpackLink(packReview(opened))]) {
    for (const report of [textReport(review, { all: true }), markdownReport(review, { all: true })]) {
      for (const text of ['quota-exceeded', 'Too many queues', 'dns-delegation', 'example.org', 'Audit', 'histogram'])
        expect(report).toContain(text);
      expect(report).not.toMatch(/undefined|Deny/);
    }
  }
  expect(renderSides(opened.changes[1], { view: 'semantic' }).after).toContain('histogram');
});

test('a word that this version does not know never passes a gate', async () => {
  const review = openReview(await laterReview());
  expect(review.changes).toMatchObject([{ access: 'undecided' }, { verdict: 'real', action: 'other' }]);
  expect(review.findings).toMatchObject([{ id: 'quota-exceeded', severity: 'high' }]);
  expect(runGate(review, { detailed: false, failOn: ['wider'] }).code).toBe(2);
});
