/** The domains on each kind of input, and in the gate, the mute rules and the reports. */
import { expect, test } from 'vitest';
import { runGate } from '../../../src/core/review/gate';
import { applyMutes } from '../../../src/core/review/mute';
import { sortIdentities } from '../../../src/core/view/danger';
import { storyOf } from '../../../src/core/view/story';
import { headline } from '../../../src/core/view/headline';
import { answersIn } from '../../support/access';
import { planWithSource, read, unknown, update } from '../../support/computed-plans';
import { textFile } from '../../support/fixtures';
import { created, kept, stateFile, updated } from '../../support/iam-plans';
import { planFile } from '../../support/plans';
import { reviewOf } from '../../support/review';

const from = (cidr) => ({ protocol: 'tcp', from_port: 8080, to_port: 8080, cidr_blocks: [cidr] });
const group = (...cidrs) => ({ id: 'sg-1', ingress: cidrs.map(from) });
const widened = (rest) =>
  updated('aws_security_group.g', group('10.20.0.0/23'), group('10.20.0.0/23', '10.20.3.0/24'), rest);
const member = (name, role = 'roles/viewer') => ({ project: 'p', role, member: name });
const exits = (review, ...ids) => ids.map((id) => runGate(review, { detailed: false, failOn: [id] }).code);
const planText = (body, count = '0 to add, 1 to change, 0 to destroy') =>
  textFile(`Terraform will perform the following actions:\n\n${body}\n\nPlan: ${count}.\n`);

test('a gain has an example, on the change and on its identity', async () => {
  const { changes, identities } = await reviewOf(planFile([widened()]));
  const row = {
    principals: ['10.20.3.0/24'],
    witness: { sentence: 'TCP 8080 from 10.20.3.7 was refused, and is now admitted.' },
  };
  expect(changes[0].policies).toMatchObject([{ domain: 'network', access: 'wider', gained: [row], lost: [] }]);
  expect(identities).toMatchObject([{ address: 'aws_security_group.g', kind: 'security group', gained: [row] }]);
});

test('a row names only the ports that make a difference', async () => {
  const allowing = (...ports) => ({ network: 'n', source_ranges: ['10.0.0.0/8'], allow: [{ protocol: 'tcp', ports }] });
  const { changes } = await reviewOf(
    planFile([updated('google_compute_firewall.f', allowing('80'), allowing('80', '81'))]),
  );
  expect(changes[0].policies[0].gained[0].actions).toEqual([{ pattern: 'TCP 81' }]);
});

test('a swap of roles that the plan does not define is undecided for the principal too', async () => {
  const swap = updated('google_project_iam_member.m', member('user:a', 'roles/editor'), { role: 'roles/viewer' });
  expect((await reviewOf(planFile([swap]))).identities).toMatchObject([{ address: 'user:a', access: 'undecided' }]);
});

test('each gate reads its own domain', async () => {
  const review = await reviewOf(planFile([widened()]));
  expect(exits(review, 'wider', 'wider:aws', 'wider:google', 'wider:network', 'wider:all')).toEqual([0, 0, 0, 2, 2]);
});

test('a review from before there were domains answers only for AWS', async () => {
  const review = { ...(await reviewOf(planFile([widened()]))), domains: undefined };
  expect(exits(review, 'wider')).toEqual([0]);
  expect(() => exits(review, 'wider:all')).toThrow(/did not compare network/);
});

test('a mute rule mutes a firewall, but not that it widens', async () => {
  const review = applyMutes(await reviewOf(planFile([widened()])), [
    { address: '*', attribute: 'ingress', reason: 'r' },
  ]);
  expect(review.changes).toMatchObject([{ verdict: 'muted', access: 'wider' }]);
  expect(headline(review)).toBe('1 muted change widens access');
  expect(storyOf(review).lines[0].text).toMatch(/though muted, now admits inbound .*10\.20\.3\.0/);
  expect(exits(review, 'wider:network')).toEqual([2]);
  expect(runGate(review, { detailed: true, failOn: [] }).code).toBe(0);
});

test('a muted binding keeps its finding', async () => {
  const binding = updated(
    'google_project_iam_binding.b',
    { project: 'p', role: 'r', members: ['user:a', 'user:b'] },
    { members: ['user:a'] },
  );
  const review = applyMutes(await reviewOf(planFile([binding])), [{ address: '*', attribute: 'members', reason: 'r' }]);
  expect([review.changes[0].verdict, answersIn(review)]).toEqual(['muted', 'narrower exclusive-detach']);
});

test('a new identity ranks below an existing one that widens, unless a finding names its grant', async () => {
  const account = (name, role) => [
    created(`google_service_account.${name}`, { account_id: name, project: 'p' }),
    created(`google_project_iam_member.${name}`, member(`serviceAccount:${name}@p.iam.gserviceaccount.com`, role)),
  ];
  const plan = planFile([
    ...account('plain'),
    created('google_project_iam_member.ana', member('user:ana@example.com')),
    ...account('owner', 'roles/owner'),
  ]);
  const { identities, findings } = await reviewOf(plan);
  expect(sortIdentities(identities, findings).map(({ address }) => /:(\w+)/.exec(address)[1])).toEqual([
    'owner',
    'ana',
    'plain',
  ]);
});

test('a sensitive rule gives only its direction, also through the example of a neighbour', async () => {
  const rule = { ...from('10.20.0.0/16'), type: 'ingress', security_group_id: 'sg-1' };
  const secret = kept('aws_security_group.g', group('10.20.0.0/24'), { sensitive: { ingress: true } });
  const review = await reviewOf(planFile([secret, created('aws_security_group_rule.r', rule)]));
  expect([...review.changes[0].policies, ...review.identities]).toMatchObject(
    Array(2).fill({ access: 'wider', sensitive: true, gained: [] }),
  );
});

test('a sensitive member is named nowhere', async () => {
  const review = await reviewOf(
    planFile([
      created('google_project_iam_member.m', member('user:z', 'roles/owner'), {}, { sensitive: { member: true } }),
    ]),
  );
  expect(answersIn(review)).toBe('wider privilege-escalation');
  expect(JSON.stringify(review)).not.toContain('user:z');
});

test('drift is told apart from what the plan does about it', async () => {
  const undone = updated('aws_security_group.g', group('10.20.0.0/23', '10.20.3.0/24'), group('10.20.0.0/23'));
  const review = await reviewOf(planFile([undone], { resource_drift: [widened()] }));
  expect(review.identities).toMatchObject([{ access: 'narrower', drift: { access: 'wider' } }]);
  expect(exits(review, 'wider:network')).toEqual([2]);
});

test("a group's live list does not hide the drift of its rule", async () => {
  const rule = (cidr) => ({ ...from(cidr), type: 'ingress', security_group_id: 'sg-1' });
  const resource_drift = [updated('aws_security_group_rule.r', rule('10.0.0.0/16'), rule('10.0.0.0/8'))];
  const now = [
    kept('aws_security_group.g', group('10.0.0.0/8')),
    kept('aws_security_group_rule.r', rule('10.0.0.0/8')),
  ];
  expect(answersIn(await reviewOf(planFile(now, { resource_drift })))).toBe('wider');
});

test.each([
  ['cidrsubnet("10.0.0.0/8", 8, 20)', 'same', 0],
  ['cidrsubnet("10.0.0.0/8", 1, 0)', 'wider', 2],
  ['data.aws_vpc.main.cidr_block', 'same', 3],
  ['file("range")', 'undecided', 2],
])('a saved plan whose range is %s: %s, exit %i', async (expression, access, code) => {
  const address = 'aws_vpc_security_group_ingress_rule.r';
  const rule = { security_group_id: 'sg-1', ip_protocol: '-1', cidr_ipv4: '10.20.0.0/16' };
  const source = `data "aws_vpc" "main" { id = "vpc-1" }
resource "aws_vpc_security_group_ingress_rule" "r" { cidr_ipv4 = ${expression} }`;
  const review = await reviewOf(
    planWithSource({
      files: { 'main.tf': source },
      changes: [
        update(address, rule, { cidr_ipv4: unknown }),
        read('data.aws_vpc.main', { id: 'vpc-1', cidr_block: unknown }),
      ],
      last: { 'data.aws_vpc.main': { id: 'vpc-1', cidr_block: '10.20.0.0/16' } },
    }),
  );
  expect(review.changes.find((change) => change.address === address).access).toBe(access);
  expect(exits(review, 'wider:network')).toEqual([code]);
});

test('between two states, a stale copy does not hide a deleted deny', async () => {
  const line = (rule_no, action) => ({ rule_no, action, protocol: '-1', cidr_block: '10.0.0.0/8' });
  const deny = {
    network_acl_id: 'acl-1',
    rule_number: 1,
    rule_action: 'deny',
    protocol: '-1',
    cidr_block: '10.0.0.0/8',
  };
  const older = stateFile(1, {
    'aws_network_acl.a': { id: 'acl-1', ingress: [line(2, 'allow')] },
    'aws_network_acl_rule.d': deny,
  });
  const newer = stateFile(2, { 'aws_network_acl.a': { id: 'acl-1', ingress: [line(1, 'deny'), line(2, 'allow')] } });
  expect(answersIn(await reviewOf(older, newer))).toBe('same wider');
});

test('between two states, a group that only changes its address is the same', async () => {
  const [older, newer] = ['a', 'b'].map((name, at) =>
    stateFile(at + 1, { [`aws_security_group.${name}`]: group('0.0.0.0/0') }),
  );
  expect(answersIn(await reviewOf(older, newer))).toBe('same same');
});

test.each([
  [
    'hidden ports and targets',
    'undecided',
    `  # google_compute_firewall.f will be updated in-place
  ~ resource "google_compute_firewall" "f" {
        name     = "f"
      ~ priority = 1000 -> 900
        # (9 unchanged attributes hidden)

        # (1 unchanged block hidden)
    }`,
  ],
  [
    'a rule that is printed whole',
    'wider public-access',
    `  # aws_security_group.g will be updated in-place
  ~ resource "aws_security_group" "g" {
        id      = "sg-1"
      ~ ingress = [
          + {
              + cidr_blocks = [
                  + "0.0.0.0/0",
                ]
              + from_port   = 22
              + protocol    = "tcp"
              + to_port     = 22
                # (1 unchanged attribute hidden)
            },
            # (2 unchanged elements hidden)
        ]
        # (7 unchanged attributes hidden)
    }`,
  ],
  [
    'a range whose ports are hidden',
    'undecided public-access',
    `  # aws_vpc_security_group_ingress_rule.r will be updated in-place
  ~ resource "aws_vpc_security_group_ingress_rule" "r" {
      ~ cidr_ipv4 = "10.0.0.0/8" -> "0.0.0.0/0"
        id        = "sgr-1"
        # (7 unchanged attributes hidden)
    }`,
  ],
  [
    'a sensitive range',
    'undecided',
    `  # aws_vpc_security_group_ingress_rule.r will be updated in-place
  ~ resource "aws_vpc_security_group_ingress_rule" "r" {
      ~ cidr_ipv4 = (sensitive value)
        id        = "sgr-1"
        # (7 unchanged attributes hidden)
    }`,
  ],
  [
    'a description',
    'same',
    `  # aws_vpc_security_group_ingress_rule.r will be updated in-place
  ~ resource "aws_vpc_security_group_ingress_rule" "r" {
      ~ description = "a" -> "b"
        id          = "sgr-1"
        # (7 unchanged attributes hidden)
    }`,
  ],
  [
    'a member of a hidden role',
    'undecided public-access',
    `  # google_storage_bucket_iam_binding.b will be updated in-place
  ~ resource "google_storage_bucket_iam_binding" "b" {
        id      = "b/x/roles/storage.objectViewer"
      ~ members = [
          + "allUsers",
            # (1 unchanged element hidden)
        ]
        # (3 unchanged attributes hidden)
    }`,
  ],
  [
    'a manifest of a hidden kind',
    'undecided',
    `  # kubernetes_manifest.m will be updated in-place
  ~ resource "kubernetes_manifest" "m" {
      ~ manifest = {
          ~ subjects = [
              + {
                  + kind = "User"
                  + name = "ana"
                },
            ]
            # (4 unchanged attributes hidden)
        }
    }`,
  ],
  [
    'the last name of a rule',
    'undecided',
    `  # kubernetes_role.r will be updated in-place
  ~ resource "kubernetes_role" "r" {
        id = "n/r"

      ~ rule {
          ~ resource_names = [
              - "a",
            ]
            # (3 unchanged attributes hidden)
        }

        # (1 unchanged block hidden)
    }`,
  ],
])('plan text with %s: %s', async (_, expected, body) => {
  const review = await reviewOf(planText(body));
  expect(answersIn(review)).toBe(expected);
  expect(JSON.stringify(review)).not.toContain('\u007f');
});
