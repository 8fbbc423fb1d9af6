import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { openReview } from '../../../src/core/review/open';
import { trimForSharing } from '../../../src/core/review/share';
import {
  allow,
  corpusReviews,
  reorder,
  retag,
  reviewOfChanges,
  SHARE_DEFAULTS,
  update,
  viaJson,
} from '../../support/changes';
import { corpusFile } from '../../support/fixtures';
import { policy } from '../../support/plans';
import { reviewOf } from '../../support/review';

const share = (review, options) => trimForSharing(review, { ...SHARE_DEFAULTS, ...options });
const sharedText = (review, options) => JSON.stringify(share(review, options));

test('leaves out unchanged attributes, also inside documents, unless asked', async () => {
  const side = (size) => ({ size, host: 'private-host', settings: JSON.stringify({ size, owner: 'private-owner' }) });
  const review = await reviewOfChanges(update('acme_app.a', side(1), side(2)));
  expect(sharedText(review)).not.toMatch(/private-/);
  expect(sharedText(review, { unchangedAttributes: true })).toMatch(/private-host.*private-owner/);
});

test('keeps a changed statement whole, and no other', async () => {
  const side = (actions) => ({
    policy: policy(allow(actions, 'arn:aws:s3:::kept/*'), allow('sqs:SendMessage', 'arn:aws:sqs:*:*:private')),
  });
  const review = await reviewOfChanges(
    update('aws_iam_policy.a', side(['s3:GetObject']), side(['s3:GetObject', 's3:PutObject'])),
  );
  const tree = JSON.stringify(share(review).changes[0].tree);
  expect(tree).toMatch(/Allow.*s3:GetObject.*s3:::kept/);
  expect(sharedText(review)).not.toContain('private');
});

test('leaves out noise with its rules, and counts it, also when passed on', async () => {
  const review = await reviewOfChanges(reorder('aws_iam_policy.a'), retag('aws_instance.b'));
  expect(share(review, { noise: true }).rules).toEqual(review.rules);
  const again = share(share(review), { noise: true, unchangedAttributes: true });
  expect(again.rules).toEqual({});
  expect(again.shared).toMatchObject({ leftOut: { noise: 1 }, unchangedAttributes: false });
});

test.each(['iam-for-each-growth', 'iam-security-review', 'iam-permission-race', 'iam-attachments-migration-botched'])(
  'no id or finding points at a change that is held back: %s',
  async (name) => {
    const review = await reviewOf(corpusFile(`${name}/plan.json`));
    for (const { id, address, verdict } of review.changes.filter((change) => change.verdict === 'real')) {
      const shared = share(review, { without: [id], notes: [{ changeId: id, text: 'private note' }] });
      expect(JSON.stringify(shared)).not.toContain(JSON.stringify(id));
      expect(JSON.stringify(shared)).not.toContain('private note');
      expect(shared.findings.map((finding) => finding.address)).not.toContain(address);
      expect(shared.shared.leftOut[verdict]).toBe(1);
      expect(shared.notices.some((notice) => notice.id === 'left-out')).toBe(
        shared.findings.length < review.findings.length,
      );
    }
  },
);

test("a review that is passed on keeps the first sender's notes beside the second's", async () => {
  const review = await reviewOf(corpusFile('iam-policy-rewritten/plan.json'));
  const [a, b] = review.changes.filter(({ verdict }) => verdict === 'real').map(({ id }) => id);
  const note = (changeId, text) => ({ changeId, text });
  const first = share(review, { notes: [note(a, 'Why?'), note(b, 'Fine')] });
  expect(share(first, { notes: [note(a, 'Because.')] }).shared.notes).toEqual([
    note(a, 'Why?\nBecause.'),
    note(b, 'Fine'),
  ]);
});

test('gives each account one stand-in, wherever it occurs', async () => {
  const [ours, theirs] = ['210987654321', '555566667777'];
  const data = (line) => gzipSync(`#!/bin/sh\necho ${ours}\n${line}\n`).toString('base64');
  const review = await reviewOfChanges(
    update(
      `aws_instance.a["${ours}"]`,
      {
        account_id: Number(ours),
        bytes: 107374182400,
        url: `x?a=%22${ours}`,
        user_data_base64: data('a'),
        map: { [ours]: 1 },
      },
      { account_id: Number(theirs), bytes: 1, url: '', user_data_base64: data('b'), map: {} },
    ),
  );
  const shared = share(review, { replaceAccounts: true, unchangedAttributes: true });
  const text = JSON.stringify(shared);
  for (const gone of [ours, theirs, data('a')]) expect(text).not.toContain(gone);
  for (const kept of ['107374182400', '%22100000000001', 'echo 100000000001', '100000000002'])
    expect(text).toContain(kept);
  expect(shared.changes[0].id).toBe('plan:aws_instance.a["100000000001"]');
  expect(shared.shared.accountsReplaced).toBe(true);
});

test('every trimmed review of the corpus is valid, and keeps each difference', async () => {
  for (const { name, review } of await corpusReviews()) {
    const { changes, notices } = openReview(viaJson(share(review, { noise: true })));
    const differences = (each) => each.map(({ verdict, attributes }) => [verdict, attributes]);
    expect(differences(changes), name).toEqual(differences(review.changes));
    expect(notices).toEqual(review.notices);
  }
});
