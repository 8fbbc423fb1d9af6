import { describe, expect, it } from 'vitest';
import { allow, arn, created, deleted, kept, managed, refers, role, updated } from '../../support/iam-plans';
import { planFile, policy, resource } from '../../support/plans';
import { reviewOf } from '../../support/review';

const finder = (wanted) => async (changes, rest) =>
  (await reviewOf(planFile([changes].flat(), rest))).findings.filter(({ id }) => id === wanted);

describe('public-access', () => {
  const find = finder('public-access');
  const open = { Effect: 'Allow', Principal: '*', Action: 's3:GetObject', Resource: 'arn:aws:s3:::b/*' };
  const bucketPolicy = (...statements) => ({ bucket: 'b', policy: policy(...statements) });
  const when = (Condition) => created('aws_s3_bucket_policy.x', bucketPolicy({ ...open, Condition }));
  const rule = (from_port, to_port, cidr = '0.0.0.0/0') => ({
    protocol: 'tcp',
    from_port,
    to_port,
    cidr_blocks: [cidr],
  });
  const group = (...ingress) => ({ id: 'sg-1', ingress });
  const azure = {
    direction: 'Inbound',
    access: 'Allow',
    protocol: 'Tcp',
    source_address_prefix: 'Internet',
    destination_port_range: '3389',
  };
  const firewall = {
    network: 'n',
    direction: 'INGRESS',
    source_ranges: ['0.0.0.0/0'],
    allow: [{ protocol: 'tcp', ports: ['22'] }],
  };
  const trustsGitHub = (claim, value) => {
    const issuer = 'token.actions.githubusercontent.com';
    const assume_role_policy = policy({
      Effect: 'Allow',
      Action: 'sts:AssumeRoleWithWebIdentity',
      Principal: { Federated: `arn:aws:iam::111122223333:oidc-provider/${issuer}` },
      Condition: { StringLike: { [`${issuer}:${claim}`]: value } },
    });
    return created('aws_iam_role.x', { name: 'x', assume_role_policy });
  };
  const targets = (from, target_tags) =>
    updated('google_compute_firewall.x', { ...firewall, target_tags: from }, { target_tags });
  const sqlRule = (end_ip_address) =>
    created('azurerm_mssql_firewall_rule.x', { start_ip_address: '0.0.0.0', end_ip_address });

  it.each([
    ['a condition that anyone meets', when({ Bool: { 'aws:SecureTransport': 'true' } })],
    ['a condition that a missing key meets', when({ StringEqualsIfExists: { 'aws:SourceVpc': 'vpc-1' } })],
    ['a role name in any account', when({ ArnLike: { 'aws:PrincipalArn': 'arn:aws:iam::*:role/ci' } })],
    ['any bucket as the source', when({ ArnLike: { 'aws:SourceArn': 'arn:aws:s3:::*' } })],
    ['an object', created('aws_s3_object.x', { acl: 'public-read' })],
    ['a function for any bucket', created('aws_lambda_permission.x', { principal: '*', source_arn: 'arn:aws:s3:::*' })],
    ['a layer', created('aws_lambda_layer_version_permission.x', { principal: '*' })],
    ['an event bus', created('aws_cloudwatch_event_permission.x', { principal: '*', condition: [] })],
    [
      'a Google policy rule',
      created('google_compute_network_firewall_policy_rule.x', {
        action: 'allow',
        direction: 'INGRESS',
        match: [{ src_ip_ranges: ['0.0.0.0/0'], layer4_configs: [{ ip_protocol: 'tcp', ports: ['22'] }] }],
      }),
    ],
    ['every address', when({ IpAddress: { 'aws:SourceIp': '0.0.0.0/0' } })],
    [
      'a further action',
      updated('aws_s3_bucket_policy.x', bucketPolicy(open), bucketPolicy({ ...open, Action: 's3:*' })),
    ],
    [
      'a trust policy',
      created('aws_iam_role.x', {
        name: 'x',
        assume_role_policy: policy({ Effect: 'Allow', Principal: { AWS: '*' }, Action: 'sts:AssumeRole' }),
      }),
    ],
    ['an ACL', created('aws_s3_bucket_acl.x', { bucket: 'b', acl: 'public-read' })],
    ['a wider port range', updated('aws_security_group.x', group(rule(443, 443)), group(rule(443, 444)))],
    ['IPv6', created('aws_vpc_security_group_ingress_rule.x', { ip_protocol: '-1', cidr_ipv6: '::/0' })],
    [
      'two halves',
      created('aws_security_group.x', group({ ...rule(22, 22), cidr_blocks: ['0.0.0.0/1', '128.0.0.0/1'] })),
    ],
    ['a function', created('aws_lambda_permission.x', { principal: '*', action: 'lambda:InvokeFunction' })],
    [
      'allUsers',
      created('google_storage_bucket_iam_member.x', {
        bucket: 'b',
        role: 'roles/storage.objectViewer',
        member: 'allUsers',
      }),
    ],
    [
      'a Google policy',
      created('google_cloud_run_service_iam_policy.x', {
        policy_data: '{"bindings":[{"role":"r","members":["allUsers"]}]}',
      }),
    ],
    ['a Google firewall', created('google_compute_firewall.x', firewall)],
    ['a firewall that opens other targets', targets(['bastion'], ['jump'])],
    ['a firewall that loses its targets', targets(['bastion'], [])],
    ['a token of any repository', trustsGitHub('sub', 'repo:*')],
    ['a token that needs only an audience', trustsGitHub('aud', 'sts.amazonaws.com')],
    ['an Azure rule', created('azurerm_network_security_rule.x', azure)],
    [
      'an Azure container',
      updated('azurerm_storage_container.x', { container_access_type: 'private' }, { container_access_type: 'blob' }),
    ],
    ['an Azure database', sqlRule('255.255.255.255')],
  ])('reports %s', async (_, change) => {
    expect(await find(change)).toMatchObject([{ address: change.address }]);
  });

  it.each([
    ['an organization', when({ StringEquals: { 'aws:PrincipalOrgID': 'o-1' } })],
    ['one bucket as the source', when({ ArnLike: { 'aws:SourceArn': 'arn:aws:s3:*:*:uploads' } })],
    [
      'an event bus for an organization',
      created('aws_cloudwatch_event_permission.x', {
        principal: '*',
        condition: [{ key: 'aws:PrincipalOrgID', value: 'o-1' }],
      }),
    ],
    [
      'a public grant that starts to ask for a login',
      updated(
        'google_storage_bucket_iam_binding.x',
        { bucket: 'b', role: 'r', members: ['allUsers'] },
        { members: ['allAuthenticatedUsers'] },
      ),
    ],
    ['a source', when({ ArnLike: { 'AWS:SourceArn': 'arn:aws:sns:*:111122223333:*' } })],
    [
      'a Deny of all other networks',
      created(
        'aws_s3_bucket_policy.x',
        bucketPolicy(open, {
          ...open,
          Effect: 'Deny',
          Condition: { NotIpAddress: { 'aws:SourceIp': '192.0.2.0/24' } },
        }),
      ),
    ],
    [
      'a public bucket that gains a private grant',
      updated(
        'aws_s3_bucket_policy.x',
        bucketPolicy(open),
        bucketPolicy(open, { ...open, Action: 's3:PutObject', Principal: { AWS: '111122223333' } }),
      ),
    ],
    [
      'a policy that moves to its own resource',
      [kept('aws_s3_bucket.b', bucketPolicy(open)), created('aws_s3_bucket_policy.x', bucketPolicy(open))],
    ],
    [
      'a rule that moves to its own resource',
      [
        kept('aws_security_group.g', group(rule(80, 90))),
        created('aws_security_group_rule.x', { ...rule(80, 80), type: 'ingress', security_group_id: 'sg-1' }),
      ],
    ],
    ['merged ranges', updated('aws_security_group.x', group(rule(1, 5), rule(6, 9)), group(rule(1, 9)))],
    ['egress', created('aws_security_group_rule.x', { ...rule(0, 0), type: 'egress' })],
    ['a function for one source', created('aws_lambda_permission.x', { principal: '*' }, { source_arn: true })],
    ["a token of one owner's repositories", trustsGitHub('sub', 'repo:acme/*')],
    ['a token with another claim', trustsGitHub('repository_owner_id', '12')],
    ['the sessions of one role', when({ StringLike: { 'aws:userid': 'AROAEXAMPLE:*' } })],
    [
      'a set test whose key is demanded',
      when({
        'ForAllValues:StringLike': { 'aws:PrincipalOrgPaths': 'o-1/*' },
        Null: { 'aws:PrincipalOrgPaths': false },
      }),
    ],
    ['a disabled firewall', created('google_compute_firewall.x', { ...firewall, disabled: true })],
    ['an Azure Deny', created('azurerm_network_security_rule.x', { ...azure, access: 'Deny' })],
    ["Azure's own services", sqlRule('0.0.0.0')],
  ])('passes over %s', async (_, changes) => {
    expect(await find(changes)).toEqual([]);
  });

  it('reports a rule that turns to a group which was closed', async () => {
    const values = { ...rule(22, 22), type: 'ingress', security_group_id: 'sg-0' };
    const turned = updated('aws_security_group_rule.x', values, { security_group_id: 'sg-1' });
    expect(await find([turned, kept('aws_security_group.g', group())])).toHaveLength(1);
    expect(await find([turned, kept('aws_security_group.g', group(rule(22, 22)))])).toEqual([]);
  });

  it('reports drift, unless the stored state had it in another resource', async () => {
    const resource_drift = [updated('aws_security_group.g', group(), group(rule(22, 22)))];
    const now = kept('aws_security_group.g', group(rule(22, 22)));
    const owner = kept('aws_security_group_rule.r', { ...rule(22, 22), type: 'ingress', security_group_id: 'sg-1' });
    expect((await find(now, { resource_drift }))[0].message).toMatch(/outside Terraform.*TCP 22/);
    expect(await find([now, owner], { resource_drift })).toEqual([]);
  });

  it('does not quote a sensitive rule', async () => {
    const [{ message }] = await find(
      created('aws_security_group.x', group(rule(2222, 2222)), {}, { sensitive: { ingress: true } }),
    );
    expect(message).not.toContain('2222');
  });
});

describe('privilege-escalation', () => {
  const find = finder('privilege-escalation');
  const ADMIN = 'arn:aws:iam::aws:policy/AdministratorAccess';
  const becomes = (text, from = allow('s3:GetObject')) =>
    updated('aws_iam_policy.x', managed('x', from), { policy: text });
  const passTo = (service) =>
    allow('iam:PassRole', '*', { Condition: { StringEquals: { 'iam:PassedToService': `${service}.amazonaws.com` } } });
  const attach = (policy_arn) => created('aws_iam_role_policy_attachment.x', { role: 'a', policy_arn });

  it.each([
    ['a service wildcard', [becomes(allow('IAM:*'))]],
    ['every role of the account', [becomes(allow('iam:PassRole', 'arn:aws:iam::111122223333:role/*'))]],
    ["a user's own policies", [becomes(allow('iam:Put*', 'arn:aws:iam::*:user/${aws:username}'))]],
    ['passing any role to EC2', [becomes(passTo('ec2'))]],
    ['passing to every service now', [becomes(allow('iam:PassRole'), passTo('ec2'))]],
    ['NotAction', [becomes(policy({ Effect: 'Allow', NotAction: 's3:*', Resource: '*' }))]],
    [
      'administrator access behind MFA',
      [becomes(allow('*', '*', { Condition: { Bool: { 'aws:MultiFactorAuthPresent': 'true' } } }))],
    ],
    [
      'an inline policy',
      [created('aws_iam_user_policy.x', { user: 'u', name: 'x', policy: allow('iam:CreateAccessKey') })],
    ],
    ['AdministratorAccess', [attach(ADMIN)]],
    ["AdministratorAccess in a role's list", [updated('aws_iam_role.x', role('x'), { managed_policy_arns: [ADMIN] })]],
    ['attaching an unchanged policy', [attach(arn('p')), kept('aws_iam_policy.p', managed('p', allow('*')))]],
    [
      'joining a group',
      [
        created('aws_iam_user_group_membership.x', { user: 'u', groups: ['g'] }),
        kept('aws_iam_group_policy_attachment.g', { group: 'g', policy_arn: ADMIN }),
      ],
    ],
  ])('reports %s', async (_, changes) => {
    expect(await find(changes)).toMatchObject([{ address: changes[0].address }]);
  });

  it.each([
    ['some roles', becomes(allow('iam:PassRole', 'arn:aws:iam::111122223333:role/app-*'))],
    ["a user's own keys", becomes(allow('iam:CreateAccessKey', 'arn:aws:iam::*:user/${aws:username}'))],
    ['passing to a service that runs no code', becomes(passTo('monitoring.rds'))],
    ['passing to one service only now', becomes(passTo('ec2'), allow('iam:PassRole'))],
    ['reading IAM', becomes(allow(['iam:Get*', 'iam:List*']))],
    ['everything on one bucket', becomes(allow('*', 'arn:aws:s3:::b/*'))],
    ['what was there', becomes(allow(['iam:PassRole', 's3:*']), allow('iam:PassRole'))],
    [
      'what a Deny takes back',
      becomes(
        policy(
          { Effect: 'Allow', Action: 'iam:PassRole', Resource: '*' },
          { Effect: 'Deny', Action: 'iam:*', Resource: '*' },
        ),
      ),
    ],
    ['a migration', [kept('aws_iam_role.a', role('a', { managed_policy_arns: [ADMIN] })), attach(ADMIN)]],
    ['a boundary', [becomes(allow('*')), kept('aws_iam_role.a', role('a', { permissions_boundary: arn('x') }))]],
  ])('passes over %s', async (_, changes) => {
    expect(await find(changes)).toEqual([]);
  });

  it('reports a new policy unless all its holders had the grant', async () => {
    const text = allow('iam:PassRole');
    const moves = [
      deleted('aws_iam_role_policy.x', { role: 'a', name: 'x', policy: text }),
      created('aws_iam_policy.x', { name: 'x', policy: text }, { arn: true }),
      attach(arn('x')),
    ];
    const second = created('aws_iam_role_policy_attachment.y', { role: 'b', policy_arn: arn('x') });
    expect(await find(moves)).toEqual([]);
    expect(await find([...moves, second])).toMatchObject([{ address: 'aws_iam_policy.x' }]);
  });

  it.each([
    ['a variable', 'var.arns'],
    ['a data source', 'data.aws_iam_policy.admin.arn'],
  ])('finds AdministratorAccess in an unknown list, by %s', async (_, reference) => {
    const changes = [
      updated('aws_iam_role.a', role('a'), {}, { unknown: { managed_policy_arns: true } }),
      created('aws_iam_policy.new', { name: 'new', policy: allow('s3:GetObject') }, { arn: true }),
    ];
    const read = { ...resource('data.aws_iam_policy.admin'), values: { arn: ADMIN } };
    const expressions = { managed_policy_arns: refers(reference, 'aws_iam_policy.new.arn') };
    const resources = [{ ...resource('aws_iam_role.a'), expressions }, changes[1], read];
    const findings = await find(changes, {
      variables: { arns: { value: [ADMIN] } },
      configuration: { root_module: { resources } },
      prior_state: { values: { root_module: { resources: [read] } } },
    });
    expect(findings).toMatchObject([{ address: 'aws_iam_role.a', severity: 'critical' }]);
  });

  it('reports a policy attached outside Terraform', async () => {
    const resource_drift = [updated('aws_iam_role.a', role('a'), { managed_policy_arns: [ADMIN] })];
    const findings = await find(kept('aws_iam_role.a', role('a', { managed_policy_arns: [ADMIN] })), {
      resource_drift,
    });
    expect(findings).toMatchObject([{ severity: 'critical', message: expect.stringContaining('outside Terraform') }]);
  });

  it('does not quote a sensitive policy', async () => {
    const [{ message }] = await find(
      created('aws_iam_policy.x', managed('x', allow('iam:PassRole')), {}, { sensitive: { policy: true } }),
    );
    expect(message).not.toContain('PassRole');
  });
});
