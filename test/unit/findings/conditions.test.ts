/** Which conditions really confine a caller. */
import { describe, expect, it } from 'vitest';
import { UNKNOWN } from '../../../src/core/base/json/placeholder';
import { Routes } from '../../../src/core/providers/aws/findings/escalation-routes';
import { mayExposeMore, policyExposures } from '../../../src/core/providers/aws/findings/open-requests';
import { policy } from '../../support/plans';

const test = (operator, key, value) => ({ [operator]: { [key]: value } });
const verdictOn = (text) => (policyExposures(text).length > 0 ? 'open' : mayExposeMore(text) ? 'unknown' : 'closed');

describe('a policy for everyone', () => {
  const everyone = { Effect: 'Allow', Principal: '*', Action: 's3:GetObject', Resource: 'arn:aws:s3:::b/*' };

  it.each([
    ['StringEquals', 'aws:Referer', 'https://example.com/', 'open'],
    ['StringEquals', 'aws:username', 'deploy', 'open'],
    ['StringEquals', 'aws:PrincipalTag/team', 'data', 'open'],
    ['StringEquals', 'kms:ViaService', 's3.eu-west-1.amazonaws.com', 'open'],
    ['StringEquals', 's3:AccessPointNetworkOrigin', 'VPC', 'open'],
    ['StringLike', 'aws:userid', '*:deploy', 'open'],
    ['StringLike', 'aws:SourceVpce', 'vpce-?????????????????', 'open'],
    ['StringLike', 'aws:PrincipalAccount', '1*', 'open'],
    ['StringEquals', 'aws:SourceAccount', '${aws:PrincipalAccount}', 'open'],
    ['ArnLike', 'aws:SourceArn', 'arn:aws:s3:::acme-*', 'open'],
    ['ArnLike', 'aws:SourceArn', 'arn:aws:sns:eu-west-1:*:alerts', 'open'],
    ['ArnLike', 'aws:PrincipalArn', ['arn:aws:iam::111122223333:*', 'arn:aws:iam::*:role/ci'], 'open'],
    ['IpAddress', 'aws:SourceIp', ['192.0.2.0/24', '128.0.0.0/2'], 'open'],
    ['StringNotEquals', 'aws:PrincipalAccount', '444455556666', 'open'],
    ['Null', 'aws:PrincipalOrgID', 'false', 'open'],
    ['Bool', 'aws:SecureTransport', UNKNOWN, 'open'],
    ['StringLike', 'aws:PrincipalOrgID', [UNKNOWN, 'o-*'], 'open'],
    ['StringEquals', 'aws:SourceAccount', UNKNOWN, 'unknown'],
    ['StringEquals', 'aws:PrincipalAccount', '${aws:ResourceAccount}', 'closed'],
    ['StringEquals', 'aws:ResourceOrgID', '${aws:PrincipalOrgID}', 'closed'],
    ['StringEquals', 'aws:SourceVpc', 'vpc-*', 'closed'],
    ['ArnLike', 'aws:SourceArn', 'arn:aws:execute-api:*:*:a1b2c3d4e5/*', 'closed'],
    ['ForAnyValue:StringLike', 'aws:PrincipalOrgPaths', 'o-1/r-1/ou-1/*', 'closed'],
    ['IpAddress', 'aws:SourceIp', '2001:db8::/48', 'closed'],
  ])('with %s %s %j is %s', (operator, key, value, verdict) => {
    expect(verdictOn(policy({ ...everyone, Condition: test(operator, key, value) }))).toBe(verdict);
  });

  it.each([
    ['NotIpAddress', 'aws:VpcSourceIp', '10.0.0.0/8', 'open'],
    ['ForAnyValue:StringNotEquals', 'aws:PrincipalOrgID', 'o-1', 'open'],
    ['ArnNotLike', 'aws:PrincipalArn', 'arn:aws:iam::*:role/ci', 'open'],
    ['StringNotEquals', 'aws:SourceVpce', UNKNOWN, 'unknown'],
    ['StringNotEqualsIfExists', 'aws:PrincipalOrgID', 'o-1', 'closed'],
  ])('with a Deny on %s %s %j is %s', (operator, key, value, verdict) => {
    expect(verdictOn(policy(everyone, { ...everyone, Effect: 'Deny', Condition: test(operator, key, value) }))).toBe(
      verdict,
    );
  });

  it('is not open while its principal or its conditions are unknown', () => {
    expect(verdictOn(policy({ ...everyone, Principal: { AWS: UNKNOWN } }))).toBe('unknown');
    expect(verdictOn(policy({ ...everyone, Condition: UNKNOWN }))).toBe('unknown');
    expect(verdictOn(policy(everyone, UNKNOWN))).toBe('open');
  });
});

describe('trust in an issuer', () => {
  const GITHUB = 'token.actions.githubusercontent.com';
  const trusts = (Federated, Condition) =>
    policy({ Effect: 'Allow', Action: 'sts:AssumeRoleWithWebIdentity', Principal: { Federated }, Condition });

  it.each([
    [GITHUB, 'sub', 'repo:acme*', 'open'],
    [GITHUB, 'sub', 'repo:*/app:*', 'open'],
    [GITHUB, 'sub', '*:environment:prod', 'open'],
    [GITHUB, 'sub', 'environment:prod', 'open'],
    [GITHUB, 'repository', '*/app', 'open'],
    [GITHUB, 'workflow', 'deploy', 'open'],
    ['gitlab.com', 'sub', 'project_path:*:ref_type:branch:ref:main', 'open'],
    ['app.terraform.io', 'sub', 'organization:*:project:core:workspace:prod:*', 'open'],
    ['app.terraform.io', 'terraform_workspace_name', 'prod', 'open'],
    ['oidc.vercel.com', 'sub', 'owner:*:project:web:*', 'open'],
    ['api.pulumi.com/oidc', 'aud', 'aws:*', 'open'],
    ['accounts.google.com', 'oaud', 'sts.amazonaws.com', 'open'],
    ['ci.example.com', 'aud', 'sts.amazonaws.com', 'unknown'],
    [GITHUB, 'sub', UNKNOWN, 'unknown'],
    [GITHUB, 'sub', 'repo:acme/app:*', 'closed'],
    [GITHUB, 'repository_owner', 'acme', 'closed'],
    ['gitlab.com', 'namespace_id', '42', 'closed'],
    ['app.terraform.io', 'sub', 'organization:acme:project:*', 'closed'],
    ['api.pulumi.com/oidc', 'sub', 'pulumi:deploy:org:acme:*', 'closed'],
    ['accounts.google.com', 'sub', '1234567890', 'closed'],
    ['oidc.eks.eu-west-1.amazonaws.com/id/ABC', 'aud', 'sts.amazonaws.com', 'closed'],
    [`${GITHUB}/acme-enterprise`, 'aud', 'sts.amazonaws.com', 'closed'],
  ])('%s with %s %j is %s', (issuer, claim, value, verdict) => {
    const text = trusts(
      `arn:aws:iam::111122223333:oidc-provider/${issuer}`,
      test('StringLike', `${issuer}:${claim}`, value),
    );
    expect(verdictOn(text)).toBe(verdict);
  });

  it('is known by its claims where its ARN is unknown', () => {
    expect(verdictOn(trusts(UNKNOWN, test('StringLike', `${GITHUB}:sub`, 'repo:*')))).toBe('open');
    expect(verdictOn(trusts(UNKNOWN, test('StringLike', `${GITHUB}:sub`, 'repo:acme/*')))).toBe('closed');
  });

  it('is open without any condition', () => {
    expect(verdictOn(trusts('graph.facebook.com'))).toBe('open');
  });
});

describe('every action on every resource', () => {
  const everything = { Effect: 'Allow', Action: '*', Resource: '*' };
  const leadsToAdministrator = (...statements) => new Routes().of([policy(...statements)]).length > 0;

  it.each([
    ['StringNotEquals', 's3:x-amz-acl', 'public-read', true],
    ['ForAllValues:StringEquals', 'aws:TagKeys', 'team', true],
    ['Null', 'rds:DatabaseClass', 'true', true],
    ['StringNotEquals', 'aws:ResourceTag/tier', 'core', true],
    ['StringEquals', 'aws:PrincipalOrgID', 'o-1', true],
    ['ForAnyValue:StringEquals', 'aws:CalledVia', 'cloudformation.amazonaws.com', true],
    ['ArnNotEquals', 'iam:PolicyARN', 'arn:aws:iam::aws:policy/AdministratorAccess', true],
    ['StringEquals', 'aws:ResourceTag/team', 'data', false],
    ['StringLike', 's3:prefix', 'home/*', false],
    ['ArnLike', 'iam:PolicyARN', 'arn:aws:iam::*:policy/app-*', false],
    ['StringEquals', 'iam:PermissionsBoundary', 'arn:aws:iam::111122223333:policy/b', false],
    ['StringEquals', 'iam:PassedToService', UNKNOWN, false],
  ])('with %s %s %j leads to administrator access: %s', (operator, key, value, leads) => {
    expect(leadsToAdministrator({ ...everything, Condition: test(operator, key, value) })).toBe(leads);
  });

  it.each([
    ['StringEquals', 'ec2:InstanceType', 'p5.48xlarge', true],
    ['StringNotEquals', 'aws:ResourceAccount', '111122223333', true],
    ['BoolIfExists', 'aws:MultiFactorAuthPresent', 'false', true],
    ['StringNotEquals', 'aws:ResourceTag/team', 'data', false],
    ['StringNotEquals', 'ec2:InstanceType', 't3.micro', false],
  ])('with a Deny on %s %s %j leads to administrator access: %s', (operator, key, value, leads) => {
    const deny = { ...everything, Effect: 'Deny', Condition: test(operator, key, value) };
    expect(leadsToAdministrator(everything, deny)).toBe(leads);
  });
});
