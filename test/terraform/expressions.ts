/**
 * Records what `terraform console` answers to the seeded expressions, for test/unit/hcl/expressions.test.ts.
 * No provider is involved. Run: npx tsx test/terraform/expressions.ts
 */
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expressionCases, probe } from './expression-cases';
import { findTools } from './harness';

const FIXTURES = new URL('../fixtures/hcl/', import.meta.url);

const expressions = expressionCases();
const folder = mkdtempSync(join(tmpdir(), 'plansift-console-'));
try {
  writeFileSync(join(folder, 'main.tf'), `locals {\n  answers = [\n${expressions.map(probe).join(',\n')}\n  ]\n}\n`);
  const printed = execFileSync(join(findTools(), 'bin/terraform'), ['console', '-no-color'], {
    cwd: folder,
    env: { HOME: folder, CHECKPOINT_DISABLE: '1', AWS_EC2_METADATA_DISABLED: 'true' },
    input: 'base64encode(jsonencode(local.answers))\n',
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  const answers = JSON.parse(Buffer.from(/^"(.*)"$/m.exec(printed)![1]!, 'base64').toString()) as string[];
  const lines = expressions.map((expression, at) => `${JSON.stringify([expression, answers[at]])}\n`);
  mkdirSync(FIXTURES, { recursive: true });
  writeFileSync(new URL('console.jsonl', FIXTURES), lines.join(''));
  console.log(
    `Recorded ${answers.length} answers, of which ${answers.filter((a) => a === 'error').length} are errors.`,
  );
} finally {
  rmSync(folder, { recursive: true, force: true });
}
