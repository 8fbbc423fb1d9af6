import { describe, expect, it } from 'vitest';
import { deriveFacts } from '../../../src/core/engine/schema/derive';
import { loadSchemas } from '../../../src/core/engine/schema/load';
import { PROVIDERS } from '../../../src/core/providers';
import { loadTable } from '../../support/fixtures';

const flagsOf = (facts) => ['set', 'readOnly', 'sensitive', 'freeForm'].filter((flag) => facts[flag]).join(' ');
const below = (facts, path) => path.split('.').reduce((parent, name) => parent.child(name), facts);

describe('the committed tables', async () => {
  const schemas = await loadSchemas([...PROVIDERS.schemas.keys()], PROVIDERS.schemas, loadTable);

  it.each([
    ['aws', 'managed', 'aws_db_instance', 'password', 'sensitive'],
    ['aws', 'managed', 'aws_db_instance', 'instance_class', ''],
    ['aws', 'managed', 'aws_db_instance', 'master_user_secret.secret_arn', 'readOnly'],
    ['aws', 'managed', 'aws_lb', 'subnet_mapping', 'set'],
    ['aws', 'managed', 'aws_security_group', 'ingress.cidr_blocks', ''],
    ['aws', 'managed', 'aws_security_group', 'ingress.security_groups', 'set'],
    ['aws', 'managed', 'aws_lambda_function', 'environment.variables', 'freeForm'],
    ['aws', 'managed', 'aws_lambda_function', 'tags.arn', ''],
    ['aws', 'managed', 'aws_lambda_function', 'constructor.__proto__', ''],
    ['aws', 'data', 'aws_secretsmanager_secret_version', 'secret_string', 'sensitive'],
    ['google-beta', 'managed', 'google_service_account_key', 'private_key', 'readOnly sensitive'],
    ['azurerm', 'managed', 'azurerm_storage_account', 'primary_access_key', 'readOnly sensitive'],
    ['kubernetes', 'managed', 'kubernetes_secret_v1', 'data.anything', 'sensitive'],
    ['helm', 'managed', 'helm_release', 'set_sensitive.value', 'sensitive'],
    ['terraform', 'managed', 'terraform_data', 'input.a.b', 'freeForm'],
  ])('%s %s %s.%s is "%s"', (provider, mode, type, path, flags) => {
    expect(flagsOf(below(schemas.of({ provider, mode, type }), path))).toBe(flags);
  });

  it.each([
    ['cloudflare', 'managed', 'cloudflare_record'],
    ['aws', 'managed', 'aws_not_a_type'],
    ['aws', 'managed', 'constructor'],
    ['aws', 'output', ''],
  ])('has nothing on %s %s %s', (provider, mode, type) => {
    expect(schemas.of({ provider, mode, type })).toBeUndefined();
  });
});

describe('loadSchemas', () => {
  it('loads each table that is needed, once', async () => {
    const asked = [];
    await loadSchemas(
      ['google', 'google-beta', 'datadog', '../aws'],
      PROVIDERS.schemas,
      (name) => (asked.push(name), loadTable(name)),
    );
    expect(asked).toEqual(['schema-google']);
  });

  it('rejects when a table cannot be had', async () => {
    await expect(loadSchemas(['aws'], PROVIDERS.schemas, () => Promise.reject(new Error('offline')))).rejects.toThrow(
      'offline',
    );
  });

  it.each([null, '<!doctype html>', {}, { managed: {} }])('rejects the malformed table %j', async (table) => {
    await expect(loadSchemas(['aws'], PROVIDERS.schemas, async () => table)).rejects.toThrow(
      /schema-aws\.json is damaged/,
    );
  });

  it.each(['no-colon', 'block:s99'])('throws on the malformed shape %s', async (shape) => {
    const table = { ...(await loadTable('schema-tls')), managed: { _key: shape } };
    const schemas = await loadSchemas(['tls'], PROVIDERS.schemas, async () => table);
    expect(() => schemas.of({ provider: 'tls', mode: 'managed', type: 'tls_key' }).child('a')).toThrow(/damaged/);
  });
});

describe('deriveFacts', () => {
  it.each([
    [['set', 'string'], 'a', 'set'],
    [['set', ['set', 'string']], 'a', 'set'],
    [['set', ['list', 'string']], 'a', ''],
    [['list', ['set', 'string']], 'a', ''],
    [['list', ['map', 'string']], 'a', 'freeForm'],
    [['map', ['set', 'string']], 'a.any', 'set'],
    [['map', ['object', { b: ['set', 'string'] }]], 'a.any.b', 'set'],
  ])('reads the type %j at %s as "%s"', async (type, path, flags) => {
    const facts = deriveFacts('tls', { resource_schemas: { tls_key: { block: { attributes: { a: { type } } } } } });
    const schemas = await loadSchemas(['tls'], PROVIDERS.schemas, async () => ({
      source: '',
      version: '',
      licence: '',
      ...facts,
    }));
    expect(flagsOf(below(schemas.of({ provider: 'tls', mode: 'managed', type: 'tls_key' }), path))).toBe(flags);
  });
});
