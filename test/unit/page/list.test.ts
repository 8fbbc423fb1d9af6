import { execFileSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { headlineParts } from '../../../src/core/view/headline';
import { ChangeList } from '../../../src/worker/list/change-list';
import { targetFlags } from '../../../src/worker/targets';
import { corpusChecks, corpusFile } from '../../support/fixtures';
import { planFile, resource } from '../../support/plans';
import { reviewOf } from '../../support/review';

const QUERY = { text: '', facets: [], grouping: 'danger', showNoise: false, expanded: {} };

async function rowsOf(changes, query = {}) {
  return new ChangeList(await reviewOf(planFile(changes))).list({ ...QUERY, ...query }).rows;
}

const several = (count, sidesOf) =>
  Array.from({ length: count }, (_, index) => resource(`example_thing.n[${index}]`, sidesOf(index)));
const resize = () => ({ before: { size: 1 }, after: { size: 2 } });
const folds = async (changes, query) => (await rowsOf(changes, query)).filter(({ kind }) => kind === 'fold');

it('finds an attachment by the access that its row shows', async () => {
  const list = new ChangeList(await reviewOf(corpusFile('iam-permission-race/plan.json')));
  expect(list.matchingIds({ ...QUERY, text: 'wider checkout' })).toEqual([
    'plan:aws_iam_role_policy_attachment.checkout_table',
  ]);
});

it.each(corpusChecks().filter(({ name }) => /^format-(?!refusals).*\/plan\.json$/.test(name)))(
  'each count of $name lists exactly that many',
  async ({ name }) => {
    const review = await reviewOf(corpusFile(name));
    const list = new ChangeList(review);
    const listed = (kind, value) => list.matchingIds({ ...QUERY, facets: [{ kind, value }] }).length;
    const { tally } = review.sources[0];
    expect(Object.fromEntries(Object.keys(tally).map((verb) => [verb, listed('tally', verb)]))).toEqual(tally);
    for (const { text, counts } of headlineParts(review).filter(({ counts }) => counts?.changes)) {
      expect(listed('headline', counts.name)).toBe(parseInt(text));
    }
  },
);

describe('identical changes', () => {
  it('fold from five on', async () => {
    expect(await folds(several(4, resize))).toEqual([]);
    expect((await folds(several(5, resize))).map(({ ids }) => ids.length)).toEqual([5]);
  });

  it.each([
    ['new values differ', (index) => ({ before: { size: 0 }, after: { size: index + 1 } })],
    ['old values differ', (index) => ({ before: { size: index + 1 }, after: { size: 0 } })],
    ['values are secret', () => ({ ...resize(), sensitive: { size: true } })],
    ['values are unknown', () => ({ before: { size: 1 }, after: {}, unknown: { size: true } })],
    ['resources are destroyed', () => ({ before: { size: 1 } })],
  ])('do not fold where the %s', async (_, sidesOf) => {
    expect(await folds(several(6, sidesOf))).toEqual([]);
  });

  it('come apart when their address is typed', async () => {
    expect(await folds(several(6, resize), { text: 'example_thing.n' })).toEqual([]);
  });
});

it('puts a typed address on top, whatever else is filtered', async () => {
  const changes = [
    resource('module.a.example_thing.x', { before: { size: 1 } }),
    resource('example_thing.x', resize()),
  ];
  const [first] = await rowsOf(changes, { text: 'example_thing.x', facets: [{ kind: 'verdict', value: 'noise' }] });
  expect(first).toMatchObject({ kind: 'change', address: 'example_thing.x' });
});

it('nests modules, whatever their keys hold', async () => {
  const change = { ...resource('example_thing.x', resize()), module_address: 'module.a["x.module.y]"].module.b[0]' };
  change.address = `${change.module_address}.example_thing.x`;
  const rows = await rowsOf([change], { grouping: 'module' });
  expect(rows.map(({ title }) => title)).toEqual(['module.a["x.module.y]"]', 'module.b[0]', undefined]);
});

it.each(['danger', 'module', 'type', 'cause'])('lists each change once when grouped by %s', async (grouping) => {
  const review = await reviewOf(corpusFile('iam-module-depends-on/plan.json'));
  const { rows } = new ChangeList(review).list({ ...QUERY, grouping, showNoise: true });
  const listed = rows.flatMap((row) => (row.kind === 'change' ? [row.key] : (row.ids ?? [])));
  expect(listed.sort()).toEqual(review.changes.map(({ id }) => id).sort());
});

it('quotes -target flags so that a shell reads back each address, and both of a move', async () => {
  const address = `example_thing.x["it's $(date) \`a\` *"]`;
  const { changes } = await reviewOf(
    planFile([resource(address, { ...resize(), previous_address: 'example_thing.y' })]),
  );
  const words = execFileSync('sh', ['-c', `printf '%s\\n' ${targetFlags(changes)}`], { encoding: 'utf8' });
  expect(words).toBe(`-target=example_thing.y\n-target=${address}\n`);
});
