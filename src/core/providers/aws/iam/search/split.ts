/** Cuts a statement down to the entries that make a difference, so that one added action is one row. */
import { groupBy } from '../../../../base/collections';
import { splitsByValue } from '../operators';
import { AXES, elementOf, withElement, withTest, withValues } from '../statement';
import type { Axis, Entry, Statement } from '../statement';
import { exclusionFilter } from './axes';
import { isPlainlyCovered } from './cover';
import { findRequest } from './request';
import type { Search } from './search';

/** The requests that `statement` matches and none of the `exclusions` does. */
export interface RequestSet {
  statement: Statement;
  exclusions: Statement[];
}

/** The parts in which every entry has a request that no exclusion matches. Together they hold all such requests. */
export function* openParts(
  statement: Statement,
  exclusions: Statement[],
  search: Search,
  depth = 0,
): Generator<Statement> {
  const axis = AXES[depth];
  if (isPlainlyCovered(statement, exclusions, search.budget)) return;
  if (exclusions.length === 0) yield statement;
  else if (!axis) {
    if (isOpen(statement, exclusions, search)) yield withOpenValues(statement, exclusions, search);
  } else {
    for (const part of partsAlong(axis, { statement, exclusions }, search)) {
      yield* openParts(part.statement, part.exclusions, search, depth + 1);
    }
  }
}

function isOpen(statement: Statement, exclusions: Statement[], search: Search): boolean {
  return (
    !isPlainlyCovered(statement, exclusions, search.budget) && findRequest(statement, exclusions, search) !== 'none'
  );
}

/** Entries that meet the same exclusions stay together. */
function* partsAlong(axis: Axis, requestSet: RequestSet, search: Search): Generator<RequestSet> {
  const { statement, exclusions } = requestSet;
  const element = statement[axis];
  const entries = element?.negated ? noLongerSpared(axis, requestSet, search) : element?.entries;
  if (!entries) return yield requestSet;
  const exclusionsOf = exclusionFilter(axis, exclusions, search);
  search.budget.spend(5 * exclusions.length);
  const numbers = new Map(exclusions.map((exclusion, at) => [exclusion, at]));
  const groups = groupBy(
    entries.map((entry) => ({ entry, met: exclusionsOf(entry) })),
    ({ entry, met }) => met?.map((exclusion) => numbers.get(exclusion)).join() ?? entry,
  );
  for (const group of groups.values()) {
    const { met } = group[0];
    const isWhole = group.length === entries.length && !element?.negated;
    const part = isWhole ? statement : withElement(statement, axis, elementOf(group.map(({ entry }) => entry)));
    if (!isWhole) search.budget.spend(20 + part.key.length / 20);
    if (met || isOpen(part, exclusions, search)) {
      yield { statement: part, exclusions: met ?? exclusions };
    }
  }
}

/** The entries that a Not list has dropped. Undefined unless they account for the whole gain. */
function noLongerSpared(axis: Axis, { statement, exclusions }: RequestSet, search: Search): Entry[] | undefined {
  const dropped = exclusions
    .flatMap((exclusion) => (exclusion[axis]?.negated ? exclusion[axis].entries : []))
    .filter((entry) => !isOpen(withElement(statement, axis, elementOf([entry])), [statement], search));
  if (dropped.length === 0) return undefined;
  const rest = withElement(statement, axis, elementOf(dropped.concat(statement[axis]?.entries ?? []), true));
  return isOpen(rest, exclusions, search) ? undefined : elementOf(dropped).entries;
}

function withOpenValues(statement: Statement, exclusions: Statement[], search: Search): Statement {
  return statement.tests.reduce((narrowed, test) => {
    const isTested = (exclusion: Statement): boolean => exclusion.tests.some(({ name }) => name === test.name);
    if (test.values.length === 1 || !splitsByValue(test.operator) || !exclusions.some(isTested)) return narrowed;
    const open = test.values.filter((value) =>
      isOpen(withTest(narrowed, test, withValues(test, [value])), exclusions, search),
    );
    return open.length === 0 ? narrowed : withTest(narrowed, test, withValues(test, open));
  }, statement);
}
