/** Credentials that nothing marks, from the plan to the Review. */
import { describe, expect, it } from 'vitest';
import { planFile, resource } from '../../support/plans';
import { reviewOf } from '../../support/review';

const RANDOM = 'q7VbT2mXk9LdR4wZp8NcY3hJ';
const HEX = '9f2c4e7a1b8d3f605c9e2a7b4d1f8c36';
const UUID = '3f9a1c7e-52bd-4e86-a0d4-7b19c6e8f235';
const CHOSEN = 'winter-garden';

const shown = async (after, address = 'acme_thing.a', others = []) =>
  JSON.stringify(await reviewOf(planFile([resource(address, { after }), ...others])));
const hides = async (after, address) => {
  const secret = [RANDOM, HEX, UUID, CHOSEN].find((each) => JSON.stringify(after).includes(each));
  expect(await shown(after, address)).not.toContain(secret);
};
const shows = async (after) => expect(await shown(after)).not.toMatch(/"kind":"secret"|secret\)/);
const inText = (text) => ({ content: text });

describe('a name', () => {
  it.each([
    ['API_KEY_2', RANDOM],
    ['apiKeyForBilling', RANDOM],
    ['private_key_backup', RANDOM],
    ['DB_PASS_READER', RANDOM],
    ['sendgrid_key', RANDOM],
    ['datadog_key', HEX],
    ['mapsKey', RANDOM],
    ['smtp_cred', RANDOM],
    ['db_pswd', CHOSEN],
    ['gh_tkn', RANDOM],
    ['keystore_storepass', CHOSEN],
    ['APPROLE_SECRET_ID', UUID],
    ['token_source', RANDOM],
    ['password_for_service', RANDOM],
    ['cookie_salt', RANDOM],
    ['SESSION_PEPPER', HEX],
    ['STRIPE_SK', RANDOM],
    ['connection_string', RANDOM],
    ['activation_code', RANDOM],
    ['key', RANDOM],
  ])('hides the value of %s', (name, value) => hides({ [name]: value }));

  it.each([
    ['API_KEY_HEADER', 'x-custom-header'],
    ['API_KEY_OWNER', 'platform-team'],
    ['SECRET_ID', 'prod/orders-db-Ab3dEf'],
    ['kms_key_id', UUID],
    ['s3_key', `builds/${HEX}.zip`],
    ['artifact_key', `builds/${HEX}.zip`],
    ['cache_key', HEX],
    ['GIT_COMMIT', `${HEX}1a2b3c4d`],
    ['BUILD_ID', RANDOM],
    ['AUTH0_CLIENT_ID', RANDOM],
    ['RECAPTCHA_SITE_KEY', RANDOM],
    ['source_code_hash', 'kkAYF1iWIGwa6qoJtSspEzlwjQOfKuJA/FyjYcTgxCM='],
    ['MANAGED', 'AmazonEC2ContainerRegistryReadOnly'],
    ['HANDLER', 'OrdersStackApiFn7E8A1B2C-X9Y8Z7W6V5U4'],
    ['bypass', 'AzureServices'],
    ['session_affinity', 'GENERATED_COOKIE'],
  ])('leaves the value of %s', (name, value) => shows({ environment: { [name]: value } }));
});

describe('a header', () => {
  it.each([
    [{ custom_header: [{ name: 'X-Origin-Verify', value: RANDOM }] }],
    [{ request_headers_to_add: [{ header_name: 'X-Shared', header_value: RANDOM }] }],
    [{ rule: [{ httpHeaderName: 'Authorization', values: [HEX] }] }],
    [{ pairs: [['X-Api-Key', RANDOM]] }],
    [{ entry: [{ type: 'token', content: HEX }] }],
    [{ headers: [`X-Api-Key:${RANDOM}`] }],
    [inText(`location / {\n  proxy_set_header X-Auth-Token ${HEX};\n}`)],
    [inText(`curl -H "Cookie: sid=${RANDOM}" https://example.com`)],
  ])('hides %j', (after) => hides(after));

  it('is hidden where a web firewall matches it', () =>
    hides({ rule: [{ byte_match_statement: [{ search_string: RANDOM }] }] }, 'aws_wafv2_web_acl.a'));

  it.each([
    [{ custom_header: [{ name: 'X-Request-Id', value: UUID }] }],
    [{ match_expressions: [{ key: 'holds-secret', values: ['payments-team'] }] }],
  ])('leaves %j', (after) => shows(after));
});

describe('a command line', () => {
  it.each([
    `redis-cli -h cache -a ${RANDOM} ping`,
    `ldapsearch -D cn=admin -w ${RANDOM.slice(0, 14)}`,
    `htpasswd -bc /etc/nginx/users admin ${RANDOM}`,
    `vault login ${RANDOM}`,
    `sqlplus system/${RANDOM}@db`,
    `printf '%s' '${CHOSEN}' | helm registry login r.example.com -u ci --password-stdin`,
    `gh auth login --with-token <<< "${HEX}"`,
    `curl -sS \\\n  --retry 3 \\\n  --user=ci:${CHOSEN} https://example.com`,
    `docker login \\\n  -u ci \\\n  -p ${CHOSEN}`,
    `keytool -list -storepass ${CHOSEN}`,
    `openssl pkcs12 -export -passout pass:${CHOSEN}`,
    `Connect-Thing -ApiKey '${HEX}'`,
  ])('hides the credential of %j', (line) => hides(inText(`#!/bin/sh\n${line}\n`)));

  it.each([
    [{ args: ['mysql', '-u', 'root', `-p${CHOSEN}`] }],
    [{ command: ['curl', '-u', `ci:${CHOSEN}`, 'https://example.com'] }],
    [{ definitions: JSON.stringify([{ command: ['agent', 'join', RANDOM] }]) }],
  ])('hides the credential in the list %j', (after) => hides(after));

  it.each([
    'docker run -u 1000:1000 -p 8080:8080 app',
    `git checkout ${HEX}1a2b3c4d`,
    `echo "${HEX}${HEX}  tool.zip" | sha256sum -c`,
    'echo "$TOKEN" | docker login -u image-builder --password-stdin',
    'aws iam attach-role-policy --policy-arn arn:aws:iam::aws:policy/AmazonS3ObjectLambdaExecutionRolePolicy',
    'echo "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl" >> keys',
    `aws s3api get-object --version-id ${RANDOM} out`,
    `echo ${btoa('plain words, encoded twice')} | base64 -d`,
    '# The password rotates monthly, and the token expires',
  ])('leaves %j', (line) => shows(inText(`#!/bin/sh\n${line}\n`)));
});

describe('a settings file', () => {
  it.each([
    `machine example.com login ci password ${HEX}`,
    `db.example.com:5432:orders:app:${RANDOM}`,
    `[OUTPUT]\n    Name splunk\n    Splunk_Token ${UUID}`,
    `<match **>\n  shared_key ${CHOSEN}\n</match>`,
    `FROM alpine\nENV DB_PASSWORD ${CHOSEN}`,
    `define('DB_PASSWORD', '${CHOSEN}');`,
    `<property><name>db.password</name>\n<value>${CHOSEN}</value></property>`,
    `ci:${RANDOM}`,
    `198.51.100.7 : PSK "${RANDOM}"`,
    `hook: https://chat.example.com/hooks/${RANDOM}`,
  ])('hides the credential of %j', (text) => hides(inText(text)));

  it.each([
    'PasswordAuthentication no\nAuthorizedKeysFile .ssh/authorized_keys',
    'password requisite pam_pwquality.so retry=3',
    'proxy_pass http://backend;\nssl_certificate_key /etc/tls/server.key;',
    `google-site-verification=${RANDOM}`,
    `-----BEGIN CERTIFICATE-----\n${(RANDOM + RANDOM + RANDOM).slice(0, 64)}\n${RANDOM}\n-----END CERTIFICATE-----`,
  ])('leaves %j', (text) => shows(inText(text)));
});

describe('YAML in another order', () => {
  it.each([
    `"env":\n- "value": "${CHOSEN}"\n  "name": "DB_PASSWORD"\n`,
    `env: [{value: ${CHOSEN}, name: API_TOKEN}]\n{{ end }}`,
    `env:\n- name: DB_PASSWORD\n  type: plain\n  value: ${CHOSEN}\n{{ end }}`,
    `extraObjects:\n  - apiVersion: v1\n    stringData:\n      seed: ${CHOSEN}\n    kind: Secret\n{{ end }}`,
    `data:\n  seed: ${CHOSEN}\nkind: 'Secret' # made by hand\n{{ end }}`,
  ])('hides the credential of %j', (text) => hides(inText(text)));

  it.each([
    'env:\n- value: ${A}\n  name: DB_PASSWORD\n- value: order-service\n  name: SERVICE\n',
    'env:\n- name: SERVICE\n  value: order-service\n- name: DB_PASSWORD\n  valueFrom: {}\n',
    'items:\n- data:\n    a: order-service\n  kind: ConfigMap\n- kind: Secret\n  type: Opaque\n',
  ])('leaves %j', (text) => shows(inText(text)));
});

describe('a copy of a marked secret', () => {
  const marked = (value) => resource('acme_user.a', { after: { value }, sensitive: { value: true } });

  it.each([
    ['a doubled percent sign', 'left%right%end', 'left%%right%%end'],
    ['a doubled quote', 'left"right-end', 'left""right-end'],
    ['doubled braces', 'left{right}end', 'left{{right}}end'],
    ['one character doubled beside a pair', 'left!!right$end', 'left!!right$$end'],
    ["PowerShell's backtick", 'left$right^end', 'left`$right^end'],
    ["cmd's caret", 'left&right|end', 'left^&right^|end'],
    ['a quote closed and opened', "left'right-end", `left'"'"'right-end`],
    ['its end cut off', `right${RANDOM}#tail`, `right${RANDOM}`],
  ])('is hidden with %s', async (_, secret, copy) => {
    expect(await shown({ content: copy }, 'acme_thing.a', [marked(secret)])).not.toContain('right');
  });
});
