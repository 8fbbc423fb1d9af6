/**
 * Tries each kind of advice with real Terraform: the noise is there, Plansift gives the advice, and once the advice
 * is followed the same change plans without the noise. Run it with `npx tsx test/terraform/advice.ts`.
 */
import assert from 'node:assert/strict';
import { reviewOf } from '../support/review';
import { withTerraform } from './harness';

const roles = (keys) => `
resource "aws_iam_role" "worker" {
  for_each = toset(${JSON.stringify(keys)})
  name     = "worker-\${each.key}"
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ec2.amazonaws.com" } }]
  })
}`;
const statement = (resource) => `
  statement {
    actions   = ["iam:GetRole"]
    resources = [${resource}]
  }`;
const dynamicStatement = (resource) => `
  dynamic "statement" {
    for_each = ["iam:GetRole"]
    content {
      actions   = [statement.value]
      resources = [${resource}]
    }
  }`;
const document = (name, body) => `data "aws_iam_policy_document" "${name}" {\n${body}\n}\n`;
const policy = (name, value, rest = '') => `resource "aws_iam_policy" "${name}" {\n${rest}\npolicy = ${value}\n}\n`;
const viaDocument = (name, body) => document(name, body) + policy(name, `data.aws_iam_policy_document.${name}.json`);
const encoded = (resource) =>
  `jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "iam:GetRole", Resource = ${resource} }] })`;
const call = (name, source, body) => `module "${name}" {\nsource = "./${source}"\n${body}\n}\n`;

const ROLE = 'aws_iam_role.worker["a"].arn';
const WAIT = 'depends_on = [aws_iam_role.worker]';
const MODULES = {
  'plain/main.tf': viaDocument('this', statement('"*"')),
  'encoded/main.tf': policy('this', encoded('"*"')),
  'account/main.tf': `variable "role" { default = "" }
    data "aws_caller_identity" "this" {}
    locals { roles = "arn:aws:iam::\${data.aws_caller_identity.this.account_id}:role/*" }
    resource "terraform_data" "waits" { input = var.role }
    ${viaDocument('this', statement('local.roles'))}`,
  'fed/main.tf': 'variable "role" {}\noutput "role" { value = var.role }',
};

const withLocal = (text) => text.replaceAll('aws_iam_role.worker[', 'local.aws_iam_role_worker[');
const withoutDependsOn = (text) => text.replace(/depends_on = .*/, '');
const LOCAL = /write local\.aws_iam_role_worker for aws_iam_role\.worker/;

const trials = [
  { address: 'aws_iam_policy.direct', noisy: viaDocument('direct', statement(ROLE)), advice: LOCAL, follow: withLocal },
  {
    address: 'aws_iam_policy.each["a"]',
    noisy:
      document('each', `for_each = aws_iam_role.worker\n${statement('each.value.arn')}`) +
      policy('each', 'each.value.json', 'for_each = data.aws_iam_policy_document.each'),
    advice: LOCAL,
    follow: (text) => text.replace('= aws_iam_role.worker', '= local.aws_iam_role_worker'),
  },
  {
    address: 'aws_iam_policy.dynamic',
    noisy: viaDocument('dynamic', dynamicStatement(ROLE)),
    advice: LOCAL,
    follow: withLocal,
  },
  {
    address: 'aws_iam_policy.chain',
    noisy:
      document('link', statement(ROLE)) +
      viaDocument('chain', 'source_policy_documents = [data.aws_iam_policy_document.link.json]'),
    advice: /In data\.aws_iam_policy_document\.link, write local/,
    follow: withLocal,
  },
  {
    address: 'aws_iam_policy.encoded',
    noisy: viaDocument('encoded', statement(ROLE)),
    advice: /jsonencode.* in place of data\.aws_iam_policy_document\.encoded/,
    follow: () => policy('encoded', encoded(ROLE)),
  },
  {
    address: 'aws_iam_policy.waits',
    noisy: viaDocument('waits', `${WAIT}\n${statement('"*"')}`),
    advice: /Remove aws_iam_role\.worker from the depends_on of data\.aws_iam_policy_document\.waits/,
    follow: withoutDependsOn,
  },
  {
    address: 'aws_iam_policy.both',
    noisy: viaDocument('both', `${WAIT}\n${statement(ROLE)}`),
    advice: /Remove aws_iam_role\.worker from .* write local\./,
    follow: (text) => withLocal(withoutDependsOn(text)),
  },
  {
    address: 'module.account.aws_iam_policy.this',
    noisy: call('account', 'account', `role = ${ROLE}\n${WAIT}`),
    advice: /Remove aws_iam_role\.worker from the depends_on of module\.account/,
    follow: withoutDependsOn,
  },
  {
    address: 'module.second.aws_iam_policy.this',
    noisy: call('first', 'fed', `role = ${ROLE}`) + call('second', 'plain', 'depends_on = [module.first]'),
    advice: /Remove module\.first from the depends_on of module\.second/,
    follow: withoutDependsOn,
  },
  {
    address: 'module.rewritten.aws_iam_policy.this',
    noisy: call('rewritten', 'plain', WAIT),
    advice: /jsonencode.* in place of module\.rewritten\.data\./,
    follow: (text) => text.replace('./plain', './encoded'),
  },
];

await withTerraform(async (workspace) => {
  const write = (keys, texts) => workspace.write({ ...MODULES, 'main.tf': [roles(keys), ...texts].join('\n') });
  const noisy = trials.map((trial) => trial.noisy);
  await write(['a'], noisy);
  await workspace.apply();

  await write(['a', 'b'], noisy);
  const { changes } = await reviewOf(await workspace.plan());
  const code = new Set();
  for (const { address, advice } of trials) {
    const change = changes.find((each) => each.section === 'plan' && each.address === address);
    assert.deepEqual(change?.causes, ['aws_iam_role.worker["b"]'], `the cause of ${address}`);
    const fix = change.cause.fixes.find(({ text }) => advice.test(text));
    assert.ok(fix, `${address} gets ${JSON.stringify(change.cause.fixes)}, not ${advice}`);
    if (fix.code) code.add(fix.code);
  }

  await write(['a', 'b'], [...code, ...trials.map((trial) => trial.follow(trial.noisy))]);
  const left = (await reviewOf(await workspace.plan())).changes.filter(({ section }) => section === 'plan');
  assert.deepEqual(
    left.map(({ address }) => address).filter((address) => !address.endsWith('["b"]')),
    [],
  );
  console.log(`The advice removes the noise in all ${trials.length} trials.`);
});
