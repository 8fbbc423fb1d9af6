import fc from 'fast-check';
import { expect, test } from 'vitest';
import { planFile, resource } from '../support/plans';
import { reviewOf } from '../support/review';

const SEED = 20261225;

const group = fc.record({
  gift: fc.constantFrom(22, 80, 443),
  parties: fc.uniqueArray(fc.integer({ min: 1, max: 6 }), { minLength: 1, maxLength: 4 }),
});
const groups = fc.array(group, { minLength: 1, maxLength: 4 });
const grantsOf = (list) => [
  ...new Set(list.flatMap(({ gift, parties }) => parties.map((party) => `${gift} ${party}`))),
];

/** The same grants, dealt into other groups. */
function regrouped(list, deal) {
  const dealt = new Map();
  grantsOf(list).forEach((grant, index) => {
    const [gift, party] = grant.split(' ').map(Number);
    const key = `${deal[index % deal.length]} ${gift}`;
    dealt.set(key, { gift, parties: [party, ...(dealt.get(key)?.parties ?? [])] });
  });
  return [...dealt.keys()].sort().map((key) => dealt.get(key));
}

const LAYOUTS = {
  aws_security_group: (list) => ({
    ingress: list.map(({ gift, parties }) => ({
      from_port: gift,
      to_port: gift,
      protocol: 'tcp',
      description: '',
      cidr_blocks: parties.filter((party) => party < 5).map((party) => `10.${party}.0.0/16`),
      security_groups: parties.includes(5) ? ['sg-1'] : [],
      self: parties.includes(6),
    })),
  }),
  google_project_iam_policy: (list) => ({
    policy_data: JSON.stringify({
      bindings: list.map(({ gift, parties }) => ({
        role: 'roles/viewer',
        members: parties.map((party) => `user:${party}@example.com`),
        ...(gift !== 22 && { condition: { title: 'port', expression: `destination.port == ${gift}` } }),
      })),
    }),
  }),
};

test.each(Object.keys(LAYOUTS))('%s is real exactly when a grant comes or goes', async (type) => {
  const deals = fc.array(fc.nat(2), { minLength: 1, maxLength: 5 });
  await fc.assert(
    fc.asyncProperty(groups, deals, fc.option(group, { freq: 2 }), async (old, deal, extra) => {
      const next = regrouped(extra ? [...old.slice(deal[0]), extra] : old, deal);
      const [before, after] = [old, next].map(LAYOUTS[type]);
      fc.pre(JSON.stringify(before) !== JSON.stringify(after));
      const { changes } = await reviewOf(planFile([resource(`${type}.it`, { before, after })]));
      const isSame = grantsOf(old).sort().join() === grantsOf(next).sort().join();
      expect(changes[0].verdict).toBe(isSame ? 'noise' : 'real');
    }),
    { seed: SEED, numRuns: 300 },
  );
});
