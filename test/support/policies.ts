import fc from 'fast-check';

export const policy = (...Statement) => JSON.stringify({ Version: '2012-10-17', Statement });
export const allow = (Action, Resource: unknown = '*', rest = {}) => ({ Effect: 'Allow', Action, Resource, ...rest });
export const deny = (Action, Resource: unknown = '*', rest = {}) => ({ Effect: 'Deny', Action, Resource, ...rest });

const BUCKET = 'arn:aws:s3:::';
const ROOT = 'arn:aws:iam::111122223333:root';
const ROLE = 'arn:aws:iam::111122223333:role/ci';

const some = (...values) => fc.uniqueArray(fc.constantFrom(...values), { minLength: 1, maxLength: 3 });
const element = (name, values) =>
  fc.tuple(fc.constantFrom(name, name, name, `Not${name}`), values).map(([key, value]) => ({ [key]: value }));
const test = (operators, key, values) =>
  fc
    .tuple(fc.constantFrom(...operators), fc.constantFrom('', '', 'IfExists'), values)
    .map(([operator, suffix, list]) => ({ operator: operator + suffix, key, values: list }));
const forSets = (operators) => operators.flatMap((name) => [`ForAnyValue:${name}`, `ForAllValues:${name}`]);

const STRING_OPERATORS = ['StringEquals', 'StringNotEquals', 'StringLike', 'StringNotLike'];
const TESTS = {
  text: test(
    [...STRING_OPERATORS, 'StringEqualsIgnoreCase'],
    'k:text',
    some('a', 'A', 'b', 'a*', '*b', '?', '${k:user}'),
  ),
  user: test(STRING_OPERATORS, 'k:user', some('a', 'b', '*')),
  set: test(forSets(STRING_OPERATORS), 'k:set', some('a', 'b', 'a*')),
  number: test(
    ['NumericEquals', 'NumericNotEquals', 'NumericLessThan', 'NumericGreaterThanEquals'],
    'k:number',
    some(1, 2),
  ),
  address: test(['IpAddress', 'NotIpAddress'], 'k:address', some('10.0.0.0/8', '10.0.0.0/9', '10.128.0.0/9', '::/0')),
  arn: test(
    ['ArnLike', 'ArnNotLike', 'StringLike'],
    'k:arn',
    some('arn:aws:s:*:1:*', 'arn:aws:s:r:1:a', 'arn:*:s:r:*:a'),
  ),
};

const CONTEXT_VALUES = {
  text: [['a'], ['A'], ['b'], ['ab'], ['a*'], ['cb'], ['cc']],
  user: [['a'], ['b'], ['cc']],
  set: [['a'], ['b'], ['ab'], ['c'], ['a', 'b'], ['a', 'c'], ['ab', 'b'], ['b', 'c']],
  number: [['0'], ['1'], ['1.5'], ['2'], ['3']],
  address: [['10.0.0.1'], ['10.200.0.1'], ['11.0.0.1'], ['::1']],
  arn: [['arn:aws:s:r:1:a'], ['arn:aws:s:q:1:b'], ['arn:aws:s:q:2:1:a'], ['arn:x:s:r:2:a'], ['x']],
};

const ELEMENTS = {
  action: element('Action', some('s:a', 's:b', 's:a*', 's:*b', 's:?', 's:*', '*')),
  resource: element(
    'Resource',
    some(
      '*',
      ...['a', 'b', 'a*', '*b', 'a?', '*', '${k:user}', '${k:user}*', "${k:user, 'a'}"].map((end) => BUCKET + end),
    ),
  ),
  principal: element(
    'Principal',
    fc.oneof(
      some(ROOT, '111122223333', ROLE, '444455556666', '*').map((AWS) => ({ AWS })),
      fc.constantFrom('*', { Service: 's' }),
    ),
  ),
};

const REQUEST_VALUES = {
  action: ['s:a', 's:b', 's:ab', 's:ac', 's:cb', 's:c', 's:cc', 't:a'],
  resource: ['a', 'b', 'ab', 'ac', 'acc', 'cb', 'cc', 'ccb'].map((end) => BUCKET + end).concat('other'),
  principal: [`AWS ${ROLE}`, `AWS ${ROLE}2`, 'AWS arn:aws:iam::444455556666:role/a', 'Service s', 'Service t'],
};

const FIXED = { action: { Action: 's:a' }, resource: { Resource: '*' }, principal: { Principal: '*' } };

/** Statements that vary in the named elements and context keys, and every request that is worth telling apart. */
export function smallWorld(...varied) {
  const keys = varied.filter((name) => name in TESTS);
  const tests = keys.length ? fc.array(fc.oneof(...keys.map((key) => TESTS[key])), { maxLength: 2 }) : fc.constant([]);
  const parts = Object.keys(FIXED).map((name) => (varied.includes(name) ? ELEMENTS[name] : fc.constant(FIXED[name])));
  const statement = fc
    .tuple(fc.constantFrom('Allow', 'Allow', 'Deny'), tests, ...parts)
    .map(([Effect, list, ...rest]) => {
      const Condition = {};
      for (const { operator, key, values } of list) Condition[operator] = { ...Condition[operator], [key]: values };
      return Object.assign({ Effect }, ...rest, list.length > 0 && { Condition });
    });
  let requests = [{ action: 's:a', context: [] }];
  for (const name of varied) {
    requests = requests.flatMap((request) =>
      name in TESTS
        ? [[], ...CONTEXT_VALUES[name]].map((values) => ({
            ...request,
            context: [...request.context, { key: `k:${name}`, values }],
          }))
        : REQUEST_VALUES[name].map((value) => ({ ...request, [name]: value })),
    );
  }
  return { statement, requests };
}
