import { describe, expect, test } from 'vitest';
import { comparePolicies, comparePolicySets } from '../../../src/core/providers/aws/iam/compare';
import { omitted, OMITTED_KEY, UNKNOWN, withheld } from '../../../src/core/base/json/placeholder';
import { allow, deny, policy } from '../../support/policies';

const identity = { kind: 'identity' };
const queue = { kind: 'resource', resourceType: 'aws_sqs_queue_policy' };
const ROOT = 'arn:aws:iam::111122223333:root';
const ROLE = 'arn:aws:iam::111122223333:role/ci';
const HOME = 'arn:aws:s3:::home/${aws:username}/*';

const on = (...resources) => policy(allow('s3:GetObject', resources));
const when = (...conditions) => policy(...conditions.map((Condition) => allow('s3:GetObject', '*', { Condition })));
const to = (Principal) => policy(allow('sqs:SendMessage', '*', { Principal }));
const denyBut = (AWS) => policy(deny('sqs:*', '*', { NotPrincipal: { AWS } }));
const accessOf = (before, after, context = identity) => comparePolicies(before, after, context).access;

describe('meaning', () => {
  test.each([
    ['every service and every action', policy(allow('*')), policy(allow('*:*')), 'same'],
    ['a Kelvin sign is not a k', policy(deny('kms:Sign')), policy(deny('\u212Ams:Sign')), 'mixed'],
    ['every bucket is not every resource', on('arn:aws:s3:::*'), on('*'), 'wider'],
    ['a short ARN proves nothing', on('arn:aws:s3:*'), on('arn:aws:s3:*', 'arn:aws:s3:::b'), 'undecided'],
    ['a policy that names our filler', on('arn:aws:s3:::b/example'), on('arn:aws:s3:::b/*'), 'wider'],
    ['a user is not the variable', on(HOME), on('arn:aws:s3:::home/example1/*'), 'mixed'],
    ['a default is not its text', on("arn:aws:s3:::${k, 'a'}"), on('arn:aws:s3:::a'), 'mixed'],
    ['an escaped dollar', on('arn:aws:s3:::a$b'), on('arn:aws:s3:::a${$}b'), 'same'],
    [
      'a variable needs its key',
      on(HOME),
      policy(allow('s3:GetObject', HOME, { Condition: { Null: { 'aws:username': false } } })),
      'same',
    ],
    [
      'ranges that meet',
      when({ NumericLessThanEquals: { n: 5 } }),
      when({ NumericLessThan: { n: 5 } }, { NumericEquals: { n: '5.0' } }),
      'same',
    ],
    [
      'a fraction between bounds',
      when({ NumericLessThanEquals: { n: 9 } }),
      when({ NumericLessThan: { n: 10 } }),
      'wider',
    ],
    [
      'seconds since 1970',
      when({ DateLessThan: { t: 1893456000 } }),
      when({ DateLessThan: { t: '2030-01-01T00:00:00Z' } }),
      'same',
    ],
    [
      'a day that does not exist',
      when({ DateLessThan: { t: '2030-02-30' } }),
      when({ DateLessThan: { t: '2030-03-02' } }),
      'undecided',
    ],
    [
      'two spellings of IPv6',
      when({ IpAddress: { ip: '2001:DB8:0::/32' } }),
      when({ IpAddress: { ip: '2001:db8::/32' } }),
      'same',
    ],
    [
      'IPv6 beside IPv4',
      when({ IpAddress: { ip: '0.0.0.0/0' } }),
      when({ IpAddress: { ip: ['0.0.0.0/0', '::/0'] } }),
      'wider',
    ],
    ['a test and its negation', when({}), when({ StringEquals: { k: 'a' } }, { StringNotEquals: { k: 'a' } }), 'same'],
    ['a tag may hold any text', when({ Bool: { k: [true, false] } }), when({ Null: { k: false } }), 'undecided'],
    [
      'a set prefix dropped',
      when({ 'ForAnyValue:StringEquals': { k: 'a' } }),
      when({ StringEquals: { k: 'a' } }),
      'undecided',
    ],
    ['an unknown operator, kept', when({ Odd: { k: ['a', 'b'] } }), when({ Odd: { K: ['b', 'a'] } }), 'same'],
    ['an Id in an identity policy', on('*'), JSON.stringify({ ...JSON.parse(on('*')), Id: 'x' }), 'undecided'],
    ['an emoji is one character', on('a??'), on('a??', 'a😀'), 'wider'],
    [
      'a variable in any case',
      when({ StringEquals: { k: '${v}' } }),
      when({ StringEqualsIgnoreCase: { k: '${v}' } }),
      'undecided',
    ],
    ['a Boolean with a capital', when({}), when({ Bool: { k: 'True' } }), 'narrower'],
    ['a Boolean that gains a capital', when({ Bool: { k: 'true' } }), when({ Bool: { k: 'True' } }), 'undecided'],
    ['no policy, twice', '', undefined, 'same'],
    ['the same invalid text', '{', '{', 'same'],
  ])('%s', (_, before, after, access) => {
    expect(accessOf(before, after)).toBe(access);
  });

  test.each([
    ['both forms of everyone, outside S3', to('*'), to({ AWS: '*' }), 'undecided'],
    ['a role beside its account', to({ AWS: ROOT }), to({ AWS: [ROOT, ROLE] }), 'wider'],
    [
      'a role beside everyone',
      to('*'),
      policy(...JSON.parse(to('*')).Statement, ...JSON.parse(to({ AWS: ROLE })).Statement),
      'same',
    ],
    ['a role spared beside its account', denyBut([ROOT, ROLE]), denyBut([ROOT]), 'undecided'],
    ['a Resource left out', to('*'), to('*').replace('"Resource":"*",', ''), 'undecided'],
  ])('%s', (_, before, after, access) => {
    expect(accessOf(before, after, queue)).toBe(access);
  });

  test('a bare account id takes the partition of the plan', () => {
    const [bare, china] = [to({ AWS: '111122223333' }), to({ AWS: 'arn:aws-cn:iam::111122223333:root' })];
    expect(accessOf(bare, china, queue)).toBe('mixed');
    expect(accessOf(bare, china, { ...queue, partition: 'aws-cn' })).toBe('same');
  });

  test('removing a session policy is never narrower', () => {
    expect(accessOf(on('*'), '', { kind: 'ceiling', resourceType: 'aws_transfer_user' })).toBe('undecided');
  });
});

describe('invalid policies', () => {
  test.each([
    ['[]', 'not a JSON object'],
    ['{"Version":"2012-10-17"}', 'no Statement'],
    ['{"Version":"2012-10-18","Statement":[]}', 'Version'],
    ['{"Statement":[],"__proto__":1}', 'does not know'],
    [policy({ ...allow('a:b'), NotAction: 'a:c' }), 'Not form'],
    [policy({ Effect: 'Allow', NotAction: [], Resource: '*' }), 'NotAction is empty'],
    [policy(allow([['a:b']])), 'not a string'],
    [policy({ Effect: 'Allow', Action: 'a:b' }), 'no Resource'],
    [policy(allow('a:b', '*', { Principal: 'hunter2-hunter2' })), 'neither'],
    [policy(allow('a:b', '*', { Principal: '*' })), 'cannot have a Principal'],
    [when({ StringEquals: { k: null } }), 'condition value'],
    [on('arn:aws:s3:::${hunter2'), 'variable'],
  ])('%s', (text, cause) => {
    const { access, reason } = comparePolicies(on('*'), text, identity);
    expect(access).toBe('undecided');
    expect(reason).toMatch(new RegExp(`^The new policy is invalid: .*${cause}`));
    expect(reason).not.toContain('hunter2');
  });
});

describe('sets of policies', () => {
  test('a grant that moves between policies changes nothing', () => {
    const before = [policy(allow(['a:x', 'a:y'])), policy(allow('b:x'))];
    const after = [policy(allow('a:x')), policy(allow(['b:x', 'a:y']))];
    expect(comparePolicySets(before, after, identity).access).toBe('same');
  });

  test('a shared policy still covers and denies', () => {
    const shared = policy(allow('a:*'), deny('b:*'));
    expect(comparePolicySets([shared], [shared, policy(allow(['a:x', 'b:x']))], identity).access).toBe('same');
  });

  test('each policy is read under its own version', () => {
    const old = on(HOME).replace('2012', '2008');
    expect(comparePolicySets([on(HOME)], [on(HOME), old], identity).access).toBe('wider');
  });
});

describe('hidden parts', () => {
  const partial = (statement, ...more) =>
    JSON.stringify({
      Statement: [{ ...statement, [OMITTED_KEY]: omitted(2, 1) }, ...more],
      [OMITTED_KEY]: omitted(1, 2),
    });
  const gap = omitted(3, 3);

  test('an unknown value equals nothing, not even itself', () => {
    expect(comparePolicies(on(UNKNOWN), on(UNKNOWN), identity)).toMatchObject({ access: 'undecided', gained: [] });
    expect(accessOf(on('*'), UNKNOWN)).toBe('undecided');
  });

  test('what is certain beside an unknown value is listed', () => {
    const before = policy(allow('a:x', 'arn:aws:a:::1'), allow('a:gone'));
    const { access, gained, lost } = comparePolicies(before, policy(allow('a:x', UNKNOWN), allow('a:new')), identity);
    expect(access).toBe('undecided');
    expect([gained, lost].map((rows) => rows.map(({ actions }) => actions))).toEqual([
      [[{ pattern: 'a:new' }]],
      [[{ pattern: 'a:gone' }]],
    ]);
  });

  test('a new policy is listed with its unknown values in words', () => {
    expect(comparePolicies(undefined, on(UNKNOWN), identity).gained).toMatchObject([
      { resources: ['(known after apply)'] },
    ]);
  });

  test.each([
    [
      'reordered principals',
      { Principal: { AWS: [ROOT, gap, ROLE] } },
      { Principal: { AWS: [ROLE, '111122223333', gap] } },
      'same',
    ],
    ['an added action', { Action: ['a:*'] }, { Action: ['a:*', 'b:b'] }, 'undecided'],
    ['another gap', { Action: ['a:b', gap] }, { Action: ['a:b', omitted(3, 4)] }, 'undecided'],
    ['a variable in another case', { Resource: HOME }, { Resource: HOME.replace('user', 'User') }, 'undecided'],
    [
      'hidden values under another operator',
      { Condition: { StringEquals: { k: [gap] } } },
      { Condition: { StringLike: { k: [gap] } } },
      'undecided',
    ],
  ])('plan text with %s', (_, before, after, access) => {
    expect(accessOf(partial(before), partial(after), queue)).toBe(access);
  });

  test('a hidden statement may cover or deny anything', () => {
    expect(comparePolicies(policy(gap), policy(gap, allow('a:b')), identity)).toMatchObject({
      access: 'undecided',
      gained: [],
    });
  });

  test('a new version may wake a hidden variable', () => {
    expect(accessOf(policy(gap).replace('2012', '2008'), policy(gap))).toBe('undecided');
  });

  test('a hidden version alone hides nothing', () => {
    const text = (action) => JSON.stringify({ Statement: [allow(action)], [OMITTED_KEY]: omitted(1, 2) });
    expect(accessOf(text('a:b'), text('a:*'))).toBe('wider');
  });

  test('two withheld values are not one value', () => {
    const secret = withheld('same');
    const before = policy(allow('a:x', secret), allow('a:y', secret));
    expect(accessOf(before, policy(allow('a:y', secret), allow('a:x', secret)))).toBe('undecided');
  });
});

test.each([
  ['IpAddress', (at) => `10.${at >> 7}.${at & 127}.0/25`],
  ['ArnLike', (at) => `arn:aws:iam::*:role/app${at}-*`],
])('one more value in a long %s list is one row', (operator, valueAt) => {
  const listing = (length) => when({ [operator]: { k: Array.from({ length }, (_, at) => valueAt(at)) } });
  const { access, gained } = comparePolicies(listing(400), listing(401), identity);
  expect(access).toBe('wider');
  expect(gained.flatMap(({ conditions }) => conditions.map((text) => text.split(' ').at(-1)))).toEqual([valueAt(400)]);
});

test('patterns that would take too long are undecided, and a gain that was found is kept', () => {
  const tail = '?'.repeat(40);
  const hard = policy({ Effect: 'Deny', Action: 'a:x', NotResource: `*a${tail}` });
  const same = policy({ Effect: 'Deny', Action: 'a:x', NotResource: [`*?a${tail}`, `a${tail}`] }, allow('a:new'));
  expect(comparePolicies(hard, same, identity)).toMatchObject({
    access: 'undecided',
    reason: expect.stringContaining('too complex'),
    gained: [{ actions: [{ pattern: 'a:new' }] }],
  });
});
