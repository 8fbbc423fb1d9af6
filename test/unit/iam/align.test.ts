import { expect, test } from 'vitest';
import { alignPolicies } from '../../../src/core/providers/aws/iam/align';
import { exactNumber, omitted, OMITTED_KEY, UNKNOWN } from '../../../src/core/base/json/placeholder';
import { allow, deny, policy } from '../../support/policies';

const lines = (before, after) => {
  const aligned = alignPolicies(before, after);
  return aligned.before.Statement.map((statement, at) => [statement, aligned.after.Statement[at]]);
};

test('only the real change differs, beside every kind of noise', () => {
  const before = JSON.stringify({
    Statement: {
      Sid: 'Old',
      ...allow(['s3:putobject', 's3:GetObject', 's3:GetObject'], ['r'], { Principal: { AWS: '111122223333' } }),
      Condition: { Bool: { 'aws:securetransport': true }, StringLike: { k: 'v' } },
    },
  });
  const rest = {
    Sid: 'New',
    Principal: { AWS: 'arn:aws:iam::111122223333:root' },
    Condition: { Bool: { 'aws:SecureTransport': 'true' }, StringEquals: { k: 'v' } },
  };
  const after = policy(allow(['s3:PutObject', 's3:GetObject', 's3:DeleteObject'], 'r', rest));
  expect(alignPolicies(before, after)).toEqual({
    before: { Version: '2012-10-17', Statement: [allow(['s3:GetObject', 's3:PutObject'], 'r', rest)] },
    after: {
      Version: '2012-10-17',
      Statement: [allow(['s3:DeleteObject', 's3:GetObject', 's3:PutObject'], 'r', rest)],
    },
  });
});

test('a lone value becomes a list when its partner is one', () => {
  expect(lines(policy(allow('s:a')), policy(allow(['s:a', 's:b'])))).toEqual([[allow(['s:a']), allow(['s:a', 's:b'])]]);
});

test('statements pair by content, whatever their order and Sids', () => {
  const before = policy(allow('s:a', 'a', { Sid: 'One' }), allow('t:a', 'b', { Sid: 'Two' }), deny('u:a', 'c'));
  const after = policy(allow('t:a', 'b2', { Sid: 'One' }), allow('v:a', 'd'), allow('s:a', 'a2', { Sid: 'Two' }));
  expect(lines(before, after).map((pair) => pair.map((statement) => statement?.Resource ?? null))).toEqual([
    ['b', 'b2'],
    [null, 'd'],
    ['a', 'a2'],
    ['c', null],
  ]);
});

test('a statement that was split is shown whole', () => {
  expect(lines(policy(allow(['s:a', 's:b'], 'r')), policy(allow('s:a', 'r'), allow(['s:b', 's:c'], 'r')))).toEqual([
    [allow(['s:a', 's:b'], 'r'), allow(['s:a', 's:b', 's:c'], 'r')],
  ]);
});

test('a split shows only the part that then changed', () => {
  const after = policy(allow('s:a', 'r'), allow('s:b', ['r', 'r2']));
  expect(lines(policy(allow(['s:a', 's:b'], 'r')), after)).toEqual([
    [allow('s:a', 'r'), allow('s:a', 'r')],
    [allow('s:b', ['r']), allow('s:b', ['r', 'r2'])],
  ]);
});

test('statements that each changed are not merged', () => {
  const after = policy(allow(['s:a', 's:b'], 'r1'), allow(['s:a', 's:c'], 'r2'));
  expect(lines(policy(allow('s:a', 'r1'), allow('s:a', 'r2')), after)).toEqual([
    [allow(['s:a'], 'r1'), allow(['s:a', 's:b'], 'r1')],
    [allow(['s:a'], 'r2'), allow(['s:a', 's:c'], 'r2')],
  ]);
});

test('the version shows where it wakes a variable', () => {
  const text = policy(allow('s:a', '${k}'));
  expect(alignPolicies(text.replace('2012', '2008'), text)).toEqual({
    before: { Version: '2008-10-17', Statement: [allow('s:a', '${k}')] },
    after: { Version: '2012-10-17', Statement: [allow('s:a', '${k}')] },
  });
});

test('placeholders and exact numbers stay where they stand', () => {
  const document = (AWS) => ({
    Statement: [
      omitted(2, 1),
      {
        Principal: { AWS, [OMITTED_KEY]: omitted(1, 2) },
        Action: [omitted(4, 6)],
        Condition: {
          NumericEquals: { n: exactNumber('1.0'), [OMITTED_KEY]: omitted(1, 7) },
          [OMITTED_KEY]: omitted(1, 3),
        },
        [OMITTED_KEY]: omitted(2, 4),
      },
    ],
    [OMITTED_KEY]: omitted(1, 5),
  });
  const [before, after] = [document('a'), document(UNKNOWN)];
  expect(alignPolicies(JSON.stringify(before), JSON.stringify(after))).toEqual({ before, after });
});

test('a missing side is null, and an invalid one gives nothing', () => {
  const text = policy(allow('s:a'));
  expect(alignPolicies('', text)).toEqual({ before: null, after: JSON.parse(text) });
  expect(alignPolicies(text, '{')).toBeUndefined();
});
