import { describe, expect, it } from 'vitest';
import { diffLines } from '../../../src/core/view/hunks';
import { renderSides } from '../../../src/core/view/sides';
import { added, embedded, list, map, removed, same, swap, update, whole } from '../../support/trees';

const NOISE = { verdict: 'noise', rule: 'a-rule' };
const semantic = (change, options = {}) => renderSides(change, { view: 'semantic', ...options });
const raw = (change) => renderSides(change, { view: 'raw' });
const unified = (change, options) => diffLines(change, options).map(({ mark, text }) => `${mark} ${text}`);
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));

describe('the semantic view', () => {
  it('draws noise alike on both sides, beside a real change that lights up', () => {
    const change = update({ etag: swap('a', 'b', NOISE), size: swap(1, 2), tags: removed({}, NOISE) });
    const { before, after, annotations } = semantic(change);
    expect(before).toBe('size = 1\netag = "b"\ntags = {}');
    expect(after).toBe('size = 2\netag = "b"\ntags = {}');
    expect(annotations).toContainEqual({
      side: 'after',
      line: 2,
      hint: expect.objectContaining({ kind: 'noise', rule: 'a-rule' }),
    });
    expect(semantic(change, { showNoise: true }).before).toBe('size = 1\netag = "a"\ntags = {}');
  });

  it('says beside what is set aside what its drawing leaves out, unless noise is lit', () => {
    const change = update({
      a: swap('old', 'new', NOISE),
      b: swap('x'.repeat(40), 'new', NOISE),
      c: swap(1, { kind: 'unknown' }, NOISE),
      d: added({}, NOISE),
      e: removed({}, NOISE),
    });
    const undrawn = (options) => semantic(change, options).annotations.flatMap(({ hint }) => hint.undrawn ?? []);
    expect(undrawn()).toEqual(['was "old"', 'was different', 'turns unknown', 'added', 'removed']);
    expect(undrawn({ showNoise: true })).toEqual([]);
  });

  it('puts what forces a replacement first, and what only turns unknown after the other differences', () => {
    const change = update({
      arn: swap('a', { kind: 'unknown' }),
      name: same('db'),
      size: swap(1, 2),
      zone: swap('a', 'b', { forcesReplacement: true }),
    });
    const names = (text) => text.split('\n').map((line) => line.split(' ')[0]);
    expect(names(semantic(change).after)).toEqual(['zone', 'size', 'arn', 'name']);
    expect(names(raw(change).after)).toEqual(['arn', 'name', 'size', 'zone']);
  });

  it('treats a muted difference as noise, and one without any verdict as real', () => {
    const { before, after } = semantic(update({ a: swap(1, 2, { muted: 0 }), b: whole(3, 'added') }));
    expect([before, after]).toEqual(['a = 2', 'b = 3\na = 2']);
  });

  it('lights a real member of a list whose order is noise, and nothing else', () => {
    const members = [{ ...same('a'), from: 1, to: 0 }, { ...same('b'), from: 0, to: 1 }, added('c')];
    const change = update({ ids: list(members, NOISE) });
    expect(semantic(change).before).toBe('ids = [\n  "a",\n  "b",\n]');
    expect(semantic(change).after).toBe('ids = [\n  "a",\n  "b",\n  "c",\n]');
    expect(raw(change).before).toBe('ids = [\n  "b",\n  "a",\n]');
  });

  it('draws each side of a list in its own order where the order is real', () => {
    const members = [
      { ...same(1), from: 1, to: 0 },
      { ...same(2), from: 0, to: 1 },
    ];
    const { before, after } = semantic(update({ steps: list(members, { verdict: 'real' }) }));
    expect([before, after]).toEqual(['steps = [\n  2,\n  1,\n]', 'steps = [\n  1,\n  2,\n]']);
  });

  it('writes YAML as YAML, and quotes what YAML would misread', () => {
    const content = map({ ports: list([map({ name: same('web'), port: swap(80, '80') })]), tls: same('no') });
    expect(semantic(update({ values: embedded('yaml', content) })).after).toBe(
      'values = <<YAML\n  ports:\n    - name: web\n      port: "80"\n  tls: "no"\nYAML',
    );
  });

  it('keeps a YAML dash from lighting a line that stays', () => {
    const content = list([map({ a: added(1), b: same(2) })]);
    expect(unified(update({ v: embedded('yaml', content) })).filter((line) => /^[+-]/.test(line))).toEqual([
      '+     a: 1',
    ]);
  });

  it('names the encoding and the language of decoded text', () => {
    const script = embedded('text', swap('#!/bin/sh\na\n', '#!/bin/sh\nb\n'), { encoding: 'gzip+base64' });
    expect(unified(update({ user_data: script }))).toEqual([
      '  user_data = base64gzip(<<SHELL',
      '    │ #!/bin/sh',
      '-   │ a',
      '+   │ b',
      '  SHELL)',
    ]);
  });

  it('labels a prediction, which the raw view gives as unknown', () => {
    const policy = embedded('policy', map({ Id: swap('a', 'b') }), { predicted: true, before: '{"Id":"a"}' });
    expect(semantic(update({ policy })).annotations).toEqual([{ side: 'after', line: 1, hint: { kind: 'predicted' } }]);
    expect(raw(update({ policy }))).toMatchObject({
      before: 'policy = "{\\"Id\\":\\"a\\"}"',
      after: 'policy = (known after apply)',
    });
  });

  it('does not say of a prediction that comes out the same that it differs', () => {
    const policy = embedded('policy', same({ Id: 'a' }), { ...NOISE, predicted: true, before: '{"Id":"a"}' });
    const [first] = semantic(update({ policy }), { showNoise: true }).after.split('\n');
    expect(first).toBe('# known after apply, and comes out the same');
  });

  it('shows the strings of a document whose layout alone is lit', () => {
    const body = embedded('json', same({ a: 1 }), { ...NOISE, before: '{"a":1}', after: '{ "a":1}' });
    expect(semantic(update({ body })).before).toBe(semantic(update({ body })).after);
    expect(semantic(update({ body }), { showNoise: true }).after).toBe('body = "{ \\"a\\":1}"');
  });

  it('tells two secrets apart, also beside another difference', () => {
    const { before, after } = semantic(update({ key: { kind: 'secret', status: 'changed' }, n: swap(1, 2) }));
    expect([before, after]).toEqual(['key = (sensitive value) # old\nn = 1', 'key = (sensitive value) # new\nn = 2']);
  });
});

describe('folding', () => {
  const statement = (actions) => map({ Effect: same('Allow'), Action: actions, Resource: same(['*']) });
  const actions = list([...many(9, (index) => same(`s3:A${index}`)), added('s3:New')]);
  const others = many(3, () => same({ Effect: 'Deny' }));
  const change = update({ policy: embedded('policy', map({ Statement: list([...others, statement(actions)]) })) });

  it('folds the statements that stay, and shows a changed one whole', () => {
    const { after } = semantic(change, { folding: {} });
    expect(after).toContain('··· 3 unchanged statements');
    for (const part of ['"Effect": "Allow"', 's3:A0', 's3:New', '"*"']) expect(after).toContain(part);
  });

  it('folds noise that surrounds a real difference deep in a value, and counts it', () => {
    const defaults = { a: added(0, NOISE), b: added(0, NOISE), c: same(1) };
    const { after } = semantic(update({ container: map({ ...defaults, port: swap(1, 2) }) }), { folding: {} });
    expect(after).toBe('container = {\n  ··· 1 unchanged member, 2 set aside\n  port = 2\n}');
  });

  it('opens one fold by its id', () => {
    const { hint } = semantic(change, { folding: {} }).annotations.find(({ hint }) => hint.kind === 'fold');
    expect(semantic(change, { folding: { opened: new Set([hint.id]) } }).after).toBe(semantic(change).after);
  });

  it('reports one changed line of a long text with a little context', () => {
    const text = (middle) => many(101, (index) => (index === 50 ? middle : `line ${index}`)).join('\n');
    const lines = unified(update({ script: swap(text('old'), text('new')) }));
    expect(lines).toHaveLength(10);
    expect(lines.slice(1, 6)).toEqual([
      '…   48 unchanged lines',
      '    │ line 48',
      '    │ line 49',
      '-   │ old',
      '+   │ new',
    ]);
  });

  it('keeps noise out of a report unless it is asked for, and marks what forces a replacement', () => {
    const mixed = update({ ami: swap('a', 'b', { forcesReplacement: true }), etag: swap(1, 2, NOISE), x: same(1) });
    expect(unified(mixed)).toEqual(['- ami = "a"', '+ ami = "b" # forces replacement']);
    expect(unified(mixed, { showNoise: true }).slice(2)).toEqual(['- etag = 1', '+ etag = 2 # noise']);
    expect(unified(update({ etag: swap(1, 2, NOISE) }))).toEqual([]);
  });
});
