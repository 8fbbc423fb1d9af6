import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { scanJson, skipSpace } from '../../src/core/base/json/scan';
import { readFiles } from '../../src/core/read';
import { Refusal } from '../../src/core/base/refusal';
import { corpusChecks, corpusFile, textFile } from '../support/fixtures';
import { reviewOf } from '../support/review';
import { corpusText, noticeIds } from '../unit/read/support';

const SEED = 6;
const paths = [...new Set(corpusChecks().flatMap((check) => check.paths))];
const samples = paths
  .map((path) => Buffer.from(corpusFile(path).bytes))
  .filter(({ length }) => length && length < 20_000);

async function orRefusal(read) {
  try {
    return await read();
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

function isJson(bytes) {
  const outline = scanJson(bytes, 0);
  return 'end' in outline && skipSpace(bytes, outline.end) === bytes.length;
}

const position = fc.nat();
const sample = fc.nat(samples.length - 1).map((index) => samples[index]);
const token = fc.constantFrom(...'{}[]",:\\\n\r-+~# 0e'.split(''), 'null', '[]', '{}', '\u001b[', 'EOT', '__proto__');
const insert = (bytes, at, removed, added) => {
  const start = at % (bytes.length + 1);
  return Buffer.concat([bytes.subarray(0, start), Buffer.from(added), bytes.subarray(start + removed)]);
};
const damage = fc.oneof(
  position.map((at) => (bytes) => insert(bytes, at, Infinity, '')),
  fc.tuple(position, fc.nat(300)).map(
    ([at, length]) =>
      (bytes) =>
        insert(bytes, at, length, ''),
  ),
  fc.tuple(position, fc.nat(2), token).map((edit) => (bytes) => insert(bytes, ...edit)),
  fc.tuple(position, sample, position).map(
    ([at, other, from]) =>
      (bytes) =>
        insert(bytes, at, 0, other.subarray(from % other.length)),
  ),
);

/** Replaces one node of a JSON document, so that it stays valid and loses its shape. */
function withNodeReplaced(json, choice, replacement) {
  let nodes = 0;
  JSON.parse(json, () => void nodes++);
  let left = choice % nodes;
  return JSON.stringify(JSON.parse(json, (_, value) => (left-- === 0 ? replacement : value)));
}

describe('the readers', () => {
  it('give a review or a refusal for cut, spliced and mutated files', async () => {
    const property = fc.asyncProperty(
      sample,
      fc.array(damage, { minLength: 1, maxLength: 3 }),
      async (original, edits) => {
        const bytes = edits.reduce((current, edit) => edit(current), original);
        const review = await orRefusal(() => reviewOf({ name: 'x', bytes }));
        expect(review?.format ?? 1).toBe(1);
      },
    );
    await fc.assert(property, { seed: SEED, numRuns: 400 });
  }, 120_000);

  it('give a review or a refusal for JSON of the wrong shape', async () => {
    const documents = samples.filter(isJson).map(String);
    const replacement = fc.constantFrom(null, true, 7, '', 'x', [], {}, [[]], [null], { a: {} });
    const property = fc.asyncProperty(fc.constantFrom(...documents), position, replacement, async (...edit) => {
      const review = await orRefusal(() => reviewOf(textFile(withNodeReplaced(...edit))));
      expect(review?.format ?? 1).toBe(1);
    });
    await fc.assert(property, { seed: SEED, numRuns: 400 });
  }, 120_000);

  it.each([
    ['format-embedded-text/plan.txt', /^Plan: .*/m],
    ['format-drift-deleted/refresh-only.txt', /This is a refresh-only plan/],
    ['format-outputs-only/plan.txt', /You can apply this plan to save these new output values/],
    ['format-text-logs/plan.github-log.txt', /3 to destroy\./],
    ['format-text-logs/plan.stream.jsonl', /.*"change_summary".*/],
    ['format-deposed/plan.json', /\}\s*$/],
  ])(
    'never read %s as complete when it is cut before its summary ends',
    async (path, summary) => {
      const text = corpusText(path);
      const { index, 0: found } = summary.exec(text);
      const end = index + found.trimEnd().length;
      for (let length = end - 1; length > 0; length -= length > end - 100 ? 1 : 7) {
        const reading = await orRefusal(() => readFiles([textFile(text.slice(0, length))]));
        if (reading) expect(reading.inputs.flatMap(noticeIds), `cut at ${length}`).toContain('incomplete');
      }
    },
    60_000,
  );
});

describe('the JSON scanner', () => {
  const isValid = (text) => {
    try {
      JSON.parse(text);
      return true;
    } catch {
      return false;
    }
  };

  it('agrees with JSON.parse on every byte at every place in a string', () => {
    for (let byte = 0; byte < 256; byte++) {
      for (let at = 2; at < 14; at++) {
        const bytes = insert(Buffer.from('["!# é]nb~!# "]'), at, 0, [byte]);
        expect(isJson(bytes), `${byte} at ${at}`).toBe(isValid(String(bytes)));
      }
    }
  });

  it('accepts exactly what JSON.parse accepts', () => {
    const property = fc.property(
      fc.json(),
      position,
      fc.nat(2),
      fc.oneof(token, fc.constantFrom('', '.', 'E', '\\u1')),
      (json, ...edit) => {
        const bytes = insert(Buffer.from(json), ...edit);
        expect(isJson(bytes)).toBe(isValid(String(bytes)));
      },
    );
    fc.assert(property, { seed: SEED, numRuns: 5000 });
  });
});
