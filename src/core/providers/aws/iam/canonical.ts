/** The canonical form: statements without order or repeats, merged wherever they differ in one list that is an OR. */
import { groupBy } from '../../../base/collections';
import { splitsByValue } from './operators';
import { AXES, distinct, elementOf, joinKeys, withElement, withTest, withValues } from './statement';
import type { Axis, Statement, Test } from './statement';

/** A statement, and those that it stands for. */
export interface Merged {
  statement: Statement;
  parts: Statement[];
}

/** One list on which statements can be merged. */
interface MergeableList {
  /** Equal for statements that differ only here. Undefined if this one cannot be merged here. */
  rest(statement: Statement): string | undefined;
  join(first: Statement, all: Statement[]): Statement;
}

/** Keeps the work linear where a statement has very many tests. */
const MOST_VALUE_LISTS = 32;

export function canonicalStatements(statements: Statement[]): Statement[] {
  return distinct(mergeStatements(statements.filter(canMatch)).map(({ statement }) => statement));
}

/** Whether the two hold the same statements, apart from order, repeats and spelling. */
export function sameStatements(before: Statement[], after: Statement[]): boolean {
  const [these, those] = [distinct(before), distinct(after)];
  return these.length === those.length && these.every(({ key }, at) => key === those[at]?.key);
}

/** An empty list matches nothing. */
export function canMatch(statement: Statement): boolean {
  return AXES.every((axis) => statement[axis]?.entries.length !== 0);
}

/** The result does not depend on the order of the statements, and merging it again changes nothing. */
export function mergeStatements(statements: Statement[]): Merged[] {
  let merged = distinct(statements).map((statement) => ({ statement, parts: [statement] }));
  const subjects = groupBy(statements.flatMap(splittableTests), (test) => test.subject);
  const shared = [...subjects.keys()].sort().slice(0, MOST_VALUE_LISTS);
  const lists = [...AXES.map(elementList), ...shared.map(valueList)];
  for (let count = Infinity; merged.length > 1 && merged.length < count;) {
    count = merged.length;
    for (const list of lists) merged = mergeAlong(list, merged);
  }
  return merged;
}

function mergeAlong(list: MergeableList, items: Merged[]): Merged[] {
  const groups = groupBy(items, (item) => list.rest(item.statement) ?? item);
  return [...groups.values()].map((group) => {
    if (group.length === 1) return group[0];
    const statements = group.map(({ statement }) => statement);
    return { statement: list.join(group[0].statement, statements), parts: group.flatMap(({ parts }) => parts) };
  });
}

function elementList(axis: Axis): MergeableList {
  return {
    rest(statement) {
      const element = statement[axis];
      // The bare "*" cannot be written in a list with other principals.
      if (!element || element.negated || (axis === 'principal' && element.entries[0]?.key === '*')) return undefined;
      return withElement(statement, axis, undefined).key;
    },
    join: (first, all) => withElement(first, axis, elementOf(all.flatMap((each) => each[axis]?.entries ?? []))),
  };
}

function splittableTests(statement: Statement): Test[] {
  return statement.tests.filter((test) => splitsByValue(test.operator));
}

function valueList(subject: string): MergeableList {
  const testsOf = (statement: Statement): Test[] => statement.tests.filter((test) => test.subject === subject);
  return {
    rest(statement) {
      const [test, twin] = testsOf(statement);
      if (!test || twin) return undefined;
      // The merged values keep their spelling, which means the same only under the same operator.
      return joinKeys([{ key: test.operator?.relation ?? '' }, withTest(statement, test, withValues(test, []))]);
    },
    join(first, all) {
      const test = testsOf(first)[0] as Test;
      const values = all.flatMap(testsOf).flatMap((each) => each.values);
      return withTest(first, test, withValues(test, values));
    },
  };
}
