/** These fixtures were written by the first version. If a test here fails, old links and files break: never rewrite them. */
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { unpackLink } from '../../../src/core/report/link';
import phrases from '../../../src/core/report/link-dictionary.json';
import { textReport } from '../../../src/core/report/text';
import { openReview } from '../../../src/core/review/open';

const fixture = (name) => readFileSync(`test/fixtures/format-1/${name}`, 'utf8');
const written = JSON.parse(fixture('review.json'));

test('a Review file of format 1 opens as it was written, and can be reported', () => {
  const review = openReview(JSON.parse(fixture('review.json')));
  expect(review).toEqual(written);
  expect(textReport(review, { all: true })).toContain('s3:DeleteObject');
});

test('a link of format 1 holds that same review', () => {
  expect(unpackLink(fixture('link.txt').split('#r=')[1])).toEqual(written);
});

test("the link's dictionary is frozen", () => {
  expect(createHash('sha256').update(phrases.join('')).digest('hex')).toBe(
    'e566089a99093762a8e97ac812f67cca63dc585b5e5c41b0b375d564878ed510',
  );
});
