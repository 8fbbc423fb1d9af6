import { describe, expect, test } from 'vitest';
import { loadCatalogue, unfoldAction } from '../../../src/core/providers/aws/iam/catalogue';
import { comparePolicies } from '../../../src/core/providers/aws/iam/compare';
import { loadTable } from '../../support/fixtures';
import { allow, deny, policy } from '../../support/policies';

const catalogue = await loadCatalogue(loadTable);
const [A, B] = ['arn:aws:s3:::Alpha/*', 'arn:aws:s3:::beta/*'];
const compare = (before, after, kind = 'identity') => comparePolicies(before, after, { kind, catalogue });
const lines = (rows) =>
  rows.map(({ effect, actions, resources, principals, except, conditions }) =>
    [effect, except && `except ${except}`, actions.map(({ pattern }) => pattern), resources, principals, conditions]
      .map((cell) => String(cell ?? ''))
      .filter(Boolean)
      .join(' | '),
  );

describe('rows', () => {
  test('one added action is one row, with its level and a witness', () => {
    const { gained, lost } = compare(
      policy(allow('s3:GetObject', A)),
      policy(allow(['s3:GetObject', 's3:DeleteObject'], A)),
    );
    expect(lost).toEqual([]);
    expect(gained).toEqual([
      {
        effect: 'Allow',
        actions: [{ pattern: 's3:DeleteObject', level: 'write' }],
        resources: [A],
        principals: [],
        conditions: [],
        witness: {
          action: 's3:DeleteObject',
          resource: 'arn:aws:s3:::Alpha/example',
          context: [],
          before: 'none',
          after: 'allow',
        },
      },
    ]);
  });

  test('a merge shows only its cross terms', () => {
    const { gained } = compare(policy(allow('s:a', A), allow('s:b', B)), policy(allow(['s:a', 's:b'], [A, B])));
    expect(lines(gained).sort()).toEqual([`Allow | s:a | ${B}`, `Allow | s:b | ${A}`]);
  });

  test('one added principal, and one added condition value', () => {
    const trust = (AWS, ids) =>
      policy({
        Effect: 'Allow',
        Action: 'sts:AssumeRole',
        Principal: { AWS },
        Condition: { StringEquals: { 'sts:ExternalId': ids } },
      });
    const before = trust('111122223333', 'One');
    expect(lines(compare(before, trust(['111122223333', '444455556666'], 'One'), 'trust').gained)).toEqual([
      'Allow | sts:AssumeRole | AWS 444455556666 | sts:ExternalId is One',
    ]);
    const [row] = compare(before, trust('111122223333', ['One', 'Two']), 'trust').gained;
    expect(row.conditions).toEqual(['sts:ExternalId is Two']);
    expect(row.witness).toEqual({
      action: 'sts:AssumeRole',
      principal: 'AWS arn:aws:iam::111122223333:role/example',
      context: [{ key: 'sts:ExternalId', values: ['Two'] }],
      before: 'none',
      after: 'allow',
    });
  });

  test('a Not list that shrinks shows what it dropped', () => {
    const allBut = (NotAction) => policy({ Effect: 'Allow', NotAction, Resource: '*' });
    expect(lines(compare(allBut(['iam:*', 'kms:*']), allBut('kms:*')).gained)).toEqual(['Allow | iam:* | *']);
    expect(lines(compare(allBut('iam:*'), allBut('iam:Get*')).gained)).toEqual([
      'Allow | except actions | iam:Get* | *',
    ]);
  });

  test('a new policy and a deleted one get the table', () => {
    const text = policy(allow('s3:GetObject', A), deny('s3:DeleteObject', B));
    const [created, deleted] = [compare(undefined, text), compare(text, '')];
    expect([lines(created.gained), lines(created.lost)]).toEqual([
      [`Allow | s3:GetObject | ${A}`],
      [`Deny | s3:DeleteObject | ${B}`],
    ]);
    expect([lines(deleted.lost), lines(deleted.gained)]).toEqual([lines(created.gained), lines(created.lost)]);
    expect(deleted.lost[0].witness).toMatchObject({ before: 'allow', after: 'none' });
  });

  test('conditions are put into words', () => {
    const Condition = {
      'ForAllValues:StringLike': { 'aws:TagKeys': ['a*', 'b'] },
      NotIpAddress: { 'aws:SourceIp': '10.0.0.0/8' },
      Null: { 'aws:TagKeys': false },
      NumericLessThanEquals: { 's3:max-keys': 10 },
    };
    expect(compare('', policy(allow('s:a', '*', { Condition }))).gained[0].conditions.sort()).toEqual([
      'aws:SourceIp is not in 10.0.0.0/8, or the key is missing',
      'aws:TagKeys is present',
      'every value of aws:TagKeys matches a* or b, or the key is missing',
      's3:max-keys is at most 10',
    ]);
  });

  test('a new statement is listed even if its condition cannot be judged', () => {
    const { access, gained } = compare('', policy(allow('s:a', '*', { Condition: { Odd: { k: 'v' } } })));
    expect([access, lines(gained)]).toEqual(['undecided', ['Allow | s:a | * | k passes Odd v']]);
  });

  test('a huge table is cut, says so, and keeps its broadest row', () => {
    const many = Array.from({ length: 320 }, (_, at) => allow(`s:a${at}`, `arn:aws:s:::${at}`));
    const { access, gained, incomplete } = compare('', policy(...many, allow('z:z', '*')));
    expect([access, gained.length, incomplete]).toEqual(['wider', 300, 'The table leaves out 21 more rows.']);
    expect(lines(gained)).toContain('Allow | z:z | *');
  });
});

describe('witnesses', () => {
  test('a wildcard is shown by a weighty action that is really new', () => {
    const [{ actions, witness }] = compare(policy(allow('s3:Delete*')), policy(allow('s3:*'))).gained;
    expect(actions[0].covers.counts.write).toBeGreaterThan(20);
    expect(actions[0].covers.examples[0].level).toBe('permissions management');
    expect(unfoldAction(witness.action, catalogue)).toMatchObject([{ level: 'permissions management' }]);
    expect(witness.action).not.toMatch(/^s3:Delete/);
    expect(witness.futureAction).toBeUndefined();
  });

  test("a wildcard in place of today's actions differs only in the future", () => {
    const today = unfoldAction('sqs:Get*', catalogue).map(({ name }) => name);
    expect(compare(policy(allow(today)), policy(allow('sqs:Get*'))).gained[0].witness.futureAction).toBe(true);
  });

  test('a dropped condition is shown by its missing key', () => {
    const guarded = policy(allow('s3:GetObject', A, { Condition: { Bool: { 'aws:SecureTransport': true } } }));
    expect(compare(guarded, policy(allow('s3:GetObject', A))).gained[0].witness.context).toEqual([
      { key: 'aws:SecureTransport', values: [] },
    ]);
  });

  test('a value that may be secret is never shown in another case', () => {
    const secret = 'Correct-Horse-Battery';
    const text = (operator) => policy(allow('s:a', '*', { Condition: { [operator]: { k: secret } } }));
    for (const before of ['', text('StringEquals')]) {
      const comparison = compare(before, text('StringEqualsIgnoreCase'));
      expect(comparison.access).toBe('wider');
      expect(JSON.stringify(comparison).replaceAll(secret, '')).not.toMatch(/horse/i);
    }
  });
});

test('the catalogue unfolds names and wildcards in any case', () => {
  expect(unfoldAction('IAM:passrole', catalogue)).toMatchObject([{ name: 'iam:PassRole' }]);
  expect(unfoldAction('s?s:GetQueueUr?', catalogue)).toEqual([{ name: 'sqs:GetQueueUrl', level: 'read' }]);
  expect(unfoldAction('*', catalogue).length).toBeGreaterThan(20_000);
  expect(unfoldAction('constructor:*', catalogue)).toEqual([]);
});
