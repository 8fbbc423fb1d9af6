/** What the lists alone prove. It settles the commonest change, a list that grew or shrank, without a search. */
import { AXES, isSubset, type Element, type Statement, type Test } from '../statement';
import type { Budget } from './search';

export function isPlainlyCovered(statement: Statement, exclusions: Statement[], budget: Budget): boolean {
  return exclusions.some((exclusion) => {
    budget.spend(2 + (exclusion.tests.length * statement.tests.length) / 10);
    return (
      AXES.every((axis) => liesWithin(statement[axis], exclusion[axis])) &&
      exclusion.tests.every((theirs) => statement.tests.some((own) => implies(own, theirs)))
    );
  });
}

/** Holds even where we cannot tell what the values mean. */
export function implies(test: Test, other: Test): boolean {
  if (test.subject !== other.subject) return false;
  if (!test.operator) return test.key === other.key;
  return test.operator.negated ? isSubset(other.values, test.values) : isSubset(test.values, other.values);
}

function liesWithin(element: Element | undefined, other: Element | undefined): boolean {
  if (!other) return true;
  if (element?.negated !== other.negated) return false;
  return other.negated ? isSubset(other.entries, element.entries) : isSubset(element.entries, other.entries);
}
