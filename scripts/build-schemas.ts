/**
 * Writes public/tables/schema-*.json. Usage: tsx scripts/build-schemas.ts PREFIX
 * PREFIX is a conda environment with Terraform and the providers: see docs/tables.md. Nothing is downloaded.
 */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { deriveFacts, type ProviderSchema } from '../src/core/engine/schema/derive';
import { tableName, type Table } from '../src/core/engine/schema/table';
import { PROVIDERS } from '../src/core/providers';

const SHIPPED = [...new Set(PROVIDERS.schemas.values())];
const BUILT_IN = 'terraform';

function readSchemas(prefix: string): Record<string, ProviderSchema> {
  const folder = mkdtempSync(join(tmpdir(), 'plansift-schemas-'));
  const terraform = (...words: string[]): string =>
    execFileSync(join(prefix, 'bin/terraform'), words, {
      cwd: folder,
      env: { HOME: folder, CHECKPOINT_DISABLE: '1', AWS_EC2_METADATA_DISABLED: 'true' },
      encoding: 'utf8',
      maxBuffer: 2 ** 29,
    });
  try {
    const plugins = SHIPPED.filter((name) => name !== BUILT_IN);
    const configuration = {
      terraform: {
        required_providers: Object.fromEntries(plugins.map((name) => [name, { source: `hashicorp/${name}` }])),
      },
      resource: { terraform_data: { built_in: {} } },
    };
    writeFileSync(join(folder, 'main.tf.json'), JSON.stringify(configuration));
    terraform('init', '-backend=false', '-input=false', `-plugin-dir=${join(prefix, 'plugins')}`);
    return JSON.parse(terraform('providers', 'schema', '-json')).provider_schemas;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function creditOf(prefix: string, provider: string): Pick<Table, 'source' | 'version' | 'licence'> {
  const name = provider === BUILT_IN ? 'terraform' : `terraform-provider-${provider}`;
  const records = join(prefix, 'conda-meta');
  const record = readdirSync(records).find((file) => new RegExp(`^${name}-\\d.*\\.json$`).test(file));
  if (!record) throw new Error(`${name} is not installed in ${prefix}.`);
  const { version, license } = JSON.parse(readFileSync(join(records, record), 'utf8'));
  const owner = provider === 'github' ? 'integrations' : 'hashicorp';
  return { source: `https://github.com/${owner}/${name}`, version, licence: license };
}

if (!process.argv[2]) {
  console.error('Usage: tsx scripts/build-schemas.ts PREFIX (see docs/tables.md)');
  process.exit(1);
}
const prefix = resolve(process.argv[2]);
const schemas = Object.entries(readSchemas(prefix));
for (const provider of SHIPPED) {
  const schema = schemas.find(([address]) => address.endsWith(`/${provider}`))?.[1];
  if (!schema) throw new Error(`Terraform printed no schema for ${provider}.`);
  const table: Table = { ...creditOf(prefix, provider), ...deriveFacts(provider, schema) };
  // One type a line, so that a provider upgrade reads well as a diff.
  const text = `${JSON.stringify(table, null, 1).replace(/^ +/gm, '')}\n`;
  writeFileSync(new URL(`../public/tables/${tableName(provider)}.json`, import.meta.url), text);
  console.log(`${provider} ${table.version}: ${(gzipSync(text).length / 1000).toFixed(1)} kB gzipped`);
}
