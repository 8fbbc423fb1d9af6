import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { childrenOf } from '../../src/core/model/diff-tree';
import { COVER_ANY_VALUE, edited, pathsToLeaves } from '../support/edits';
import { corpusChecks, corpusPath } from '../support/fixtures';
import { planFile, resource } from '../support/plans';
import { reviewOf } from '../support/review';

const SEED = 20261225;

const resources = corpusChecks()
  .filter(({ name }) => /^(report|drift|iam)-.*\/plan\.json$/.test(name))
  .flatMap(({ paths }) => JSON.parse(readFileSync(corpusPath(paths[0]), 'utf8')).resource_changes ?? [])
  .filter(({ mode, change }) => mode === 'managed' && change.before);

test('editing any one leaf of a resource is real, unless a named rule covers that leaf', async () => {
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...resources), fc.nat(), fc.boolean(), async ({ type, change }, pick, isDrift) => {
      const paths = pathsToLeaves(change.before);
      const path = paths[pick % paths.length];
      const entry = resource(`${type}.it`, { before: change.before, after: edited(change.before, path) });
      const { changes, rules } = await reviewOf(
        isDrift ? planFile([], { resource_drift: [entry] }) : planFile([entry]),
      );
      if (changes[0].verdict === 'real') return;
      const [{ rule, path: covered }] = changes[0].attributes;
      expect(COVER_ANY_VALUE).toContain(rule);
      expect(rules[rule].explanation).toBeTruthy();
      expect(path.slice(0, covered.length)).toEqual(covered);
    }),
    { seed: SEED, numRuns: 600 },
  );
});

const key = fc.constantFrom('a', 'b', 'name', 'id', 'constructor', 'priority');
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(null, '', 'x', 'y', 0, 1, false, true),
    fc.array(tie('value'), { maxLength: 5 }),
    fc.dictionary(key, tie('value'), { maxKeys: 3 }),
  ),
}));

/** Reads one side's value back out of a tree. */
function sideOf(node, side) {
  if (node.kind === 'swap') return sideOf(node[side], side);
  if (node.kind === 'value') return node.value;
  const present = childrenOf(node).filter(({ status }) => status !== (side === 'before' ? 'added' : 'removed'));
  if (node.kind === 'map') return Object.fromEntries(present.map((child) => [child.key, sideOf(child, side)]));
  const position = side === 'before' ? 'from' : 'to';
  return present.sort((a, b) => a[position] - b[position]).map((child) => sideOf(child, side));
}

test('a tree loses nothing of either side, however its lists and sets are paired', async () => {
  const members = fc.array(value, { maxLength: 8 });
  await fc.assert(
    fc.asyncProperty(members, members, async (old, next) => {
      // `attribute` is a set and `replica_list` is not.
      const [before, after] = [old, next].map((list) => ({ attribute: list, replica_list: list }));
      const [{ tree }] = (await reviewOf(planFile([resource('aws_dynamodb_table.it', { before, after })]))).changes;
      expect(JSON.parse(JSON.stringify([sideOf(tree, 'before'), sideOf(tree, 'after')]))).toEqual(
        JSON.parse(JSON.stringify([before, after])),
      );
    }),
    { seed: SEED, numRuns: 300 },
  );
});

test("any two different values of the user's own are a real change", async () => {
  await fc.assert(
    fc.asyncProperty(value, value, async (before, after) => {
      const [change] = (
        await reviewOf(
          planFile([resource('terraform_data.it', { before: { input: before }, after: { input: after } })]),
        )
      ).changes;
      expect(change.verdict).toBe('real');
    }),
    { seed: SEED, numRuns: 300 },
  );
});
