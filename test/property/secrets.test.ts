import { gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { stringify as yaml } from 'yaml';
import { planFile, resource } from '../support/plans';
import { analysisOf } from '../support/review';

const base64 = (data) => Buffer.from(data).toString('base64');

/** The core survives every escaping, so a leak is plain to see. The edges are there to be escaped. */
const core = fc.stringMatching(/^Zq[A-Za-z0-9]{8,20}$/);
const edge = fc.string({ unit: fc.constantFrom(...` "'\\/%&<>$\{}:=,#+@é😀\n`), maxLength: 4 });
const secret = fc
  .record({ core, left: edge, right: edge })
  .map(({ core, left, right }) => ({ core, text: left + core + right }));

const ENCODINGS = {
  prose: (text) => `say ${text} twice`,
  json: (text) => JSON.stringify({ a: [text] }),
  jsonKey: (text) => JSON.stringify({ [text]: 1 }),
  unicode: (text) => `["${text.replace(/[^]/g, (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, '0')}`)}"]`,
  yaml: (text) =>
    yaml(
      { a: { b: text }, c: 1 },
      {
        lineWidth: 0,
        blockQuote: false,
        doubleQuotedAsJSON: true,
        singleQuote: false,
        defaultStringType: 'QUOTE_DOUBLE',
      },
    ),
  url: (text) => `https://example.com/?q=${encodeURIComponent(text)}`,
  xml: (text) => `<a><b>${text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</b></a>`,
  base64,
  shifted: (text) => `echo ${base64(`x${text}`)} | base64 -d`,
  gzip: (text) => base64(gzipSync(text)),
};

const PLACES = {
  attribute: (value) => ({ note: value }),
  list: (value) => ({ list: ['a', value] }),
  block: (value) => ({ block: [{ inner: { deep: value } }] }),
  key: (value) => ({ map: { [value]: 1 } }),
};

const steady = (address, values, sensitive) =>
  resource(address, { before: values, after: values, actions: ['no-op'], sensitive });

const SOURCES = {
  mark: (text) => [[steady('acme_vault.a', { value: text }, { value: true })]],
  markedMap: (text) => [[steady('acme_vault.a', { map: { entry: text } }, { map: true })]],
  markedJson: (text) => [[steady('acme_vault.a', { json: JSON.stringify({ entry: text }) }, { json: true })]],
  schema: (text) => [[steady('random_password.a', { result: text })]],
  name: (text) => [[steady('acme_vault.a', { env: [{ name: 'DB_PASSWORD', value: text }] })]],
  variable: (text) => [
    [],
    { variables: { a: { value: text } }, configuration: { root_module: { variables: { a: { sensitive: true } } } } },
  ],
};

const FATES = {
  created: (place, copy) => ({ after: place(copy) }),
  deleted: (place, copy) => ({ before: place(copy) }),
  kept: (place, copy) => ({ before: { ...place(copy), n: 1 }, after: { ...place(copy), n: 2 } }),
  replaced: (place, copy, harmless) => ({ before: place(copy), after: place(harmless) }),
  introduced: (place, copy, harmless) => ({ before: place(harmless), after: place(copy) }),
};

/** Undoes every encoding above in every way, with other code than redaction's. */
function readingsOf(text, depth = 3) {
  if (depth === 0) return [text];
  const unpacked = (text.match(/[A-Za-z0-9+/]{12,}/g) ?? []).flatMap((run) =>
    [0, 1, 2, 3].map((skip) => {
      const bytes = Buffer.from(run.slice(skip), 'base64');
      return (run.startsWith('H4sI', skip) ? gunzipSync(bytes, { finishFlush: 2 }) : bytes).toString();
    }),
  );
  const unescaped = text.replace(/\\+u([\da-f]{4})|%([\dA-F]{2})/g, (_, code, byte) =>
    String.fromCharCode(parseInt(code ?? byte, 16)),
  );
  return [
    text,
    ...[...unpacked, ...(unescaped === text ? [] : [unescaped])].flatMap((each) => readingsOf(each, depth - 1)),
  ];
}

const oneOf = (table) => fc.constantFrom(...Object.keys(table));

it('hides a secret in any place and encoding, and changes no verdict', async () => {
  const planting = fc.record({
    secret,
    source: oneOf(SOURCES),
    encodings: fc.array(oneOf(ENCODINGS), { maxLength: 3 }),
    place: oneOf(PLACES),
    fate: oneOf(FATES),
  });
  const check = async ({ secret, source, encodings, place, fate }) => {
    const encode = (text) => encodings.reduce((inner, name) => ENCODINGS[name](inner), text);
    const [holders, rest] = SOURCES[source](secret.text);
    const copy = resource('acme_thing.a', FATES[fate](PLACES[place], encode(secret.text), encode('harmless')));
    const { review, units } = await analysisOf(planFile([copy, ...holders], rest));
    const shows = (data) => readingsOf(JSON.stringify(data)).some((text) => text.includes(secret.core));
    const [clear] = units[0].changes.values();
    expect(shows(clear)).toBe(true);
    expect(shows(review)).toBe(false);
    expect(review.changes.map(({ verdict }) => verdict)).toEqual([clear.verdict]);
    expect(review.changes[0].attributes.length > 0).toBe(clear.attributes.length > 0);
  };
  await fc.assert(fc.asyncProperty(planting, check), { seed: 2, numRuns: 400 });
});

it('never makes two different texts read alike', async () => {
  const secrets = ['first-Kq82vX1z', 'second-Pw73nB4y', 'third-Lm64cD5x'];
  const text = fc
    .array(fc.constantFrom(...secrets, 'and', 'or'), { maxLength: 5 })
    .map((words) => `use ${words.join(' ')}`);
  const check = async (before, after) => {
    fc.pre(before !== after);
    const change = resource('acme_thing.a', { before: { note: before }, after: { note: after } });
    const { review } = await analysisOf(planFile([change, steady('acme_vault.a', { secrets }, { secrets: true })]));
    const [swap] = review.changes[0].tree.children;
    expect(swap.before.value).not.toBe(swap.after.value);
  };
  await fc.assert(fc.asyncProperty(text, text, check), { seed: 2, numRuns: 200 });
});
