/** The single values worth trying for one context key. */
import type { Family, Operator } from '../operators';
import { isAscii } from '../pattern';
import { pointText, spanOf, UNIT, type Scale, type Span } from '../scalars';
import type { Test } from '../statement';
import { FRESH_RUN, PatternSet, symbolsOf, type Matching } from './glob';
import type { Search } from './search';
import { sampleWords, type Sample } from './words';

/** A test whose operator and values we can reason about. */
export type ClearTest = Test & { operator: Operator };

export interface ConditionGoal {
  test: ClearTest;
  /** Whether the test belongs to the statement that must match, and not to an exclusion. */
  isOwn: boolean;
  /** Whether every value must pass it. */
  required: boolean;
}

/** Documentation addresses, for requests from nowhere in particular. */
const ELSEWHERE = ['198.51.100.1', '2001:db8::1'];

export function isClear(test: Test): test is ClearTest {
  const { operator } = test;
  if (!operator) return false;
  const { family, relation } = operator;
  return test.values.every(({ text, key }) => {
    if (family === 'null') return text === 'true' || text === 'false';
    if (family === 'bool') return /^(true|false)$/i.test(text);
    if (family !== 'text' && family !== 'binary') return spanOf(text, family) !== undefined;
    if (relation === 'arn') return symbolsOf(key).filter((symbol) => symbol === ':').length >= 5;
    return relation !== 'ignore-case' || (isAscii(text) && !text.includes("'"));
  });
}

/** A variable is one symbol, so it cannot stand in another case for a test that minds case to tell apart. */
export function isClearAmong(test: Test, others: Test[]): test is ClearTest {
  const ignoresCase = ({ operator }: Test): boolean => operator?.relation === 'ignore-case';
  const mindsCase = (other: Test): boolean => other.operator?.family === 'text' && !ignoresCase(other);
  return isClear(test) && !(ignoresCase(test) && test.key.includes('${') && others.some(mindsCase));
}

/** Each sample says for each goal whether the value is among the test's values, negation aside. */
export function* sampleValues(family: Family, conditionGoals: ConditionGoal[], search: Search): Generator<Sample> {
  if (family === 'text' || family === 'binary' || family === 'null') {
    const goals = conditionGoals.map(({ test, isOwn, required }) => ({
      set: patternsOf(test),
      wanted: test.operator.negated !== isOwn,
      required,
    }));
    return yield* sampleWords(goals, search.budget);
  }
  if (family === 'bool') {
    const read = (text: string): string => (search.reading.illTyped ? text : text.toLowerCase());
    for (const word of new Set([
      'true',
      'false',
      ...conditionGoals.flatMap(({ test }) => test.values.map(({ text }) => read(text))),
    ])) {
      yield { word, matches: conditionGoals.map(({ test }) => test.values.some(({ text }) => read(text) === word)) };
    }
  } else yield* samplePoints(family, conditionGoals, search);
  if (search.reading.illTyped) yield { word: FRESH_RUN, matches: conditionGoals.map(() => false) };
}

const sets = new WeakMap<Test, PatternSet>();

function patternsOf(test: ClearTest): PatternSet {
  let set = sets.get(test);
  if (!set) {
    const { relation } = test.operator;
    const matching: Matching = relation === 'arn' ? 'sixth-field' : relation === 'ignore-case' ? relation : 'anywhere';
    const patterns = test.values.map(({ key }) => key);
    sets.set(test, (set = new PatternSet(patterns, matching)));
  }
  return set;
}

function* samplePoints(scale: Scale, conditionGoals: ConditionGoal[], { budget }: Search): Generator<Sample> {
  const spansOf = (texts: string[]): Span[] => texts.flatMap((text) => spanOf(text, scale) ?? []);
  const spans = conditionGoals.map(({ test }) => spansOf(test.values.map(({ text }) => text)));
  const all = spans.flat();
  budget.spend(20 * all.length);
  const points =
    scale === 'address'
      ? [...spansOf(ELSEWHERE), ...all].flatMap(({ low, high }) => [low, high + 1n, low - 1n])
      : aroundBounds(all.map(({ low }) => low));
  for (const point of new Set(points)) {
    budget.spend(10 + all.length / 8);
    const word = pointText(point, scale);
    const matches = conditionGoals.map(
      ({ test }, at) => !!spans[at]?.some((span) => relates(point, test.operator, span)),
    );
    if (word !== undefined) yield { word, matches };
  }
}

/** Each bound, and a point in each gap beside one. */
function aroundBounds(points: bigint[]): bigint[] {
  const bounds = [...new Set(points)].sort((a, b) => (a < b ? -1 : 1));
  const between = bounds.map((bound, at) => {
    const gap = (bounds[at + 1] ?? bound + 2n * UNIT) - bound;
    return bound + (gap > UNIT ? UNIT : gap / 2n);
  });
  return [...bounds, ...between, (bounds[0] ?? 0n) - UNIT];
}

function relates(point: bigint, { relation }: Operator, { low, high }: Span): boolean {
  if (relation === '<') return point < low;
  if (relation === '<=') return point <= low;
  if (relation === '>') return point > low;
  if (relation === '>=') return point >= low;
  return low <= point && point <= high;
}
