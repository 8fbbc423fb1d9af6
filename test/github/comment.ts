/** Our comments through cmark-gfm, the renderer that GitHub uses. It must be on the PATH. */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { markdownReport } from '../../src/core/report/markdown';
import { matters } from '../../src/core/review/predicates';
import { trimForSharing } from '../../src/core/review/share';
import { allow, corpusReviews, retag, reviewOfChanges, SHARE_DEFAULTS, update, widen } from '../support/changes';
import { policy, resource } from '../support/plans';

const EXTENSIONS = ['table', 'strikethrough', 'autolink', 'tagfilter', 'tasklist'].flatMap((name) => ['-e', name]);
const OWN_TAGS = 'h2 ul li p br strong code pre details summary table thead tbody tr th td blockquote'.split(' ');
const ENTITIES = { lt: '<', gt: '>', quot: '"', amp: '&' };

const render = (markdown) =>
  execFileSync('cmark-gfm', ['--unsafe', ...EXTENSIONS], { input: markdown, encoding: 'utf8' });
const tagsOf = (html) => [...html.matchAll(/<(\/?\w+)/g)].map(([, name]) => name);
const textOf = (html) => html.replace(/<[^>]*>/g, '').replace(/&(\w+);/g, (_, name) => ENTITIES[name]);
const proseOf = (html) => textOf(html.replace(/<code[^>]*>.*?<\/code>/gs, ''));

function assertWellRendered(html, name) {
  assert.deepEqual(
    tagsOf(html).filter((tag) => !OWN_TAGS.includes(tag.replace('/', ''))),
    [],
    name,
  );
  assert.doesNotMatch(proseOf(html), /`|\*\*|\| ---|\\$/m, name);
  assert.match(
    tagsOf(html)
      .filter((tag) => tag.endsWith('details'))
      .join(''),
    /^(details\/details)*$/,
    name,
  );
}

test('every comment of the corpus renders as it was meant, and names what matters', async () => {
  for (const { name, review } of await corpusReviews(({ inputs }) => /^plan\.(json|txt)$/.test(inputs[0]))) {
    const html = render(markdownReport(review));
    assertWellRendered(html, name);
    assert.doesNotMatch(html, /<code>[“”]|[“”]<\/code>/, name);
    const text = textOf(html);
    assert.deepEqual(
      review.changes.filter((each) => matters(each) && !text.includes(each.address)),
      [],
      name,
    );
  }
});

test('a fold holds its table and its diff, and a consequence is below its cause', async () => {
  const html = render(markdownReport(await reviewOfChanges(widen('aws_iam_policy.app'))));
  assert.match(html, /<details>.*<table>.*s3:PutObject.*<\/table>.*<code class="language-diff">.*<\/details>/s);
  const [{ review }] = await corpusReviews(({ name }) => name === 'iam-module-depends-on/plan.json');
  assert.match(render(markdownReport(review)), /Changed:[^\n]*\n<ul>\n<li><strong>What follows:.*\n<li><strong>Fix:/);
});

test('hostile text in a value, a key, an address and a note stays text', async () => {
  const report = async (text) => {
    const key = JSON.stringify(text);
    const review = await reviewOfChanges(
      update(`acme_app.a[${key}]`, { tags: { [text]: 'a' } }, { tags: { [text]: text } }),
      update(
        'aws_iam_policy.a',
        { policy: policy() },
        { policy: policy(allow('s3:PutObject', `arn:aws:s3:::${text}`)) },
      ),
      resource(`acme_app.b[${key}]`, { before: { id: text } }),
    );
    const notes = [{ changeId: 'plan:aws_iam_policy.a', text }];
    return render(markdownReport(trimForSharing(review, { ...SHARE_DEFAULTS, notes })));
  };
  const markup = (html) => tagsOf(html).filter((tag) => !tag.endsWith('code'));
  const plain = markup(await report('plain'));
  for (const text of [
    '` @team #1 `',
    '</details><img src=x>',
    '[a](b) www.a.com ~~b~~',
    '``` | **b** \\|',
    '- [ ] a@b.co',
  ]) {
    const html = await report(text);
    assert.deepEqual(markup(html), plain, text);
    assert.doesNotMatch(proseOf(html), /[@#]/, text);
  }
});

test('a shortened comment still closes its folds, and names every change', async () => {
  const changes = Array.from({ length: 1500 }, (_, index) => retag(`aws_instance.web[${index}]`, `${index}`));
  const html = render(markdownReport(await reviewOfChanges(...changes)));
  assertWellRendered(html, 'shortened');
  const text = textOf(html);
  assert.match(text, /Shortened/);
  assert.deepEqual(
    changes.filter(({ address }) => !text.includes(address)),
    [],
  );
});
