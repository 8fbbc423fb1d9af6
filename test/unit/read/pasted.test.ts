/** One plan as CI services, bots and browsers deliver it. */
import { describe, expect, it } from 'vitest';
import { corpusChecks } from '../../support/fixtures';
import { corpusText, inputOf, inputsOf, inWords, noticeIds } from './support';

const plan = corpusText('format-text-logs/plan.txt');
const json = corpusText('format-text-logs/plan.json');
const contentOf = ({ changes, outputs }) => inWords({ changes, outputs });
const eachLine = (write, text = plan) => text.split('\n').map(write).join('\n');
const prefixed = (prefix, text = plan) => eachLine((line) => prefix + line, text);
const readsAsPlain = (_, text) => {
  const input = inputOf(text);
  expect(contentOf(input)).toEqual(contentOf(inputOf(plan)));
  expect(noticeIds(input).filter((id) => id === 'errored' || id === 'incomplete')).toEqual([]);
};
const unitsOf = (text) => inputsOf(text).map((input) => [input.unit, input.changes.length, ...noticeIds(input)]);

describe('a prefix on every line', () => {
  it.each([
    ['Bamboo', prefixed('build\t04-Mar-2026 10:11:12\t')],
    ['syslog', prefixed('Mar  4 10:11:12 runner-7 terraform[4412]: ')],
    ["Python's logging", prefixed('2026-03-04 10:11:12,345 - deploy.runner - INFO - ')],
    ['BuildKit', eachLine((line, at) => `#14 ${(at * 0.173).toFixed(3)} ${line}`)],
    ['act', prefixed('[Infra/plan prod]   | ')],
    ['Octopus', prefixed('10:11:12   Info     |       ')],
    ['a monorepo tool', prefixed('@acme/infra:plan: ')],
    ['a pod of Kubernetes', prefixed('[pod/runner-5d9c7/main] 2026-03-04T10:11:12.5Z ')],
    ['a twelve-hour clock', prefixed('3/4/2026, 9:11:12 AM: ')],
    [
      'a date that turns',
      eachLine((line, at) => `${at < 40 ? 'Tue, 31 Mar 2026 23:59:59' : 'Wed, 01 Apr 2026 00:00:00'} GMT ${line}`),
    ],
    ['blank lines that lost their space', prefixed('TestNet 2026-03-04T10:11:12Z logger.go:66: ').replace(/ +$/gm, '')],
    ['an id for each line', eachLine((line, at) => `${(0x1a2b3c4d5e * (at + 7)).toString(16)} ${line}`)],
    [
      'a duration that grows',
      eachLine((line, at) => `[${at < 30 ? `${at}ms` : at < 60 ? `${at}.5s` : `1m${at - 60}s`}] ${line}`),
    ],
    ['levels that differ by line', eachLine((line, at) => `10:11:12 ${at % 7 === 4 ? 'WARN' : 'INFO'} ${line}`)],
    ['a symbol', prefixed('│ ')],
    ['Maven', prefixed('[INFO] ')],
    ['a host', prefixed('    default: ')],
    ['CloudWatch', prefixed('2026-03-04T10:11:12.123000+00:00 build/3f9a1c7e-52bd-4e86-a0d4-7b19c6e8f235 ')],
    ['a prefix without a blank', prefixed('plan.txt:')],
    ['a prefix that ends in a word', prefixed('2026/03/04 10:11:12 Terraform plan | ')],
    ['Drone', eachLine((line, at) => `[plan:L${at}:${at >> 4}s] ${line}`)],
    ['a thread in brackets', prefixed('10:11:12.123 [pool-1-thread-2] INFO  c.acme.Runner - ')],
    ['two clocks', prefixed('2026-03-04T10:11:12.1234567Z TestNet 2026-03-04T10:11:12Z logger.go:66: ')],
    ['JSON for each line', eachLine((line) => JSON.stringify({ time: '10:11', level: 'stdout', msg: line }))],
    ["a container's JSON log", eachLine((line) => JSON.stringify({ log: `${line}\n`, stream: 'stdout' }))],
  ])('reads through %s', readsAsPlain);

  it.each([
    ['on one line', prefixed('Mar  4 10:11:12 runner-7 deploy: ', json)],
    ['on many lines', prefixed('[10:11:12] :\t [Step 2/3] ', JSON.stringify(JSON.parse(json), null, 2))],
  ])('reads JSON %s', (_, text) => expect(contentOf(inputOf(text))).toEqual(contentOf(inputOf(json))));

  it.each([
    [(unit) => `${unit}  | `, ['eu-1', 'eu-2']],
    [(unit) => `${unit} 2026-03-04T10:11:12Z logger.go:66: `, ['TestA/blue', 'TestA/green']],
    [(unit) => `10:11:12.123 STDOUT [${unit}] tofu: `, ['111122223333', '444455556666']],
  ])('sorts interleaved lines by what differs in %s', (prefixOf, units) => {
    const text = eachLine((line) => units.map((unit) => prefixOf(unit) + line).join('\n'));
    expect(unitsOf(text)).toEqual(units.map((unit) => [unit, 6]));
  });

  it('sorts JSON lines by their folder', () => {
    const text = eachLine((msg) => ['a', 'b'].map((dir) => JSON.stringify({ 'working-dir': dir, msg })).join('\n'));
    expect(unitsOf(text)).toEqual([
      ['a', 6],
      ['b', 6],
    ]);
  });

  it('takes no prefix from a log that a value quotes', () => {
    const quoting = plan.replace('exit 0', '10:11:12 Plan: 9 to add, 0 to change, 0 to destroy.');
    for (const text of [quoting, prefixed('10:11:12 ', quoting)]) {
      expect(unitsOf(text)).toEqual([[undefined, 6]]);
      expect(inputOf(text).changes.at(-1).after.input.script).toContain('10:11:12 Plan: 9 to add');
    }
  });

  it("takes no list's bullet for a prefix", () =>
    readsAsPlain(
      '',
      `- Plan: 3 to add, 1 to change, 3 to destroy.\n${corpusText('format-text-logs/plan.atlantis-diff.md')}`,
    ));

  it.each([
    'I expected: No changes. Your infrastructure matches the configuration.',
    '10:11:12 if grep -q "No changes. Your infrastructure matches the configuration." plan.txt; then',
    '10:11:12 + echo No changes. Your infrastructure matches the configuration.',
  ])('takes no mention for a clean plan: %s', (text) => expect(() => inputOf(text)).toThrow(/not a plan/));
});

describe('line numbers', () => {
  it.each([
    ['cat -n', eachLine((line, at) => `${String(at + 1).padStart(6)}\t${line}`)],
    ['grep -n', eachLine((line, at) => `${at + 1}:${line}`)],
    ['a gutter with a bar', eachLine((line, at) => `${String(at + 95).padStart(3)} │ ${line}`)],
    ['numbers on lines of their own', eachLine((line, at) => (line ? `${at + 412}\n${line}` : at + 412))],
    [
      'numbers and times on lines of their own',
      eachLine((line, at) => `${at}\nWed, 04 Mar 2026 10:11:12 GMT\n${line}`),
    ],
  ])('reads through %s', readsAsPlain);
});

describe('quoted replies', () => {
  it.each([
    ['a reply to a reply', `Agreed.\n\n> Look:\n>\n${prefixed('> > ')}`],
    ['a mail', `On Tuesday the bot wrote:\n${prefixed('>> ').replace(/ +$/gm, '')}\n\nShip it?`],
    ['a quotation in a list', `1. The plan:\n${prefixed('   > ')}`],
  ])('reads through %s', readsAsPlain);
});

describe('HTML', () => {
  const escaped = (quote) =>
    plan.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('"', quote);

  it.each([
    ['numeric entities', `<pre>${escaped('&#34;').replaceAll('+', '&#43;')}</pre>`],
    ['entities with bare quotes', `<pre><code>${escaped('"')}</code></pre>`],
    ['line breaks and spaces as markup', escaped('&quot;').replaceAll(' ', '&nbsp;').replaceAll('\n', '<br>')],
    ['coloured spans', escaped('&quot;').replace(/ ([~+]) /g, ' <span style="color:#a50">$1</span> ')],
  ])('reads through %s', readsAsPlain);

  it('leaves the entities of a plain plan', () => {
    const text = '~ resource "a_b" "c" {\n  ~ v = [\n    - "a -&gt; &quot;",\n    + "<b>a</b> &amp;",\n  ]\n}';
    expect(inputOf(text).changes[0]).toMatchObject({
      before: { v: ['a -&gt; &quot;'] },
      after: { v: ['<b>a</b> &amp;'] },
    });
  });
});

describe('`!~` marks', () => {
  const marked = plan.replace(/^( +)~ /gm, (_, indent) => `!~${indent}`);

  it.each([
    ['in place', plan.replace(/^ ( +)~ /gm, '$1!~ ')],
    ['in a quotation', prefixed('> ', marked)],
    ['in a log', prefixed('2026-03-04T10:11:12Z ', marked)],
  ])('reads them %s', readsAsPlain);
});

describe('masked brackets', () => {
  const masked = (pattern, text = plan) =>
    eachLine((line) => (/^\s*#/.test(line) ? line : line.replace(pattern, '***')), text);
  const lists = `  ~ resource "a_b" "c" {
      ~ ports = [
            # (2 unchanged elements hidden)
          + 22,
        ]
      + rules = [
          + {
              + to = "a"
            },
        ]
      - block "x" {
          - on = true -> null
        }
    }`;

  it.each([
    ['braces', masked(/[{}]/g)],
    ['closing braces alone', masked(/\}/g)],
    ['braces in a prefixed log', prefixed('plan\tRun\t2026-03-04T10:11:12Z ', masked(/[{}]/g))],
  ])('reads through masked %s', readsAsPlain);

  it('tells masked lists from masked maps', () => {
    expect(contentOf(inputOf(masked(/[{}[\]]/g, lists)))).toEqual(contentOf(inputOf(lists)));
  });

  it('keeps a change between two masked values', () => {
    const [change] = inputOf('  ~ resource "a_b" "c" ***\n      ~ port = *** -> ***\n    ***').changes;
    expect(change.unparsed).toBeUndefined();
    expect(change.before.port).not.toBe(change.after.port);
  });
});

describe('an echoed plan', () => {
  it.each([
    ['by cat', `${plan}\n$ cat plan.txt\n${plan}`],
    ['in a reply', `${plan}\nIs this right?\n\n${prefixed('> ')}`],
    ['in a comment that moves its marks', `${plan}\n${plan.replace(/^( +)~ /gm, '!$1 ')}`],
    ['by a later step', `${prefixed('[10:11:12] [Step 1/2] ')}\n${prefixed('[10:11:13] [Step 2/2] ')}`],
    [
      'without its refresh lines',
      `${plan}\nRun actions/github-script@v7\n${plan.slice(plan.indexOf('Terraform used'))}`,
    ],
    ['in a variable, from its first line on', `${plan}\n  env:\n    PLAN: ${plan.replaceAll('\n', '\n  ')}`],
    ['in a comment of a script', `${plan}\n  script: const body = \`\\\`\\\`\\\`\n${prefixed('  ')}\\\`\\\`\\\``],
    ['twice over', `${plan}\n${prefixed('  ')}\n${prefixed('    ')}`],
  ])('counts once when echoed %s', readsAsPlain);

  it('counts once as JSON', () => expect(inputsOf(`${json}\n$ cat plan.json\n${json}`)).toHaveLength(1));

  it('says so where the copy might be another run', () =>
    expect(noticeIds(inputOf(plan + plan))).toEqual(['repeated']));

  it('is told from an equal plan of other objects', () => {
    expect(inputsOf(plan + plan.replace('3596941403948471481', '42'))).toHaveLength(2);
  });
});

describe('every plan text of the corpus', () => {
  const paths = [...new Set(corpusChecks().flatMap(({ paths }) => paths))].filter(
    (path) => path.endsWith('/plan.txt') && !path.includes('terragrunt'),
  );
  const read = (text) => inputsOf(text).map((input) => [contentOf(input), noticeIds(input)]);

  it.each([
    ['a time', (text) => prefixed('2026-03-04T10:11:12.1234567Z ', text)],
    ['a name', (text) => prefixed('plan-1  | ', text)],
    ['line numbers', (text) => eachLine((line, at) => `${String(at + 1).padStart(6)}\t${line}`, text)],
    ['a quotation', (text) => `Why?\n\n${prefixed('> ', text)}`],
  ])('reads the same behind %s', (_, wrap) => {
    for (const path of paths) expect(read(wrap(corpusText(path))), path).toEqual(read(corpusText(path)));
  });
});
