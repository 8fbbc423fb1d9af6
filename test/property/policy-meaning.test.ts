import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { comparePolicies } from '../../src/core/providers/aws/iam/compare';
import { evaluate } from '../../src/core/providers/aws/iam/evaluate';
import { parsePolicy } from '../../src/core/providers/aws/iam/policy';
import { matchesWildcard } from '../../src/core/base/wildcard';
import { policy, smallWorld } from '../support/policies';

const RANK = { deny: 0, none: 1, allow: 2 };
const MIRROR = { wider: 'narrower', narrower: 'wider' };
const RUNS = 200;
const context = { kind: 'resource', resourceType: 'aws_s3_bucket_policy' };

const WORLDS = [
  ['action', 'principal'],
  ['action', 'resource', 'user'],
  ['resource', 'user'],
  ['text', 'user'],
  ['set', 'number'],
  ['set'],
  ['address', 'arn'],
];

const decide = (text, request) => evaluate(parsePolicy(text).statements, request);
const listsAction = (row, action) =>
  row.actions.some(({ pattern }) => matchesWildcard(pattern, action)) !== !!row.except?.includes('actions');

describe.each(WORLDS.map((varied) => [varied.join(', '), smallWorld(...varied)]))('over %s', (_, world) => {
  const statements = fc.array(world.statement, { maxLength: 2 });
  // Policies that share statements are the ones that are hard to tell apart.
  const pair = fc
    .tuple(statements, statements, statements)
    .map(([shared, removed, added]) => [policy(...shared, ...removed), policy(...added, ...shared)]);

  test('the answer agrees with brute force, and swapping mirrors it', () => {
    const answers = [];
    const agrees = ([before, after]) => {
      const { access, gained, lost, incomplete } = comparePolicies(before, after, context);
      answers.push(access);
      expect(comparePolicies(after, before, context).access).toBe(MIRROR[access] ?? access);
      for (const { witness } of [...gained, ...lost].filter((row) => row.witness)) {
        expect([decide(before, witness), decide(after, witness)]).toEqual([witness.before, witness.after]);
      }
      expect(gained.every(({ witness }) => !witness || RANK[witness.after] > RANK[witness.before])).toBe(true);
      expect(lost.every(({ witness }) => !witness || RANK[witness.after] < RANK[witness.before])).toBe(true);
      if (access === 'undecided') return;
      expect([gained.length > 0, lost.length > 0]).toEqual([/wider|mixed/.test(access), /narrower|mixed/.test(access)]);
      for (const request of world.requests) {
        const change = RANK[decide(after, request)] - RANK[decide(before, request)];
        const rows = change > 0 ? gained : lost;
        if (change && !rows.some((row) => incomplete || listsAction(row, request.action))) {
          throw new Error(`${access} misses ${JSON.stringify(request)}`);
        }
      }
    };
    fc.assert(fc.property(pair, agrees), { seed: 4, numRuns: RUNS });
    expect(answers.filter((access) => access === 'undecided').length).toBeLessThan(RUNS / 10);
    expect(answers).toEqual(expect.arrayContaining(['same', 'wider', 'narrower', 'mixed']));
  });
});
