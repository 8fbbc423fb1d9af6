/**
 * Applies roles that use the old arguments, migrates them with the HCL that Plansift writes, and checks the result.
 * Run it with `npx tsx test/terraform/migration.ts`; see harness.ts for the tools.
 */
import assert from 'node:assert/strict';
import { writeMigration } from '../../src/core/providers/aws/migrate';
import { analysisOf, reviewOf } from '../support/review';
import { withTerraform } from './harness';

const SECRET = 'made-up-secret-bucket';
const ROLES = [
  'aws_iam_role.root',
  'aws_iam_role.vault',
  'aws_iam_role.team["blue"]',
  'aws_iam_role.team["r\\"e$${d}"]',
  'module.single.aws_iam_role.this',
  'module.service["api"].aws_iam_role.this[0]',
  'module.service["web"].aws_iam_role.this[0]',
];

/** The configuration, with or without the old arguments. */
function configuration(withOld: boolean) {
  const old = (code: string) => (withOld ? code : '');
  const trust = `assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "lambda.amazonaws.com" } }]
  })`;
  const allow = (action: string, resource: string) =>
    `jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "${action}", Resource = "${resource}" }] })`;
  return {
    'main.tf': `
      locals {
        vault = sensitive(${allow('s3:GetObject', `arn:aws:s3:::${SECRET}/*`)})
      }
      resource "aws_iam_policy" "grant" {
        for_each = toset(["logs", "sqs"])
        name     = each.key
        policy   = ${allow('${each.key}:*', '*')}
      }
      resource "aws_iam_role" "root" {
        name = "root"
        ${trust}
        ${old(`managed_policy_arns = [aws_iam_policy.grant["logs"].arn, "arn:aws:iam::aws:policy/AmazonS3ReadOnlyAccess"]
        inline_policy {
          name   = "home"
          policy = ${allow('s3:PutObject', 'arn:aws:s3:::home/$${aws:username}/%%{x}/${"$"}$${aws:userid}/\\"\\\\é')}
        }`)}
      }
      resource "aws_iam_role" "vault" {
        name = "vault"
        ${trust}
        ${old(`inline_policy {
          name   = "vault-reader"
          policy = local.vault
        }`)}
      }
      resource "aws_iam_role" "team" {
        for_each = { blue = ["logs"], "r\\"e$\${d}" = ["logs", "sqs"] }
        name     = "team-\${length(each.value)}"
        ${trust}
        ${old(`managed_policy_arns = [for name in each.value : aws_iam_policy.grant[name].arn]
        inline_policy {
          name   = "own"
          policy = ${allow('s3:GetObject', 'arn:aws:s3:::team-${length(each.value)}/*')}
        }`)}
      }
      module "single" {
        source = "./single"
      }
      module "service" {
        source   = "./service"
        for_each = { api = ["sqs"], web = ["logs"], off = [] }
        name     = each.key
        enabled  = each.key != "off"
        arns     = [for name in each.value : aws_iam_policy.grant[name].arn]
      }`,
    'single/main.tf': `
      data "aws_iam_policy_document" "metrics" {
        statement {
          actions   = ["cloudwatch:PutMetricData"]
          resources = ["*"]
        }
      }
      resource "aws_iam_policy" "own" {
        name   = "single"
        policy = ${allow('sns:Publish', '*')}
      }
      resource "aws_iam_role" "this" {
        name = "single"
        ${trust}
        ${old(`managed_policy_arns = [aws_iam_policy.own.arn]
        inline_policy {
          name   = "metrics"
          policy = data.aws_iam_policy_document.metrics.json
        }`)}
      }`,
    'service/main.tf': `
      variable "name" {}
      variable "enabled" {}
      variable "arns" {}
      resource "aws_iam_role" "this" {
        count = var.enabled ? 1 : 0
        name  = var.name
        ${trust}
        ${old('managed_policy_arns = var.arns')}
      }`,
  };
}

/** Puts each section where its comment says, as a user would. */
function placed(hcl: string) {
  const files = { 'migration.tf': '', 'single/migration.tf': '', 'service/migration.tf': '' };
  for (const section of hcl.split(/^(?=# In the )/m)) {
    const module = /^# In the source of module\.(\w+)/.exec(section)?.[1];
    files[module ? `${module}/migration.tf` : 'migration.tf'] += section;
  }
  const policy = {
    Version: '2012-10-17',
    Statement: [{ Effect: 'Allow', Action: 's3:GetObject', Resource: `arn:aws:s3:::${SECRET}/*` }],
  };
  const valueOf = (name: string) => (name.endsWith('_name') ? 'vault-reader' : JSON.stringify(policy));
  const variables = [...hcl.matchAll(/^variable "(\w+)"/gm)].map(([, name]) => [name, valueOf(name)]);
  return { ...files, 'terraform.tfvars.json': JSON.stringify(Object.fromEntries(variables)) };
}

const entriesOf = (plan) => JSON.parse(new TextDecoder().decode(plan.bytes)).resource_changes;
const acting = (plan) => entriesOf(plan).filter(({ change }) => change.actions[0] !== 'no-op');

async function trial(from: 'plan' | 'state', lean: boolean) {
  await withTerraform(async ({ write, apply, plan, terraform }) => {
    await write(configuration(true));
    await apply();
    const old = await plan();
    const state = { name: 'terraform.tfstate', bytes: new TextEncoder().encode(await terraform('state', 'pull')) };
    const analysis = await analysisOf(from === 'plan' ? old : state);
    const { hcl, roles, adds } = writeMigration(analysis, { lean, roles: from === 'state' ? ROLES : undefined });
    assert.deepEqual(roles.toSorted(), ROLES.toSorted());
    assert.ok(!hcl.includes(SECRET), 'The HCL holds a secret.');

    const files = placed(hcl);
    await write({ ...configuration(false), ...files });
    await terraform('fmt', '-check', '-diff', ...Object.keys(files).filter((name) => name.endsWith('.tf')));
    const migrating = await plan();
    // Importing a policy and then marking it sensitive is an update that changes nothing.
    const differs = ({ change }) => JSON.stringify(change.before) !== JSON.stringify(change.after);
    for (const { type, address, change } of acting(migrating).filter(differs)) {
      // A state does not show that the sensitive policy's name is public, so that policy has no import.
      const isPutAgain = from === 'state' && address === 'aws_iam_role_policy.vault_sensitive';
      assert.ok(
        (type.endsWith('_exclusive') || isPutAgain) && change.actions.join() === 'create',
        `${address}: ${change.actions}`,
      );
    }
    assert.equal(entriesOf(migrating).length - entriesOf(old).length, lean ? adds.lean : adds.full);
    const { identities, findings } = await reviewOf(migrating);
    assert.deepEqual(
      identities.map(({ address, access }) => `${address} ${access}`).sort(),
      ROLES.map((address) => `${address} same`).sort(),
    );
    assert.deepEqual(findings, []);

    await terraform('apply', '-no-color', 'saved.tfplan');
    const settled = await plan();
    assert.deepEqual(
      acting(settled).map(({ address }) => address),
      [],
    );
    const held = (each) =>
      entriesOf(each)
        .filter(({ type }) => type === 'aws_iam_role')
        .map(({ change: { before } }) => [
          before.name,
          before.managed_policy_arns,
          before.inline_policy.map(({ name, policy }) => [name, JSON.parse(policy)]),
        ]);
    assert.deepEqual(held(settled), held(old));
    console.log(
      `From a ${from}, ${lean ? 'lean' : 'full'}: ${roles.length} roles, ${lean ? adds.lean : adds.full} resources added, nothing lost.`,
    );
  });
}

await trial('plan', false);
await trial('plan', true);
await trial('state', false);
