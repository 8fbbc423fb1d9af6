import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, truncateSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { unpackLink } from '../../src/core/report/link';
import { reorder, retag, widen } from '../support/changes';
import { COMMAND, folderWith, plansift } from '../support/command';
import { corpusFile, corpusPath } from '../support/fixtures';
import { planFile } from '../support/plans';

const plan = planFile([retag('aws_instance.web'), reorder('aws_iam_policy.quiet')]);
const rules = JSON.stringify({ mute: [{ address: '*', attribute: 'tags.DeployedAt', reason: 'Set by the pipeline' }] });

/** `review` in a folder with these files. */
function inFolder(files) {
  const cwd = folderWith({ 'plan.json': plan, ...files });
  return Object.assign((line, options) => plansift(['review', ...line.split(' ')], { cwd, ...options }), { cwd });
}

test('has help and a version', () => {
  expect(plansift(['review', '--help'])).toMatchObject({ code: 0, stdout: expect.stringContaining('--fail-on') });
  expect(plansift(['--version']).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
});

test('applies the rules of every --rules', () => {
  const review = inFolder({ 'team.json': rules, 'none.json': '{ "mute": [] }' });
  expect(review('plan.json --detailed-exitcode --rules team.json --rules none.json').code).toBe(0);
});

test('reads a file, standard input and its own JSON alike', () => {
  const review = inFolder();
  const fromFile = review('plan.json');
  expect(fromFile).toMatchObject({ code: 0, stderr: '', stdout: expect.stringContaining('aws_instance.web') });
  expect(review('-', { input: plan.bytes })).toEqual(fromFile);
  expect(review('-', { input: review('plan.json --format json').stdout })).toEqual(fromFile);
});

test('reads a folder as units, and passes over its configuration', () => {
  const review = inFolder({
    'live/a/plan.json': plan,
    'live/b/plan.json': plan,
    'live/a/main.tf': 'x',
    'live/.terraform/x': 'x',
  });
  expect(review('live')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/UNITS \(2\)\na {2}1 real.*\nb {2}1 real/),
  });
});

test.each(['broken.json', 'missing.json'])('shows the rest and exits 1 when %s is among the files', (name) => {
  const { code, stdout, stderr } = inFolder({ 'broken.json': '{"a":' })(`plan.json ${name} --detailed-exitcode`);
  expect(code).toBe(1);
  expect(stdout).toMatch(/^Partial input.*aws_instance\.web/s);
  expect(stderr).toContain(name);
});

test.each([
  ['--all', /needs a FILE/],
  ['plan.json --colour', /Unknown option '--colour'\. See/],
  ['plan.json --format yaml', /--format must be one of/],
  ['plan.json --format link', /needs --base-url/],
  ['plan.json --format link --base-url javascript:x', /whole URL/],
  ['plan.json --fail-on nope', /unknown id/],
  ['plan.json --rules missing.json', /missing\.json: There is no such file/],
  ['plan.json --rules plan.json', /line 1, column 2: .*unknown key/],
  ['plan.json --since rules.json', /--since: rules\.json holds mute rules/],
  ['- --since -', /only once/],
  ['a.tfstate missing.tfstate', /missing\.tfstate/],
  ['a.tfstate --detailed-exitcode', /One state alone/],
  ['newer.json', /newer format/],
  ['huge.json', /500 MiB/],
  ['\u001b[31m', /^plansift: \\u001b\[31m: /],
])('refuses review %j', (line, message) => {
  const review = inFolder({
    'rules.json': rules,
    'a.tfstate': corpusFile('format-states/before.tfstate'),
    'newer.json': '{"format":2,"changes":[],"notices":[]}',
    'huge.json': '',
  });
  truncateSync(join(review.cwd, 'huge.json'), 501 * 2 ** 20);
  const { code, stdout, stderr } = review(line);
  expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});

describe('a gate', () => {
  test('takes only the rules that it is given, not those of the folder or of a Review', () => {
    const review = inFolder({ '.plansift.json': rules });
    const input = review('plan.json --format json').stdout;
    expect(JSON.parse(input).changes[0].verdict).toBe('muted');
    expect(review('plan.json --detailed-exitcode').code).toBe(2);
    expect(review('- --detailed-exitcode', { input }).code).toBe(2);
    expect(review('plan.json --detailed-exitcode --rules .plansift.json')).toMatchObject({ code: 0, stderr: '' });
  });

  test('counts only what is new since an earlier plan or Review', () => {
    const review = inFolder({ 'wide.json': planFile([widen('aws_iam_policy.app')]) });
    const input = review('plan.json --since plan.json --format json').stdout;
    expect(review('plan.json --since - --detailed-exitcode', { input }).code).toBe(0);
    expect(review('- --detailed-exitcode', { input }).code).toBe(2);
    expect(review('wide.json --since plan.json --detailed-exitcode').code).toBe(2);
    expect(review('wide.json --since wide.json --fail-on wider')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('may widen'),
    });
  });

  test('keeps its exit code when the pipe closes', async () => {
    const { cwd } = inFolder();
    const child = spawn(process.execPath, [COMMAND, 'review', 'plan.json', '--detailed-exitcode'], { cwd });
    child.stdout.destroy();
    const [stderr, [code]] = await Promise.all([child.stderr.toArray(), once(child, 'exit')]);
    expect([code, stderr.join('')]).toEqual([2, 'plansift: Exit 2: 1 change that matters.\n']);
  });
});

test('has colour only where it is wanted', () => {
  const review = inFolder();
  const coloured = (env) => review('plan.json', { env }).stdout.includes('\u001b[');
  expect([{ CI: '1' }, { FORCE_COLOR: '1' }, { FORCE_COLOR: '1', NO_COLOR: '1' }].map(coloured)).toEqual([
    false,
    true,
    false,
  ]);
});

test('writes a link without the noise, also into Markdown, and warns of plan text', () => {
  const review = inFolder({ 'plan.txt': corpusFile('format-actions/plan.txt') });
  const base = '--base-url https://example.com/app/';
  const link = review(`plan.json --format link ${base}`).stdout.trim();
  expect(unpackLink(link.split('/app/#r=')[1]).shared.leftOut).toEqual({ noise: 1 });
  expect(review(`plan.json --format markdown ${base}`).stdout).toContain(link);
  expect(review(`plan.txt --format link ${base}`).stderr).toContain('does not mark what is sensitive');
});

test("writes HTML from the installation's template, and refuses to review without its tables", () => {
  const review = inFolder({
    'package.json': '{"type":"module"}',
    'dist/web/report.html': '<script id="plansift-review" type="text/plain"></script>',
  });
  cpSync(dirname(COMMAND), join(review.cwd, 'dist/cli'), { recursive: true });
  const command = join(review.cwd, 'dist/cli/plansift.js');
  expect(review('plan.json', { command })).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('tables/'),
  });
  cpSync('public/tables', join(review.cwd, 'dist/web/tables'), { recursive: true });
  const [, payload] = />(.+)</.exec(review('plan.json --format html', { command }).stdout);
  expect(unpackLink(payload).changes).toHaveLength(2);
});

test('migrate prints HCL, or says that there is nothing to migrate', () => {
  const path = corpusPath('iam-managed-policy-arns-deprecated/plan.json');
  const [full, lean] = [plansift(['migrate', path]), plansift(['migrate', path, '--lean'])];
  expect(full.stdout).toContain('resource "aws_iam_role_policy_attachment"');
  expect(lean.stdout).toContain('resource "aws_iam_role_policy_attachments_exclusive"');
  expect(lean.stdout.length).toBeLessThan(full.stdout.length);
  expect(plansift(['migrate', path, '--role', 'aws_iam_role.absent']).code).toBe(1);
  expect(plansift(['migrate', '-'], { input: plan.bytes })).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/nothing to migrate/i),
  });
});
