import { describe, expect, it } from 'vitest';
import { causeGraph, effectsOf } from '../../../src/core/view/effects';
import { corpusFile } from '../../support/fixtures';
import { reviewOf } from '../../support/review';

const { changes } = await reviewOf(corpusFile('iam-for-each-growth/plan.json'));
const DUNE = 'plan:aws_iam_role.worker["dune"]';
const BIRCH = 'plan:aws_iam_role_policy.artifacts["birch"]';

describe('effectsOf', () => {
  it('counts the reads and policies that a change defers', () => {
    const { sentence, effectIds } = effectsOf(changes, DUNE);
    expect(sentence).toBe(
      'Creating aws_iam_role.worker["dune"] defers 10 reads and 8 policies, of which 6 stay the same. It also leaves values unknown in 3 other changes.',
    );
    expect(effectIds).toHaveLength(21);
    expect(effectIds).toContain(BIRCH);
  });

  it('has nothing for a change without effects, or an unknown id', () => {
    expect(effectsOf(changes, BIRCH)).toBeUndefined();
    expect(effectsOf(changes, 'nothing')).toBeUndefined();
  });

  it('still finds the policies when the reads were left out', () => {
    const trimmed = changes.filter(({ action }) => action !== 'read');
    expect(effectsOf(trimmed, DUNE).sentence).toContain('defers 8 policies, of which 6 stay the same');
  });
});

describe('causeGraph', () => {
  it('leads from the cause through the read to the selected policy', () => {
    const read = 'plan:data.aws_iam_policy_document.artifacts["birch"]';
    const { nodes, edges } = causeGraph(changes, BIRCH);
    expect(nodes.map(({ id, selected }) => [id, selected])).toEqual([
      [BIRCH, true],
      [read, false],
      [DUNE, false],
    ]);
    expect(edges).toEqual([
      { from: read, to: BIRCH },
      { from: DUNE, to: read },
    ]);
  });

  it('folds like effects, and keeps a real one apart', () => {
    const { nodes } = causeGraph(changes, DUNE);
    expect(nodes).toContainEqual(
      expect.objectContaining({ label: 'aws_iam_role_policy.artifacts[*]', count: 2, verdict: 'likely-noise' }),
    );
    expect(nodes).toContainEqual(expect.objectContaining({ changeIds: [BIRCH], verdict: 'real' }));
  });

  it('stays small, and loses no effect', () => {
    const birch = changes.find(({ id }) => id === BIRCH);
    const cause = { ...birch.cause, parentIds: [DUNE] };
    const many = Array.from({ length: 500 }, (_, n) => ({
      ...birch,
      id: `${n}`,
      type: `t${n}`,
      address: `t${n}.a`,
      cause,
    }));
    const { nodes } = causeGraph([changes.find(({ id }) => id === DUNE), ...many], DUNE);
    expect(nodes).toHaveLength(14);
    expect(nodes.flatMap(({ changeIds }) => changeIds)).toHaveLength(501);
  });

  it('is missing for a change that stands alone', () => {
    expect(causeGraph(changes, 'plan:aws_iam_role.scheduler["dune"]')).toBeUndefined();
  });
});
