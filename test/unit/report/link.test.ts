import { deflateRawSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { htmlReport } from '../../../src/core/report/html';
import { checksum, MAX_UNPACKED_BYTES, packLink, packReview, unpackLink } from '../../../src/core/report/link';
import { linkLengthProblem } from '../../../src/core/report/link-length';
import { markdownReport } from '../../../src/core/report/markdown';
import { textReport } from '../../../src/core/report/text';
import { trimForSharing } from '../../../src/core/review/share';
import { corpusReviews, retag, reviewOfChanges, SHARE_DEFAULTS } from '../../support/changes';

const corpus = await corpusReviews();
const small = await reviewOfChanges(retag('aws_instance.web["a&b #1"]'));

function forged(text) {
  const data = deflateRawSync(text).toString('base64url');
  return `1.${data}.${checksum(data)}`;
}

test('every review of the corpus comes out of a link as it went in', () => {
  for (const { name, review } of corpus) expect(unpackLink(packReview(review)), name).toEqual(review);
});

test('no export holds a secret of the corpus', () => {
  const checks = corpus.filter(({ secrets }) => secrets?.length);
  expect(checks.length).toBeGreaterThan(5);
  for (const { name, review, secrets } of checks) {
    const whole = trimForSharing(review, { ...SHARE_DEFAULTS, noise: true, unchangedAttributes: true });
    const options = { all: true, unchangedAttributes: true };
    const exports = [
      JSON.stringify(unpackLink(packReview(whole))),
      textReport(review, options),
      markdownReport(review, options),
    ].join();
    const shown = secrets.filter(
      (secret) => exports.includes(secret) || exports.includes(JSON.stringify(secret).slice(1, -1)),
    );
    expect(shown, name).toEqual([]);
  }
});

test('twenty changes of the corpus take under 3,000 characters, on average', () => {
  const plans = corpus.filter(({ inputs }) => inputs[0] === 'plan.json');
  const shared = plans
    .map(({ review }) => trimForSharing(review, SHARE_DEFAULTS))
    .filter(({ changes }) => changes.length >= 8);
  const total = (measure) => shared.reduce((sum, review) => sum + measure(review), 0);
  expect((20 * total((review) => packReview(review).length)) / total(({ changes }) => changes.length)).toBeLessThan(
    3000,
  );
});

test('a link can point at one change', () => {
  const url = new URL(packLink(small, 'https://example.com/app/#old', small.changes[0].id));
  const fragment = new URLSearchParams(url.hash.slice(1));
  expect(url.pathname).toBe('/app/');
  expect(fragment.get('change')).toBe(unpackLink(fragment.get('r')).changes[0].id);
});

test('every cut and every edit of one character is noticed', () => {
  const payload = packReview(small);
  for (let at = 0; at < payload.length; at++) {
    const edited = payload.slice(0, at) + (payload[at] === 'a' ? 'b' : 'a') + payload.slice(at + 1);
    for (const broken of [payload.slice(0, at), edited]) expect(() => unpackLink(broken)).toThrow(/cut off or damaged/);
  }
});

test('a link that mail has wrapped, or that ends a sentence, still opens', () => {
  const payload = packReview(small);
  expect(unpackLink(`${payload.slice(0, 30)}%20${payload.slice(30, 60)}\r\n${payload.slice(60)}).`)).toEqual(small);
});

test.each([
  ['a newer format', '2.anything', /newer format/],
  ['no JSON', forged('{'), /damaged/],
  ['other JSON', forged('{"changes":[null]}'), /damaged/],
  ['no review', forged('{"changes":[]}'), /format is missing/],
  ['a deep tree', forged(`{"changes":[{"tree":${'[7,0,'.repeat(9999)}[1,0]${']'.repeat(9999)}}]}`), /too deeply/],
  ['a bomb', forged(Buffer.alloc(MAX_UNPACKED_BYTES + 1, ' ')), /64 MiB/],
])('refuses %s', (_, payload, message) => {
  expect(() => unpackLink(payload)).toThrow(message);
});

test('says where a link is too long', () => {
  const places = [4000, 4001, 80_001].map((length) => linkLengthProblem('x'.repeat(length))?.tooLongFor);
  expect(places).toEqual([undefined, 'chat', 'browser']);
});

test('an HTML report holds the review as inert text, and can be its own template', async () => {
  const hostile = await reviewOfChanges(retag('aws_instance.web', '</script>$&'));
  const template = '<body><script id="plansift-review" type="text/plain"></script></body>';
  const [, payload] = /^<body><script [^<>]+>([\w.-]+)<\/script><\/body>$/.exec(
    htmlReport(htmlReport(template, small), hostile),
  );
  expect(unpackLink(payload)).toEqual(hostile);
  expect(() => htmlReport('<body>', small)).toThrow(/no place for a review/);
});
