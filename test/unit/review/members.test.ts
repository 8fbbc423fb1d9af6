import { describe, expect, test } from 'vitest';
import { applyMutes } from '../../../src/core/review/mute';
import { muteAttributeOf } from '../../../src/core/review/mute-attribute';
import { openReview } from '../../../src/core/review/open';
import { withAccountsReplaced } from '../../../src/core/review/replace-accounts';
import { trimForSharing } from '../../../src/core/review/share';
import { compareWithEarlier } from '../../../src/core/review/since';
import { groupIdentical } from '../../../src/core/view/identical';
import { mostDangerousFirst } from '../../../src/core/view/permission-order';
import { allow, reviewOfChanges, SHARE_DEFAULTS, update, verdictsOf, viaJson } from '../../support/changes';
import { textFile } from '../../support/fixtures';
import { policy, resource } from '../../support/plans';
import { reviewOf } from '../../support/review';

/** `edited` goes from "a" to "b", among members that stay. */
function editOf(address, members, edited, key = 'name') {
  const side = (value) => ({ env: members.map((name) => ({ [key]: name, value: name === edited ? value : 'x' })) });
  return update(address, side('a'), side('b'));
}
const rule = (attribute) => [{ address: '*', attribute, reason: 'Set by the pipeline' }];
const sizes = (review) => groupIdentical(review.changes).map((same) => same.length);

describe('folding', () => {
  test.each(['name', 'path'])('tells members apart by their %s, wherever they stand', async (key) => {
    const review = await reviewOfChanges(
      editOf('acme_app.a', ['DEBUG', 'ZONE'], 'DEBUG', key),
      editOf('acme_app.b', ['ZONE', 'DEBUG'], 'DEBUG', key),
      editOf('acme_app.c', ['DISABLE_AUTH', 'ZONE'], 'DISABLE_AUTH', key),
    );
    expect(sizes(review)).toEqual([2, 1]);
  });

  test('never joins two types', async () => {
    const off = (address) => update(address, { enabled: true }, { enabled: false });
    expect(sizes(await reviewOfChanges(off('acme_alarm.a'), off('acme_alarm.b'), off('acme_site.c')))).toEqual([2, 1]);
  });
});

describe('a mute rule', () => {
  const plans = (key) =>
    reviewOfChanges(
      editOf('acme_app.first', ['BUILD', 'AUTH'], 'BUILD', key),
      editOf('acme_app.moved', ['AUTH', 'BUILD'], 'BUILD', key),
      editOf('acme_app.other', ['AUTH'], 'AUTH', key),
    );

  test.each(['name', 'path'])('that is new names the member by its %s, and holds in a link', async (key) => {
    const review = await plans(key);
    const attribute = muteAttributeOf(review.changes[0].tree, ['env', 0, 'value']);
    expect(attribute).toBe(`env[${key}=BUILD].value`);
    const muted = applyMutes(review, rule(attribute));
    expect(verdictsOf(muted)).toEqual(['muted', 'muted', 'real']);
    expect(verdictsOf(openReview(viaJson(trimForSharing(muted, SHARE_DEFAULTS))))).toEqual(verdictsOf(muted));
  });

  test.each([
    ['env.0.value', ['muted', 'real', 'muted']],
    ['env.*.value', ['muted', 'muted', 'muted']],
    ['*name*', ['real', 'real', 'real']],
    ['env[name=BU*]', ['muted', 'muted', 'real']],
    ['*[name=AUTH][value=x]', ['real', 'real', 'real']],
  ])('on %s', async (attribute, verdicts) => {
    expect(verdictsOf(applyMutes(await plans('name'), rule(attribute)))).toEqual(verdicts);
  });
});

describe('between revisions', () => {
  const revised = async (changeAt) => {
    const [earlier, now] = await Promise.all(['01', '02'].map((month) => reviewOfChanges(changeAt(month))));
    return compareWithEarlier(now, viaJson(earlier)).changes[0].revised;
  };
  const db = (month, rest) => ({ id: 'db', latest_restorable_time: `2025-${month}-01T00:00:00Z`, ...rest });
  const replace = { actions: ['delete', 'create'], unknown: { id: true, latest_restorable_time: true } };
  const grant = (...statements) => ({ policy: policy(...statements) });

  test.each([
    ['an update', (at) => update('aws_db_instance.a', db(at, { port: 1 }), db(at, { port: 2 }))],
    ['a replacement', (at) => update('aws_db_instance.a', db(at, { port: 1 }), { port: 2 }, replace)],
    ['a delete', (at) => resource('aws_db_instance.a', { before: db(at) })],
    [
      'a policy that is spelled anew',
      (at) =>
        update('aws_iam_policy.a', grant(allow('s3:GetObject')), {
          policy: JSON.stringify(JSON.parse(policy(allow('s3:*'))), null, Number(at)),
        }),
    ],
  ])('what does not matter in %s is no revision', async (_, changeAt) => {
    expect(await revised(changeAt)).toBeUndefined();
  });

  test.each([
    ['another member at the same position', (at) => editOf('acme_app.a', [at], at)],
    ['another new value of a replacement', (at) => update('acme_db.a', { port: '1' }, { port: at }, replace)],
    ['a delete that skips its snapshot', (at) => resource('acme_db.a', { before: { skip_snapshot: at === '02' } })],
    ['another new resource', (at) => resource('acme_db.a', { after: { size: at } })],
    [
      'another grant',
      (at) => update('aws_iam_policy.a', grant(allow('s3:Get*')), grant(allow('s3:*', `arn:aws:s3:::${at}`))),
    ],
  ])('%s is different', async (_, changeAt) => {
    expect(await revised(changeAt)).toBe('different');
  });
});

describe('replacing account ids', () => {
  const replaced = async (after) =>
    JSON.stringify(withAccountsReplaced(await reviewOfChanges(resource('acme_app.a', { after }))));
  const id = '210987654321';

  test.each([
    { role: `arn:aws:iam::${id}:role/app` },
    { image: `${id}.dkr.ecr.us-east-1.amazonaws.com/app` },
    { queue: `https://sqs.us-east-1.amazonaws.com/${id}/jobs` },
    { bucket: `logs-${id}` },
    { allowed_account_ids: [id] },
    { accounts: { prod: id } },
    { env: [{ name: 'AWS_ACCOUNT', value: id }] },
    { script: `deploy --account-id ${id}` },
    { policy: policy({ ...allow('s3:GetObject'), Principal: { AWS: id } }) },
  ])('finds the one in %j', async (after) => {
    expect(await replaced(after)).not.toContain(id);
  });

  test.each([
    ['107374182400', { env: [{ name: 'BUILD_ID', value: '107374182400' }] }],
    [id, { build: id }],
    ['107374182400', { args: ['--max-bytes=107374182400'] }],
    ['202501311230', { image: 'app-202501311230' }],
    ['426614174000', { uid: '123e4567-e89b-12d3-a456-426614174000' }],
  ])('leaves %s in %j', async (digits, after) => {
    expect(await replaced(after)).toContain(digits);
  });
});

test('the most dangerous permissions come first', async () => {
  const after = policy(
    allow(['ec2:DescribeInstances', 'ec2:RunInstances'], 'arn:aws:ec2:*:*:instance/*'),
    allow(['athena:GetTable', 'glue:GetTable', 'iam:AttachRolePolicy'], '*'),
  );
  const review = await reviewOfChanges(
    update('aws_iam_policy.a', { policy: policy(allow('s3:GetObject')) }, { policy: after }),
  );
  const { gained } = mostDangerousFirst(review.changes[0].policies[0]);
  expect(gained.map(({ actions }) => actions[0].pattern)).toEqual(['iam:AttachRolePolicy', 'ec2:RunInstances']);
});

test('lookups between two states are not changes', async () => {
  const stored = (mode, name, id) => ({
    mode,
    type: 'acme_thing',
    name,
    provider: 'provider["example.com/vendor/acme"]',
    instances: [{ attributes: { id } }],
  });
  const state = (serial, ...resources) => textFile(JSON.stringify({ version: 4, serial, lineage: 'a', resources }));
  const review = await reviewOf(
    state(1, stored('data', 'gone', 'a'), stored('data', 'moves', 'a'), stored('managed', 'real', 'a')),
    state(2, stored('data', 'new', 'a'), stored('data', 'moves', 'b')),
  );
  expect(review.changes.map(({ address }) => address)).toEqual(['acme_thing.real']);
});
