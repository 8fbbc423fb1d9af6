import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { loadCatalogue } from '../../../src/core/providers/aws/iam/catalogue';
import { comparePolicies } from '../../../src/core/providers/aws/iam/compare';
import { evaluate } from '../../../src/core/providers/aws/iam/evaluate';
import { parsePolicy } from '../../../src/core/providers/aws/iam/policy';
import { loadTable } from '../../support/fixtures';

const HOLDERS = { identity: 'aws_iam_policy', resource: 'aws_s3_bucket_policy', trust: 'aws_iam_role' };
const MIRROR = { wider: 'narrower', narrower: 'wider' };

const catalogue = await loadCatalogue(loadTable);
const pairs = readFileSync(new URL('../../fixtures/policy-pairs.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

describe.each(pairs)('$name', (pair) => {
  const context = { kind: pair.kind, resourceType: HOLDERS[pair.kind], catalogue };

  test('gets an accepted answer, and its mirror when swapped', () => {
    const { access } = comparePolicies(pair.before, pair.after, context);
    expect(pair.access).toContain(access);
    expect(comparePolicies(pair.after, pair.before, context).access).toBe(MIRROR[access] ?? access);
  });

  // The examples were worked out apart from this engine, so they check the evaluator.
  const isValid = parsePolicy(pair.before).valid && parsePolicy(pair.after).valid;
  const examples = pair.reading || !isValid ? [] : [pair.gained, pair.lost].filter(Boolean);
  test.each(examples)('evaluates $action as labelled', ({ action, resource, principal, context, before, after }) => {
    const request = {
      action,
      resource,
      principal: Object.entries(principal ?? {})[0]?.join(' '),
      context: Object.entries(context ?? {}).map(([key, values]) => ({ key, values: [values].flat().map(String) })),
    };
    const decide = (text) => evaluate(parsePolicy(text).statements, request);
    expect([decide(pair.before), decide(pair.after)]).toEqual([before, after]);
  });
});
