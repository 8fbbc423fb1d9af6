import { describe, expect, test } from 'vitest';
import {
  create,
  keep,
  planOfLabel,
  planWithSource,
  read,
  replace,
  unknown,
  update,
} from '../../support/computed-plans';
import { reviewOf } from '../../support/review';

const ID = 'data.aws_caller_identity.me.account_id';
const SECRET = 'Xk29vLq7Tz41Pw';

const changeIn = async (file, address = 'aws_sqs_queue.a') =>
  (await reviewOf(file)).changes.find((change) => change.address === address);
const verdictOf = async (...args) => (await changeIn(planOfLabel(...args))).verdict;

describe('verdicts', () => {
  test('a value of known parts that comes out the same is noise', async () => {
    expect(await verdictOf('upper("a")', 'A')).toBe('noise');
  });

  test('one that rests on a lookup is likely noise, and names it', async () => {
    const { verdict, remarks } = await changeIn(planOfLabel(`"id-\${${ID}}"`, 'id-123'));
    expect(verdict).toBe('likely-noise');
    expect(remarks.join()).toContain('data.aws_caller_identity.me answers as last time');
  });

  test.each([
    ['a condition', `${ID} == "123" ? "A" : "B"`],
    ['a filter', `join("", [for v in ["A"] : v if ${ID} != ""])`],
    ['a key', `{ "123" = "A" }[${ID}]`],
    ['a failure', `try({ other = "B" }[${ID}], "A")`],
    ['can', `can(tonumber(${ID})) ? "A" : "B"`],
    ['an empty argument', `coalesce(trimprefix(${ID}, "123"), "A")`],
  ])('a lookup counts when it only steers, as %s', async (_, expression) => {
    expect(await verdictOf(expression, 'A')).toBe('likely-noise');
  });

  test.each([`true ? "A" : ${ID}`, `merge({ a = "A" }, { b = ${ID} }).a`, `lookup({ a = "A" }, "a", ${ID})`])(
    'a lookup that is not used does not count: %s',
    async (expression) => expect(await verdictOf(expression, 'A')).toBe('noise'),
  );

  test('a value that differs is shown', async () => {
    const { verdict, tree } = await changeIn(planOfLabel(`"new-\${${ID}}"`, 'old-123'));
    expect(verdict).toBe('real');
    expect(JSON.stringify(tree)).toContain('new-123');
  });

  test.each([
    ['timestamp()', 'timestamp() gives a new value'],
    ['file("a")', 'file() reads a file'],
    ['try(file("a"), "A")', 'file() reads a file'],
    ['try(provider::x::y(), "A")', 'only the provider can run'],
    ['try(newfunction(), "A")', 'does not compute newfunction()'],
    ['try(local.missing, "A")', 'cannot read'],
    ['try([{ a = uuid() }.a.b][0], "A")', 'uuid()'],
  ])('%s stays real, and says why', async (expression, reason) => {
    const { verdict, remarks } = await changeIn(planOfLabel(expression, 'A'));
    expect(verdict).toBe('real');
    expect(remarks.join()).toContain(reason);
  });

  test('the known parts of an unknown string are shown', async () => {
    const files = { 'b.tf': 'resource "aws_vpc" "b" {}' };
    const file = planOfLabel('"${aws_vpc.b.id}/in/${upper("x")}"', 'A', {
      files,
      changes: [create('aws_vpc.b', { id: unknown })],
    });
    const { verdict, tree, remarks } = await changeIn(file);
    expect(verdict).toBe('real');
    expect(JSON.stringify(tree)).toContain('(known after apply)/in/X');
    expect(remarks.join()).toContain('aws_vpc.b gets its id only when it is created');
  });

  test('a needless replacement stays real, and is called so', async () => {
    const changes = [replace('aws_s3_bucket.a', { bucket: 'A', id: 'A' }, { bucket: unknown, id: unknown }, 'bucket')];
    const remarksFor = async (name) => {
      const files = { 'main.tf': `resource "aws_s3_bucket" "a" { bucket = upper("${name}") }` };
      const { verdict, remarks } = await changeIn(planWithSource({ files, changes }), 'aws_s3_bucket.a');
      expect(verdict).toBe('real');
      return remarks.join();
    };
    expect(await remarksFor('a')).toContain('needless');
    expect(await remarksFor('b')).not.toContain('needless');
  });
});

describe('modules', () => {
  const verdictIn = (files, expression, old, more = {}) => verdictOf(expression, old, { files, ...more });

  test('variables take their types, defaults and optional attributes', async () => {
    const files = {
      'call.tf':
        'module "m" {\n source = "./m"\n for_each = { k = 5 }\n given = [{ n = each.value }]\n blank = null\n}',
      'm/main.tf': `
        variable "given" { type = list(object({ n = string, deep = optional(object({ on = optional(bool, true) }), {}) })) }
        variable "blank" {\n default = "d"\n nullable = false\n }
        output "o" { value = jsonencode([var.given, var.blank, path.module]) }`,
    };
    expect(await verdictIn(files, 'module.m["k"].o', '[[{"deep":{"on":true},"n":"5"}],"d","m"]')).toBe('noise');
  });

  test('a given variable wins over its default, and an ephemeral one is unknown', async () => {
    const files = { 'v.tf': 'variable "v" { default = "A" }\nvariable "e" {\n default = "A"\n ephemeral = true\n}' };
    expect(await verdictIn(files, 'var.v', 'A')).toBe('noise');
    expect(await verdictIn(files, 'var.v', 'A', { variables: { v: 'B' } })).toBe('real');
    expect(await verdictIn(files, 'var.e', 'A')).toBe('real');
  });

  test.each([
    ['an override', { 'z.tf': 'locals { v = "A" }', 'a_override.tf': 'locals { v = "B" }' }],
    [
      'an override in JSON',
      { 'z.tf': 'locals { v = "A" }', 'override.tf.json': '{"locals": {"v": "${upper(\\"b\\")}"}}' },
    ],
    ["OpenTofu's file", { 'z.tf': 'locals { v = "A" }', 'z.tofu': 'locals { v = "B" }' }],
  ])('%s wins', async (_, files) => {
    expect(await verdictIn(files, 'local.v', 'B')).toBe('noise');
    expect(await verdictIn(files, 'local.v', 'A')).toBe('real');
  });

  test('nothing is computed beside an override that cannot be read', async () => {
    expect(await verdictIn({ 'z.tf': 'locals { v = "A" }', 'override.tf': 'locals { v = ? }' }, 'local.v', 'A')).toBe(
      'real',
    );
  });

  test("an error in a local is not another expression's to catch", async () => {
    expect(await verdictIn({ 'l.tf': 'locals { v = {}.a }' }, 'try(local.v, "A")', 'A')).toBe('real');
  });

  test.each([
    ['doubles a string', '"${local.vN}${local.vN}"', 60, 'local.top'],
    ['doubles a tuple', '[local.vN, local.vN]', 60, 'jsonencode(local.top)'],
    ['is deeper than the stack', 'local.vN', 5000, 'local.top'],
  ])(
    'a chain that %s ends in "cannot be computed"',
    async (_, link, length, expression) => {
      const links = Array.from({ length }, (__, at) => `v${at + 1} = ${link.replaceAll('vN', `v${at}`)}`);
      const files = { 'l.tf': `locals {\nv0 = "x"\n${links.join('\n')}\ntop = local.v${length}\n}` };
      expect((await changeIn(planOfLabel(expression, 'x', { files }))).remarks.join()).toContain('more work than');
    },
    60_000,
  );
});

describe('resources', () => {
  const planOf = (body, before, changed, more = '', changes = []) =>
    planWithSource({
      files: { 'main.tf': `resource "aws_sqs_queue" "a" {\n${body}\n}\n${more}` },
      changes: [update('aws_sqs_queue.a', before, changed), ...changes],
    });
  const verdictFor = async (...args) => (await changeIn(planOf(...args))).verdict;

  test('tags_all takes the default tags of its own provider block', async () => {
    const providers = (team) =>
      `provider "aws" {}\nprovider "aws" {\n alias = "b"\n default_tags { tags = { Team = "${team}" } }\n}`;
    const args = [
      'provider = aws.b\ntags = { N = 1 }',
      { tags: { N: '1' }, tags_all: { N: '1', Team: 'x' } },
      { tags: unknown, tags_all: unknown },
    ];
    expect(await verdictFor(...args, providers('x'))).toBe('noise');
    expect(await verdictFor(...args, providers('y'))).toBe('real');
  });

  test('ignore_changes keeps one key of a computed map', async () => {
    const args = [{ labels: { a: 'old', b: 'B' } }, { labels: unknown }];
    expect(
      await verdictFor('labels = { a = "new", b = "B" }\nlifecycle { ignore_changes = [labels["a"]] }', ...args),
    ).toBe('noise');
    expect(
      await verdictFor('labels = { a = "new", b = "B" }\nlifecycle { ignore_changes = [labels["b"]] }', ...args),
    ).toBe('real');
  });

  test("what the provider computes follows the arguments, also into others' values", async () => {
    const user = update('aws_sns_topic.b', { label: '7' }, { label: unknown });
    const source = 'resource "aws_sns_topic" "b" { label = aws_sqs_queue.a.revision }';
    const verdictOfUser = async (label) =>
      (
        await changeIn(
          planOf(`label = "${label}"`, { label: 'A', revision: 7 }, { label: unknown, revision: unknown }, source, [
            user,
          ]),
          'aws_sns_topic.b',
        )
      ).verdict;
    expect(await verdictOfUser('A')).toBe('noise');
    expect(await verdictOfUser('B')).toBe('real');
  });

  test('an argument that comes out null is real unless it was empty', async () => {
    expect(await verdictFor('label = local.none', { label: '' }, { label: unknown }, 'locals { none = null }')).toBe(
      'noise',
    );
    expect(await verdictFor('label = local.none', { label: 'A' }, { label: unknown }, 'locals { none = null }')).toBe(
      'real',
    );
  });

  test("a set's computed member takes its place in Terraform's order", async () => {
    expect(await verdictFor('names = toset(["b", lower("A")])', { names: ['a', 'b'] }, { names: ['b', unknown] })).toBe(
      'noise',
    );
  });

  test('a dynamic block that stops setting an argument is real', async () => {
    const body = (content) => `dynamic "rule" {\n for_each = [80]\n content {\n port = rule.value\n ${content}\n }\n}`;
    const args = [{ rule: [{ port: 80, note: '', open: false }] }, { rule: unknown }];
    expect(await verdictFor(body('open = false'), ...args)).toBe('noise');
    expect(await verdictFor(body(''), ...args)).toBe('real');
  });

  test('the members of a set of blocks are paired by what is known of them', async () => {
    const rule = (port, cidr) => ({ from_port: port, cidr_blocks: [cidr] });
    const verdictWith = async (first, second) => {
      const block = (port, cidr) => `ingress {\n from_port = ${port}\n cidr_blocks = ["${cidr}"]\n}`;
      const files = { 'main.tf': `resource "aws_security_group" "a" {\n${block(443, first)}\n${block(22, second)}\n}` };
      const before = { ingress: [rule(22, '10.0.0.0/8'), rule(443, '0.0.0.0/0')] };
      const changes = [update('aws_security_group.a', before, { ingress: [rule(22, unknown), rule(443, unknown)] })];
      return (await changeIn(planWithSource({ files, changes }), 'aws_security_group.a')).verdict;
    };
    expect(await verdictWith('0.0.0.0/0', '10.0.0.0/8')).toBe('noise');
    expect(await verdictWith('10.0.0.0/8', '0.0.0.0/0')).toBe('real');
  });
});

describe('lookups', () => {
  const ROLE = { id: 'crew', name: 'crew', arn: 'arn:crew', description: 'A' };
  const verdictOfLookup = ({
    name = 'crew',
    attribute = 'description',
    type = 'aws_iam_role',
    changes = [],
    source = '',
  }) =>
    verdictOf(`data.${type}.r.${attribute}`, ROLE[attribute], {
      files: { 'r.tf': `data "${type}" "r" { name = "${name}" }\n${source}` },
      changes: [read(`data.${type}.r`, { name, id: unknown, arn: unknown, description: unknown }), ...changes],
      last: { [`data.${type}.r`]: ROLE },
    });

  test.each([
    ['nothing touches it', {}],
    [
      'another of its type changes',
      { changes: [update('aws_iam_role.b', { name: 'other', description: 'x' }, { description: 'y' })] },
    ],
    [
      'only its ARN is taken from an object that is edited',
      { attribute: 'arn', changes: [update('aws_iam_role.b', ROLE, { description: 'B' })] },
    ],
  ])('one is assumed where %s', async (_, given) => expect(await verdictOfLookup(given)).toBe('likely-noise'));

  test.each([
    ['it asks for another name', { name: 'other' }],
    ['its object is edited', { changes: [update('aws_iam_role.b', ROLE, { description: 'B' })] }],
    [
      'its object is replaced',
      { attribute: 'arn', changes: [replace('aws_iam_role.b', ROLE, { arn: unknown }, 'path')] },
    ],
    [
      'the last apply edited its object after the read',
      { changes: [keep('aws_iam_role.b', { ...ROLE, description: 'B' })] },
    ],
    ['a change of another type names its object', { changes: [create('aws_other_thing.b', { role: 'crew' })] }],
    [
      'an alias of its name is edited',
      { attribute: 'arn', changes: [update('aws_other_alias.b', { name: 'crew', target: 'a' }, { target: 'b' })] },
    ],
    ['an object of unknown name is created', { changes: [create('aws_iam_role.b', { name: unknown })] }],
    ['another provider has a change', { changes: [create('helm_release.b', {})] }],
    [
      'a provisioner runs',
      {
        changes: [create('terraform_data.b', {})],
        source: 'resource "terraform_data" "b" {\n provisioner "local-exec" {}\n}',
      },
    ],
    ['it runs something', { type: 'aws_lambda_invocation' }],
    ['it issues a token', { type: 'aws_eks_cluster_auth' }],
  ])('none is assumed where %s', async (_, given) => expect(await verdictOfLookup(given)).toBe('real'));

  test('none is assumed once the provider assumes a role in another account', async () => {
    const verdictWithRoleIn = (account) =>
      verdictOf(ID, '123', {
        files: { 'p.tf': `provider "aws" {\n assume_role { role_arn = "arn:aws:iam::${account}:role/a" }\n}` },
      });
    expect(await verdictWithRoleIn('123')).toBe('likely-noise');
    expect(await verdictWithRoleIn('456')).toBe('real');
  });

  test('none is assumed once the read goes through another provider block', async () => {
    const changes = [{ ...read('data.aws_partition.p', { partition: unknown }), 8: 'provider["hashicorp/aws"].other' }];
    const given = {
      files: { 'p.tf': 'data "aws_partition" "p" {}' },
      changes,
      last: { 'data.aws_partition.p': { partition: 'aws' } },
    };
    const { remarks } = await changeIn(planOfLabel('data.aws_partition.p.partition', 'aws', given));
    expect(remarks.join()).toContain('another provider configuration');
  });

  test('a new read of the account has the answer of an older one', async () => {
    const given = {
      files: { 'n.tf': 'data "aws_caller_identity" "new" {}' },
      changes: [read('data.aws_caller_identity.new', { account_id: unknown })],
    };
    expect(await verdictOf('data.aws_caller_identity.new.account_id', '123', given)).toBe('likely-noise');
  });

  test("a provider's own function is computed", async () => {
    expect(await verdictOf('provider::aws::arn_parse("arn:aws:iam::123:role/a:b").resource', 'role/a:b')).toBe('noise');
  });

  test('none is assumed once the provider has moved to another region', async () => {
    const verdictInRegion = (region) =>
      verdictOf('data.aws_region.r.region', 'eu-west-1', {
        files: { 'r.tf': `data "aws_region" "r" {}\nprovider "aws" { region = "${region}" }` },
        changes: [read('data.aws_region.r', { region: unknown })],
        last: { 'data.aws_region.r': { region: 'eu-west-1' } },
      });
    expect(await verdictInRegion('eu-west-1')).toBe('likely-noise');
    expect(await verdictInRegion('us-east-1')).toBe('real');
  });
});

describe('secrets', () => {
  const reversed = [...SECRET].reverse().join('');
  const files = {
    's.tf': `variable "s" { sensitive = true }\nlocals {\n db_password = "${SECRET}"\n env = { API_TOKEN = "${SECRET}" }\n copy = "${SECRET}"\n}`,
  };

  test.each([
    'strrev(var.s)',
    'strrev(nonsensitive(var.s))',
    'strrev(local.db_password)',
    'strrev(local.copy)',
    'join("", [for k, v in local.env : strrev(v)])',
    'join("", reverse(split("", var.s)))',
    'keys({ (strrev(var.s)) = 1 })[0]',
    '"${strrev(var.s)} ${timestamp()}"',
    'jsonencode({ a = strrev(var.s), b = uuid() })',
  ])('%s is hidden', async (expression) => {
    const review = await reviewOf(planOfLabel(expression, 'old', { files, variables: { s: SECRET } }));
    expect(review.changes.find(({ address }) => address === 'aws_sqs_queue.a').verdict).toBe('real');
    expect(JSON.stringify(review)).not.toContain(reversed);
  });

  const reviewOfParameter = async (type, changes = []) => {
    const address = 'data.aws_ssm_parameter.p';
    const given = {
      files: { 'p.tf': 'data "aws_ssm_parameter" "p" { name = "/p" }' },
      changes: [read(address, { name: '/p', value: unknown }), ...changes],
      last: { [address]: { name: '/p', type, value: SECRET } },
    };
    return JSON.stringify(
      await reviewOf(planOfLabel(`nonsensitive(strrev(${address}.value))`, 'the-old-value', given)),
    );
  };

  test('nonsensitive lifts the mark of a plain parameter, but not of a secure one', async () => {
    expect(await reviewOfParameter('String')).toContain(reversed);
    expect(await reviewOfParameter('SecureString')).not.toContain(reversed);
  });

  test('the old value is hidden too where the new one, from a secret, cannot be computed', async () => {
    expect(await reviewOfParameter('SecureString', [create('helm_release.b', {})])).not.toContain('the-old-value');
  });

  test('the same text is shown where nothing makes it a secret', async () => {
    expect(JSON.stringify(await reviewOf(planOfLabel(`strrev("${SECRET}")`, 'old')))).toContain(reversed);
  });
});
