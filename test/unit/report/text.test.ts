import { expect, test } from 'vitest';
import { inertJson, inertLine } from '../../../src/core/report/inert';
import { textReport } from '../../../src/core/report/text';
import { applyMutes } from '../../../src/core/review/mute';
import { compareWithEarlier } from '../../../src/core/review/since';
import { matters } from '../../../src/core/view/summary';
import { corpusReviews, reorder, retag, reviewOfChanges, update, widen } from '../../support/changes';
import { corpusFile } from '../../support/fixtures';
import { planFile, resource } from '../../support/plans';
import { reviewOf } from '../../support/review';

const reportOf = async (path, options) => textReport(await reviewOf(corpusFile(path)), options);

test('names every change that matters, and with --all every change', async () => {
  for (const { name, review } of await corpusReviews()) {
    const missing = (text, changes) => changes.filter(({ address }) => !text.includes(` ${inertLine(address)}`));
    expect(missing(textReport(review), review.changes.filter(matters)), name).toEqual([]);
    expect(missing(textReport(review, { all: true }), review.changes), name).toEqual([]);
  }
});

test("does not count a state's outputs among its resources", async () => {
  const text = await reportOf('format-secrets/after.tfstate');
  expect(text).toMatch(/^One state with 12 resources,.*RESOURCES AND OUTPUTS \(14\)/s);
});

test('says why an attachment stands among the widenings', async () => {
  const text = await reportOf('iam-for-each-growth/plan.json');
  expect(text).toContain('+ aws_iam_role_policy_attachment.launch["dune"]  create · access: wider\n');
});

test('puts findings first, then destroys, then widenings, and only counts the noise', async () => {
  const text = textReport(
    await reviewOfChanges(
      resource('aws_instance.fresh', { after: { ami: 'a' } }),
      reorder('aws_iam_policy.quiet'),
      retag('aws_instance.tagged'),
      widen('aws_iam_policy.wide'),
      ...['a', 'b'].map((name) => resource(`aws_db_instance.${name}`, { before: { id: name } })),
    ),
  );
  expect(text).toMatch(/^5 real changes · 2 destroyed · 1 widens access\n\nCritical.*\n\n5 real · 1 noise\n/s);
  expect(text).toContain('Terraform: 1 to add, 3 to change, 2 to destroy · managed resources: 1 fewer');
  expect(text).toMatch(
    /data-loss · 2 resources.*DESTROYED.*\.wide.*gained {2}Allow s3:PutObject \(write\).*was not allowed.*\.tagged.*\.fresh.*in 1 change/s,
  );
  expect(text).not.toContain('quiet');
});

test.each([
  [
    'iam-for-each-growth/plan.json',
    /probably allows s3:DeleteObject.*10 reads.*Fix: .*A guess.*\+ +"s3:DeleteObject".*Assumes:/s,
  ],
  ['iam-attachments-migration-exact/plan.json', /ACCESS BY IDENTITY.*access: same/s],
  ['format-drift-deleted/plan.json', /Applying this plan reverts it/],
  ['format-refactor/plan.json', /Moved from /],
  ['format-states/before.tfstate', /^One state with \d+ resources/],
  ['format-no-changes/plan.json', /^No changes\n/],
  ['format-no-changes/plan.txt', /^No changes planned\n.*does not mark what is sensitive.*may leave drift out/s],
  ['format-errored/plan.json', /^Partial input.*\[errored\]/s],
])('%s', async (path, expected) => {
  expect(await reportOf(path)).toMatch(expected);
});

test('a failed plan without changes does not read as "no changes"', async () => {
  expect(textReport(await reviewOf(planFile([], { errored: true })))).not.toMatch(/no changes|nothing but/i);
});

test('advice is one line below the changes, and can be switched off', async () => {
  const path = 'iam-managed-policy-arns-deprecated/plan.json';
  expect(await reportOf(path)).toMatch(/\nADVICE\n.*deprecated-argument.*\n$/);
  expect(await reportOf(path, { advice: false })).not.toContain('deprecated-argument');
});

test('gives a likely rename its moved block', async () => {
  const values = { bucket: 'reports', acl: 'private', region: 'eu-west-1' };
  const review = await reviewOfChanges(
    resource('aws_s3_bucket.old', { before: values }),
    resource('aws_s3_bucket.new', { after: values }),
  );
  expect(textReport(review)).toMatch(/moved \{\s+from = aws_s3_bucket.old\s+to += aws_s3_bucket.new/);
});

test('shows like changes once, names mute rules, and counts what still stands', async () => {
  const review = await reviewOfChanges(retag('aws_instance.a'), retag('aws_instance.b'));
  expect(textReport(review).match(/\+ .*tuesday/g)).toHaveLength(1);
  const muted = applyMutes(review, [{ address: '*', attribute: 'tags', reason: 'Set by the pipeline' }]);
  expect(textReport(muted)).toMatch(/^Nothing but muted changes.*tags {2}of \* · 2 matches · Set by the pipeline/s);
  const again = textReport(compareWithEarlier(review, await reviewOfChanges(retag('aws_instance.a'))));
  expect(again).toContain('1 new, 0 different, 0 gone. 1 real change still stands.');
  expect(again).not.toContain('aws_instance.a');
});

test('keeps controls, forged lines and runner commands inert, also in JSON', async () => {
  const hostile = '::error::a\u001b[2K\u009b\u202e\r\nFORGED ##[error] ##vso[task.complete]';
  const change = { ...update('acme_app.a', { [hostile]: 'a' }, { [hostile]: hostile }), address: hostile };
  const review = {
    ...(await reviewOfChanges(change)),
    notices: [{ id: 'warning', message: 'a', addresses: [hostile] }],
  };
  for (const output of [textReport(review), inertJson(review)]) {
    expect(output).toContain('FORGED');
    expect(output).not.toMatch(/(?!\n)[\p{Cc}\u202e]|^\s*(FORGED|::)|##(vso)?\[/mu);
  }
  expect(JSON.parse(inertJson(review))).toEqual(review);
});

test('the headline tells of access that an attachment grants, and a line names an unknown action', async () => {
  const after = { role: 'deploy', policy_arn: 'arn:aws:iam::aws:policy/ReadOnlyAccess' };
  const review = await reviewOfChanges(
    resource('aws_iam_role_policy_attachment.a', { after }),
    update('acme_app.a', {}, {}, { actions: ['rotate'] }),
  );
  expect(textReport(review)).toMatch(/^2 real changes · 1 widens access\n.*does not know: rotate/s);
});
