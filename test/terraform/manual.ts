/** `tsx test/terraform/manual.ts` makes the plans of the manual's examples anew. Run `npm run docs` afterwards. */
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { withTerraform } from './harness';

const applied = readFileSync('test/terraform/configurations/manual/main.tf', 'utf8');
const edited = applied
  .replace('"s3:GetObject"', '"s3:*Object"')
  .replace('10.20.0.0/16', '0.0.0.0/0')
  .replace('db-1', 'db-2');

function keep(example: string, name: string, content: string | Buffer): void {
  mkdirSync(`test/fixtures/manual/${example}`, { recursive: true });
  writeFileSync(`test/fixtures/manual/${example}/${name}`, content);
}

async function tagOutsideTerraform(endpoint: string): Promise<void> {
  const response = await fetch(endpoint, {
    method: 'POST',
    // The mock tells the service by the signature's scope, and does not verify it.
    headers: { Authorization: 'AWS4-HMAC-SHA256 Credential=mock/20260101/us-east-1/iam/aws4_request, Signature=0' },
    body: new URLSearchParams({
      Action: 'TagPolicy',
      PolicyArn: 'arn:aws:iam::123456789012:policy/exports',
      'Tags.member.1.Key': 'LastScanned',
      'Tags.member.1.Value': 'Monday',
    }),
  });
  assert.ok(response.ok, await response.text());
}

await withTerraform(async (workspace) => {
  async function keepPlan(example: string, ...options: string[]): Promise<void> {
    await workspace.terraform('plan', '-out=tfplan', ...options);
    keep(example, 'tfplan', workspace.read('tfplan'));
  }

  await workspace.write({ 'main.tf': applied });
  const sample = resolve('public/samples/known-after-apply.tfplan');
  keep('storefront', 'plan.txt', await workspace.terraform('show', '-no-color', sample));

  await workspace.apply();
  await workspace.terraform('apply', '-refresh-only', '-auto-approve');
  await workspace.write({ 'main.tf': edited });
  await keepPlan('edits');

  await workspace.write({ 'main.tf': applied });
  await tagOutsideTerraform(workspace.endpoint);
  await keepPlan('drift', '-refresh-only');
});
