import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { Budget } from '../../../src/core/config/hcl/budget';
import { evaluate } from '../../../src/core/config/hcl/evaluate';
import { loadParser } from '../../../src/core/config/hcl/syntax/parser';
import { fail, type HclValue } from '../../../src/core/config/hcl/values/value';

const WASM = {
  runtime: 'web-tree-sitter/web-tree-sitter.wasm',
  grammar: '@tree-sitter-grammars/tree-sitter-hcl/tree-sitter-hcl.wasm',
};

export const parser = await loadParser((part) => readFile(createRequire(import.meta.url).resolve(WASM[part])));

/** Evaluates an expression, in which each of `variables` is a bare name. */
export function evaluated(expression: string, variables: Record<string, HclValue> = {}): HclValue {
  const range = { file: { path: 'main.tf', text: expression, isOwn: true }, start: 0, end: 0, line: 1 };
  return evaluate(parser.parseExpression(expression, range), {
    environment: { budget: new Budget(), parser, isNamedSecret: () => false, holdsSecret: () => false },
    resolve: ([name]) => ({ value: variables[name!] ?? fail('no such variable'), used: 1 }),
  });
}
