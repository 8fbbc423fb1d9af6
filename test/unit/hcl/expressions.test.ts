import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { FUNCTIONS } from '../../../src/core/config/hcl/functions';
import { probe } from '../../terraform/expression-cases';
import { evaluated } from './support';

const recorded = readFileSync(new URL('../../fixtures/hcl/console.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line) as [expression: string, answer: string]);

test('every answer is that of terraform console', () => {
  const wrong = recorded.flatMap(([expression, expected]) => {
    const value = evaluated(probe(expression));
    // Infinity and a negative subnet number are left unknown on purpose.
    if (value.kind === 'unknown' && /\/ 0$|^cidrsubnet\(.*-\d\)$/.test(expression)) return [];
    const actual = value.kind === 'string' ? value.value : value.kind === 'unknown' && value.obstacle;
    return actual === expected ? [] : [`${expression} is ${expected}, not ${actual}`];
  });
  expect(wrong).toEqual([]);
}, 60_000);

test('each function has a recorded answer that is no error', () => {
  const working = recorded.flatMap(([expression, answer]) =>
    answer === 'error' ? [] : expression.match(/\w+(?=\()/g),
  );
  const unrecorded = [...FUNCTIONS.keys()].filter((name) => !working.includes(name));
  // Two are OpenTofu's own, and the console has no plan to give a time.
  expect(unrecorded.sort()).toEqual(['cidrcontains', 'plantimestamp', 'urldecode']);
});
