/**
 * What one context key may hold: nothing, one value, or a set. A test whose outcome is not certain is taken to go
 * whichever way helps to find a witness, so no proof rests on it. The evaluator then checks the witness.
 */
import { variablesIn, type Variable } from '../pattern';
import type { Statement, Test } from '../statement';
import type { Choice } from './axes';
import { implies } from './cover';
import type { Search } from './search';
import { isClear, isClearAmong, sampleValues, type ConditionGoal } from './values';

type Truth = boolean | undefined;

interface Outcome {
  words: string[];
  /** One for each test. */
  truths: Truth[];
}

export function* contextChoices(
  name: string,
  target: Statement,
  exclusions: Statement[],
  search: Search,
): Generator<Choice> {
  const own = target.tests.filter((test) => test.name === name);
  const theirs = exclusions.map(({ tests }) => tests.filter((test) => test.name === name));
  const tests = own.concat(theirs.flat());
  search.budget.spend(10 + 2 * exclusions.length + tests.reduce((sum, { values }) => sum + 10 + values.length, 0));
  for (const { words, truths } of outcomes(tests, own.length, search)) {
    search.budget.spend(exclusions.length + tests.length);
    if (own.some((_, at) => truths[at] === false) || (words.length === 0 && needsVariable(target, name))) continue;
    const truthOf = new Map(tests.map((test, at) => [test, truths[at]]));
    const holds = (test: Test): boolean => truthOf.get(test) ?? own.some((mine) => implies(mine, test));
    yield { words, exclusions: exclusions.filter((_, at) => theirs[at]?.every(holds)) };
  }
}

/** A pattern whose variable has no value matches nothing. */
function needsVariable({ resource, key }: Statement, name: string): boolean {
  if (!key.includes('${') || resource?.negated !== false) return false;
  const isNeeded = (variable: Variable): boolean => variable.name === name && variable.fallback === undefined;
  return resource.entries.every((entry) => variablesIn(entry.key).some(isNeeded));
}

function* outcomes(tests: Test[], ownCount: number, search: Search): Generator<Outcome> {
  yield { words: [], truths: tests.map(whenMissing) };
  const holdsSets = tests.some(({ operator }) => operator?.set);
  const clear = tests.map((test) => (isClearAmong(test, tests) ? test : undefined));
  // Tests that take the key for another type than the first one does stay uncertain.
  const family = clear.find((test) => test && test.operator.family !== 'null')?.operator.family ?? 'text';
  const conditionGoals: ConditionGoal[] = [];
  const places = clear.map((test, at) => {
    if (test?.operator.family !== family) return -1;
    const isOwn = at < ownCount;
    return conditionGoals.push({ test, isOwn, required: isOwn && (!holdsSets || test.operator.set === 'all') }) - 1;
  });
  const singles = new Map<string, Outcome>();
  for (const { word, matches } of sampleValues(family, conditionGoals, search)) {
    const truths = clear.map((test, at) => {
      if (test?.operator.family === 'null') return test.values.some(({ text }) => text === 'false');
      const match = matches[places[at] ?? -1];
      return match === undefined ? undefined : match !== test?.operator.negated;
    });
    const outcome = { words: [word], truths };
    if (holdsSets && !singles.has(truths.join())) singles.set(truths.join(), outcome);
    yield outcome;
  }
  if (holdsSets) yield* severalValues([...singles.values()], tests, search);
}

function whenMissing(test: Test): Truth {
  const { operator } = test;
  if (!operator) return undefined;
  if (operator.family === 'null') return isClear(test) ? test.values.some(({ text }) => text === 'true') : undefined;
  if (operator.set === 'any') return operator.ifExists ? undefined : false;
  return operator.set === 'all' || operator.ifExists || operator.negated;
}

/** Grows sets by one value at a time, for as long as that gives the tests a new outcome. */
function* severalValues(singles: Outcome[], tests: Test[], { budget }: Search): Generator<Outcome> {
  const seen = new Set(singles.map(({ truths }) => truths.join()));
  const queue = [...singles];
  for (const set of queue) {
    for (const single of singles) {
      budget.spend(5 + 2 * tests.length);
      const truths = tests.map((test, at) => combine(test, set.truths[at], single.truths[at]));
      if (seen.has(truths.join())) continue;
      seen.add(truths.join());
      const outcome = { words: [...set.words, ...single.words], truths };
      queue.push(outcome);
      yield outcome;
    }
  }
}

function combine({ operator }: Test, soFar: Truth, next: Truth): Truth {
  if (operator?.family === 'null') return soFar;
  // AWS does not say what an operator without a set prefix makes of several values.
  if (!operator?.set || soFar === undefined) return undefined;
  return operator.set === 'any' ? soFar || next : soFar && next;
}
