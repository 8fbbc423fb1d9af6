import { describe, expect, it } from 'vitest';
import { corpusFile } from '../../support/fixtures';
import { actionsOf, afterOf, agrees, corpusText, inputOf, inWords, noticeIds } from './support';

const block = (body, mark = '  ~') => `${mark} resource "a_b" "c" {\n${body.replace(/^\n/, '')}\n    }\n`;
const changeOf = (body) => inputOf(block(body)).changes[0];
const sidesOf = (body) => {
  const change = changeOf(body);
  return inWords([change.before, afterOf(change)]);
};
const SUMMARY = 'Plan: 0 to add, 1 to change, 0 to destroy.\n';
const GAP = '(unchanged, not printed)';

describe('plan text against the JSON of the same plan', () => {
  it.each([
    'drift-policy-reordered',
    'format-action-trigger',
    'format-actions',
    'format-deposed',
    'format-embedded-text',
    'format-look-alikes',
    'format-markup',
    'format-module-keys',
    'format-numbers',
    'format-prototype-keys',
    'format-refactor',
    'format-secrets',
    'format-tofu',
    'format-version-0-12',
    'iam-for-each-growth',
  ])('agrees in %s', (name) => {
    const [text, json] = ['plan.txt', 'plan.json'].map((file) => inputOf(corpusFile(`${name}/${file}`)));
    expect(text.changes).not.toHaveLength(0);
    for (const change of text.changes) {
      const twin = json.changes.find(
        ({ address, deposed }) => address === change.address && deposed === change.deposed,
      );
      for (const key of ['actions', 'module', 'mode', 'type', 'name', 'index', 'previousAddress', 'triggeredBy']) {
        expect(change[key], `${change.address} ${key}`).toEqual(twin[key]);
      }
      expect(agrees(change.before, twin.before) && agrees(afterOf(change), afterOf(twin)), change.address).toBe(true);
    }
  });
});

describe('values', () => {
  it('marks what is unknown, withheld and left out', () => {
    const change = changeOf(`
      ~ arn      = "a" -> (known after apply)
      ~ password = (sensitive value)
      ~ ports    = [
            # (2 unchanged elements hidden)
          - -1,
          + (known after apply),
        ]
        # (3 unchanged attributes hidden)`);
    expect(inWords(change)).toMatchObject({
      before: { arn: 'a', ports: [GAP, -1], '…': GAP },
      after: { ports: [GAP, null], '…': GAP },
      afterUnknown: { arn: true, ports: [false, true] },
      beforeSensitive: { password: true },
      afterSensitive: { password: true },
    });
    expect(change.after).not.toHaveProperty('arn');
    expect(change.before.password).not.toBe(change.after.password);
  });

  it('makes lists of nested blocks, and finds what forces a replacement', () => {
    const change = changeOf(`
      - rule {
          - port = 1 -> null
        }
      + rule {
          + port = 2 # forces replacement
        }
      ~ named "x" { # forces replacement
          ~ on = true -> false
        }
      ~ later (known after apply)`);
    expect(inWords([change.before, afterOf(change)])).toEqual([
      { rule: [{ port: 1 }], named: { x: { on: true } }, later: [] },
      { rule: [{ port: 2 }], named: { x: { on: false } }, later: '(known after apply)' },
    ]);
    expect(change.replacePaths).toEqual([
      ['rule', 0, 'port'],
      ['named', 'x'],
    ]);
  });

  it('reads the JSON of older versions, whose keys have no quotes', () => {
    const [before, after] = sidesOf(`
      ~ policy = jsonencode(
          ~ {
              - aws:SourceArn = "a" -> null
              + two words     = null
              + #             = 1
            } # forces replacement
        )`);
    expect([before.policy, after.policy]).toEqual(['{"aws:SourceArn":"a"}', '{"two words":null,"#":1}']);
  });

  it('makes "whitespace changes" differ in layout only, unless a long number may be the cause', () => {
    const layoutOf = (value) => sidesOf(`      ~ v = jsonencode( # whitespace changes\n{\n n = ${value}\n}\n)`);
    expect(layoutOf(1)).toEqual([{ v: '{"n":1}' }, { v: '{"n":1}\n' }]);
    expect(layoutOf(9007199254740992)).toEqual([
      { v: '{"n":9007199254740992}' },
      { v: '(changed, but the plan text does not show how)' },
    ]);
  });

  it.each(['~ token = "***" -> "***"', '~ settings {\n # (2 unchanged attributes hidden)\n}'])(
    'keeps a difference that is announced but not shown: %s',
    (body) => {
      const { before, after } = changeOf(body);
      expect(before).not.toEqual(after);
    },
  );

  it('does not take two masked strings for one that moved', () => {
    expect(changeOf('~ ids = [\n- "arn:***",\n  "b",\n+ "arn:***",\n]').unparsed).toContain('arn:***');
  });

  it('refuses a value past the limit on nesting', () => {
    const nested = (levels) => `+ v = ${'[\n'.repeat(levels)}${']\n'.repeat(levels)}`;
    expect(changeOf(nested(200)).unparsed).toBeUndefined();
    expect(() => changeOf(nested(50_000))).toThrow(/200 levels/);
  });
});

describe('heredocs', () => {
  const heredoc = (lines) => `      ~ v = <<-EOT\n${lines.join('\n')}\n        EOT`;

  it('tells marks and the end from content by their column', () => {
    const lines = ['            EOT', '          - - a', '          + + b', '            - c', ''];
    expect(sidesOf(heredoc(lines))).toEqual([{ v: 'EOT\n- a\n- c\n' }, { v: 'EOT\n+ b\n- c\n' }]);
  });

  it('takes a mark that was moved to the margin for a mark', () => {
    expect(sidesOf(heredoc(['-             a: 1', '+           b']))).toEqual([{ v: '  a: 1' }, { v: 'b' }]);
  });

  it("keeps the value's own carriage returns in a file of either line end", () => {
    const text = block(heredoc(['          - a', '          + a\r']));
    for (const variant of [text, text.replaceAll('\n', '\r\n')]) {
      expect(inputOf(variant).changes[0]).toMatchObject({ before: { v: 'a' }, after: { v: 'a\r' } });
    }
  });

  it('never takes a forged summary for the real one', () => {
    const forged = block(heredoc(['            }', `            ${SUMMARY}`]));
    for (const text of [forged, forged.slice(0, forged.indexOf('        EOT')), forged.replace('v =', 'v ?')]) {
      expect(noticeIds(inputOf(text))).toEqual(['incomplete']);
    }
  });
});

describe('fragments and damage', () => {
  it('reads a bare block, in older wording too', () => {
    const input = inputOf(
      `# module.m["x"].a_b.c has been changed\n${block('~ n = 1 -> 2')}${block('~ n = 2 -> 3', '-/+')}`,
    );
    expect(actionsOf(input.drift)).toEqual(['update module.m["x"].a_b.c']);
    expect(actionsOf(input.changes)).toEqual(['delete+create a_b.c']);
    expect(noticeIds(input)).toEqual(['incomplete']);
  });

  it('reads headings without their blocks', () => {
    const { changes } = inputOf('  # a_b.c will be destroyed\n  # a_b.d[0] must be replaced\n');
    expect(actionsOf(changes)).toEqual(['delete a_b.c', 'delete+create a_b.d[0]']);
  });

  it('keeps the text of a block that it cannot parse, and goes on', () => {
    const damaged = `  # a_b.c will be updated in-place\n${block('      ~ n = what?')}`;
    const input = inputOf(`${damaged}${block('      + n = 1', '  +')}Plan: 1 to add, 1 to change, 0 to destroy.`);
    expect(input.changes.map(({ unparsed }) => unparsed)).toEqual([damaged.trimEnd(), undefined]);
    expect(input.notices).toEqual([]);
  });

  it('does not lose the changes after an inner brace whose opening line is lost', () => {
    const text = block('          + a = 1\n        }\n      ~ size = 1 -> 2') + SUMMARY;
    expect(inputOf(text).changes[0].unparsed).toContain('size = 1 -> 2');
    expect(noticeIds(inputOf(text.replace(/^ +/gm, '')))).toEqual(['incomplete']);
  });

  it('checks the counts against the summary', () => {
    expect(inputOf(block('~ n = 1 -> 2') + SUMMARY).notices).toEqual([]);
    expect(inputOf(block('~ n = 1 -> 2') + SUMMARY.replace('0 to destroy', '2 to destroy')).notices).toEqual([
      { id: 'incomplete', message: expect.stringContaining('counts 2 to destroy, but the input holds 0') },
    ]);
  });

  it('says that all drift is listed only for a refresh-only plan', () => {
    expect(inputOf(corpusText('format-drift-deleted/plan.txt')).listsAllDrift).toBe(false);
    expect(inputOf(corpusText('format-drift-deleted/refresh-only.txt')).listsAllDrift).toBe(true);
  });
});
