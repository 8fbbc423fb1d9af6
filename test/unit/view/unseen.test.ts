import { expect, it } from 'vitest';
import { unseenDifferences } from '../../../src/core/view/hard-to-see';
import { added, list, map, same, swap } from '../../support/trees';

const said = (node, lightsNoise) => unseenDifferences(map({ a: node }), lightsNoise).map(({ sentence }) => sentence);

it.each([
  [1, '1', 'The type changes from a number to a string.'],
  ['true', true, 'The type changes from a string to a boolean.'],
  ['a\r\nb\r\n', 'a\nb\n', 'Line ends change from CRLF to LF.'],
  ['a', 'a\n', 'A newline is added at the end.'],
  ['a', 'a ', 'Only trailing white space differs.'],
  ['a\n b', 'a\n  b', 'Only leading white space differs.'],
  ['a b', 'a\tb', 'Only tabs and spaces differ.'],
  ['a', 'b ', 'Trailing white space is also added.'],
  ['admin', 'ad\u200bmin', 'The new value has a zero-width space (U+200B).'],
  ['a\u00a0b', 'a b', 'The old value had a no-break space (U+00A0).'],
  ['admin', '\u0430dmin', 'The new value has a look-alike letter, “\u0430” (U+0430), among Latin ones.'],
  ['caf\u00e9', 'cafe\u0301', 'Characters that may look alike differ: U+00E9 becomes U+0065 U+0301.'],
  ['us-east', 'us\u2013east', 'Characters that may look alike differ: U+002D becomes U+2013.'],
])('spells out %j against %j', (before, after, sentence) => {
  expect(said(swap(before, after))).toEqual([sentence]);
});

it('says where a long line first differs', () => {
  const start = `first\n${'x'.repeat(12_000)}`;
  expect(said(swap(`${start}a`, `${start}b`))).toEqual(['The first difference is at character 12,001 of a long line.']);
});

it.each([
  ['small', 'large'],
  [null, 'set'],
  ['Berlin', 'München'],
  ['Moscow', 'Москва и область'],
])('has nothing to add to %j against %j', (before, after) => {
  expect(said(swap(before, after))).toEqual([]);
});

it('looks at added members and their names too', () => {
  const tree = map({ actions: list([same('s3:Get'), added('s3:G\u0435t')]), 'env ': added('prod') });
  expect(unseenDifferences(tree)).toEqual([
    { path: ['actions', 1], sentence: expect.stringContaining('look-alike letter') },
    { path: ['env '], sentence: 'The name starts or ends with white space.' },
  ]);
});

it('speaks of noise only while it is lit', () => {
  const node = swap('a', 'a ', { verdict: 'noise' });
  expect([said(node), said(node, true)]).toEqual([[], ['Only trailing white space differs.']]);
});
