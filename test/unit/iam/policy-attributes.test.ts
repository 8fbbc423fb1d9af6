import { expect, test } from 'vitest';
import { policyKindAt, policyKindByShape } from '../../../src/core/providers/aws/policy-attributes';
import { allow } from '../../support/policies';

test.each([
  ['aws_iam_role', ['assume_role_policy'], {}, 'trust'],
  ['aws_iam_role', ['inline_policy', 2, 'policy'], {}, 'identity'],
  ['aws_iam_role', ['tags', 'policy'], {}, undefined],
  ['aws_kms_key', ['policy'], {}, 'resource'],
  ['aws_vpc_endpoint', ['policy'], {}, 'ceiling'],
  ['aws_organizations_policy', ['content'], { type: 'SERVICE_CONTROL_POLICY' }, 'ceiling'],
  ['aws_organizations_policy', ['content'], { type: 'TAG_POLICY' }, 'look-alike'],
  ['aws_sns_topic_data_protection_policy', ['policy'], {}, 'look-alike'],
  ['aws_cloudformation_stack', ['policy_body'], {}, 'look-alike'],
  ['aws_sqs_queue', ['redrive_policy'], {}, 'look-alike'],
  ['constructor', ['policy'], {}, undefined],
])('%s %j %j holds %s', (type, path, resource, kind) => {
  expect(policyKindAt(type, path, resource)).toBe(kind);
});

const Principal = { Service: 'ec2.amazonaws.com' };

test.each([
  [{ Statement: allow('s3:GetObject') }, 'identity'],
  [{ Statement: [allow('s3:GetObject', '*', { Principal })] }, 'resource'],
  [{ Statement: [{ Effect: 'Allow', Action: 'sts:AssumeRole', Principal }] }, 'trust'],
  [{ Statement: [allow('Update:*', '*', { Principal: '*' })] }, undefined],
  [{ Version: '1', Statement: [allow('oss:GetObject')] }, undefined],
  [{ Statement: [{ Operation: {} }] }, undefined],
  [{ Statement: [] }, undefined],
  [null, undefined],
])('%j has the shape of %s', (document, kind) => {
  expect(policyKindByShape(document)).toBe(kind);
});
