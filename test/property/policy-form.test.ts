import fc from 'fast-check';
import { expect, test } from 'vitest';
import { alignPolicies } from '../../src/core/providers/aws/iam/align';
import { canonicalStatements } from '../../src/core/providers/aws/iam/canonical';
import { comparePolicies } from '../../src/core/providers/aws/iam/compare';
import { displayPair } from '../../src/core/providers/aws/iam/display';
import { parsePolicy } from '../../src/core/providers/aws/iam/policy';
import { policy, smallWorld } from '../support/policies';

const context = { kind: 'resource', resourceType: 'aws_s3_bucket_policy' };
const options = { seed: 2, numRuns: 200 };

// The narrow worlds make statements that can be merged; the wide one makes every kind of element.
const statements = fc.oneof(
  ...[['action'], ['text'], ['principal'], ['action', 'resource'], ['action', 'resource', 'principal', 'set']].map(
    (varied) => fc.array(smallWorld(...varied).statement, { minLength: 1, maxLength: 5 }),
  ),
);

const canonicalText = (text) =>
  policy(...canonicalStatements(parsePolicy(text).statements).map((statement) => displayPair(statement, undefined)[0]));
const canonicalKeys = (text) => canonicalStatements(parsePolicy(text).statements).map(({ key }) => key);

/** Reorders every list and map, repeats entries, unwraps lone values, and changes the case of actions. */
function shuffled(value, random, name = '') {
  const mix = (items) =>
    items
      .map((item) => [random(), item])
      .sort(([a], [b]) => a - b)
      .map(([, item]) => item);
  if (Array.isArray(value)) {
    const items = mix(random() % 3 ? value : [...value, value[0]]).map((item) => shuffled(item, random, name));
    return items.length === 1 && random() % 2 ? items[0] : items;
  }
  if (typeof value !== 'object') return name.endsWith('Action') && random() % 2 ? value.toUpperCase() : value;
  return Object.fromEntries(mix(Object.entries(value)).map(([key, item]) => [key, shuffled(item, random, key)]));
}

test('canonicalizing twice equals once, and keeps the meaning', () => {
  const holds = (list) => {
    const once = canonicalText(policy(...list));
    expect(canonicalText(once)).toBe(once);
    expect(comparePolicies(policy(...list), once, context).access).toBe('same');
  };
  fc.assert(fc.property(statements, holds), options);
});

test('shuffling never makes a policy differ', () => {
  const holds = (list, numbers) => {
    const before = policy(...list);
    const after = JSON.stringify(shuffled(JSON.parse(before), () => numbers.next().value));
    expect(canonicalKeys(after)).toEqual(canonicalKeys(before));
    expect(comparePolicies(before, after, context).access).toBe('same');
    const aligned = alignPolicies(before, after);
    expect(aligned.before).toEqual(aligned.after);
  };
  fc.assert(fc.property(statements, fc.infiniteStream(fc.noBias(fc.nat())), holds), options);
});

test('each side of the diff means what its policy means', () => {
  const holds = (shared, removed, added) => {
    const texts = [policy(...shared, ...removed), policy(...added, ...shared)];
    const { before, after } = alignPolicies(...texts);
    expect(before.Statement).toHaveLength(after.Statement.length);
    for (const [at, side] of [before, after].entries()) {
      const shown = JSON.stringify({ ...side, Statement: side.Statement.filter(Boolean) });
      expect(comparePolicies(texts[at], shown, context)).toMatchObject({ gained: [], lost: [] });
    }
  };
  fc.assert(fc.property(statements, statements, statements, holds), options);
});
