import { expect, test } from 'vitest';
import { proseParts } from '../../../src/core/view/prose';

test.each([
  ['Because module.app["a b"].aws_iam_role.main[0] is created.', ['module.app["a b"].aws_iam_role.main[0]']],
  ['It puts off reading data.aws_iam_policy_document.x.', ['data.aws_iam_policy_document.x']],
  ['Write local.roles for var.names, not a local.', ['local.roles', 'var.names']],
  ['Run `terraform show -json`, and drop depends_on.', ['terraform show -json', 'depends_on']],
  ['It loses its data. See arn:aws:iam::1:role/my_role or https://example.com/a_b.', []],
])('sets the code in “%s” apart, and keeps the rest', (sentence, code) => {
  const parts = proseParts(sentence);
  expect(parts.filter(({ isCode }) => isCode).map(({ text }) => text)).toEqual(code);
  expect(parts.map(({ text }) => text).join('')).toBe(sentence.replaceAll('`', ''));
});
