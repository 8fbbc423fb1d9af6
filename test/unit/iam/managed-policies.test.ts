import { expect, it } from 'vitest';
import { loadAwsPolicies } from '../../../src/core/providers/aws/iam/managed-policies';
import { parsePolicy } from '../../../src/core/providers/aws/iam/policy';
import { loadTable } from '../../support/fixtures';

it('unpacks a policy as AWS wrote it', async () => {
  const { textOf } = await loadAwsPolicies(loadTable);
  const { Statement } = JSON.parse(textOf('arn:aws:iam::aws:policy/service-role/AWSLambdaBasicExecutionRole'));
  expect(Statement).toEqual([
    { Effect: 'Allow', Action: ['logs:CreateLogGroup', 'logs:CreateLogStream', 'logs:PutLogEvents'], Resource: '*' },
  ]);
});

it("has no text for a customer's policy of the same name, nor for a name that it lacks", async () => {
  const { textOf } = await loadAwsPolicies(loadTable);
  expect(textOf('arn:aws:iam::111122223333:policy/AdministratorAccess')).toBeUndefined();
  expect(textOf('arn:aws:iam::aws:policy/constructor')).toBeUndefined();
});

it('holds only valid policies', async () => {
  const { textOf } = await loadAwsPolicies(loadTable);
  const names = Object.keys((await loadTable('aws-managed-policies')).policies);
  expect(names.length).toBeGreaterThan(1000);
  expect(names.filter((name) => !parsePolicy(textOf(`arn:aws:iam::aws:policy/${name}`)).valid)).toEqual([]);
});
