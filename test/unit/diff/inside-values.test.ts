import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { diffLines } from '../../../src/core/view/hunks';
import { planFile, resource } from '../../support/plans';
import { reviewOf } from '../../support/review';

const changeOf = async (type, name, before, after) =>
  (await reviewOf(planFile([resource(`${type}.it`, { before: { [name]: before }, after: { [name]: after } })])))
    .changes[0];
const litLines = (change) =>
  diffLines(change, {})
    .filter(({ mark }) => mark === '+' || mark === '-')
    .map(({ mark, text }) => mark + text.trim());

const script = (version) => `#!/bin/sh\nset -e\ninstall app-${version}\nstart app\n`;

test.each([
  ['base64', (text) => Buffer.from(text).toString('base64')],
  ['gzip+base64', (text) => gzipSync(text).toString('base64')],
])('one changed line behind %s shows as one line', async (encoding, encode) => {
  const change = await changeOf('aws_launch_template', 'user_data', encode(script(1)), encode(script(2)));
  expect(change.tree.children[0]).toMatchObject({ kind: 'document', encoding });
  expect(litLines(change)).toEqual(['-│ install app-1', '+│ install app-2']);
});

test('equal text under different gzip bytes is real, since the bytes are what is stored', async () => {
  const [before, after] = [1, 9].map((level) => gzipSync(script(1), { level }).toString('base64'));
  expect((await changeOf('aws_instance', 'user_data_base64', before, after)).verdict).toBe('real');
});

test('one changed Helm value shows as one line, through any reformatting', async () => {
  const change = await changeOf(
    'helm_release',
    'values',
    ['image:\n  tag: v1\nreplicas: 2\n'],
    ['replicas: 2\nimage: {tag: v2}\n'],
  );
  expect(litLines(change)).toEqual(['-tag: v1', '+tag: v2']);
});

test('one edited member of a large set is paired with its old self', async () => {
  const members = Array.from({ length: 300 }, (_, index) => ({ name: `n${index}`, type: 'S' }));
  const change = await changeOf(
    'aws_dynamodb_table',
    'attribute',
    members,
    members.with(7, { name: 'n7', type: 'N' }).reverse(),
  );
  expect(change.attributes.filter(({ verdict }) => verdict === 'real')).toEqual([
    { path: ['attribute', 292, 'type'], verdict: 'real' },
  ]);
});

test('a member put into an ordered list is the only difference', async () => {
  const steps = ['a', 'b', 'c'].map((name) => ({ name, action: 'run' }));
  const change = await changeOf(
    'aws_codepipeline',
    'stage',
    steps,
    steps.toSpliced(1, 0, { name: 'new', action: 'run' }),
  );
  expect(change.attributes).toEqual([{ path: ['stage', 1], verdict: 'real' }]);
});

const aliasBomb = (leaf) =>
  [`a0: &a0 [${leaf}, y]`, ...Array.from({ length: 40 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`)].join(
    '\n',
  );
const gzipBomb = (byte) => gzipSync(Buffer.alloc(5 * 2 ** 20, byte)).toString('base64');

test.each([
  ['YAML aliases that multiply', 'values_yaml', aliasBomb('a'), aliasBomb('b')],
  ['gzip past the limit', 'user_data', gzipBomb('a'), gzipBomb('b')],
  ['JSON that does not parse', 'definition', '{"a": 1,}', '{"a":1,}'],
  ['JSON that repeats a key', 'definition', '{"a":1,"a":2}', '{"a":2}'],
  [
    'JSON nested past the limit',
    'definition',
    `${'['.repeat(300)}${']'.repeat(300)}`,
    `${'['.repeat(300)} ${']'.repeat(300)}`,
  ],
  ['code that parses as YAML', 'source', 'if a:\n  b\n  c\n', 'if a:\n  b\n    c\n'],
  ['a YAML tag', 'template_yaml', 'a: !Ref b\nc: d\n', 'c: d\na: !Sub b\n'],
  ['white space between HTML elements', 'page', '<p><b>a</b> <i>b</i></p>', '<p><b>a</b><i>b</i></p>'],
])('%s is compared as text', async (_, name, before, after) => {
  const change = await changeOf('acme_thing', name, before, after);
  expect(change.verdict).toBe('real');
  expect(change.tree.children[0].kind).not.toBe('document');
});

test.each([
  ['a tag', 'aws_vpc', 'tags', (text) => ({ config: text })],
  ['a variable', 'aws_lambda_function', 'environment', (text) => [{ variables: { CONFIG: text } }]],
  ['a stored file', 'github_repository_file', 'content', (text) => text],
  ['a string inside JSON', 'aws_sfn_state_machine', 'definition', (text) => JSON.stringify({ Result: text })],
])('the layout of JSON in %s is real', async (_, type, name, hold) => {
  expect((await changeOf(type, name, hold('{"a":1}'), hold('{ "a": 1 }'))).verdict).toBe('real');
});

test('an unknown provider keeps the order of its lists, and the keys of its maps', async () => {
  expect((await changeOf('acme_thing', 'members', ['a', 'b'], ['b', 'a'])).verdict).toBe('real');
  expect((await changeOf('acme_thing', 'options', { a: 'b' }, { a: 'b', c: '' })).verdict).toBe('real');
});
