/** Many roles that share five policies. One of those gains an action, and so does each role's own policy. */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { allow, arn, kept, managed, roleArn, updated } from '../support/iam-plans';
import { planFile, policy } from '../support/plans';
import { median } from './median';

const COMMAND = fileURLToPath(new URL('../../dist/cli/plansift.js', import.meta.url));
const BASELINE = ['-e', 'JSON.parse(require("fs").readFileSync(process.argv[1], "utf8"))'];
const SERVICES = ['s3', 'sqs', 'sns', 'dynamodb', 'kms'];
const TRUST = policy({ Effect: 'Allow', Action: 'sts:AssumeRole', Principal: { Service: 'lambda.amazonaws.com' } });

function sharedPolicy(service, ...more) {
  const statements = Array.from({ length: 20 }, (_, team) => ({
    Effect: 'Allow',
    Action: [`${service}:${['Get', 'List', 'Describe', 'Tag'][team % 4]}*`, ...(team === 0 ? more : [])],
    Resource: `arn:aws:${service}:*:*:team-${team}/*`,
  }));
  return managed(service, policy(...statements));
}

function roleNamed(role) {
  const logs = (...actions) => allow(actions, `arn:aws:logs:*:*:log-group:${role}:*`);
  const inline = { id: `${role}:logs`, role, name: 'logs', policy: logs('logs:PutLogEvents') };
  return [
    kept(`aws_iam_role.${role}`, { id: role, name: role, arn: roleArn(role), assume_role_policy: TRUST }),
    updated(`aws_iam_role_policy.${role}`, inline, { policy: logs('logs:PutLogEvents', 'logs:CreateLogStream') }),
    ...SERVICES.map((service) =>
      kept(`aws_iam_role_policy_attachment.${role}_${service}`, {
        id: `${role}/${arn(service)}`,
        role,
        policy_arn: arn(service),
      }),
    ),
  ];
}

function timeOf(args) {
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, args, { stdio: ['ignore', 'ignore', 'pipe'] });
  if (status !== 0) throw new Error(String(stderr));
  return performance.now() - start;
}

export default async () => {
  const changes = [
    updated('aws_iam_policy.s3', sharedPolicy('s3'), sharedPolicy('s3', 's3:PutObject')),
    ...SERVICES.slice(1).map((service) => kept(`aws_iam_policy.${service}`, sharedPolicy(service))),
    ...Array.from({ length: 2000 }, (_, at) => roleNamed(`job_${at}`)).flat(),
  ];
  const folder = mkdtempSync(join(tmpdir(), 'plansift-roles-'));
  try {
    const path = join(folder, 'plan.json');
    writeFileSync(path, planFile(changes, { configuration: { root_module: {} } }).bytes);
    const runs = Array.from({ length: 5 }, () => [timeOf([...BASELINE, path]), timeOf([COMMAND, 'review', path])]);
    const [baseline, review] = [0, 1].map((at) => median(runs.map((run) => run[at])));
    return [
      { name: 'baseline: read and JSON.parse 2,000 roles that share policies', value: baseline, unit: 'ms' },
      { name: 'plansift review, time, against the baseline', value: review / baseline, unit: '×', atMost: 8 },
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
};
