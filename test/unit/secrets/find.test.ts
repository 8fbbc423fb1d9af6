import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { Finder } from '../../../src/core/engine/secrets/find/finder';
import { maskPair } from '../../../src/core/engine/secrets/masks';

const base64 = (data) => Buffer.from(data).toString('base64');

function finderOf(...secrets) {
  const finder = new Finder();
  for (const secret of secrets) finder.add(secret);
  return finder;
}

describe('copies of a known secret', () => {
  const secret = `it's "a/b" <&> 100% \${é}`;
  const finder = finderOf(secret);

  it.each([
    ['as it is', secret],
    ['in capitals', secret.toUpperCase()],
    ['in JSON', JSON.stringify(secret).slice(1, -1)],
    ['in JSON twice', JSON.stringify(JSON.stringify(secret).slice(1, -1)).slice(1, -1)],
    ["in Go's JSON", String.raw`it's \"a\/b\" \u003c\u0026\u003e 100% ` + '${\\u00e9}'],
    ['in HCL', `it's \\"a/b\\" <&> 100% $\${é}`],
    ['in a URL', encodeURIComponent(secret)],
    ['in a form', new URLSearchParams({ x: secret }).toString().slice(2)],
    ['in XML', 'it&#39;s &quot;a/b&quot; &lt;&amp;&gt; 100% ${&#xe9;}'],
    ['in single-quoted YAML', secret.replace("'", "''")],
    ['in the shell', secret.replace("'", "'\\''")],
    ['in base64', base64(secret)],
    ['in base64, shifted by one', base64(`a${secret}z`)],
    ['in base64, shifted by two', base64(`ab${secret}z`)],
    ['in URL-safe base64', Buffer.from(`???${secret}>>>`).toString('base64url')],
    ['in base64 twice', base64(base64(`a${secret}`))],
    ['in JSON in base64', base64(JSON.stringify({ secret }))],
    ['in wrapped base64', base64(`${'x'.repeat(50)}${secret}`).replace(/.{76}/, '$&\n  ')],
    ['in gzip', base64(gzipSync(`echo ${secret}`))],
    ['in UTF-16', base64(Buffer.from(`echo ${secret}`.replace('é', ''), 'utf16le'))],
  ])('are found %s', (name, copy) => {
    const searching = name === 'in UTF-16' ? finderOf(secret.replace('é', '')) : finder;
    expect(searching.scrub(`left "${copy}" right`)).toBe('left "(secret)" right');
  });

  it('are found among many secrets that begin alike', () => {
    const many = finderOf(...Array.from({ length: 5000 }, (_, index) => `shared-start-${index}-end`));
    expect(many.scrub('shared-start-4321-end, shared-start-5000-end')).toBe('(secret), shared-start-5000-end');
  });

  it('are hidden as one where they overlap', () => {
    expect(finderOf('abcdefghij', 'ghijklmnop').scrub('-abcdefghijklmnop-')).toBe('-(secret)-');
  });

  it('are hidden whole when they are long', () => {
    const long = Array.from({ length: 400 }, (_, index) => index).join('.');
    expect(finderOf(long).scrub(`(${long})`)).toBe('((secret))');
  });

  it('are not looked for under eight characters', () => {
    expect(finderOf('1234567').scrub('port 1234567')).toBe('port 1234567');
  });

  it('may be anywhere in what unpacks past the limit', () => {
    expect(finder.scrub(base64(gzipSync(Buffer.alloc(20 * 2 ** 20, 'a'))))).toBe('(secret)');
  });
});

describe('credentials that nothing marks', () => {
  const finder = finderOf();
  const tail = 'Zx81Qw72Er63Ty54Ui45Op36As27Df18Gh09';

  // Joined here, so that no scanner takes this file for a leak.
  it.each([
    ['AKIA', 'IOSFODNN7EXAMPLE'],
    ...['ghp_', 'github_pat_', 'glpat-', 'xoxb-1', 'sk_live_', 'AIza', 'sk-ant-', 'sk-', 'npm_', 'hf_', 'hvs.'].map(
      (prefix) => [prefix, tail],
    ),
    ['SG.', `${tail}.${tail}`],
    ['eyJ', 'hbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2ln'],
    ['$2a$10$', tail],
    ['-----BEGIN RSA ', 'PRIVATE KEY-----\nTUlJ\n-----END RSA PRIVATE KEY-----'],
  ])('hides a token that begins %s', (prefix, rest) => {
    expect(finder.scrub(`use ${prefix}${rest} now`)).toBe('use (secret) now');
  });

  it.each([
    ['postgres://app:«p@ss-1»@db.example.com/app'],
    ['redis://:«hunter2»@cache:6379'],
    ['app:«hunter2»@tcp(db:3306)/app'],
    ['https://example.com/hook?token=«abcdefgh12»&page=2'],
    ['https://a.blob.core.windows.net/c?sv=2024&sig=«abcdefgh12345678%3D»'],
    ['https://hooks.slack.com/services/«T000/B000/abcdefghijklmnop»'],
    ['Server=db;User Id=app;Password=«a,b&c»;Encrypt=true'],
    ['AccountName=logs;AccountKey=«abc+def/ghi==»;EndpointSuffix=core.windows.net'],
    ['#!/bin/sh\nexport DB_PASSWORD=«a;b&c»\nexport DB_HOST=db'],
    ['PGPASSWORD=«hunter2» psql -h db'],
    ["docker run -e API_KEY='«two words here»' app"],
    ['docker run -e "API_TOKEN=«abcdefgh»" app'],
    ['db:\n  password: «two words» # rotate\n  port: 5432'],
    ['privateKey: |\n  «line-one\n  line-two»\nnext: 1'],
    ['env:\n- name: DB_PASSWORD\n  value: «hunter2»\n- name: DB_HOST\n  value: database'],
    ['{"name":"API_KEY","value":"«abc\\"defgh»"}'],
    [String.raw`{"config":"{\"clientSecret\":\"«abcdefgh»\",\"a\":1}"}`],
    [String.raw`"A=1\nDB_PASSWORD=«hunter2»\nB=2"`],
    ['  ~ password = "«one»" -> "«two»"'],
    ['<add key="SmtpPassword" value="«hunter2»"/><password>«hunter3»</password>'],
    ['agent --token «abcdefgh12» --verbose'],
    ['agent --password=«hunter2» --verbose'],
    ['curl -s -u admin:«hunter2» https://example.com'],
    ['mysql -u root -p«hunter2» app'],
    ["CREATE USER app IDENTIFIED BY '«hunter2»';"],
    ['postgres://app:«ab/cd»@db/app'],
    ['echo "root:«hunter2»" | chpasswd'],
    ['ConvertTo-SecureString "«hunter2»" -AsPlainText'],
    ['port 6379\nrequirepass «hunter2»'],
    ['aws configure set aws_secret_access_key «abcdefgh12»'],
    ['kind: ConfigMap\ndata:\n  a: b\n---\nkind: Secret\nstringData:\n  a: «b»\n  c: |\n    «d e»\ntype: Opaque'],
    ['Authorization: token «abc123def456»'],
    ['Authorization: Bearer «abc123def456»'],
  ])('hides the marked part of %j', (example) => {
    expect(finder.scrub(example.replace(/[«»]/g, ''))).toBe(example.replace(/«[^»]*»/g, '(secret)'));
  });

  it('hides base64 that holds one', () => {
    expect(finder.scrub(`echo ${base64('export DB_PASSWORD=hunter2\n')} | sh`)).toBe('echo (secret) | sh');
  });

  it.each([
    'secretsmanager:GetSecretValue',
    'arn:aws:secretsmanager:eu-west-1:111122223333:secret:prod/db-AbCdEf:password::',
    '{"secretsmanager:SecretId":"production-db","aws:RequestTag/token":"deployment"}',
    '{"token.actions.githubusercontent.com:sub":"repo:Org1/a2b3c4:*"}',
    '{"name":"DB_PASSWORD","valueFrom":"arn:aws:ssm:eu-west-1:111122223333:parameter/db"}',
    'DB_PASSWORD=$DB_PASSWORD TOKEN=${TOKEN} API_KEY=$(cat /run/key)',
    'TOKEN=`curl -X PUT http://example.com/token`',
    'postgres://app:${password}@db/app',
    'https://example.com:8443/users/a@example.com',
    'password_length = 32\nsecret_name = "production-db"\nuse_password: true',
    'PASSWORD_FILE=/run/secrets/db PWD=/home/app',
    'existingSecret: grafana-admin\nsecretName: tls-certificate',
    'PasswordAuthentication no',
    'docker login --password-stdin registry.example.com',
    'Basic authentication for the Bearer token-based API',
    'ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl',
    '-----BEGIN CERTIFICATE-----\nTUlJ\n-----END CERTIFICATE-----',
    'task-0123456789abcdef0123456789abcdef',
  ])('leaves %j', (text) => {
    expect(finder.scrub(text)).toBe(text);
  });
});

describe('masks on two versions of a text', () => {
  const finder = finderOf('secret-one', 'secret-two', 'secret-three');
  const pair = (...texts) => Object.values(maskPair(...texts.map((text) => ({ text, spans: finder.spansIn(text) }))));

  it.each([
    ['a secret-one', 'b secret-one', 'a (secret)', 'b (secret)'],
    ['secret-one', 'secret-two', '(old secret)', '(new secret)'],
    ['secret-one', 'secret-two secret-one', '(secret)', '(new secret) (secret)'],
    ['secret-one secret-two', 'secret-two secret-one', '(old secret) (old secret)', '(new secret) (new secret)'],
  ])('%s → %s', (before, after, ...masked) => {
    expect(pair(before, after)).toEqual(masked);
  });
});
