import { describe, expect, it } from 'vitest';
import { corpusChecks, corpusFile } from '../../support/fixtures';
import { actionsOf, corpusText, inputOf, inputsOf, inWords, noticeIds } from './support';

const plan = corpusText('format-text-logs/plan.txt');
const coloured = corpusText('format-text-logs/plan.ansi.txt');
const contentOf = ({ changes, outputs, notices }) => inWords({ changes, outputs, notices });
const expected = contentOf(inputOf(plan));
const prefixed = (prefix, text = plan) => text.replace(/^/gm, prefix);
const boxed = (lines) => `╷\n${prefixed('│ ', lines.join('\n'))}\n╵\n`;

describe('wrappers', () => {
  it.each([
    'apply.txt',
    'show.txt',
    'plan.ansi.txt',
    'plan.action-wrapper.txt',
    'plan.atlantis.md',
    'plan.atlantis-diff.md',
    'plan.github-log.txt',
    'plan.gitlab-log.txt',
    'plan.jenkins-log.txt',
  ])('reads %s like the plain text', (name) => {
    expect(contentOf(inputOf(corpusFile(`format-text-logs/${name}`)))).toEqual(expected);
  });

  it.each([
    [
      'Azure DevOps',
      `2026-03-04T10:11:12.1234567Z ##[section]Starting: Plan\r\n${prefixed('2026-03-04T10:11:12.1234567Z ').replaceAll('\n', '\r\n')}`,
    ],
    ['gh run view --log', prefixed('plan (prod)\tRun terraform plan\t2026-03-04T10:11:12.1234567Z ')],
    ['the clock of Jenkins', prefixed('10:11:12  ')],
    ['a time in brackets', prefixed('[10:11:12] ')],
    ['Terragrunt in a CI log', prefixed('2026-03-04T10:11:12.123Z 10:11:12.123 STDOUT [app] tofu: ')],
    ["Terragrunt's fields", prefixed('time=2026-03-04T10:11:12Z level=stdout prefix=app tf-path=terraform msg=')],
    ["GitLab's sections", `section_start:1700000000:plan\r\u001b[0K${plan}`],
    ['Google Cloud Build', prefixed('Step #2 - "plan": ')],
    ['Docker Compose', prefixed('terraform-1  | ')],
    ['Buildkite', prefixed('\u001b_bk;t=1700000000000\u0007')],
    ['a time and a tab', prefixed('2026-03-04T10:11:12.123+01:00\t')],
    ['colours without their escape', coloured.replaceAll('\u001b', '')],
    ['colours with their escape spelled out', coloured.replaceAll('\u001b', '^[')],
    ['colours with their escape replaced', coloured.replaceAll('\u001b', '\ufffd')],
    ['no-break spaces', plan.replace(/^(?! {12}).*/gm, (line) => line.replaceAll(' ', '\u00a0'))],
    ['spaces at line ends', plan.replaceAll('\n', '  \n')],
    ['a quotation', prefixed('> ')],
    ['an indented paste', prefixed('    ')],
    ['carriage returns alone', plan.replaceAll('\n', '\r')],
    ['a summary above the plan', `Plan: 3 to add, 1 to change, 3 to destroy.\n\n${plan}`],
    ['plan, then show', plan + corpusText('format-text-logs/show.txt')],
    ['an exit status', `${plan}\nError: Process completed with exit code 2.`],
  ])('reads through %s', (_, text) => expect(contentOf(inputOf(text))).toEqual(expected));

  it('joins a line that GitLab continues', () => {
    const log = prefixed('2026-03-04T10:11:12.100000Z 01O ').replace(
      '4 -> 5',
      '4 -\n2026-03-04T10:11:12.100000Z 01O+> 5',
    );
    expect(contentOf(inputOf(log))).toEqual(expected);
  });
});

describe('several plans in one log', () => {
  const unitsOf = (text) => inputsOf(text).map((input) => [input.unit, input.changes.length, ...noticeIds(input)]);

  it("sorts Terragrunt's interleaved lines by unit", () => {
    const lines = plan
      .split('\n')
      .flatMap((line) => ['a', 'b'].map((unit) => `10:11:12.123 STDOUT [${unit}] terraform: ${line}`));
    expect(unitsOf(lines.join('\n'))).toEqual([
      ['a', 6],
      ['b', 6],
    ]);
  });

  it('names a unit that failed or was cut short', () => {
    const log = `${corpusText('format-terragrunt/run-all.txt')}10:11:12.123 ERROR  [db] terraform invocation failed
10:11:12.123 STDOUT [dns] terraform: a_b.c: Refreshing state... [id=1]`;
    expect(unitsOf(log)).toEqual([
      ['app', 2],
      ['network', 2],
      ['db', 0, 'errored'],
      ['dns', 0, 'incomplete'],
    ]);
  });

  it('names the projects of an Atlantis comment', () => {
    const comment = `Ran Plan for 3 projects:\n### 1. dir: \`prod\` workspace: \`eu\`\n${plan}
### 2. project: \`edge\` dir: \`x\` workspace: \`default\`\n${plan}\n### 3. dir: \`db\` workspace: \`default\`\n**Plan Error**`;
    expect(unitsOf(comment)).toEqual([
      ['prod (eu)', 6],
      ['edge', 6],
      ['db', 0, 'errored'],
    ]);
  });

  it('keeps equal plans of two runs apart', () => {
    expect(unitsOf(`${plan}\nTerraform has been successfully initialized!\n${plan}`)).toEqual([
      ['plan #1', 6],
      ['plan #2', 6],
    ]);
  });
});

describe('diagnostics', () => {
  const deprecation = (name) =>
    boxed([
      'Warning: Argument is deprecated',
      '',
      `  with a_b.${name},`,
      `  on main.tf line 3, in resource "a_b" "${name}":`,
      '   3:   acl = "secret"',
      '',
      'Use another',
      'resource.',
    ]);

  it('folds equal warnings into one notice', () => {
    const names = Array.from({ length: 200 }, (_, index) => `r${index}`);
    expect(inputOf(plan + names.map(deprecation).join('')).notices).toEqual([
      {
        id: 'warning',
        message: 'Argument is deprecated: Use another resource.',
        count: 200,
        addresses: names.map((name) => `a_b.${name}`),
      },
    ]);
  });

  it('counts the warnings that the console folds, and tells those of the stream apart', () => {
    const [fromConsole, fromStream] = ['plan-console.txt', 'stream.jsonl'].map((file) =>
      inputOf(corpusFile(`iam-managed-policy-arns-deprecated/${file}`)).notices.filter(({ id }) => id === 'warning'),
    );
    expect(fromConsole).toMatchObject([{ count: 6, addresses: ['aws_iam_role.reordered'] }]);
    expect(fromStream).toMatchObject([
      { count: 2, message: expect.stringContaining('inline_policy is deprecated') },
      { count: 4, message: fromConsole[0].message },
    ]);
  });

  it('reads compact warnings', () => {
    const { notices } = inputOf(`${plan}\nWarnings:\n\n- Old argument\n  on main.tf line 3 (and 4 more)\n`);
    expect(notices).toMatchObject([{ message: 'Old argument', count: 5 }]);
  });

  it('tells a failed plan from a failed apply, and quotes neither', () => {
    const error = boxed(['Error: Invalid value "hunter2"']);
    const applied = corpusText('format-text-logs/apply.txt');
    const inputs = [error, plan + error, applied.slice(0, applied.indexOf('Apply complete')) + error].map((text) =>
      inputOf(text),
    );
    expect(inputs.map(noticeIds)).toEqual([['errored'], ['errored'], ['apply-failed']]);
    expect(JSON.stringify(inputs)).not.toContain('hunter2');
  });

  it("does not take another program's error for a plan", () => {
    expect(() => inputOf('npm run build\nError: cannot find module')).toThrow(/not a plan/);
  });
});

describe('inputs without values', () => {
  it('reads the stream like the plan', () => {
    const [stream, json] = ['plan.stream.jsonl', 'plan.json'].map((file) =>
      inputOf(corpusFile(`format-refactor/${file}`)),
    );
    expect(actionsOf(json.changes)).toEqual(expect.arrayContaining(actionsOf(stream.changes)));
    expect(stream).toMatchObject({ kind: 'stream', version: '1.15.5', changes: { length: 10 } });
    expect(stream.notices[0]).toEqual({ id: 'no-values', message: expect.stringContaining('plan -out') });
  });

  it('notices a lost or broken line of the stream', () => {
    const stream = corpusText('format-text-logs/plan.stream.jsonl');
    for (const lost of [/.*"change_summary".*\n/, /.*Plan to delete.*\n/, /"type":"outputs"/]) {
      expect(noticeIds(inputOf(stream.replace(lost, '')))).toEqual(['no-values', 'incomplete']);
    }
  });

  it('reads the log of applying a saved plan', () => {
    const log = corpusText('format-text-logs/apply.txt');
    const input = inputOf(log.slice(log.indexOf('terraform_data.service: Modifying')));
    expect(actionsOf(input.changes)).toEqual([
      'update terraform_data.service',
      'delete null_resource.worker["old"]',
      'create null_resource.worker["new"]',
      'delete+create local_sensitive_file.token',
      'create+delete random_string.suffix',
    ]);
    expect(noticeIds(input)).toEqual(['no-values']);
  });
});

describe('the corpus', () => {
  it.each(corpusChecks().filter(({ changes }) => changes))('yields every labelled change of $name', (check) => {
    const inputs = inputsOf(...check.paths.map(corpusFile));
    const read = inputs.flatMap(({ changes, drift, outputs }) =>
      Object.entries({ plan: changes, drift, output: outputs }).flatMap(([section, list]) =>
        list.filter(({ unparsed }) => !unparsed).map(({ address }) => `${section} ${address}`),
      ),
    );
    expect(read).toEqual(expect.arrayContaining(check.changes.map(({ section, address }) => `${section} ${address}`)));
    const isGap = (id) => id === 'errored' || id === 'incomplete';
    expect(inputs.flatMap(noticeIds).filter(isGap)).toEqual((check.notices ?? []).filter(isGap));
  });
});

it.each(['?', '???', 'Ôöé', '\ufffd'])('finds an error whose box became %s', (side) => {
  expect(noticeIds(inputOf(plan + boxed(['Error: Invalid index']).replaceAll('│', side)))).toEqual(['errored']);
});

it('leaves what looks like a colour in the values of a plan without colours', () => {
  const [{ before, after }] = inputOf('~ resource "a_b" "c" {\n  ~ prompt = "[31m>[0m" -> "[32m>[0m"\n}').changes;
  expect([before.prompt, after.prompt]).toEqual(['[31m>[0m', '[32m>[0m']);
});
