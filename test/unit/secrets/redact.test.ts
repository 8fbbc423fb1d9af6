import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { childrenOf } from '../../../src/core/model/diff-tree';
import { redactReview, redactTree } from '../../../src/core/engine/secrets/redact/review';
import { planFile, policy, resource } from '../../support/plans';
import { analysisOf, reviewOf } from '../../support/review';

const [OLD, NEW] = ['old-Kq82vX1z', 'new-Pw73nB4y'];
const holder = resource('acme_vault.a', {
  before: { all: [OLD, NEW] },
  after: { all: [OLD, NEW] },
  actions: ['no-op'],
  sensitive: { all: true },
});

const changeOf = async (sides, address = 'acme_thing.a') =>
  (await reviewOf(planFile([resource(address, sides), holder]))).changes[0];
const nodeOf = async (before, after, key = 'field') =>
  (await changeOf({ before: { [key]: before }, after: { [key]: after } })).tree.children[0];
const isMasked = (node) => node.kind === 'secret' || node.masked === true || childrenOf(node).some(isMasked);

describe('a masked difference', () => {
  it('keeps its place, verdict and effect, and nothing of its value', async () => {
    const sides = { before: { block: { inner: 1 } }, after: { block: { inner: 2 } }, sensitive: { block: true } };
    const change = await changeOf({
      ...sides,
      actions: ['delete', 'create'],
      change: { replace_paths: [['block', 'inner']] },
    });
    expect(change.tree.children).toEqual([
      { kind: 'secret', secret: true, key: 'block', status: 'changed', verdict: 'real', forcesReplacement: true },
    ]);
    expect(change.attributes).toEqual([{ path: ['block'], verdict: 'real' }]);
  });

  it('reads differently on the two sides where the secrets differ', async () => {
    const { before, after } = await nodeOf(`a ${OLD} b`, `a ${NEW} b`);
    expect([before, after]).toMatchObject([
      { value: 'a (old secret) b', masked: true },
      { value: 'a (new secret) b', masked: true },
    ]);
  });

  it('shows the side that is no secret', async () => {
    const { before, after } = await nodeOf('hunter2', '${var.password}', 'password');
    expect([before.value, after.value]).toEqual(['(old secret)', '${var.password}']);
  });

  it('has its secret keys masked in the tree and in the paths', async () => {
    const change = await changeOf({ before: { map: { [OLD]: 1, [NEW]: 1 } }, after: { map: { [OLD]: 2, [NEW]: 2 } } });
    expect(change.attributes.map(({ path }) => path.join('.'))).toEqual(['map.(secret)', 'map.(secret) 2']);
  });
});

describe("terraform_data's output", () => {
  const outputOf = async (input, marks) => {
    const sides = { before: { input, output: input, n: 1 }, after: { input, n: 2 }, unknown: { output: true } };
    const { tree } = await changeOf({ ...sides, sensitive: { input: marks } }, 'terraform_data.a');
    return tree.children.find(({ key }) => key === 'output');
  };

  it('is hidden with a marked input, keys and short values too', async () => {
    expect(await outputOf({ alice: '1234' }, true)).toMatchObject({
      before: { kind: 'secret' },
      after: { kind: 'unknown' },
    });
  });

  it('is hidden only where the input is marked', async () => {
    const { before } = await outputOf(['-k', '1234'], [false, true]);
    expect(before.children).toMatchObject([{ value: '-k' }, { kind: 'secret' }]);
  });
});

describe('the raw strings of a document', () => {
  it('lose only the secret', async () => {
    const node = await nodeOf(`{"a": "${OLD}", "n": 1}`, `{"a": "${OLD}", "n": 2}`);
    expect(node).toMatchObject({
      before: '{"a": "(secret)", "n": 1}',
      after: '{"a": "(secret)", "n": 2}',
      masked: true,
    });
  });

  it('are masked whole when they are encoded, while the content shows what changed', async () => {
    const packed = (step) => gzipSync(`#!/bin/sh\nlogin ${OLD}\n${step}\n`).toString('base64');
    const node = await nodeOf(packed('start'), packed('stop'), 'user_data_base64');
    expect(node).toMatchObject({ before: '(old secret)', after: '(new secret)' });
    expect(node.content.after.value).toBe('#!/bin/sh\nlogin (secret)\nstop\n');
  });

  it('are masked whole when only parsing shows the secret', async () => {
    const json = (count) => JSON.stringify([{ value: 'abc', name: 'DB_PASSWORD', count }]);
    expect(JSON.stringify(await nodeOf(json(1), json(2)))).not.toContain('abc');
  });

  it('give no pieces of a secret away to the content', async () => {
    const secret = 'left piece", "b": "right piece';
    const text = (count) => `{"a": "${secret}", "n": ${count}}`;
    const sides = { before: { doc: text(1), secret }, after: { doc: text(2), secret }, sensitive: { secret: true } };
    expect(JSON.stringify(await changeOf(sides))).not.toContain('piece');
  });
});

describe('names', () => {
  it.each([
    ['password', 'abc'],
    ['admin_password', 123456],
    ['clientSecret', 'some-words'],
    ['GITHUB_TOKEN', 'some-words'],
    ['STRIPE_KEY', 'Xk29fLq81z'],
    ['passwords', { alice: 'abc' }],
    ['env', [{ name: 'DB_PASSWORD', value: 'abc' }]],
    ['manifest', { kind: 'Secret', stringData: { any: 'some-words' } }],
    ['args', ['--password', 'abc']],
    ['credentials', '{"id": 1}'],
  ])('hide %s = %j', async (key, value) => {
    expect(isMasked(await nodeOf(null, value, key))).toBe(true);
  });

  it.each([
    ['password_length', 32],
    ['password', ''],
    ['manage_master_user_password', true],
    ['secret_arn', 'arn:aws:secretsmanager:eu-west-1:111122223333:secret:db-AbC1d2'],
    ['secret_name', 'production-db'],
    ['secrets', ['arn:aws:ssm:eu-west-1:111122223333:parameter/db']],
    ['secrets', [{ name: 'DB_PASSWORD', valueFrom: 'arn:aws:ssm:eu-west-1:111122223333:parameter/db' }]],
    ['secret_key_ref', [{ secret: 'production-db', key: 'password', version: 'latest' }]],
    ['kms_key_id', '1234abcd-12ab-34cd-56ef-1234567890ab'],
    ['token_validity_units', [{ access_token: 'minutes' }]],
    ['manifest', { kind: 'ConfigMap', data: { any: 'Xk29fLq81z' } }],
    ['http_tokens', 'optional'],
    ['s3_key', 'api/0a1b2c3d4e5f.zip'],
    ['authorization', 'COGNITO_USER_POOLS'],
    ['public_key', 'Xk29fLq81zXk29fLq81z'],
  ])('leave %s = %j', async (key, value) => {
    expect(isMasked(await nodeOf(null, value, key))).toBe(false);
  });
});

describe('a policy', () => {
  const allow = (Resource) => policy({ Effect: 'Allow', Action: 's3:GetObject', Resource });
  const widened = (bucket) => ({
    before: { policy: allow('arn:aws:s3:::logs/*') },
    after: { policy: allow(['arn:aws:s3:::logs/*', `arn:aws:s3:::${bucket}/*`]) },
  });

  it('keeps only its direction when it is sensitive', async () => {
    const change = await changeOf({ ...widened('hidden'), sensitive: { policy: true } }, 'aws_iam_policy.a');
    expect(change.policies).toEqual([
      { path: ['policy'], kind: 'identity', access: 'wider', gained: [], lost: [], sensitive: true },
    ]);
    expect(JSON.stringify(change)).not.toContain('hidden');
  });

  it('has a copy cut out of its rows', async () => {
    const change = await changeOf(widened(NEW), 'aws_iam_policy.a');
    expect(change.policies[0].gained.map(({ resources }) => resources)).toEqual([['arn:aws:s3:::(secret)/*']]);
    expect(JSON.stringify(change)).not.toContain(NEW);
  });
});

describe('redaction', async () => {
  const sides = {
    before: { a: { b: 1 }, c: OLD },
    after: { a: { b: 2 }, c: NEW },
    change: { importing: { id: `db:${OLD}` } },
  };
  const { review, secrets, units } = await analysisOf(planFile([resource('acme_thing.a', sides), holder]));
  const [clear] = units[0].changes.values();

  it('leaves its argument as it is, and shares what it does not touch', () => {
    const copy = structuredClone(clear.tree);
    expect(redactTree(clear.tree, secrets).children[0]).toBe(clear.tree.children[0]);
    expect(clear.tree).toEqual(copy);
  });

  it('scrubs import ids', () => {
    expect(review.changes[0].imported).toEqual({ id: 'db:(secret)' });
  });

  it('scrubs notices, remarks and findings, but not addresses', () => {
    const [address, text, safe] = [`acme_thing.a["${OLD}"]`, `See ${OLD}.`, 'See (secret).'];
    const filled = (sentence) => ({
      ...review,
      notices: [{ id: 'warning', message: sentence, addresses: [address] }],
      changes: [{ ...review.changes[0], address, remarks: [sentence] }],
      findings: [
        { id: 'data-loss', address, message: sentence, fix: { text: sentence, code: sentence }, changeIds: [] },
      ],
    });
    expect(redactReview(filled(text), secrets)).toEqual(filled(safe));
  });

  it('leaves a sensitive identity its directions only', () => {
    const row = { effect: 'Allow', actions: [{ pattern: 's3:*' }], resources: ['*'], principals: [], conditions: [] };
    const identity = (gained) => ({
      ...{ address: 'aws_iam_role.a', kind: 'role', changeIds: [], sensitive: true, access: 'wider', gained, lost: [] },
      drift: { access: 'wider', gained, lost: [] },
    });
    const identities = [{ ...identity([row]), byArn: [{ arn: 'arn:aws:iam::111122223333:policy/a', status: 'kept' }] }];
    expect(redactReview({ ...review, identities }, secrets).identities).toEqual([identity([])]);
  });
});

describe('beside the values', () => {
  const declared = { outputs: { dsn: { sensitive: true } } };

  it.each([
    ['its declaration', { configuration: { root_module: declared } }],
    ['the planned values', { planned_values: declared }],
    ['the prior state', { prior_state: { values: declared } }],
  ])('hides an output of a plan without masks, by %s', async (_, rest) => {
    const output = (after) => ({ actions: ['create'], before: null, after });
    const plan = planFile([resource('acme_app.a', { after: { copy: NEW } })], {
      output_changes: { dsn: output(NEW), open: output('in plain sight') },
      ...rest,
    });
    const text = JSON.stringify(await reviewOf(plan));
    expect(text).not.toContain(NEW);
    expect(text).toContain('in plain sight');
  });

  it('hides the name of a role that has no resource, and keeps two such roles apart', async () => {
    const attach = (role, index) =>
      resource(`aws_iam_role_policy_attachment.a[${index}]`, {
        after: { role, policy_arn: 'arn:aws:iam::aws:policy/AdministratorAccess' },
      });
    const review = await reviewOf(planFile([holder, ...[OLD, NEW].map(attach)]));
    expect(review.identities.map(({ address }) => address).sort()).toEqual(['role/(secret) 1', 'role/(secret) 2']);
    expect(JSON.stringify(review)).not.toContain(NEW);
  });

  it('hides an old value that only the prior state marks', async () => {
    const stored = {
      address: 'acme_app.a',
      mode: 'managed',
      type: 'acme_app',
      name: 'a',
      values: { v: OLD },
      sensitive_values: { v: true },
    };
    const change = resource('acme_app.a', { before: { v: OLD }, after: { v: 'public' } });
    const review = await reviewOf(
      planFile([change], { prior_state: { values: { root_module: { resources: [stored] } } } }),
    );
    expect(JSON.stringify(review)).not.toContain(OLD);
  });

  it('hides a key in a reference', async () => {
    const block = {
      address: 'acme_app.a',
      mode: 'managed',
      type: 'acme_app',
      name: 'a',
      expressions: { size: { references: [`local.sizes["${NEW}"]`] } },
    };
    const change = resource('acme_app.a', { after: {}, unknown: { size: true } });
    const review = await reviewOf(
      planFile([change, holder], { configuration: { root_module: { resources: [block] } } }),
    );
    expect(review.changes[0].references).toEqual(['local.sizes["(secret)"]']);
  });
});

it.each([
  ['values', ['pin: k9x2\n'], [true]],
  ['set_sensitive', [{ name: 'pin', value: 'k9x2' }], true],
])("hides Helm's copy of a short secret in %s", async (name, input, mask) => {
  const before = { [name]: input, metadata: [{ values: JSON.stringify({ pin: 'k9x2' }) }] };
  const sides = { before, after: { [name]: input }, unknown: { metadata: true }, sensitive: { [name]: mask } };
  expect(JSON.stringify(await changeOf(sides, 'helm_release.a'))).not.toContain('k9x2');
});

it('hides the copy of a secret whose provider occurs only in the prior state', async () => {
  const value = 'plain-looking-words';
  const parameter = { mode: 'data', type: 'aws_ssm_parameter', name: 'a', values: { type: 'SecureString', value } };
  const plan = planFile([resource('acme_thing.a', { after: { note: value } })], {
    prior_state: { values: { root_module: { resources: [parameter] } } },
  });
  const { changes } = await reviewOf(plan);
  expect(changes[0].tree.children).toMatchObject([{ key: 'note', kind: 'secret' }]);
});
