import fc from 'fast-check';
import { expect, it } from 'vitest';
import { diffLines } from '../../src/core/view/hunks';
import { renderSides } from '../../src/core/view/sides';
import { added, embedded, list, map, removed, same, swap, update } from '../support/trees';

const RUNS = { seed: 8, numRuns: 1500 };
const PIECES = [
  ...['a', '1', ' ', '\t', '\n', '\r', '\r\n', '\\', '"', '\\n', '\\u200b', '\u200b', '\u2028', '\u0085', '\ud800'],
  ...['\u001b', '\u00a0', '\u0430', '\ufeff', '⟨CR⟩', '│ ', '··· ', 'TEXT', ' # new', 'b = 1', 'true', 'null', '- '],
  ...['(sensitive value)', '(known after apply)', '{}'],
];
const text = fc.array(fc.constantFrom(...PIECES), { maxLength: 3 }).map((pieces) => pieces.join(''));
const scalar = fc.oneof({ arbitrary: text, weight: 6 }, fc.constantFrom(1, 0, true, null));
const value = fc.oneof(
  { arbitrary: scalar, weight: 6 },
  fc.array(scalar, { maxLength: 2 }),
  fc.dictionary(text, scalar, { maxKeys: 2 }),
);
const twoValues = fc.tuple(value, value).filter(([a, b]) => JSON.stringify(a) !== JSON.stringify(b));

const real = { status: 'changed', verdict: 'real' };
const SECRET = { kind: 'secret' };
const difference = fc.oneof(
  twoValues.map(([before, after]) => swap(before, after)),
  value.map((each) => added(each)),
  value.map((each) => removed(each)),
  value.map((each) => swap(each, { kind: 'unknown' })),
  value.map((each) => ({ ...same(each), verdict: 'real' })),
  text.map((each) => swap({ kind: 'value', value: each, masked: true }, { kind: 'value', value: each, masked: true })),
  value.map((each) => embedded('json', same(each), { ...real, before: '{}', after: '{}', masked: true })),
  value.map((each) => list([removed(each), added(each)])),
  fc.constantFrom(
    { ...SECRET, ...real },
    swap({ kind: 'unknown' }, { kind: 'unknown' }),
    list([removed(SECRET), added(SECRET)]),
    list(
      [1, 0].map((from, to) => ({ ...same(SECRET), from, to })),
      real,
    ),
  ),
);
const noise = twoValues.chain(([before, after]) =>
  fc.constantFrom(
    swap(before, after, { verdict: 'noise' }),
    swap(before, { kind: 'unknown' }, { verdict: 'likely-noise' }),
    added(after, { muted: 0 }),
    removed(before, { verdict: 'noise' }),
  ),
);

/** The node, somewhere below parents that hold noise and unchanged values too. */
const buried = (inner) =>
  fc
    .tuple(inner, fc.array(fc.tuple(fc.nat(4), fc.oneof(noise, value.map(same)), text), { maxLength: 3 }))
    .map(([node, layers]) =>
      layers.reduce((child, [kind, sibling, key]) => {
        if (kind === 0) return list([sibling, child]);
        if (kind === 1) return list([child, sibling], { verdict: 'noise' });
        const members = map({ [`${key}1`]: child, [`${key}2`]: sibling });
        return kind === 2 ? members : embedded(kind === 3 ? 'yaml' : 'json', members);
      }, node),
    )
    .map((node) => update({ attribute: node }));

const options = fc.record({
  view: fc.constantFrom('semantic', 'raw'),
  showNoise: fc.boolean(),
  folding: fc.constantFrom(undefined, {}),
});

it('draws a real difference as two different texts, wherever it lies', () => {
  fc.assert(
    fc.property(buried(difference), options, (change, chosen) => {
      const { before, after } = renderSides(change, chosen);
      expect(before).not.toBe(after);
      expect(diffLines(change).some(({ mark }) => mark === '+' || mark === '-')).toBe(true);
    }),
    RUNS,
  );
});

it('tells two values apart by their own spelling, in each notation', () => {
  fc.assert(
    fc.property(twoValues, fc.constantFrom(undefined, 'json', 'yaml'), ([a, b], language) => {
      const node = language ? embedded(language, map({ key: swap(a, b) })) : swap(a, b);
      const { before, after } = renderSides(update({ node }), { view: 'semantic' });
      expect(after).not.toContain('# differs');
      expect(before).not.toBe(after);
    }),
    { ...RUNS, numRuns: 5000 },
  );
});

it('draws noise as two equal texts', () => {
  fc.assert(
    fc.property(buried(noise), fc.constantFrom(undefined, {}), (change, folding) => {
      const { before, after } = renderSides(change, { view: 'semantic', folding });
      expect(before).toBe(after);
    }),
    RUNS,
  );
});

it('lets no value forge a line or reach a terminal', () => {
  fc.assert(
    fc.property(text, text, text, (key, a, b) => {
      const { after } = renderSides(update({ [key]: added([a, 'b = 1', b].join('\n')) }), { view: 'semantic' });
      const lines = after.split('\n');
      expect(lines.slice(1, -1).filter((line) => !line.startsWith('  │'))).toEqual([]);
      expect(lines.join('').replaceAll('\t', '')).not.toMatch(/[\p{C}\p{Zl}\p{Zp}]/u);
    }),
    RUNS,
  );
});
