import { describe, expect, test } from 'vitest';
import { markdownReport } from '../../../src/core/report/markdown';
import { textReport } from '../../../src/core/report/text';
import { matters } from '../../../src/core/review/predicates';
import { trimForSharing } from '../../../src/core/review/share';
import { renderSides } from '../../../src/core/view/sides';
import { storyOf } from '../../../src/core/view/story';
import { allow, reorder, reviewOfChanges, SHARE_DEFAULTS, update } from '../../support/changes';
import { corpusChecks, corpusFile } from '../../support/fixtures';
import { planFile, policy, resource } from '../../support/plans';
import { reviewOf } from '../../support/review';
import { SAVED_PLANS, savedPlanFile } from '../../support/saved-plans';
import { block, consumer, D, deferred, refs } from '../cause/support';

const told = (review) => storyOf(review).lines.map(({ label, text }) => `${label}: ${text}`);
const several = (count, change) => Array.from({ length: count }, (_, index) => change(index));
const tagged = (address) => update(address, { tags: { Owner: 'a' } }, { tags: { Owner: 'b' } });

const inputs = [
  ...corpusChecks().flatMap(({ name, error, paths }) => (error ? [] : [[name, () => paths.map(corpusFile)]])),
  ...SAVED_PLANS.flatMap((name) => [`${name}/tfplan`, `${name}/plan.json`]).map((name) => [
    name,
    () => [savedPlanFile(name)],
  ]),
];

describe('a comment is short, leads with the danger, the cause and the fix, and names what matters', () => {
  test.each(inputs)('%s', async (name, files) => {
    const review = await reviewOf(...files());
    const markdown = markdownReport(review);
    const inSight = markdown
      .replace(/^<details>.*?^<\/details>/gms, '')
      .split('\n')
      .filter(Boolean);
    expect(inSight.length, name).toBeLessThanOrEqual(40);
    expect(
      review.changes.filter((change) => matters(change) && !markdown.includes(change.address)),
      name,
    ).toEqual([]);

    const { lines } = storyOf(review);
    const inStory = new Set(lines.flatMap(({ ids }) => ids));
    const left = review.changes.filter((change) => matters(change) && !inStory.has(change.id));
    expect(
      left.map(({ id }) => id),
      name,
    ).toEqual([]);

    const kinds = lines.map(({ kind }) => kind);
    const isDanger = kinds.map((kind) => ['findings', 'destroyed', 'access'].includes(kind));
    expect(isDanger, name).toEqual(isDanger.toSorted().toReversed());
    // A heading and a blank line come before the story.
    const firstOf = (...wanted) => kinds.findIndex((kind) => wanted.includes(kind)) + 3;
    expect(firstOf('follows', 'noise'), name).toBeLessThanOrEqual(10);
    if (kinds[firstOf('follows') - 2] === 'fix') expect(firstOf('fix'), name).toBeLessThanOrEqual(10);
  });
});

describe('one tag on what a module depends on', () => {
  const count = 30;
  const plan = (source, dependsOn = ['aws_vpc.main']) => {
    const changes = several(count, (n) => [
      deferred(`module.app.${D}.d${n}`),
      consumer(`module.app.aws_iam_policy.p${n}`),
    ]);
    const resources = several(count, (n) => [
      block(`${D}.d${n}`, { statement: [{ resources: dependsOn.length > 0 ? {} : refs('aws_vpc.own.arn') }] }),
      block(`aws_iam_policy.p${n}`, { policy: refs(`${D}.d${n}.json`) }),
    ]);
    const app = { source, depends_on: dependsOn, module: { resources: [...resources.flat(), block('aws_vpc.own')] } };
    const root_module = { resources: [block('aws_vpc.main')], module_calls: { app } };
    const cause = tagged(dependsOn[0] ?? 'module.app.aws_vpc.own');
    return reviewOf(planFile([cause, ...changes.flat()], { configuration: { root_module } }));
  };

  test('is told as its author would, once', async () => {
    const review = await plan('example/app/aws');
    expect(told(review)).toEqual([
      'Changed: The tag `Owner` goes from `"a"` to `"b"` on `aws_vpc.main`.',
      'What follows: `module.app` has `aws_vpc.main` in its `depends_on`, so 30 reads wait for the apply. That leaves 30 entries unknown: they are likely unchanged.',
      expect.stringMatching(/^Fix: Remove aws_vpc.main from the depends_on of module.app\./),
      expect.stringMatching(/^A guess: 30 policies probably stay the same, assuming that the resource takes/),
    ]);
    expect(textReport(review).match(/Remove aws_vpc/g)).toHaveLength(1);
  });

  test('names each policy whose verdict is a guess, in every report', async () => {
    const review = await plan('./app');
    for (const report of [textReport(review), markdownReport(trimForSharing(review, SHARE_DEFAULTS))]) {
      const [, guesses] = report.split(/which is a guess/i);
      for (let n = 0; n < count; n++) expect(guesses).toContain(`module.app.aws_iam_policy.p${n}`);
    }
  });

  test.each([
    ['./app', /^Fix: In module.app.data/],
    ['../vendor/app', /^Fix: If \.\.\/vendor\/app is a copy of somebody else's module, leave it.* If it is yours, in/],
    ['example/app/aws', /^Fix: No edit of yours stops this.*downloaded module \(`module.app`\)/],
  ])('asks for an edit inside %s only if that can be made', async (source, fix) => {
    expect(told(await plan(source, []))[2]).toMatch(fix);
  });
});

test('many dangers leave room for the noise, and still all lead to their changes', async () => {
  const review = await reviewOfChanges(
    ...several(9, (n) => resource(`aws_db_instance.db${n}`, { before: { id: 'a' } })),
    ...several(9, (n) => update(`aws_iam_policy.p${n}`, { policy: policy() }, { policy: policy(allow(`s3:Put${n}`)) })),
    reorder('aws_iam_policy.quiet'),
  );
  const { lines } = storyOf(review);
  expect(lines.map(({ kind }) => kind)).toEqual(['findings', ...several(6, () => 'access'), 'noise']);
  expect(new Set(lines.flatMap(({ ids }) => ids)).size).toBe(19);
});

describe('a repeated thing', () => {
  test('one default tag on several types is one line and one diff', async () => {
    const side = (more) => ({ tags_all: { Team: 'a', ...more } });
    const review = await reviewOfChanges(
      ...several(34, (n) => update(`acme_type${n % 7}.r${n}`, side(), side({ Cost: '42' }))),
    );
    expect(told(review)).toEqual(['Changed: The default tag `Cost` is set to `"42"` on 34 resources.']);
    expect(textReport(review).match(/\+ +Cost/g)).toHaveLength(1);
  });

  test('unlike edits stay apart in the reports', async () => {
    const flip = (address, name) =>
      update(address, { env: [{ name, value: 'no' }] }, { env: [{ name, value: 'yes' }] });
    const review = await reviewOfChanges(
      ...several(5, (n) => flip(`acme_app.a${n}`, 'DEBUG')),
      flip('acme_app.open', 'DISABLE_AUTH'),
      flip('acme_job.other', 'DEBUG'),
    );
    expect(told(review)[0]).toContain('`env[name=DISABLE_AUTH].value` goes from `"no"` to `"yes"` on `acme_app.open`');
    expect(textReport(review)).toMatch(/The same edit on 5 resources.*~ acme_app.open .*~ acme_job.other /s);
  });

  const logsOf = (name) => `arn:aws:logs:*:*:log-group:${name}:*`;
  const role = (n, gainsOn = logsOf(`job${n}`)) => {
    const side = (...more) => ({
      role: `job${n}`,
      name: 'logs',
      policy: policy(allow('logs:PutLogEvents', logsOf(`job${n}`)), ...more),
    });
    return update(`aws_iam_role_policy.job${n}`, side(), side(allow('logs:CreateLogStream', gainsOn)));
  };

  test('one gain of 200 roles takes no more lines than that of 50', async () => {
    const [few, many] = await Promise.all([50, 200].map((count) => reviewOfChanges(...several(count, (n) => role(n)))));
    expect(told(many)).toEqual([expect.stringMatching(/200 .* now allow `logs:CreateLogStream` on `.*:<name>:\*`/)]);
    expect(textReport(many).split('\n').length).toBe(textReport(few).split('\n').length);
    expect(textReport(many)).toContain('aws_iam_role_policy.job199');
  });

  test('a role that gains more than the others stands alone', async () => {
    const review = await reviewOfChanges(...several(20, (n) => role(n)), role(20, logsOf('job1')), role(21, '*'));
    expect(told(review)).toHaveLength(3);
    expect(textReport(review)).toMatch(/The same change of access on 20 resources.*~ aws_iam_role_policy.job20 /s);
  });

  test('one explanation is given once in a section', async () => {
    const review = await reviewOf(corpusFile('iam-deferred-document-shapes/plan.json'));
    const [widenings] = /^ACCESS WIDENS.*?(?=^[A-Z ]+ \(\d+\)$)/ms.exec(textReport(review));
    expect(widenings.match(/predicted/g).length).toBeGreaterThan(4);
    expect(widenings.match(/rebuilt from its document/g)).toHaveLength(1);
  });
});

test('a replacement shows what forces it first, and its ids behind one line that opens', async () => {
  const ids = { arn: true, id: true, url: true };
  const { changes } = await reviewOfChanges(
    update(
      'acme_app.a',
      { arn: 'a', id: 'b', url: 'c', size: 1, zone: 'a' },
      { size: 2, zone: 'b' },
      {
        actions: ['delete', 'create'],
        unknown: ids,
        change: { replace_paths: [['zone']] },
      },
    ),
  );
  const after = (...opened) =>
    renderSides(changes[0], { view: 'semantic', folding: { opened: new Set(opened) } }).after;
  expect(after().split('\n')).toEqual(['zone = "b"', 'size = 2', '··· known after apply: arn, id, url']);
  expect(after('unknowns')).toContain('url = (known after apply)');
});

test('a real edit is not said to change no setting', async () => {
  const side = (value) => ({ set: [{ name: 'auth.enabled', value }] });
  const review = await reviewOfChanges(update('helm_release.app', side('true'), side('false')));
  expect(review.changes[0].floor.rule).toBeDefined();
  expect(textReport(review)).not.toMatch(/set aside/i);
});

test('a comment holds the notes on noise, which it does not list otherwise', async () => {
  const review = await reviewOfChanges(reorder('aws_iam_policy.quiet'), tagged('acme_app.a'), tagged('acme_app.b'));
  const notes = review.changes.map(({ id }, index) => ({ changeId: id, text: `Remark number ${index}` }));
  const markdown = markdownReport(trimForSharing(review, { ...SHARE_DEFAULTS, notes }));
  for (const { text } of notes) expect(markdown).toContain(text);
});
