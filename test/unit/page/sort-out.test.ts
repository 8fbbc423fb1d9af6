import { expect, it } from 'vitest';
import { isPartial } from '../../../src/core/view/summary';
import { loadFiles } from '../../../src/worker/load';
import { corpusFile, loadTable, textFile } from '../../support/fixtures';
import { planFile, resource } from '../../support/plans';
import { reviewOf } from '../../support/review';

const plan = planFile([resource('example_thing.a', { after: { size: 1 } })]);
const rules = textFile('{ "mute": [{ "address": "*", "attribute": "size", "reason": "Agreed" }] }', 'rules.json');
const [older, newer] = ['before', 'after'].map((name) => corpusFile(`format-states/${name}.tfstate`));
const load = (...files) =>
  loadFiles(
    files.map(({ name, bytes }) => ({ name, blob: new Blob([bytes]) })),
    loadTable,
    () => {},
  );

it.each([
  ['notes.txt', 'hello', false],
  ['logo.png', '\0\0\0', false],
  ['prod/plan.txt', 'terraform: command not found', true],
  ['prod.json', '{ "error": "unauthorized" }', true],
  ['prod.out', '', true],
  ['prod.out', '{"format_version": "1.2", "resource_cha', true],
])(
  'names %s beside a plan, which makes the review partial only if it may have been a plan',
  async (name, text, partial) => {
    const { review } = (await load(plan, textFile(text, name))).loaded;
    expect(review.notices).toEqual([{ id: expect.any(String), message: expect.stringContaining(name) }]);
    expect(isPartial(review)).toBe(partial);
  },
);

it('keeps the ids of a plan’s changes when stray files lie beside it', async () => {
  const { review } = (await load(plan, older, rules, textFile('hello', 'notes.txt'))).loaded;
  expect(review.changes).toEqual((await reviewOf(plan)).changes);
});

it('takes rules beside two states or a Review file', async () => {
  for (const files of [[older, newer], [textFile(JSON.stringify(await reviewOf(plan)), 'review.json')]]) {
    const { loaded, ruleFiles } = await load(rules, ...files);
    expect(loaded.review.changes).not.toEqual([]);
    expect(ruleFiles.map(({ name }) => name)).toEqual(['rules.json']);
  }
});

it('refuses one state beside a damaged one, which would read as a state alone', async () => {
  await expect(load(older, textFile('Access denied', 'after.tfstate'))).rejects.toThrow(/after.tfstate/);
});
