import { gzipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { exactDigits } from '../../../src/core/base/json/placeholder';
import { MAX_FILE_BYTES, refuseIfTooLarge } from '../../../src/core/base/limits';
import { readFiles } from '../../../src/core/read';
import { corpusChecks, corpusFile, textFile } from '../../support/fixtures';
import { planFile, resource } from '../../support/plans';
import { actionsOf, corpusText, inputOf, inputsOf, noticeIds } from './support';

const planWith = (json) =>
  `{"resource_changes":[{"address":"a_b.c","change":{"actions":["create"],"after":{"v":${json}}}}]}`;
const valueOf = (json) => inputOf(planWith(json)).changes[0].after.v;
const nested = (levels) => '['.repeat(levels) + ']'.repeat(levels);

describe('numbers', () => {
  it.each([
    ['9007199254740993', '9007199254740993'],
    ['-0.12345678901234567890', '-0.1234567890123456789'],
    ['1e400', '1e400'],
    ['2e22', '20000000000000000000000'],
    ['12.5E-9', '0.0000000125'],
    ['1e999999999', '1e999999999'],
  ])('keeps %s exact', (literal, digits) => expect(exactDigits(valueOf(literal))).toBe(digits));

  it.each([
    ['1.50', '15e-1'],
    ['1e21', '1000000000000000000000'],
    ['0.0000001', '1e-7'],
    ['1e400', `1${'0'.repeat(400)}`],
    ['9007199254740993.0', '9007199254740993'],
  ])('reads %s and %s as one number', (a, b) => expect(valueOf(a)).toBe(valueOf(b)));

  it('leaves digits inside strings alone', () => {
    expect(valueOf(String.raw`["\\", "a\":12345678901234567890", 5]`)).toEqual(['\\', 'a":12345678901234567890', 5]);
  });
});

describe('plan JSON', () => {
  it('reads moves, imports and forgets', () => {
    const changes = new Map(inputOf(corpusFile('format-refactor/plan.json')).changes.map((c) => [c.address, c]));
    expect(changes.get('terraform_data.zone["a"]')).toMatchObject({
      previousAddress: 'terraform_data.zone[0]',
      index: 'a',
    });
    expect(changes.get('random_integer.imported')).toMatchObject({ importing: { id: '15,1,50' }, provider: 'random' });
    expect(changes.get('random_pet.kept').actions).toEqual(['forget']);
  });

  it('reads action invocations and deferred changes', () => {
    expect(inputOf(corpusFile('format-action-trigger/plan.json')).changes.at(-1)).toMatchObject({
      actions: ['invoke'],
      triggeredBy: 'terraform_data.routes',
      afterSensitive: { stdin: true },
    });
    const newer = inputOf(corpusFile('format-newer-formats/plan.json'));
    expect(newer.changes.filter((change) => change.deferred).map(({ address }) => address)).toEqual([
      'terraform_data.waiting',
    ]);
  });

  it('tells OpenTofu from Terraform', () => {
    expect(inputOf(corpusFile('format-tofu/plan.json')).tool).toBe('opentofu');
    expect(inputOf(corpusFile('format-actions/plan.json')).tool).toBe('terraform');
  });

  it('does not take a plan whose changes were trimmed away for one without changes', () => {
    const { resource_changes: changes, ...trimmed } = JSON.parse(corpusText('format-actions/plan.json'));
    expect(changes).not.toHaveLength(0);
    expect(noticeIds(inputOf(JSON.stringify(trimmed)))).toEqual(['incomplete']);
  });

  it.each([
    '{"resource_changes":{}}',
    '{"resource_changes":[7]}',
    '{"resource_changes":[{"address":"a_b.c","change":{}}]}',
  ])('refuses %s instead of skipping it', (json) => expect(() => inputOf(json)).toThrow(/does not have the shape/));
});

describe('JSON as it arrives', () => {
  const clean = corpusText('format-encodings/plan.json');
  const { changes } = inputOf(clean);
  const pretty = corpusText('format-encodings/plan.pretty.json');
  const stamp = (text) => text.replace(/^/gm, '2026-03-04T10:11:12.1234567Z ');

  it.each([
    ['gzipped', gzipSync(textFile(clean).bytes)],
    ['gzipped UTF-16', gzipSync(corpusFile('format-encodings/plan.utf16le.json').bytes)],
    ['UTF-16BE', Buffer.from(`\ufeff${clean}`, 'utf16le').swap16()],
    ['pretty in a CI log', textFile(stamp(`{"Account": "1"}\n{ oops\n${pretty}\ndone`)).bytes],
    ['in a Markdown fence', textFile(`\`\`\`json\n${pretty}\n\`\`\``).bytes],
    ['after its own text', textFile(`${corpusText('format-encodings/plan.txt')}\n${clean}`).bytes],
  ])('reads it %s', (_, bytes) => expect(inputOf({ name: 'x', bytes }).changes).toEqual(changes));

  it('keeps what only the text beside it says', () => {
    const log = corpusText('format-refactor/plan.txt') + corpusText('format-refactor/plan.json');
    expect(inputOf(log)).toMatchObject({ kind: 'plan', notices: [{ id: 'warning' }] });
  });

  it('keeps a different plan in the same log', () => {
    expect(inputsOf(corpusText('format-deposed/plan.txt') + clean).map(({ kind }) => kind)).toEqual(['plan', 'text']);
  });
});

describe('refusals', () => {
  it.each(corpusChecks().filter(({ error }) => error))('names the cause for $name', ({ paths, error }) => {
    const read = () => readFiles(paths.map((path) => ({ ...corpusFile(path), name: '' })));
    expect(read).toThrow(new RegExp(error, 'i'));
    expect(read).not.toThrow(/Zq8fake/);
  });

  it('gives the position of a fault, in characters', () => {
    expect(() => inputOf('{\n "é": [1,\n  "ü" 2]}')).toThrow(/corrupt at line 3, column 7/);
    expect(() => inputOf('{"format_version": tr')).toThrow(/cut off at line 1, column 22/);
  });

  it('refuses a fault in a part that it does not parse', () => {
    expect(() => inputOf('{"planned_values":{"a":01},"resource_changes":[]}')).toThrow(/corrupt/);
  });

  it('refuses several plans of which the last is cut off', () => {
    expect(() => inputsOf(corpusText('format-terragrunt/run-all.json').slice(0, -40))).toThrow(/cut off at line 2/);
  });

  it('names the limit on nesting', () => {
    expect(valueOf(nested(200))).toHaveLength(1);
    expect(() => valueOf(nested(201))).toThrow(/200 levels/);
    expect(() => valueOf(nested(1e6))).toThrow(/200 levels/);
    expect(() => inputOf(`{"planned_values":{},"variables":{"a":{"value":${nested(900)}}}}`)).toThrow(/200 levels/);
  });

  it('names the limit on size', () => {
    expect(() => refuseIfTooLarge('a.json', MAX_FILE_BYTES)).not.toThrow();
    expect(() => refuseIfTooLarge('a.json', MAX_FILE_BYTES + 1)).toThrow(/a\.json .* 500 MiB/);
  });

  it('unpacks no more than a gzip file declares, and nothing if that is past the limit', () => {
    const declaring = (size) => {
      const bytes = Buffer.from(gzipSync(new Uint8Array(600_000), { level: 0 }));
      bytes.writeUInt32LE(size, bytes.length - 4);
      return { name: '', bytes };
    };
    expect(() => inputOf(declaring(MAX_FILE_BYTES + 1))).toThrow(/larger than the limit of 500 MiB/);
    expect(() => inputOf(declaring(100))).toThrow(/does not unpack to the size/);
    expect(() => inputOf({ name: '', bytes: gzipSync(textFile(planWith(1)).bytes).slice(0, -12) })).toThrow(/cut off/);
  });
});

describe('several files', () => {
  const plan = (name) => ({ ...planFile([resource('a_b.c', { after: {} })]), name });
  const unitsOf = (...names) => inputsOf(...names.map(plan)).map(({ unit }) => unit);

  it('names each unit by its folder, else its file, else its position', () => {
    expect(unitsOf('a.json')).toEqual([undefined]);
    expect(unitsOf('/ci/live/app/plan.json', '/ci/live/eu/net/plan.json')).toEqual(['app', 'eu/net']);
    expect(unitsOf('out\\a.json', 'out\\b.json')).toEqual(['a.json', 'b.json']);
    expect(unitsOf('', '')).toEqual(['plan #1', 'plan #2']);
    expect(unitsOf('a', 'a', 'a #1')).toEqual(['a #2', 'a #3', 'a #1']);
  });

  it('names a file that it cannot read, and reads the rest', () => {
    const reading = readFiles([plan('a.json'), textFile('', 'b.json'), plan('c.json')]);
    expect(reading.inputs.flatMap(({ changes }) => actionsOf(changes))).toEqual(['create a_b.c', 'create a_b.c']);
    expect(reading.unreadable).toEqual([{ name: 'b.json', message: expect.stringMatching(/empty/) }]);
  });

  it("keeps a unit's name when the file beside it cannot be read", () => {
    expect(inputOf(plan('live/app/plan.json'), textFile('', 'live/net/plan.json')).unit).toBe('app');
  });

  it('refuses what cannot make one review', () => {
    const state = corpusFile('format-states/after.tfstate');
    expect(() => readFiles([plan('a'), state])).toThrow(/plan is mixed with a state/);
    expect(() => readFiles([state, state, state])).toThrow(/3 states/);
    expect(() => readFiles([state, textFile('{"version":4,', 'new.tfstate')])).toThrow(/new\.tfstate: .*cut off/);
  });
});

describe("Plansift's own files", () => {
  it('hands on a Review', () => {
    const document = { format: 1, notices: [], changes: [] };
    expect(readFiles([textFile(JSON.stringify(document))])).toEqual({ kind: 'review', document });
  });

  it.each(['{"mute":[]}', '// ours\n{ /* why */ "mute": [],}', '{mute: [{"address": "a"'])(
    'hands on mute rules: %s',
    (text) => {
      expect(readFiles([textFile(text, 'x')])).toEqual({ kind: 'mute-rules', name: 'x', text });
    },
  );
});
