/** Cuts a statement down to the entries that make a difference, so that one added action is one row. */
import { groupBy } from '../../../../base/collections';
import { splitsByValue } from '../operators';
import { AXES, elementOf, withElement, withTest, withValues } from '../statement';
import type { Axis, Entry, Statement } from '../statement';
import { rivalFilter } from './axes';
import { isPlainlyCovered } from './cover';
import { findRequest } from './request';
import type { Search } from './search';

/** A statement or a part of one, and the statements that would keep its requests from counting. */
export interface Cell {
  statement: Statement;
  rivals: Statement[];
}

/** The parts in which every entry has a request that no rival matches. Together they hold all such requests. */
export function* openParts(statement: Statement, rivals: Statement[], search: Search, depth = 0): Generator<Statement> {
  const axis = AXES[depth];
  if (isPlainlyCovered(statement, rivals, search.budget)) return;
  if (rivals.length === 0) yield statement;
  else if (!axis) {
    if (isOpen(statement, rivals, search)) yield withOpenValues(statement, rivals, search);
  } else {
    for (const part of partsAlong(axis, { statement, rivals }, search)) {
      yield* openParts(part.statement, part.rivals, search, depth + 1);
    }
  }
}

function isOpen(statement: Statement, rivals: Statement[], search: Search): boolean {
  return !isPlainlyCovered(statement, rivals, search.budget) && findRequest(statement, rivals, search) !== 'none';
}

/** Entries that meet the same rivals stay together. */
function* partsAlong(axis: Axis, cell: Cell, search: Search): Generator<Cell> {
  const { statement, rivals } = cell;
  const element = statement[axis];
  const entries = element?.negated ? noLongerSpared(axis, cell, search) : element?.entries;
  if (!entries) return yield cell;
  const rivalsOf = rivalFilter(axis, rivals, search);
  search.budget.spend(5 * rivals.length);
  const numbers = new Map(rivals.map((rival, at) => [rival, at]));
  const groups = groupBy(
    entries.map((entry) => ({ entry, met: rivalsOf(entry) })),
    ({ entry, met }) => met?.map((rival) => numbers.get(rival)).join() ?? entry,
  );
  for (const group of groups.values()) {
    const { met } = group[0];
    const isWhole = group.length === entries.length && !element?.negated;
    const part = isWhole ? statement : withElement(statement, axis, elementOf(group.map(({ entry }) => entry)));
    if (!isWhole) search.budget.spend(20 + part.key.length / 20);
    if (met || isOpen(part, rivals, search)) {
      yield { statement: part, rivals: met ?? rivals };
    }
  }
}

/** When a Not list shrinks, the news is what it dropped. Undefined unless those entries tell the whole story. */
function noLongerSpared(axis: Axis, { statement, rivals }: Cell, search: Search): Entry[] | undefined {
  const dropped = rivals
    .flatMap((rival) => (rival[axis]?.negated ? rival[axis].entries : []))
    .filter((entry) => !isOpen(withElement(statement, axis, elementOf([entry])), [statement], search));
  if (dropped.length === 0) return undefined;
  const rest = withElement(statement, axis, elementOf(dropped.concat(statement[axis]?.entries ?? []), true));
  return isOpen(rest, rivals, search) ? undefined : elementOf(dropped).entries;
}

function withOpenValues(statement: Statement, rivals: Statement[], search: Search): Statement {
  return statement.tests.reduce((narrowed, test) => {
    const isTested = (rival: Statement): boolean => rival.tests.some(({ name }) => name === test.name);
    if (test.values.length === 1 || !splitsByValue(test.operator) || !rivals.some(isTested)) return narrowed;
    const open = test.values.filter((value) =>
      isOpen(withTest(narrowed, test, withValues(test, [value])), rivals, search),
    );
    return open.length === 0 ? narrowed : withTest(narrowed, test, withValues(test, open));
  }, statement);
}
