/** Inputs that hold a clean plan, and also a reason not to trust it. */
import { describe, expect, it } from 'vitest';
import { readFiles } from '../../../src/core/read';
import { isSkipped } from '../../../src/core/view/folder';
import { textFile } from '../../support/fixtures';
import { planFile, resource } from '../../support/plans';
import { actionsOf, corpusText, inputOf, inputsOf, noticeIds } from './support';

const plan = corpusText('format-text-logs/plan.txt');
const CLEAN = '\nNo changes. Your infrastructure matches the configuration.\n\n';
const jsonOf = (...parts) => new TextDecoder().decode(planFile(...parts).bytes);
const CLEAN_JSON = `${jsonOf([])}\n`;
const prefixed = (prefix, text) => text.replace(/^/gm, prefix);
const gapsOf = (...files) => [
  ...new Set(
    inputsOf(...files)
      .flatMap(noticeIds)
      .filter((id) => id === 'errored' || id === 'incomplete'),
  ),
];
const unit = (name, text) => `${prefixed(`10:11:12.123 STDOUT [${name}] tofu: `, text)}\n`;
const LOCK = '\nError: Error acquiring the state lock\n\nError message: resource temporarily unavailable\n';

describe('a failure beside a clean plan', () => {
  it.each([
    ['a lock error before JSON', LOCK + CLEAN_JSON],
    ['a lock error after a stream', corpusText('format-text-logs/plan.stream.jsonl') + LOCK],
    ['a lock error in a script of another step', `$ terraform plan${CLEAN}$ ./ci prod\n${LOCK}`],
    [
      'a lock error of a service that printed nothing else',
      `${prefixed('dev-1  | ', CLEAN)}\n${prefixed('prod-1 | ', LOCK)}`,
    ],
    ['a panic', `${CLEAN}panic: runtime error: invalid memory address\n\ngoroutine 1 [running]:`],
    ['a crash', `${CLEAN_JSON}\n!!!!!!!!!!!!!!!!!!!!!!!!!!! OPENTOFU CRASH !!!!!!!!!!!!!!!!!!!!!!!!!!!!`],
    ['a kill', `${CLEAN}./plan.sh: line 4:  2211 Killed                  terraform plan`],
    ['an interrupt', `${CLEAN}Interrupt received.\nPlease wait for Terraform to exit or data loss may occur.`],
    [
      "the exit status of the plan's step",
      `##[group]Run terraform plan${CLEAN}##[error]Process completed with exit code 1.`,
    ],
    ["the wrapper's exit status", `${CLEAN_JSON}::error::Terraform exited with code 1.`],
    ["Terragrunt's fields", `${CLEAN}time=2026-03-04T10:11:12Z level=error msg=Unable to determine exit code`],
    ["Terragrunt's JSON log", `${CLEAN}{"time":"2026-03-04T10:11:12Z","level":"error","msg":"exit status 1"}`],
    ['a run of Terragrunt', `${unit('web', CLEAN)}10:11:13.000 ERROR  Run failed: error occurred:`],
    [
      'a summary under a clock',
      prefixed('2026-03-04T10:11:12Z ', `${unit('web', CLEAN)}❯❯ Run Summary\n   Failed       2`),
    ],
    ['an early exit', `${unit('web', CLEAN)}❯❯ Run Summary\n   Succeeded    1\n   Early Exits  1`],
    ["a script's own words", `${CLEAN}Planning of stack network failed, moving on`],
    [
      'a project of a rendered comment',
      `1. project: a dir: a workspace: default\nPlan Error\nexit status 1\n2. dir: b workspace: default${CLEAN}`,
    ],
    ['a count in a comment', `${CLEAN}Plan Summary\n3 projects, 0 with changes, 1 with no changes, 2 failed`],
    ["a bot's outcome", `#### Terraform Plan 📖\`failure\`\n${CLEAN}`],
    ['an error without a blank line', `${CLEAN.trimEnd()}\nError: Invalid reference`],
    ['a failure after the last words', `${plan}\nError: No valid credential sources found\n\nPlease see the guide.`],
    ['an error in a box of a script', `$ npm run infra${CLEAN}╷\n│ Error: Unsupported argument\n╵`],
    [
      'an error of a script with another name',
      `Run npm run infra${CLEAN}Run npm run infra:prod\n\nError: Invalid for_each argument\n\nThe value depends on what is known later.`,
    ],
    [
      'a failure of old Terragrunt',
      `${CLEAN}[terragrunt] 2021/03/04 10:11:12 Encountered the following errors:\nexit status 1`,
    ],
    [
      'a provider that crashed',
      `${CLEAN}Stack trace from the terraform-provider-aws_v5.0.0_x5 plugin:\n\ngoroutine 1 [running]:`,
    ],
    ['a job that ran out of time', `${CLEAN}ERROR: Job failed: execution took longer than 1h0m0s seconds`],
    ['a job that was cancelled', `Run terraform plan${CLEAN}##[error]The operation was canceled.`],
    ['a unit listed as failed', `${unit('web', CLEAN)}   Failed (1)\n      db ..... 12ms`],
    ['a count before the word', `${CLEAN}Summary: 1 succeeded, 1 failed`],
    ['make', `${CLEAN}make: *** [Makefile:12: plan-prod] Error 1`],
    ['an error in lower case', `${CLEAN}error: could not read the state of prod`],
    [
      'an error of the stream after JSON',
      `${CLEAN_JSON}{"@level":"error","type":"diagnostic","diagnostic":{"severity":"error"}}`,
    ],
  ])('is told: %s', (_, text) => expect(gapsOf(text)).toContain('errored'));

  it.each([
    'Tests: 12 passed, 0 failed',
    'Failed       0',
    'Plan finished without errors',
    'terraform plan || echo "plan failed"',
    'module.queue.a_b.failed: Read complete after 0s [id=error]',
    '  TF_LOG: ERROR',
    '2026-03-04T10:11:12.123Z [ERROR] AttachSchemaTransformer: No provider config schema available',
    'Warning: Old setting\n\nThe module failed to read it, and uses the default.',
    'Acquiring state lock. This may take a few moments...',
    'Terraform exited with code 0.',
    'If the plan failed, comment atlantis plan again.',
    'Summary: 2 succeeded, 0 failed',
    'Passed checks: 31, Failed checks: 2, Skipped checks: 0',
  ])('is not seen in: %s', (line) => expect(gapsOf(`${CLEAN}${line}\n`)).toEqual([]));
});

describe('an error of another step', () => {
  it.each([
    ['GitLab', `$ terraform plan\n${plan}\n$ npm test\nError: Cannot find module 'x'\nERROR: Job failed: exit code 1`],
    ['Jenkins', `+ terraform plan${CLEAN}+ curl -f https://chat.example.com\nERROR: script returned exit code 22`],
    [
      'a step before',
      `##[group]Run actions/cache@v4\nError: Cache service responded with 503\n##[group]Run terraform plan\n${plan}`,
    ],
    ['a linter', `Run tflint\n\nError: Bad type\n\n  on main.tf line 3:\n\nRun terraform plan\n${plan}`],
    [
      'an action that speaks of the plan',
      `${CLEAN}Run actions/github-script@v7\n  script: terraform plan\nError: Cannot post the Terraform plan`,
    ],
    ['a step in the prefix', `${prefixed('Step #1 - "plan": ', CLEAN)}\nStep #2 - "notify": Error: connect ETIMEDOUT`],
    [
      'another job',
      `${prefixed('plan\tPlan\t2026-03-04T10:11:12Z ', CLEAN)}\ndocs\tBuild site\t2026-03-04T10:11:12Z Error: broken link`,
    ],
    ['no step at all', `${plan}\nPosting the comment\nError: Request failed with status code 403`],
  ])('leaves the plan whole, and is told: %s', (_, text) => expect(noticeIds(inputOf(text))).toEqual(['other-error']));
});

describe('what a log says of its plans', () => {
  it.each([
    ['more units', `${unit('web', CLEAN)}❯❯ Run Summary  3 units  1s\n   Succeeded    3`],
    ['a longer queue', `- Unit ./web\n- Unit ./db\n${unit('web', CLEAN)}`],
    ['more projects', `Ran Plan for 2 projects:\n### 1. dir: \`a\` workspace: \`default\`${CLEAN}`],
    ['a project with changes', `${CLEAN}1 projects, 1 with changes, 0 with no changes, 0 failed`],
    ['a summary in markup', `<summary>prod: Plan: 0 to add, 0 to change, 2 to destroy</summary>${CLEAN}`],
    [
      'a plan inside one line',
      `${CLEAN}{"log": "# a_b.c will be destroyed\\nPlan: 0 to add, 0 to change, 1 to destroy.\\n"}`,
    ],
    [
      'an apply that changed things',
      `${CLEAN}a_b.c: Destroying... [id=1]\n\nApply complete! Resources: 0 added, 0 changed, 1 destroyed.`,
    ],
    ['the exit status for changes', `${CLEAN}Terraform exited with code 2.`],
    ['a cut', `${CLEAN}Warning: Output length greater than max comment size. Continued in next comment.`],
  ])('must hold: %s', (_, text) => expect(gapsOf(text)).toEqual(['incomplete']));

  it('holds for equal clean plans without names', () => {
    expect(gapsOf(`${CLEAN}${CLEAN}❯❯ Run Summary  2 units  1s\n   Succeeded    2`)).toEqual([]);
  });
});

describe('the tail of a plan', () => {
  it.each([
    ['a summary of zeros', 'Plan: 0 to add, 0 to change, 0 to destroy.\n\nSaved the plan to: tfplan'],
    [
      'the end of a move',
      '        id = "a"\n    }\n\nPlan: 0 to add, 0 to change, 0 to destroy.\n\nChanges to Outputs:\n  + a = 1',
    ],
    ['drift before a clean plan', `      ~ size = 1 -> 2\n    }\n${CLEAN}`],
    [
      'the words after drift',
      `Unless you have made equivalent changes to your configuration, or ignored the\n${CLEAN}`,
    ],
    [
      'the last block of drift',
      '  # a_b.c has changed\n  ~ resource "a_b" "c" {\n      ~ n = 1 -> 2\n    }\n\nThis is a refresh-only plan, so',
    ],
    [
      'outputs that were filtered out',
      'Changes to Outputs:\n\nYou can apply this plan to save these new output values to the',
    ],
    ['a tail after a clean plan', `${CLEAN}    ]\n\nYou can apply this plan to save these new output values to the`],
    ['a read that only the legend names', plan.replace('  + create\n', '  + create\n <= read (data resources)\n')],
  ])('is incomplete: %s', (_, text) => expect(gapsOf(text)).toEqual(['incomplete']));
});

describe('JSON that closes early', () => {
  const changes = JSON.stringify([resource('a_b.c', { before: { id: '1' } })], null, 2);

  it.each([
    ['on one line', `{"format_version":"1.2","planned_values":{}},"resource_changes":${changes.replaceAll('\n', '')}}`],
    [
      'before it looks like a plan',
      `{"format_version":"1.2","terraform_version":"1.9.8"}\n"resource_changes": ${changes}}`,
    ],
    [
      'in a log',
      prefixed('10:11:12 ', `{\n  "format_version": "1.2",\n  "planned_values": {}\n}\n${changes.slice(1)}\n}`),
    ],
    ['in a state', '{"version":4,"serial":1,"lineage":"a","resources":[]},\n{"mode":"managed","instances":[]}]}'],
    ['beside a clean plan', `${CLEAN}  },\n  "resource_changes": ${changes}\n}`],
  ])('is refused %s', (_, text) => expect(() => inputsOf(text)).toThrow(/JSON/));

  it('is not seen in a list of plans', () => {
    const whole = JSON.parse(jsonOf(JSON.parse(changes)));
    expect(inputsOf(JSON.stringify([whole, { ...whole, timestamp: 'x' }], null, 2) + '\nDone.')).toHaveLength(2);
  });
});

describe('a targeted plan without `complete`', () => {
  const kept = (address) => resource(address, { before: {}, after: {}, actions: ['no-op'] });
  const planOf = (changes, stored, rest = {}) => {
    const resources = stored.map(kept).map((entry) => ({ ...entry, values: {} }));
    const configuration = {
      root_module: { resources: [{ address: 'a_b.c', mode: 'managed', type: 'a_b', name: 'c' }] },
    };
    return planFile(changes, { prior_state: { values: { root_module: { resources } } }, configuration, ...rest });
  };

  it.each([
    ['one instance of several', ['a_b.c[0]'], ['a_b.c[0]', 'a_b.c[1]']],
    ['a module', ['a_b.c'], ['a_b.c', 'module.db.a_b.d']],
    ['a resource whose block is gone', ['a_b.c'], ['a_b.c', 'a_b.old']],
  ])('is told when it leaves out %s', (_, planned, stored) => {
    expect(gapsOf(planOf(planned.map(kept), stored))).toEqual(['incomplete']);
  });

  it('is told when it leaves out a new resource, unless that may be switched off', () => {
    const gaps = (terraform_version) => gapsOf(planOf([kept('a_b.d')], ['a_b.d'], { terraform_version }));
    expect([gaps('1.10.6'), gaps('1.11.0')]).toEqual([['incomplete'], []]);
  });

  it('is not seen in data sources, or in a refresh-only plan', () => {
    expect(gapsOf(planOf([kept('a_b.c')], ['a_b.c', 'data.a_b.d']))).toEqual([]);
    expect(gapsOf(planOf(undefined, ['a_b.c']))).toEqual([]);
  });
});

describe("OpenTofu's forget and create in the stream", () => {
  const streamOf = (reason, changes) =>
    [
      { type: 'planned_change', change: { resource: { addr: 'a_b.c' }, action: 'noop', reason } },
      { type: 'change_summary', changes },
    ]
      .map((message) => JSON.stringify({ '@level': 'info', ...message }))
      .join('\n');

  it.each(['tainted', 'requested', 'replace_triggered_by'])('is told by the reason %s', (reason) => {
    const input = inputOf(streamOf(reason, { add: 1, change: 0, remove: 0, forget: 1 }));
    expect([actionsOf(input.changes), noticeIds(input)]).toEqual([['forget+create a_b.c'], ['no-values']]);
  });

  it('counts what is forgotten', () => {
    expect(gapsOf(streamOf(undefined, { add: 0, change: 0, remove: 0, forget: 1 }))).toEqual(['incomplete']);
  });
});

describe('a second plan with the same addresses', () => {
  const json = jsonOf([resource('a_b.c', { before: { id: 'x', to: ['a', 'b'] }, after: { id: 'x', to: ['b', 'a'] } })]);
  const textOf = (id, items) =>
    `  ~ resource "a_b" "c" {\n id = "${id}"\n ~ to = [\n${items.join(',\n')},\n ]\n }\nPlan: 0 to add, 1 to change, 0 to destroy.\n`;
  const reordered = ['- "a"', '"b"', '+ "a"'];
  const DRIFT = `Note: Objects have changed outside of Terraform\n  # a_b.d has been deleted\n  - resource "a_b" "d" {\n - id = "1"\n }\n`;

  it('is dropped where its values agree', () => expect(inputsOf(`${json}\n${textOf('x', reordered)}`)).toHaveLength(1));

  it('is kept beside a file whose values it only resembles', () => {
    const files = (items) => [textFile(json, 'plan.json'), textFile(textOf('x', items), 'plan.txt')];
    expect([reordered, ['- "a"', '"b"']].map((items) => inputsOf(...files(items)).length)).toEqual([1, 2]);
  });

  it.each([
    ['another object', `${json}\n${textOf('y', reordered)}`],
    ['a removal of what the first keeps', `${json}\n${textOf('x', ['- "a"', '"b"'])}`],
    ['a block that cannot be parsed', `${json}\n${textOf('x', ['?'])}`],
    ['drift that the first lacks', `${CLEAN_JSON}${DRIFT}This is a refresh-only plan, so`],
  ])('is kept for %s', (_, text) => expect(inputsOf(text)).toHaveLength(2));
});

describe('a file of a folder that is named like configuration', () => {
  const destroying = jsonOf([resource('a_b.c', { before: { id: '1' } })]);
  const read = (files) =>
    readFiles(
      Object.entries({ 'dev.json': CLEAN_JSON, ...files })
        .filter(([name]) => !isSkipped(name))
        .map(([name, text]) => textFile(text, name)),
    );

  it.each(['prod.tofu.json', 'prod.tfvars.json', 'plan.tf'])('is read if it holds a plan: %s', (name) => {
    expect(read({ [name]: destroying }).inputs).toHaveLength(2);
  });

  it.each(['', destroying.slice(0, -9), 'command not found'])('is named if its plan is damaged: %s', (text) => {
    expect(read({ 'prod.tf.json': text }).unreadable).toMatchObject([{ name: 'prod.tf.json' }]);
  });

  it('is left out if it holds configuration', () => {
    const files = { 'main.tf.json': '{"resource":{}}', 'a.tfvars.json': '{"size":1}', 'backup-plan.tf': 'locals {}' };
    expect(read(files)).toMatchObject({ inputs: { length: 1 }, unreadable: [] });
  });
});

describe('text of Terraform 0.11', () => {
  const old = '-/+ aws_instance.web (new resource required)\n      ami: "a" => "b" (forces new resource)\n';

  it.each([
    ['a fragment', old],
    [
      'a log',
      prefixed(
        '[10:11:12] ',
        `Terraform will perform the following actions:\n\n  - module.db.aws_db_instance.main[0]\n`,
      ),
    ],
    [
      'a plan beside a clean one',
      `${CLEAN}+ aws_instance.web.0\n    id: <computed>\n\nPlan: 1 to add, 0 to change, 0 to destroy.`,
    ],
  ])('is refused by name in %s', (_, text) => expect(() => inputsOf(text)).toThrow(/0\.11/));

  it("is not seen in a bot's list of changes", () => expect(gapsOf(`+ null_resource.worker\n${plan}`)).toEqual([]));
});
