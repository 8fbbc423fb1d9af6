/** The shortcuts of the comparer, and the intersection with a boundary, against the plain comparison and evaluation. */
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { comparePolicySets } from '../../src/core/providers/aws/iam/compare';
import { Comparer } from '../../src/core/providers/aws/iam/comparer';
import { evaluate } from '../../src/core/providers/aws/iam/evaluate';
import { parsePolicy } from '../../src/core/providers/aws/iam/policy';
import { policy } from '../support/plans';

const OPTIONS = { seed: 15, numRuns: 300 };
const ACTIONS = ['s3:GetObject', 's3:PutObject', 's3:GetBucket', 'sqs:GetQueue', 'sqs:Purge', 'iam:PassRole'];
const PATTERNS = [...ACTIONS, 's3:*', 's3:Get*', 's3:*Object', 'sqs:*', '*:Get*', 's3:?etObject', '*'];
const RESOURCES = ['a', 'a/x', 'a/x.log', 'b/x.log', 'b'].map((name) => `arn:aws:s3:::${name}`);
const PLACES = ['*', ...['a', 'a/*', 'a*', '*/x.log', 'b'].map((name) => `arn:aws:s3:::${name}`)];

const some = (values) => fc.uniqueArray(fc.constantFrom(...values), { minLength: 1, maxLength: 2 });
const statement = (places) =>
  fc
    .record({
      Effect: fc.constantFrom('Allow', 'Allow', 'Allow', 'Deny'),
      element: fc.constantFrom('Action', 'Action', 'Action', 'Action', 'NotAction'),
      actions: some(PATTERNS),
      Resource: places,
      Condition: fc.constantFrom(undefined, undefined, { Bool: { 'aws:SecureTransport': 'true' } }),
    })
    .map(({ element, actions, ...rest }) => ({ ...rest, [element]: actions }));
const text = (places = some(PLACES)) =>
  fc.array(statement(places), { minLength: 1, maxLength: 2 }).map((statements) => policy(...statements));
const ELSEWHERE = Array.from({ length: 30 }, (_, at) => `service${at}:Get*`);
const broad = some(ACTIONS).map((actions) =>
  policy({ Effect: 'Allow', Action: [...ELSEWHERE, ...actions], Resource: '*' }),
);
const texts = fc.array(fc.oneof(text(), text(), broad), { maxLength: 2 });
const statementsOf = (all) => all.filter(Boolean).flatMap((each) => parsePolicy(each).statements);

it('policies that are compared apart get the answer that they get together', () => {
  fc.assert(
    fc.property(texts, texts, texts, (kept, removed, added) => {
      const [before, after] = [kept.concat(removed), kept.concat(added)];
      const plain = comparePolicySets(before, after, { kind: 'identity' }).access;
      if (plain !== 'undecided') expect(new Comparer().jointly(before, after).access).toBe(plain);
    }),
    OPTIONS,
  );
});

it('policies with one resource get the comparison that they get as written', () => {
  const pairs = some(PLACES.slice(1)).chain((places) => fc.tuple(text(fc.constant(places)), text(fc.constant(places))));
  fc.assert(
    fc.property(pairs, ([before, after]) => {
      const shared = new Comparer().compare(before, after, { kind: 'identity' });
      const plain = comparePolicySets([before], [after], { kind: 'identity' });
      expect(shared.access).toBe(plain.access);
      for (const { witness } of [...shared.gained, ...shared.lost].filter((row) => row.witness)) {
        const decisions = [before, after].map((each) => evaluate(statementsOf([each]), witness));
        expect(decisions).toEqual([witness.before, witness.after]);
      }
    }),
    OPTIONS,
  );
});

it('what a boundary leaves allows just what both allow', () => {
  let exact = 0;
  fc.assert(
    fc.property(text(), text(), (own, boundary) => {
      const left = new Comparer().within(boundary, [own]);
      if (!left) return;
      exact++;
      for (const action of ACTIONS)
        for (const resource of RESOURCES)
          for (const value of ['true', 'false']) {
            const request = { action, resource, context: [{ key: 'aws:SecureTransport', values: [value] }] };
            const allows = (all) => evaluate(statementsOf(all), request) === 'allow';
            expect(allows(left), `${action} on ${resource}`).toBe(allows([own]) && allows([boundary]));
          }
    }),
    OPTIONS,
  );
  expect(exact).toBeGreaterThan(OPTIONS.numRuns / 2);
});
