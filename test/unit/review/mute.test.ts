import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compileGlob } from '../../../src/core/review/glob';
import { applyMutes } from '../../../src/core/review/mute';
import { muteFileText, parseMuteFile } from '../../../src/core/review/mute-file';
import { retag, reviewOfChanges, update, verdictsOf, widen } from '../../support/changes';
import { corpusFile } from '../../support/fixtures';
import { planFile, resource } from '../../support/plans';
import { reviewOf } from '../../support/review';

const rule = (attribute, rest) => ({ address: '*', attribute, reason: 'Set by the pipeline', ...rest });
const muted = async (rules, ...changes) => applyMutes(await reviewOfChanges(...changes), rules);

test('a glob agrees with the regular expression that it stands for', () => {
  const word = (letters) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 7 });
  const agrees = (glob, text) => {
    const pattern = new RegExp(`^${glob.replace(/[.[]/g, '\\$&').replaceAll('*', '.*')}$`);
    return compileGlob(glob)(text) === pattern.test(text);
  };
  fc.assert(fc.property(word('a.[**'), word('aa.['), agrees), { seed: 1, numRuns: 3000 });
});

describe('a rule', () => {
  test('covers a tag and its merged copy, counts its matches, and can be undone', async () => {
    const plain = await reviewOfChanges(retag('module.a.aws_instance.web[0]'), retag('aws_instance.web'));
    const review = applyMutes(plain, [rule('tags.DeployedAt', { address: 'module.*.aws_instance.*' }), rule('ami')]);
    expect(verdictsOf(review)).toEqual(['muted', 'real']);
    expect(review.mutes.map(({ matches }) => matches)).toEqual([1, 0]);
    expect(applyMutes(review, [])).toStrictEqual(plain);
  });

  test('leaves the real attribute beside it', async () => {
    const [change] = (await muted([rule('tags')], retag('aws_instance.web', 'x', { ami: 'new' }))).changes;
    expect(change.verdict).toBe('real');
    expect(change.attributes.filter(({ verdict }) => verdict === 'real')).toMatchObject([{ path: ['ami'] }]);
  });

  test.each([
    ['a longer name', rule('tags.Deployed')],
    ['another type', rule('tags', { type: 'aws_s3_*' })],
    ['another section', rule('tags', { section: 'drift' })],
  ])('does not match %s', async (_, other) => {
    expect(verdictsOf(await muted([other], retag('aws_instance.web')))).toEqual(['real']);
  });

  test("covers a resource's first tag, unless another comes with it", async () => {
    const first = (name, tags) => update(`aws_instance.${name}`, { tags: null }, { tags });
    const review = await muted([rule('tags.At')], first('a', { At: '1' }), first('b', { At: '1', Owner: 'x' }));
    expect(verdictsOf(review)).toEqual(['muted', 'real']);
  });

  test('covers what only echoes the tag: an unknown merged copy, and read-only values', async () => {
    const before = { tags: { At: '1' }, tags_all: { At: '1' }, last_modified: 'x', invoke_arn: 'y' };
    const unknown = { tags: { At: true }, tags_all: true, invoke_arn: true };
    const change = update('aws_lambda_function.api', before, { tags: {}, last_modified: 'x' }, { unknown });
    const { changes } = await muted([rule('tags.At')], change);
    expect(changes[0].attributes.map(({ path, verdict }) => [path[0], verdict])).toEqual([
      ['invoke_arn', 'muted'],
      ['tags', 'muted'],
      ['tags_all', 'muted'],
    ]);
  });

  test('covers labels and their merged copies', async () => {
    const side = (at) => ({ labels: { at }, effective_labels: { at }, terraform_labels: { at } });
    const review = await muted([rule('labels.at')], update('google_pubsub_topic.a', side('1'), side('2')));
    expect(verdictsOf(review)).toEqual(['muted']);
  });

  test('never mutes a create, a delete, a replacement or a change of access', async () => {
    const review = await muted(
      [rule('*')],
      resource('aws_instance.a', { after: { ami: 'a' } }),
      resource('aws_instance.b', { before: { ami: 'a' } }),
      update('aws_instance.c', { ami: 'a' }, { ami: 'b' }, { actions: ['delete', 'create'] }),
      widen('aws_iam_policy.d'),
      update(
        'aws_iam_role.e',
        { name: 'e', managed_policy_arns: [] },
        { name: 'e', managed_policy_arns: ['arn:aws:iam::aws:policy/X'] },
      ),
    );
    expect(new Set(verdictsOf(review))).toEqual(new Set(['real']));
    expect(review.mutes[0].matches).toBe(0);
  });

  test.each([
    ['an update that runs an action', 'format-action-trigger', (change) => change.triggersAction],
    [
      'the change behind a finding',
      'iam-security-review',
      (change, { findings }) => findings.some((f) => f.changeIds.includes(change.id)),
    ],
  ])('never mutes %s', async (_, name, isGuarded) => {
    const plain = await reviewOf(corpusFile(`${name}/plan.json`));
    const review = applyMutes(plain, [rule('*')]);
    const guarded = review.changes.filter((change) => isGuarded(change, review));
    expect(new Set(guarded.map(({ verdict }) => verdict))).toEqual(new Set(['real']));
    expect(review.findings).toEqual(plain.findings);
  });
});

describe('a file of rules', () => {
  const good = '{ "address": "*", "attribute": "tags", "reason": "r"';

  test('is read back as it was written, and may have comments and trailing commas', () => {
    const rules = [rule('tags', { type: 'aws_*', section: 'drift' })];
    expect(parseMuteFile(muteFileText([{ ...rules[0], matches: 3 }]), 'f')).toEqual(rules);
    expect(parseMuteFile(`// ours\r\n{ "$schema": "x", "mute": [${good} },], }`, 'f')).toHaveLength(1);
  });

  test('may have exactly the keys of the JSON Schema', () => {
    const schema = JSON.parse(readFileSync('public/plansift.schema.json', 'utf8')).properties.mute.items;
    const keys = Object.keys(schema.properties).sort();
    const quoted = (parse) => {
      try {
        return parse();
      } catch ({ message }) {
        return [...message.matchAll(/"(\w+)"/g)].map(([, key]) => key).sort();
      }
    };
    expect(quoted(() => parseMuteFile('{"mute":[1]}', 'f'))).toEqual(keys);
    expect(quoted(() => parseMuteFile('{"mute":[{}]}', 'f'))).toEqual(schema.required.sort());
  });

  test.each([
    ['', /line 1, column 1: the file is empty/],
    ['{\n "mute": [{} {}]}', /f\.json, line 2, column 14: .*comma expected/],
    ['[]', /the file must be an object/],
    ['{}', /needs "mute"/],
    ['{"mute":[{"address":"*"}]}', /mute\[0\] lacks "attribute", "reason"/],
    [`{"mute":[${good}},\n${good},"tpye":"x"}]}`, /line 2.*mute\[1\] has an unknown key "tpye"/],
    [`{"mute":[${good},"reason":"x"}]}`, /"reason" twice/],
    [`{"mute":[${good},"type":" "}]}`, /mute\[0\]\.type must be a string/],
    [`{"mute":[${good},"section":"all"}]}`, /must be one of "plan"/],
    ['['.repeat(200_000), /nested too deeply/],
  ])('is refused with the place and the cause (%#)', (text, message) => {
    expect(() => parseMuteFile(text, 'f.json')).toThrow(message);
  });
});

test('a label with dots in its name is not below a shorter one', async () => {
  const relabel = (name, key) => update(`acme_app.${name}`, { labels: { [key]: '1' } }, { labels: { [key]: '2' } });
  const changes = [relabel('a', 'app'), relabel('b', 'app.kubernetes.io/name')];
  expect(verdictsOf(await muted([rule('labels.app')], ...changes))).toEqual(['muted', 'real']);
  expect(verdictsOf(await muted([rule('labels.app.*')], ...changes))).toEqual(['real', 'muted']);
});

test('a muted tag covers a self-changing value that turns unknown with it', async () => {
  const { change } = retag('github_repository.a');
  const before = { ...change.before, etag: 'a' };
  const plain = await reviewOf(
    planFile([update('github_repository.a', before, change.after, { unknown: { etag: true } })], {
      configuration: {
        root_module: {
          resources: [
            {
              address: 'github_repository.a',
              mode: 'managed',
              type: 'github_repository',
              name: 'a',
              expressions: { etag: { references: ['var.etag'] } },
            },
          ],
        },
      },
    }),
  );
  expect(plain.changes[0].attributes).toContainEqual({
    path: ['etag'],
    verdict: 'likely-noise',
    rule: 'self-changing',
  });
  expect(verdictsOf(applyMutes(plain, [rule('tags.DeployedAt')]))).toEqual(['muted']);
});
