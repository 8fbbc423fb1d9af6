import { describe, expect, it } from 'vitest';
import { loadSchemas } from '../../../src/core/engine/schema/load';
import { collectSecrets } from '../../../src/core/engine/secrets/collect';
import { PROVIDERS } from '../../../src/core/providers';
import { readFiles } from '../../../src/core/read';
import { loadTable, textFile } from '../../support/fixtures';
import { planFile, policy, resource } from '../../support/plans';

const schemas = await loadSchemas(['aws', 'local', 'random'], PROVIDERS.schemas, loadTable);
const SECRET = 'plain-looking-words';

const inputsOf = (changes, rest) => readFiles([planFile(changes, rest)]).inputs;
const secretsOf = (changes, rest) => collectSecrets(inputsOf(changes, rest), schemas, PROVIDERS.part('secrets'));
const steady = (address, values, sensitive = {}) =>
  resource(address, { before: values, after: values, actions: ['no-op'], sensitive });
const marked = (value) => secretsOf([steady('acme_thing.a', { value }, { value: true })]);
const rootModule = (root_module) => ({ configuration: { root_module } });
const priorState = (...resources) => ({ prior_state: { values: { root_module: { resources } } } });
const dataSource = {
  mode: 'data',
  type: 'aws_secretsmanager_secret_version',
  name: 'a',
  values: { secret_string: SECRET },
};

describe('a secret is learnt from', () => {
  const drifted = resource('acme_thing.a', { before: { note: SECRET }, after: { note: 'other' } });
  const unmarkedBefore = {
    before: { note: SECRET },
    after: { note: 'new' },
    change: { after_sensitive: { note: true } },
  };
  const call = { expressions: { a: { constant_value: SECRET } }, module: { variables: { a: { sensitive: true } } } };

  it.each([
    ['a mark on a no-op', [steady('acme_thing.a', { list: ['x', SECRET] }, { list: [false, true] })]],
    ['the mark of the other side', [resource('acme_thing.a', unmarkedBefore)]],
    [
      "the plan's mark on drift",
      [steady('acme_thing.a', { note: 'other' }, { note: true })],
      { resource_drift: [drifted] },
    ],
    ['the schema', [steady('random_password.a', { result: SECRET })]],
    ['a data source in the prior state', [], priorState(dataSource)],
    [
      'an output',
      [],
      { output_changes: { a: { actions: ['no-op'], before: SECRET, after: SECRET, after_sensitive: true } } },
    ],
    [
      'a variable',
      [],
      { variables: { a: { value: SECRET } }, ...rootModule({ variables: { a: { sensitive: true } } }) },
    ],
    ['a default', [], rootModule({ variables: { a: { ephemeral: true, default: SECRET } } })],
    ["a module's argument", [], rootModule({ module_calls: { m: call } })],
    [
      'a provider block',
      [],
      { configuration: { provider_config: { a: { expressions: { token: { constant_value: SECRET } } } } } },
    ],
    ['a write-only argument', [], rootModule({ resources: [{ expressions: { a_wo: { constant_value: SECRET } } }] })],
    ["a token's type", [steady('acme_api_token.a', { value: SECRET })]],
    ["a key's type", [steady('acme_application_key.a', { key: SECRET })]],
    ["a secret's type", [steady('acme_kv_secret_v2.a', { data_json: JSON.stringify({ a: SECRET }) })]],
    ['the flag of a pipeline variable', [steady('acme_variable.a', { value: SECRET, masked: true })]],
    ['a heredoc', [steady('acme_thing.a', { text: `private_key = <<-EOT\n    ${SECRET}\n` })]],
    ['an import id', [resource('random_password.a', { after: {}, change: { importing: { id: SECRET } } })]],
    ['a name', [steady('acme_thing.a', { env: { DB_PASSWORD: SECRET } })]],
    ['a label', [steady('acme_thing.a', { set: [{ name: 'auth.adminPassword', value: SECRET }] })]],
    ['a label in JSON', [steady('acme_thing.a', { json: JSON.stringify([{ value: SECRET, name: 'API_KEY' }]) })]],
    ['a flag', [steady('acme_thing.a', { args: ['--password', SECRET] })]],
    ['a URL', [steady('acme_thing.a', { url: `amqp://app:${SECRET}@queue` })]],
  ])('%s', (_, changes, rest) => {
    expect(secretsOf(changes, rest).scrub(`a ${SECRET} b`)).toBe('a (secret) b');
  });
});

describe('of a marked value', () => {
  it.each([
    ['a line', `first line here\n${SECRET}\n`, SECRET],
    ['a JSON leaf', JSON.stringify({ a: [{ b: SECRET }] }), SECRET],
    ['its JSON, respelled', '{ "b": 1234, "a": 5678 }', '{"a":5678,"b":1234}'],
    ['a YAML leaf', `a:\n  b: "${SECRET}" # note\n`, SECRET],
    ['a random word of a script', '#!/bin/sh\nregister Xk29fLq81z now\n', 'Xk29fLq81z'],
    ['what its base64 holds', btoa(SECRET), SECRET],
    ['a random key', { Xk29fLq81z: 1 }, 'Xk29fLq81z'],
    ['a number', 7305918264, '7305918264'],
    ['a word', 'swordfish', 'swordfish'],
    ['an ARN', 'arn:aws:iam::111122223333:root', 'arn:aws:iam::111122223333:root'],
  ])('%s is secret elsewhere too', (_, value, copy) => {
    expect(marked(value).foundIn(copy)).toBe(true);
  });

  const trust = policy({ Effect: 'Allow', Action: 'sts:AssumeRole', Principal: { Service: 'lambda.amazonaws.com' } });
  const document = JSON.stringify({
    region: 'eu-west-1',
    name: 'orders-api',
    role: 'arn:aws:iam::111122223333:role/a',
  });

  it.each([
    ['a word that every plan has', 'production', 'production'],
    ['a stock policy', trust, trust],
    ['the names and places in a document', document, 'eu-west-1 orders-api arn:aws:iam::111122223333:role/a'],
    [
      'the keys of a map',
      { connectionString: 1, DATABASE_URL: 2, s3BucketName: 3 },
      'connectionString DATABASE_URL s3BucketName',
    ],
    [
      'the commands of a script',
      '#!/bin/bash\nset -euo pipefail\napt-get update\n',
      '#!/bin/bash set -euo pipefail apt-get update',
    ],
  ])('%s stays visible elsewhere', (_, value, text) => {
    expect(marked(value).scrub(text)).toBe(text);
  });

  it('a word that an address shows anyway stays visible elsewhere', () => {
    const secrets = secretsOf([steady('module.payments.acme_thing.a', { team: 'payments' }, { team: true })]);
    expect(secrets.foundIn('payments')).toBe(false);
  });

  it.each([
    ['String', false],
    ['SecureString', true],
  ])('a network id in a %s parameter is secret elsewhere: %s', (type, isSecret) => {
    const value = 'vpc-0123456789abcdef0';
    expect(secretsOf([steady('aws_ssm_parameter.a', { type, value }, { value: true })]).foundIn(value)).toBe(isSecret);
  });
});

describe('the hash of a content', () => {
  const hash = '6fd6d452ae40ec40d4fee57ecd0f1d78';
  const file = (content, sensitive) => steady('local_file.a', { content, content_md5: hash }, sensitive);

  it.each([
    ['is secret if the content is marked, however short', [file('1234', { content: true })], true],
    [
      'is secret if the content is a copy',
      [file(`a ${SECRET}`), steady('random_password.a', { result: SECRET })],
      true,
    ],
    ['is not secret otherwise', [file('hello, world')], false],
  ])('%s', (_, changes, isSecret) => {
    expect(secretsOf(changes).foundIn(hash)).toBe(isSecret);
  });
});

it("a large plan's prior state is searched too", () => {
  const changes = Array.from({ length: 3000 }, (_, index) => steady(`acme_thing.a[${index}]`, {}));
  const declared = rootModule({ resources: [{ address: 'acme_thing.a', mode: 'managed' }] });
  expect(secretsOf(changes, { ...declared, ...priorState(dataSource) }).foundIn(SECRET)).toBe(true);
});

describe('in plan text', () => {
  const secretsOfUpdate = (type, body) => {
    const text = `Terraform will perform the following actions:

  # ${type}.a will be updated in-place
  ~ resource "${type}" "a" {
${body}
    }

Plan: 0 to add, 1 to change, 0 to destroy.
`;
    return collectSecrets(readFiles([textFile(text)]).inputs, schemas, PROVIDERS.part('secrets'));
  };

  it("Helm's metadata gives the withheld values away", () => {
    const secrets = secretsOfUpdate(
      'helm_release',
      `      ~ metadata = {
          ~ values = jsonencode(
                {
                  - sso = "${SECRET}"
                }
            ) -> (known after apply)
        } -> (known after apply)
      ~ values   = [
          ~ (sensitive value),
        ]`,
    );
    expect(secrets.foundIn(SECRET)).toBe(true);
  });

  it('a credential printed in one place is known in others', () => {
    expect(secretsOfUpdate('acme_thing', `      ~ token = "${SECRET}" -> null`).foundIn(SECRET)).toBe(true);
  });
});

it.each([
  ['acme_ssh_key.a', { key: SECRET }],
  ['acme_variable.a', { value: SECRET, masked: false }],
  ['acme_api_token.a', { name: SECRET }],
])('the type of %s does not make a secret of %j', (address, values) => {
  expect(secretsOf([steady(address, values)]).foundIn(SECRET)).toBe(false);
});

it('learns an Authorization header of any scheme', () => {
  const Authorization = 'GenieKey 3f9a1c7e-52bd-4e86-a0d4-7b19c6e8f235';
  expect(secretsOf([steady('acme_thing.a', { headers: { Authorization } })]).scrub(Authorization)).toBe('(secret)');
});

it.each([{ Tenant7BlueHeron: 'a' }, { name: 'Tenant7BlueHeron' }])(
  'learns a made-up word from the secret %j',
  (map) => {
    expect(marked(map).foundIn('Tenant7BlueHeron')).toBe(true);
  },
);
