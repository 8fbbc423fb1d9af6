import { expect, test } from 'vitest';
import { folderWith, plansift } from '../support/command';
import { planFile, resource } from '../support/plans';
import { GATEWAYS, schemaFile, SIGNING_SALT } from '../support/schemas';

function review(files, ...flags) {
  const cwd = folderWith({ 'plan.json': GATEWAYS, 'schema.json': schemaFile(), ...files });
  return plansift(['review', 'plan.json', '--format', 'json', ...flags], { cwd });
}
const verdicts = ({ stdout }) => JSON.parse(stdout).changes.map(({ verdict }) => verdict);

test("a schema tells another provider's sets, read-only values and secrets", () => {
  expect(verdicts(review({}))).toEqual(['real', 'real', 'real', 'real']);
  const result = review({}, '--schema', 'schema.json');
  expect(verdicts(result)).toEqual(['noise', 'real', 'likely-noise', 'real']);
  expect(result.stdout).not.toContain(SIGNING_SALT);
});

test('a notice names the changes that a schema could settle, until there is one', () => {
  const noticesOf = (...flags) => JSON.parse(review({}, ...flags).stdout).notices;
  const addresses = ['reordered', 'rerouted', 'echo'].map((name) => `acme_gateway.${name}`);
  expect(noticesOf()).toEqual([{ id: 'no-schema', message: expect.stringContaining('--schema'), addresses }]);
  expect(noticesOf('--schema', 'schema.json')).toEqual([]);
});

test('the earlier plan of --since is read with the same schema', () => {
  const { stdout } = review({}, '--schema', 'schema.json', '--since', 'plan.json');
  expect(JSON.parse(stdout).changes[0].unchanged).toBe(true);
});

test.each([
  ['aws', 'aws_db_instance', 'master_password_hint', 'password'],
  ['acme', 'acme_api_token', 'label', 'value'],
])('a schema of %s that marks nothing uncovers nothing', (provider, type, copy, secret) => {
  const [before, after] = ['old', SIGNING_SALT].map((value) => ({ [secret]: value, [copy]: value }));
  const files = {
    'plan.json': planFile([resource(`${type}.it`, { before, after })]),
    'schema.json': schemaFile({ [type]: { block: { attributes: { [secret]: { type: 'string' } } } } }, provider),
  };
  const { code, stdout } = review(files, '--schema', 'schema.json');
  expect(code).toBe(0);
  expect(stdout).not.toContain(SIGNING_SALT);
});

test.each([
  ['a plan', GATEWAYS, /--schema: schema.json is not the output of `terraform providers schema -json`/],
  ['a file that is cut short', '{"provider_schemas": {', /cut short/],
  ['a damaged type', schemaFile({ acme_gateway: { block: { attributes: 7 } } }), /acme_gateway is damaged/],
])('%s is refused as a schema', (_, content, message) => {
  const { code, stderr } = review({ 'schema.json': content }, '--schema', 'schema.json');
  expect([code, stderr]).toEqual([1, expect.stringMatching(message)]);
});

test('a schema among the plans is told where it belongs', () => {
  expect(review({}, 'schema.json').stderr).toContain('--schema');
});
