/** A parsed statement. Each part keeps the author's spelling, beside a `key` that is equal for equal meanings. */
import { fingerprint, type Value, type ValueMap } from '../../../base/json/value';
import type { Operator } from './operators';

export type Effect = 'Allow' | 'Deny';

export const AXES = ['action', 'resource', 'principal'] as const;
export type Axis = (typeof AXES)[number];

export interface Entry {
  text: string;
  key: string;
  /** A principal's type. The bare `"*"` has none. */
  type?: string;
  /** A condition value that was not written as a string. */
  unquoted?: Value;
}

/** `Action` or `NotAction`, and so on. The entries are sorted by key, without repeats. */
export interface Element {
  negated: boolean;
  entries: Entry[];
  key: string;
}

/** One operator on one context key. */
export interface Test {
  operatorName: string;
  /** Undefined if we do not know it. */
  operator: Operator | undefined;
  /** The context key as spelled. It is undefined where a placeholder stands for all of the operator's keys. */
  contextKey: string | undefined;
  /** The context key in lower case. */
  name: string;
  values: Entry[];
  /** Equal for tests that differ at most in their values. */
  subject: string;
  key: string;
}

export interface StatementParts {
  /** Missing, like `action`, only where a placeholder stands for it. */
  effect?: Effect;
  sid?: string;
  action?: Element;
  /** A missing element matches everything. */
  resource?: Element;
  principal?: Element;
  /** Sorted by key, without repeats. */
  tests: Test[];
  /** Whether `${…}` is substituted. */
  variables: boolean;
  /** Placeholders: for the whole statement, or for some of its members. */
  unseen?: string | ValueMap;
}

export interface Statement extends StatementParts {
  key: string;
}

const SHORT_LIST = 12;

function byKey(a: { key: string }, b: { key: string }): number {
  return a.key < b.key ? -1 : a.key > b.key ? 1 : 0;
}

/** Sorted by key. Of equal ones the first stays. */
export function distinct<T extends { key: string }>(items: T[]): T[] {
  if (items.length < 2) return items;
  const sorted = items.length > SHORT_LIST ? items.toSorted(byKey) : insertionSorted(items);
  const isFirst = (item: T, at: number): boolean => at === 0 || item.key !== sorted[at - 1]?.key;
  return sorted.every(isFirst) ? sorted : sorted.filter(isFirst);
}

/** Nearly all lists are short, and for those the built-in sort spends most of its time setting up. */
function insertionSorted<T extends { key: string }>(items: T[]): T[] {
  const sorted = items.slice();
  for (let next = 1; next < sorted.length; next++) {
    const item = sorted[next] as T;
    let at = next;
    for (; at > 0 && (sorted[at - 1] as T).key > item.key; at--) sorted[at] = sorted[at - 1] as T;
    sorted[at] = item;
  }
  return sorted;
}

/** `whole` is sorted by key. */
export function isSubset(part: Entry[], whole: Entry[]): boolean {
  return part.length <= whole.length && part.every(({ key }) => hasKey(whole, key));
}

/** The entries are sorted by key. */
export function hasKey(entries: { key: string }[], key: string): boolean {
  let [low, high] = [0, entries.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((entries[middle]?.key ?? key) < key) low = middle + 1;
    else high = middle;
  }
  return entries[low]?.key === key;
}

/** Lengths delimit the keys, since a key may hold any character. */
export function joinKeys(items: { key: string }[]): string {
  let joined = '';
  for (const { key } of items) joined += `${key.length}:${key}`;
  return joined;
}

export function elementOf(entries: Entry[], negated = false): Element {
  const sorted = distinct(entries);
  return { negated, entries: sorted, key: (negated ? '!' : '=') + joinKeys(sorted) };
}

export function withValues(test: Omit<Test, 'values' | 'key'>, values: Entry[]): Test {
  const { operatorName, operator, contextKey, name, subject } = test;
  const sorted = distinct(values);
  return { operatorName, operator, contextKey, name, subject, values: sorted, key: subject + joinKeys(sorted) };
}

export function statementOf(parts: StatementParts): Statement {
  const { effect, sid, action, resource, principal, variables, unseen } = parts;
  const tests = distinct(parts.tests);
  const elements = `${action?.key ?? ''};${resource?.key ?? ''};${principal?.key ?? ''}`;
  const key = `${effect};${elements};${joinKeys(tests)};${unseen === undefined ? '' : fingerprint(unseen)}`;
  return { effect, sid, action, resource, principal, tests, variables, unseen, key };
}

export function withElement(statement: Statement, axis: Axis, element: Element | undefined): Statement {
  return statementOf({ ...statement, [axis]: element });
}

export function withTest(statement: Statement, old: Test, test: Test): Statement {
  return statementOf({ ...statement, tests: statement.tests.map((each) => (each === old ? test : each)) });
}
