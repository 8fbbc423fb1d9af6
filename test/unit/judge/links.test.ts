import { describe, expect, test } from 'vitest';
import { inspectResource, reveal, searchResources } from '../../../src/core/engine/inspect';
import { corpusFile, textFile } from '../../support/fixtures';
import { planFile, policy, resource } from '../../support/plans';
import { analysisOf, reviewOf } from '../../support/review';

describe('the fate of a real drift', () => {
  const stored = { id: 'q', delay_seconds: 1, max_message_size: 1 };
  const live = { id: 'q', delay_seconds: 2, max_message_size: 2 };
  const fateWhen = async (planned) => {
    const resource_drift = [resource('aws_sqs_queue.it', { before: stored, after: live })];
    const changes = planned ? [resource('aws_sqs_queue.it', { before: live, after: { ...live, ...planned } })] : [];
    return (await reviewOf(planFile(changes, { resource_drift }))).changes.find(({ section }) => section === 'drift')
      .fate;
  };

  test.each([
    ['reverted', stored],
    ['partly-reverted', { delay_seconds: 1 }],
    ['overwritten', { delay_seconds: 3 }],
    ['left', { name_prefix: 'x' }],
  ])('is %s, with a link to the planned change', async (outcome, planned) => {
    expect(await fateWhen(planned)).toEqual({ outcome, changeId: 'plan:aws_sqs_queue.it' });
  });

  test('is left where the plan has no change to the object', async () => {
    expect(await fateWhen()).toEqual({ outcome: 'left' });
  });
});

describe('a rename', () => {
  const deleted = (name, bucket) =>
    resource(`aws_s3_bucket.${name}`, { before: { arn: 'a', bucket, force_destroy: false, tags: {} } });
  const created = (name, bucket) =>
    resource(`aws_s3_bucket.${name}`, { after: { bucket, force_destroy: null, tags: null }, unknown: { arn: true } });

  test('gets a moved block, and both halves stay real', async () => {
    const { changes } = await reviewOf(
      planFile([deleted('old', 'logs'), created('new["a"]', 'logs'), created('other', 'media')]),
    );
    expect(changes.map(({ verdict }) => verdict)).toEqual(['real', 'real', 'real']);
    const block = 'moved {\n  from = aws_s3_bucket.old\n  to   = aws_s3_bucket.new["a"]\n}';
    expect(changes.map(({ rename }) => rename)).toEqual([
      { changeId: changes[1].id, block },
      { changeId: changes[0].id, block },
      undefined,
    ]);
  });

  test('is not guessed between two equal candidates', async () => {
    const { changes } = await reviewOf(planFile([deleted('old', 'logs'), created('a', 'logs'), created('b', 'logs')]));
    expect(changes.filter(({ rename }) => rename)).toEqual([]);
  });
});

describe('access', () => {
  const grant = policy({ Effect: 'Allow', Action: 's3:GetObject', Resource: '*' });
  const changeOf = async (type, sides) => (await reviewOf(planFile([resource(`${type}.it`, sides)]))).changes[0];

  test.each([
    ['wider for a new policy', 'aws_iam_policy', { after: { policy: grant } }, 'wider'],
    ['narrower for a deleted one', 'aws_iam_policy', { before: { policy: grant } }, 'narrower'],
    [
      'undecided for one that turns unknown',
      'aws_iam_policy',
      { before: { policy: grant }, after: {}, unknown: { policy: true } },
      'undecided',
    ],
    [
      'undecided where its block turns unknown',
      'aws_iam_role',
      { before: { inline_policy: [{ name: 'a', policy: grant }] }, after: {}, unknown: { inline_policy: true } },
      'undecided',
    ],
    [
      'undecided for an invalid one',
      'aws_iam_policy',
      { before: { policy: grant.replace('Allow', 'allow') }, after: { policy: ` ${grant.replace('Allow', 'allow')}` } },
      'undecided',
    ],
  ])('is %s', async (_, type, sides, access) => {
    const change = await changeOf(type, sides);
    expect([change.verdict, change.access, change.policies.length]).toEqual(['real', access, 1]);
  });

  test('is absent where a policy is only forgotten', async () => {
    const change = await changeOf('aws_iam_policy', { before: { policy: grant }, actions: ['forget'] });
    expect([change.verdict, change.access]).toEqual(['state-only', undefined]);
  });
});

test("the tally agrees with Terraform's own summary", async () => {
  const summary = /Plan: (\d+) to import, (\d+) to add, (\d+) to change, (\d+) to destroy/.exec(
    corpusFile('format-refactor/plan.txt').bytes.toString(),
  );
  const [{ tally }] = (await reviewOf(corpusFile('format-refactor/plan.json'))).sources;
  expect([tally.import, tally.add, tally.change, tally.destroy]).toEqual(summary.slice(1).map(Number));
});

test('a secret is revealed from the analysis, and is not in the Review', async () => {
  const sides = { before: { note: 'old-made-up' }, after: { note: 'new-made-up' }, sensitive: { note: true } };
  const analysis = await analysisOf(planFile([resource('acme_thing.it', sides)]));
  expect(JSON.stringify(analysis.review)).not.toContain('made-up');
  expect(reveal(analysis, 'plan:acme_thing.it', [0])).toMatchObject({
    before: { value: 'old-made-up' },
    after: { value: 'new-made-up' },
  });
});

test('one state is searched by its values, but not by its secrets', async () => {
  const instances = [{ attributes: { engine: 'postgres', password: 'made-up-password' } }];
  const resources = [
    {
      mode: 'managed',
      type: 'aws_db_instance',
      name: 'main',
      provider: 'provider["example.com/hashicorp/aws"]',
      instances,
    },
  ];
  const analysis = await analysisOf(textFile(JSON.stringify({ version: 4, lineage: 'l', serial: 1, resources })));
  expect(analysis.review.resources).toEqual([{ address: 'aws_db_instance.main', type: 'aws_db_instance' }]);
  expect(searchResources(analysis, 'POSTGRES')).toEqual(['aws_db_instance.main']);
  expect(searchResources(analysis, 'made-up')).toEqual([]);
  expect(JSON.stringify(inspectResource(analysis, 'aws_db_instance.main').redacted)).not.toContain('made-up');
});
