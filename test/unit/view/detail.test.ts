import { describe, expect, it } from 'vitest';
import { reveal } from '../../../src/core/engine/inspect';
import { applyMutes } from '../../../src/core/review/mute';
import { concealedIn, withRevealed } from '../../../src/core/view/masked-values';
import { detailOf } from '../../../src/core/view/detail';
import { addressOfId } from '../../../src/core/view/link';
import { overviewOf } from '../../../src/core/view/overview';
import { renderSides } from '../../../src/core/view/sides';
import { corpusChecks, corpusFile } from '../../support/fixtures';
import { planFile, resource } from '../../support/plans';
import { analysisOf, reviewOf } from '../../support/review';

const growth = await reviewOf(corpusFile('iam-for-each-growth/plan.json'));
const edit = (address, before, after, rest = {}) => resource(address, { before, after, ...rest });

describe('the detail of a change', () => {
  it('leads from an effect to its cause, and back', () => {
    const effect = detailOf(growth, 'plan:aws_iam_role_policy.artifacts["birch"]');
    expect(effect.causes.map(({ address }) => address)).toEqual(['aws_iam_role.worker["dune"]']);
    expect(detailOf(growth, effect.causes[0].id).effects.links.map(({ id }) => id)).toContain(effect.change.id);
  });

  it('gives the reason for what is set aside, and offers no mute for a policy that differs', () => {
    const { reasons } = detailOf(growth, 'plan:aws_iam_role_policy.artifacts["amber"]');
    expect(reasons).toMatchObject([{ verdict: 'likely-noise', paths: [['policy']], assumption: expect.any(String) }]);
    expect(detailOf(growth, 'plan:aws_iam_role_policy.artifacts["birch"]').mutable).toEqual([]);
  });

  it('names the mute rule in force, and what is left to mute', async () => {
    const review = await reviewOf(planFile([edit('acme_box.a', { at: 1, size: 1 }, { at: 2, size: 2 })]));
    const muted = applyMutes(review, [{ address: '*', attribute: 'at', reason: 'Set by the pipeline' }]);
    expect(detailOf(muted, 'plan:acme_box.a')).toMatchObject({
      mutedBy: [{ rule: { reason: 'Set by the pipeline' }, paths: [['at']] }],
      mutable: [['size']],
    });
  });

  it('offers to mute a tag, and its merged copy only where that differs alone', async () => {
    const values = (n) => ({ tags: { Run: `${n}` }, tags_all: { Run: `${n}`, Shared: `${n}` } });
    const review = await reviewOf(planFile([edit('acme_box.a', values(1), values(2))]));
    expect(detailOf(review, 'plan:acme_box.a').mutable).toEqual([
      ['tags', 'Run'],
      ['tags_all', 'Shared'],
    ]);
  });

  it('is missing for an id that the review does not have', () => {
    expect(detailOf(growth, 'plan:absent')).toBeUndefined();
  });

  it('finds the address in an id, whatever the unit is called', () => {
    expect(addressOfId('"a\\":plan:b":drift:acme_box.a["plan:c"]')).toBe('acme_box.a["plan:c"]');
  });
});

it('reveals one secret, and leaves the other masked', async () => {
  const values = (n) => ({ a: `first-secret-${n}`, b: `other-secret-${n}` });
  const analysis = await analysisOf(
    planFile([edit('acme_box.a', values(1), values(2), { sensitive: { a: true, b: true } })]),
  );
  const [change] = analysis.review.changes;
  const [{ path, trail }] = concealedIn(change.tree);
  const tree = withRevealed(change.tree, trail, reveal(analysis, change.id, trail));
  expect(path).toEqual(['a']);
  expect(renderSides({ ...change, tree }, { view: 'semantic' }).after).toBe(
    'a = "first-secret-2"\nb = (sensitive value) # new',
  );
});

describe('the overview', () => {
  it('counts the instances of a module call as one module, those with real changes first', async () => {
    const review = await reviewOf(
      planFile([
        edit('acme_box.a', { n: 1 }, { n: 2 }),
        ...['"x.y"', '"z]"'].map((key) => edit(`module.app[${key}].acme_box.a`, { n: 1 }, { n: 2 })),
      ]),
    );
    expect(overviewOf(review).modules.map(({ label, total }) => [label, total])).toEqual([
      ['module.app[*]', 2],
      ['Root module', 1],
    ]);
  });

  it('orders the fixes by what each removes, and credits each noisy change once', () => {
    const { fixes, causes } = overviewOf(growth);
    const noisy = growth.changes.filter(({ verdict }) => verdict.endsWith('noise')).length;
    const removed = fixes.map(({ removes }) => removes);
    expect(removed).toEqual(removed.toSorted((a, b) => b - a));
    expect(removed.reduce((sum, count) => sum + count)).toBe(noisy);
    expect(causes[0].label).toBe('aws_iam_role.worker["dune"]');
  });
});

it('lights up exactly the changes of the corpus that have a real attribute', async () => {
  const wrong = [];
  for (const { name, paths } of corpusChecks().filter(({ error }) => !error)) {
    for (const change of (await reviewOf(...paths.map(corpusFile))).changes) {
      if (change.action !== 'update') continue;
      const isReal = change.attributes.some(({ verdict }) => verdict === 'real' || verdict === 'state-only');
      const { before, after } = renderSides(change, { view: 'semantic', folding: {} });
      const raw = renderSides(change, { view: 'raw', folding: {} });
      if ((before !== after) !== isReal) wrong.push(`${name} ${change.id}`);
      if (change.attributes.length > 0 && raw.before === raw.after) wrong.push(`${name} ${change.id}, raw`);
    }
  }
  expect(wrong).toEqual([]);
}, 240_000);
