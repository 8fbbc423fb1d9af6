/** What the known parts of a policy allow that an older policy does not. The unknown parts may add to it, or deny it. */
import { holdsPlaceholder } from '../../../base/json/placeholder';
import type { Permission } from '../../../model/access';
import { mostOf } from './bounds';
import { canMatch } from './canonical';
import type { PolicyContext } from './compare';
import { STEP_BUDGET } from './difference';
import { tableOf } from './permissions';
import { isPolicyText, parsePolicy } from './policy';
import { findGains } from './search/gains';
import { Budget } from './search/search';
import { AXES, elementOf, statementOf, type Statement, type StatementParts } from './statement';

export function knownGains(before: string | undefined, after: string, context: PolicyContext): Permission[] {
  const allowsOf = (text: string | undefined): Statement[] => {
    const policy = isPolicyText(text) ? parsePolicy(text, context.partition) : undefined;
    return policy?.valid ? policy.statements.filter((each) => each.effect === 'Allow' && canMatch(each)) : [];
  };
  const olds = mostOf(allowsOf(before));
  const budget = new Budget(STEP_BUDGET);
  const found = allowsOf(after).flatMap((statement) => {
    const { known, unknown } = splitByKnown(statement);
    if (!known.action) return [];
    // An unknown value is taken to be what the old policy had in its place, so it never counts as a gain by itself.
    const from = olds.map((old) => withoutParts(old, unknown));
    return findGains({ from, to: [known] }, { budget }).found.map(({ statement: gain }) => ({
      statement: statementOf({ ...gain, ...unknown, tests: gain.tests.concat(unknown.tests) }),
    }));
  });
  return tableOf({ access: 'undecided', gains: { found }, losses: { found: [] } }, context.catalogue).gained;
}

type UnknownParts = Pick<StatementParts, 'action' | 'resource' | 'principal' | 'tests' | 'unseen'>;

/** A positive list keeps its known entries. A list without any, or a negated one, is unknown as a whole. */
function splitByKnown(statement: Statement): { known: Statement; unknown: UnknownParts } {
  const isKnown = ({ key }: { key: string }): boolean => !holdsPlaceholder(key);
  const known: StatementParts = { ...statement, unseen: undefined, tests: [] };
  const unknown: UnknownParts = { tests: [], unseen: statement.unseen };
  for (const axis of AXES) {
    const element = statement[axis];
    if (!element || isKnown(element)) continue;
    const entries = element.negated ? [] : element.entries.filter(isKnown);
    known[axis] = entries.length > 0 ? elementOf(entries) : undefined;
    if (entries.length === 0) unknown[axis] = element;
  }
  for (const test of statement.tests) (isKnown(test) ? known : unknown).tests.push(test);
  return { known: statementOf(known), unknown };
}

function withoutParts(statement: Statement, unknown: UnknownParts): Statement {
  const members = typeof unknown.unseen === 'object' ? unknown.unseen : {};
  const isLeft = ({ name }: { name: string }): boolean =>
    !('Condition' in members) && !unknown.tests.some((test) => test.name === name);
  const parts: StatementParts = { ...statement, tests: statement.tests.filter(isLeft) };
  for (const axis of AXES) if (unknown[axis]) parts[axis] = undefined;
  if ('Principal' in members || 'NotPrincipal' in members) parts.principal = undefined;
  return statementOf(parts);
}
