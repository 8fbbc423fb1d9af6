import { describe, expect, it } from 'vitest';
import { planFile, resource } from '../../support/plans';
import { reviewOf } from '../../support/review';

/** The plan that takes a counted block from one list to another. */
function counted(address, old, next, { replaces = false, sensitive } = {}) {
  const values = (name, id) => (name === undefined ? null : { id, name, path: '/' });
  return Array.from({ length: Math.max(old.length, next.length) }, (_, at) => {
    const [before, after] = [values(old[at], `id-${at}`), values(next[at], old[at] && `id-${at}`)];
    const actions = old[at] === next[at] ? ['no-op'] : replaces && before && after ? ['delete', 'create'] : undefined;
    return resource(address.replace('*', at), { before, after, actions, sensitive });
  });
}

const find = async (changes, rest) =>
  (await reviewOf(planFile(changes, rest))).findings.filter(({ id }) => id === 'index-shift');
const moves = ({ fix }) => [...fix.code.matchAll(/from = (.*)\n +to += (.*)/g)].map(([, from, to]) => `${from} ${to}`);
const USERS = 'aws_iam_user.team[*]';

describe('index-shift', () => {
  it('is reported once, on the first shifted instance, with a move from each index to its key', async () => {
    const [finding, ...others] = await find(
      counted(USERS, ['ada', 'bo', 'cy', 'di'], ['ada', 'cy', 'di'], { replaces: true }),
    );
    expect(others).toEqual([]);
    expect(finding).toMatchObject({ address: 'aws_iam_user.team[1]', severity: 'high' });
    expect(moves(finding)).toEqual(
      ['ada', 'bo', 'cy', 'di'].map((key, at) => `aws_iam_user.team[${at}] aws_iam_user.team["${key}"]`),
    );
  });

  it.each([
    ['an insertion', ['a'], ['z', 'a']],
    ['a new order', ['a', 'b', 'c'], ['c', 'b', 'a']],
    ['a removal beside an edit', ['a', 'b', 'c', 'd'], ['b', 'c', 'x']],
  ])('finds %s', async (_, old, next) => {
    expect(await find(counted(USERS, old, next))).toMatchObject([{ address: 'aws_iam_user.team[0]' }]);
  });

  it.each([
    ['the last item going', ['a', 'b'], ['a']],
    ['an item at the end', ['a'], ['a', 'b']],
    ['an edit of each item', ['a', 'b'], ['x', 'y']],
    ['an edit beside a removal', ['a', 'b', 'c'], ['x', 'b']],
  ])('passes over %s', async (_, old, next) => {
    expect(await find(counted(USERS, old, next))).toEqual([]);
  });

  it('takes the keys from the list where the plan has it', async () => {
    const block = {
      mode: 'managed',
      type: 'aws_iam_user',
      name: 'team',
      count_expression: { references: ['var.names'] },
    };
    const rest = {
      configuration: { root_module: { resources: [block] } },
      variables: { names: { value: ['b', 'c'] } },
    };
    const [finding] = await find(counted(USERS, ['dev-a', 'dev-b', 'dev-c'], ['dev-b', 'dev-c']), rest);
    expect(finding.fix.text).toContain('for_each = toset(var.names)');
    expect(moves(finding)).toEqual([
      'aws_iam_user.team[1] aws_iam_user.team["b"]',
      'aws_iam_user.team[2] aws_iam_user.team["c"]',
    ]);
  });

  it('moves a counted module as a whole', async () => {
    const changes = ['aws_iam_user.a', 'aws_iam_group.b'].flatMap((name) =>
      counted(`module.m[*].${name}`, ['a', 'b'], ['b']),
    );
    expect((await find(changes)).map(moves)).toEqual([['module.m[0] module.m["a"]', 'module.m[1] module.m["b"]']]);
  });

  it('offers no blocks for a downloaded module', async () => {
    const configuration = { root_module: { module_calls: { m: { source: 'acme/users/aws', module: {} } } } };
    const [{ fix }] = await find(counted(`module.m.${USERS}`, ['a', 'b'], ['b']), { configuration });
    expect(fix).toEqual({ text: expect.stringContaining('module.m, which is downloaded') });
  });

  it('writes a key as text, and never a sensitive one', async () => {
    expect(moves((await find(counted(USERS, ['${a}"', 'b'], ['b'])))[0])[0]).toContain('["$${a}\\""]');
    const [{ fix }] = await find(counted(USERS, ['a', 'b'], ['b'], { sensitive: { name: true } }));
    expect(fix.code).toBeUndefined();
  });
});

describe('a moved block', () => {
  const renameOf = async (type, before, after) => {
    const { changes } = await reviewOf(
      planFile([resource(`${type}.old`, { before }), resource(`${type}.new`, { after })]),
    );
    return changes[0].rename?.block;
  };

  it.each([
    ['aws_ebs_volume', { size: 8, type: 'gp2' }, { size: 8, type: null }],
    [
      'aws_dynamodb_table',
      { name: 'jobs', hash_key: 'id', billing_mode: 'PROVISIONED' },
      { name: 'jobs', hash_key: 'id', billing_mode: 'PAY_PER_REQUEST' },
    ],
  ])('is offered for a %s that differs only in defaults, or keeps its name', async (type, before, after) => {
    expect(await renameOf(type, before, after)).toBe(`moved {\n  from = ${type}.old\n  to   = ${type}.new\n}`);
  });

  it.each([
    ['aws_dynamodb_table', { name: 'jobs', hash_key: 'id' }, { name: 'runs', hash_key: 'id' }],
    ['aws_dynamodb_table', { name: 'jobs', region: 'eu-west-1' }, { name: 'jobs', region: 'us-east-1' }],
    ['aws_iam_role_policy', { name: 'main', role: 'a' }, { name: 'main', role: 'b' }],
  ])('is not offered for another %s', async (type, before, after) => {
    expect(await renameOf(type, before, after)).toBeUndefined();
  });
});
