import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openJsonAt, type JsonDocument } from '../../src/core/base/json/parse';
import { exactDigits } from '../../src/core/base/json/placeholder';
import { MAX_DOCUMENT_DEPTH } from '../../src/core/base/limits';
import { reviewOf } from '../support/review';

const encode = (text) => new TextEncoder().encode(text);
const open = (text) => openJsonAt(encode(text), 0) as JsonDocument;
const SAMPLES = ['false-drift', 'growing-for-each', 'risky-changes'].map((name) =>
  JSON.stringify(JSON.parse(readFileSync(new URL(`../../public/samples/${name}.json`, import.meta.url), 'utf8'))),
);

/** The scanner goes by the spelling of a key, so with an escape in each nothing is shared. */
const withoutSharing = (text) =>
  text.replace(/"(before|after|values|sensitive_values|module)(\w*)":/g, (key) => key.replace('e', '\\u0065'));

/** One letter or digit of a string becomes another, which makes one copy of an object differ from the rest. */
const mutated = fc.oneof(
  ...SAMPLES.map((text) => {
    const places = [...text.matchAll(/":"[a-z]{3}/g)].map(({ index }) => index + 5);
    return fc.nat(places.length - 1).map((pick) => `${text.slice(0, places[pick])}z${text.slice(places[pick] + 1)}`);
  }),
);

test('sharing repeated objects gives the values of JSON.parse', () => {
  fc.assert(
    fc.property(mutated, (text) => void expect(JSON.stringify(open(text).whole())).toBe(text)),
    { seed: 20, numRuns: 60 },
  );
});

test('it gives the Review of a plain reading', async () => {
  const reviewed = (text) =>
    reviewOf({ name: 'plan.json', bytes: encode(text) }).then(JSON.stringify, ({ message }) => message);
  const property = fc.asyncProperty(
    mutated,
    async (text) => void expect(await reviewed(text)).toBe(await reviewed(withoutSharing(text))),
  );
  await fc.assert(property, { seed: 20, numRuns: 15 });
});

test('equal objects are one, and those that differ in any one byte are not', () => {
  const values = (text) => `{"text":"${text}","size":12345678901234567890}`;
  const texts = Array.from({ length: 200 }, (_, at) => `${'a'.repeat(at)}b${'a'.repeat(199 - at)}`);
  const entries = texts.map((text) => `{"before":${values(text)},"after":${values(text)}}`);
  const parsed = open(`{"changes":[${entries.join()}]}`).member('changes');
  expect(parsed.map(({ after }) => after.text)).toEqual(texts);
  expect(parsed.every(({ before, after }) => before === after)).toBe(true);
  expect(exactDigits(parsed[7].after.size)).toBe('12345678901234567890');
});

test('a copy that is damaged or cut off is refused exactly when JSON.parse refuses it', () => {
  const damaged = fc.oneof(
    ...SAMPLES.map((text) =>
      fc
        .tuple(fc.nat(text.length - 1), fc.constantFrom('', '"', '}', '{', ',', '\\', '\n', '0', undefined))
        .map(([at, put]) => text.slice(0, at) + (put === undefined ? '' : put + text.slice(at + 1))),
    ),
  );
  const parsed = (text) => {
    try {
      return JSON.stringify(JSON.parse(text));
    } catch {
      return undefined;
    }
  };
  const property = fc.property(damaged, (text) => {
    const json = open(text);
    const isWhole = json.end === encode(text.trimEnd()).length;
    expect(isWhole ? JSON.stringify(json.whole()) : undefined).toBe(parsed(text));
  });
  fc.assert(property, { seed: 20, numRuns: 400 });
});

test('a repeat counts with its depth where it stands', () => {
  const entry = `{"before":{"text":"${'a'.repeat(80)}","list":[[1]]}}`;
  const within = (levels) => `{"changes":[${entry},${'['.repeat(levels)}${entry}${']'.repeat(levels)}]}`;
  expect([0, 7].map((levels) => open(within(levels)).depth)).toEqual([6, 13]);
  expect(() => open(within(MAX_DOCUMENT_DEPTH - 6))).not.toThrow();
  expect(() => open(within(MAX_DOCUMENT_DEPTH - 5))).toThrow(/nest/);
});
