/**
 * Holds predicted policies against what the AWS provider really renders, on seeded random documents.
 * Run it with `npx tsx test/terraform/documents.ts`.
 */
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { predictorOf } from '../../src/core/providers/aws/documents/predict';
import { readFiles } from '../../src/core/read';
import { withTerraform } from './harness';

const COUNT = 150;

const some = (...values) => fc.constantFrom(...values);
const list = (arbitrary, maxLength = 3) => fc.array(arbitrary, { maxLength });
const partly = (fields, requiredKeys = []) => fc.record(fields, { requiredKeys, noNullPrototype: true });
const uniqueSids = (statement, name) =>
  fc.uniqueArray(statement, { maxLength: 3, comparator: (a, b) => Boolean(a[name]) && a[name] === b[name] });

const action = some('s3:GetObject', 's3:get*', 'iam:PassRole', '*', 'logs:&{odd}');
const resource = some('*', 'arn:aws:s3:::b/&{aws:username}/*', 'arn:aws:s3:::b/%/<é>', 'arn:aws:s3:::B', 'a&{x}&{y}');
const identifier = some('*', '123456789012', 'arn:aws:iam::123456789012:user/&{aws:username}', 'ec2.amazonaws.com');
const operator = some('StringEquals', 'StringNotLike', 'Bool');
const key = some('aws:SourceArn', 's3:prefix', 'aws:PrincipalTag/&{k}');
const text = some('true', '10', '', 'home/&{aws:username}', 'z');
const sid = some('', 'A', 'B', 'C');
const type = some('AWS', 'Service', '*');

const principals = list(fc.record({ type, identifiers: list(identifier) }));
const block = partly(
  {
    sid,
    effect: some('Allow', 'Deny'),
    actions: list(action),
    not_actions: list(action),
    resources: list(resource),
    not_resources: list(resource),
    principals,
    not_principals: principals,
    condition: list(fc.record({ test: operator, variable: key, values: list(text) })),
  },
  ['effect'],
);

const oneOrList = (arbitrary) => fc.oneof(arbitrary, list(arbitrary));
const principal = fc.oneof(identifier, fc.dictionary(type, oneOrList(identifier)));
const written = partly({
  Sid: sid,
  Effect: some('Allow', 'Deny'),
  Action: oneOrList(action),
  notaction: oneOrList(action),
  Resource: oneOrList(resource),
  Principal: principal,
  NotPrincipal: principal,
  Condition: fc.dictionary(operator, fc.dictionary(key, fc.oneof(oneOrList(text), some(true, 10, null)))),
  Comment: text,
});
const writtenDocument = partly({
  Version: some('2008-10-17', '2012-10-17'),
  Id: some('', 'theirs'),
  Statement: uniqueSids(written, 'Sid'),
}).map((document) => JSON.stringify(document));

const documents = fc.sample(
  partly({
    policy_id: some('', 'ours'),
    source_policy_documents: list(writtenDocument, 1),
    override_policy_documents: list(writtenDocument, 2),
    statement: uniqueSids(block, 'sid'),
  }),
  { seed: 3, numRuns: COUNT },
);

const jsonOf = (index) => `\${data.aws_iam_policy_document.d${index}.json}`;
const chained = Array.from({ length: COUNT / 3 }, (_, index) => ({
  source_policy_documents: [jsonOf(index * 3)],
  override_policy_documents: [jsonOf(index * 3 + 2), jsonOf(index * 3 + 1)],
}));
const old = { version: '2008-10-17', statement: [{ actions: ['*'], resources: ['*'] }] };
const all = [...documents, ...chained, old, { ...old, source_policy_documents: ['{"Version":"2012-10-17"}'] }];

const configuration = {
  resource: { terraform_data: { pending: {} } },
  data: {
    aws_iam_policy_document: Object.fromEntries(
      all.map((document, index) => [`d${index}`, { ...document, depends_on: ['terraform_data.pending'] }]),
    ),
  },
  output: Object.fromEntries(all.map((_, index) => [`d${index}`, { value: jsonOf(index) }])),
};

/** Blocks of one type or test are joined in the order of the provider's hashes, which a plan does not have. */
const withJoinedListsSorted = (json) =>
  JSON.stringify(JSON.parse(json), function (name, value) {
    return Array.isArray(value) && !/^(Statement|(Not)?(Action|Resource))$/.test(name) ? value.toSorted() : value;
  });

await withTerraform(async (workspace) => {
  await workspace.write({ 'main.tf.json': JSON.stringify(configuration) });
  const [input] = readFiles([await workspace.plan()]).inputs;
  await workspace.apply();
  const rendered = JSON.parse(await workspace.terraform('output', '-json'));

  assert.equal(input.outputs.length, all.length);
  let wrong = 0;
  for (const output of input.outputs) {
    const prediction = predictorOf(input).predict(output, []);
    const [predicted, real] = [prediction?.text ?? 'null', rendered[output.name].value].map(withJoinedListsSorted);
    if (predicted === real) continue;
    wrong++;
    console.log(`${output.name}\n  predicted ${predicted}\n  rendered  ${real}`);
  }
  console.log(`${all.length - wrong} of ${all.length} documents are predicted as the provider renders them.`);
  assert.equal(wrong, 0);
});
