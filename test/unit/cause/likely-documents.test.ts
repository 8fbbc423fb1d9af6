/** Deferred documents that cannot be tied to the policy that takes them. */
import { describe, expect, it } from 'vitest';
import { configuredPlan, created, refers, updated } from '../../support/iam-plans';
import { policy, resource } from '../../support/plans';
import { reviewOf } from '../../support/review';

const D = 'data.aws_iam_policy_document';
const BUCKET = 'aws_s3_bucket_policy.b';
const OBJECTS = 'arn:aws:s3:::b/*';
const [OWN, PARTNER] = ['111122223333', '444455556666'].map((account) => `arn:aws:iam::${account}:root`);

const readers = (identifiers, rest = {}) => ({
  actions: ['s3:GetObject'],
  resources: [OBJECTS],
  principals: [{ type: 'AWS', identifiers }],
  ...rest,
});
const deferred = (name, after, unknown = {}, rest = {}) =>
  resource(`${D}.${name}`, { after, actions: ['read'], unknown: { json: true, ...unknown }, ...rest });
const readBy = (principal) =>
  policy({ Effect: 'Allow', Action: 's3:GetObject', Resource: OBJECTS, Principal: { AWS: principal } });
const turnsUnknown = (address = BUCKET, old = readBy(OWN)) =>
  updated(address, { bucket: 'b', policy: old }, { policy: undefined }, { unknown: { policy: true } });
const takes = (...references) => ({ [BUCKET]: { expressions: { policy: refers(...references) } } });

async function reviewWith(changes, blocks, rest) {
  const review = await reviewOf(configuredPlan(changes, blocks, rest));
  const policyOf = (address = BUCKET) => review.changes.find((change) => change.address === address).policies[0];
  return {
    ...review,
    policyOf,
    gainers: (address) => policyOf(address).gained.flatMap(({ principals }) => principals),
  };
}

describe('a deferred document', () => {
  const widened = deferred('d', { statement: [readers([OWN, PARTNER])] });

  it.each([
    ['behind a local', takes('local.policy')],
    ['beside a variable', takes('local.enabled', `${D}.d.json`)],
  ])('%s is shown at its likely consumer, as a guess', async (_, blocks) => {
    const { policyOf, gainers, changes } = await reviewWith([turnsUnknown(), widened], blocks);
    expect(policyOf()).toMatchObject({ access: 'undecided', basis: expect.stringMatching(/guess.*document\.d\b/) });
    expect(gainers()).toEqual([`AWS ${PARTNER}`]);
    expect(changes[0].verdict).toBe('real');
  });

  it('is found through a document that merges it', async () => {
    const merged = deferred('all', {}, { source_policy_documents: true });
    const blocks = {
      ...takes(`${D}.all.json`),
      [`${D}.all`]: { expressions: { source_policy_documents: refers('local.on', `${D}.d.json`) } },
    };
    expect((await reviewWith([turnsUnknown(), merged, widened], blocks)).gainers()).toEqual([`AWS ${PARTNER}`]);
  });

  it('under an unknown key goes to the instance that is most like it', async () => {
    const [first, second] = ['aws_s3_bucket_policy.b["x"]', 'aws_s3_bucket_policy.b["y"]'];
    const changes = [
      turnsUnknown(first),
      turnsUnknown(second, readBy(PARTNER)),
      deferred('d["one"]', { statement: [readers([OWN])] }),
      deferred('d["two"]', { statement: [readers([PARTNER, '*'])] }),
    ];
    const { findings } = await reviewWith(changes, {
      [BUCKET]: { expressions: { policy: { references: [`${D}.d`, 'local.key'] } } },
    });
    expect(findings).toMatchObject([{ id: 'public-access', address: second }]);
  });

  it('never makes a policy look harmless', async () => {
    const { policyOf, changes } = await reviewWith(
      [turnsUnknown(), deferred('d', { statement: [readers([OWN])] })],
      takes('local.policy'),
    );
    expect(policyOf()).toMatchObject({
      access: 'undecided',
      gained: [],
      basis: expect.stringContaining('nothing new'),
    });
    expect(changes[0].verdict).toBe('real');
  });

  it('does not gain by a template that a function fills in', async () => {
    const template = deferred('d', { statement: [readers([OWN], { resources: ['BUCKET_ARN/*'] })] });
    expect((await reviewWith([turnsUnknown(), template], takes('local.policy'))).gainers()).toEqual([]);
  });

  it('is not given to a policy that the state shows not to depend on it', async () => {
    const stored = { ...resource(BUCKET), values: {}, depends_on: ['aws_s3_bucket.b'] };
    const rest = { prior_state: { values: { root_module: { resources: [stored] } } } };
    expect((await reviewWith([turnsUnknown(), widened], takes('local.policy'), rest)).policyOf().basis).toBeUndefined();
  });

  it('keeps its secrets', async () => {
    const secret = deferred('d', { statement: [readers([PARTNER])] }, {}, { sensitive: { statement: true } });
    const review = await reviewWith([turnsUnknown(), secret], takes('local.policy'));
    expect(review.policyOf()).toMatchObject({ sensitive: true, gained: [] });
    expect(JSON.stringify(review)).not.toContain('444455556666');
  });
});

describe('findings on the known parts', () => {
  const source = { condition: [{ test: 'StringEquals', variable: 'aws:SourceAccount', values: [null] }] };
  const unknownSource = { statement: [{ condition: [{ values: [true] }] }] };

  it('report a public statement beside an unknown one, as a guess', async () => {
    const document = deferred(
      'd',
      { statement: [readers(['*']), readers([null])] },
      { statement: [{}, { principals: [{ identifiers: [true] }] }] },
    );
    const { findings } = await reviewWith([turnsUnknown(), document], takes('local.policy'));
    expect(findings).toMatchObject([
      { id: 'public-access', address: BUCKET, message: expect.stringMatching(/probably.*guess/) },
    ]);
  });

  it('do not take an unknown condition value for an open one', async () => {
    const document = deferred('d', { statement: [readers(['*'], source)] }, unknownSource);
    expect((await reviewWith([turnsUnknown(), document], takes(`${D}.d.json`))).findings).toEqual([]);
  });

  it('report a new inline policy that likely grants everything', async () => {
    const changes = [
      created('aws_iam_role_policy.p', { role: 'a', name: 'p' }, { policy: true }),
      deferred('d', { statement: [{ actions: ['*'], resources: ['*'] }] }),
    ];
    const { findings } = await reviewWith(changes, {
      'aws_iam_role_policy.p': { expressions: { policy: refers('local.policy') } },
    });
    expect(findings).toMatchObject([{ id: 'privilege-escalation', message: expect.stringContaining('probably') }]);
  });
});
