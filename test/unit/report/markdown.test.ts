import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { MARKDOWN_LIMIT, markdownReport } from '../../../src/core/report/markdown';
import { inline, table } from '../../../src/core/report/markdown-syntax';
import { applyMutes } from '../../../src/core/review/mute';
import { allow, corpusReviews, reorder, retag, reviewOfChanges, update, widen } from '../../support/changes';
import { policy, resource } from '../../support/plans';

const parser = new MarkdownIt({ html: true, linkify: true });
const tokensOf = (markdown) => parser.parse(markdown, {}).flatMap((token) => [token, ...(token.children ?? [])]);
const typesOf = (markdown) => tokensOf(markdown).map(({ type }) => type);
const proseOf = (markdown) =>
  tokensOf(markdown)
    .flatMap(({ type, content }) => (type === 'text' ? [content] : []))
    .join(' ');

const PIECES = [
  '`',
  '```',
  '|',
  '\\',
  '@team',
  '#1',
  '<b>',
  '</details>',
  '[a](b)',
  '*',
  '_',
  '~~',
  '$',
  '&lt;',
  '\n',
  '\r',
  ' ',
  '(',
  ')',
  '.',
  ':',
  '1',
  'a',
  '-',
  '/merge',
  'www.a.com',
  '> ',
  '!',
  '"',
];
const hostileText = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 8 })
  .map((pieces) => pieces.join(''));

test('any text stays text, in a paragraph and in a table', () => {
  const staysText = (text) => {
    const written = inline(text);
    const plain = ['paragraph_open', 'inline', 'text', 'code_inline', 'paragraph_close'];
    expect(typesOf(written).filter((type) => !plain.includes(type))).toEqual([]);
    expect(proseOf(written)).not.toMatch(/[@#$<&/`]|www|:\w/);
    const cells = tokensOf(table(['a', 'b'], [[written, 'end']])).filter(({ type }) => type === 'inline');
    expect(cells.map(({ content }) => content)).toEqual(['a', 'b', written.replaceAll('\\|', '\\\\u007c'), 'end']);
  };
  fc.assert(fc.property(hostileText, staysText), { seed: 2, numRuns: 3000 });
});

test('hostile text in every place adds no markup and no mention', async () => {
  const report = async (text) => {
    const address = `aws_iam_policy.a[${JSON.stringify(text)}]`;
    const after = { policy: policy(allow('s3:PutObject', `arn:aws:s3:::${text}`)), note: `one\n${text}` };
    const review = await reviewOfChanges(
      update(address, { policy: policy(allow('s3:GetObject')), note: 'one\n' }, after),
    );
    const notices = [{ id: text, message: text, unit: text, addresses: [text] }];
    return markdownReport({ ...applyMutes(review, [{ address: text, attribute: text, reason: text }]), notices });
  };
  const markup = (markdown) => typesOf(markdown).filter((type) => type !== 'text' && type !== 'code_inline');
  const hostile = await report('x | @team\n```\n# [a](b) </details><img src=x> **b** \u001b[2K');
  expect(markup(hostile)).toEqual(markup(await report('plain')));
  expect(proseOf(hostile)).not.toContain('@');
  expect(hostile).not.toContain('\u001b');
});

test('the only HTML in a report of the corpus is the folds', async () => {
  for (const { name, review } of await corpusReviews(({ inputs }) => inputs[0] === 'plan.json')) {
    const tokens = tokensOf(markdownReport(review, { all: true }));
    const foreign = tokens.filter(
      ({ type, content }) =>
        /^(html|link|image|code_block)/.test(type) &&
        !/^(<details><summary>[\w ,'()]+<\/summary>|<\/details>)\n$/.test(content),
    );
    expect(foreign, name).toEqual([]);
  }
});

test('has permission tables, folded diffs, noise by reason and the link', async () => {
  const review = await reviewOfChanges(reorder('aws_iam_policy.quiet'), widen('aws_iam_policy.app'));
  const markdown = markdownReport(review, { link: 'https://example.com/a(b)/#r=1' });
  const html = parser.render(markdown);
  expect(html).toMatch(
    /<td><strong>gained<\/strong><\/td>\s*<td>Allow<\/td>\s*<td><code>s3:PutObject<\/code> \(write\)/,
  );
  expect(html).toMatch(/<details>.*language-diff.*<\/details>/s);
  expect(html).toContain('href="https://example.com/a(b)/#r=1"');
  expect(markdown).toContain('in 1 change');
  expect(markdown).not.toMatch(/quiet|Shortened/);
});

test('leaves out unchanged attributes unless asked', async () => {
  const review = await reviewOfChanges(
    update('acme_app.a', { size: 1, host: 'private' }, { size: 2, host: 'private' }),
  );
  expect(markdownReport(review)).not.toContain('private');
  expect(markdownReport(review, { unchangedAttributes: true })).toContain('private');
});

const many = (count, change) =>
  Array.from({ length: count }, (_, index) => change(`aws_instance.web[${index}]`, index));
const lines = (word) => Array.from({ length: 9000 }, (_, index) => `${word} ${index}`).join('\n');

test.each([
  ['too many details', many(500, (address, index) => retag(address, `é${index}`)), true],
  ['no room for a link beside the names', many(2500, (address, index) => retag(address, `${index}`)), true],
  ['one edit on a great many', many(2650, (address) => retag(address)), true],
  ['too many names', many(4000, (address, index) => retag(address, `${index}`)), false],
  ['one enormous line', [retag('aws_instance.web', '😀 '.repeat(90_000))], true],
  ['one enormous diff', [retag('aws_instance.web', lines('line'))], true],
])('fits a comment with %s, and keeps the worst on top', async (_, changes, namesAll) => {
  const review = await reviewOfChanges(...changes, resource('aws_db_instance.orders', { before: { id: 'a' } }));
  const markdown = markdownReport(review, { link: `https://example.com/#r=${'a'.repeat(9000)}` });
  expect(Buffer.byteLength(markdown)).toBeLessThanOrEqual(MARKDOWN_LIMIT);
  expect(markdown.isWellFormed()).toBe(true);
  expect(markdown).toMatch(
    /Critical.*orders.*DeployedAt.*(Open this review|too large for a link).*Shortened.*Destroyed.*orders.*Changed/s,
  );
  expect(changes.every(({ address }) => markdown.includes(address))).toBe(namesAll);
  expect(/^… and \d+ more$/m.test(markdown)).toBe(!namesAll);
  expect(markdown.split('<details>').length).toBe(markdown.split('</details>').length);
});

test('says so when the link would fill the comment', async () => {
  const markdown = markdownReport(await reviewOfChanges(), { link: 'a'.repeat(MARKDOWN_LIMIT) });
  expect(markdown).toContain('too large for a link');
});

test("GitHub's other way to name an issue becomes code", () => {
  expect(inline('see GH-7')).toBe('see `GH-7`');
});
