/**
 * A lenient reading of a policy, for findings. Unlike a comparison, which must understand all of a policy, a finding
 * needs only one statement that it can be sure of; statements with an unknown or hidden element are left out.
 */
import { matchesWildcard } from '../../../base/wildcard';
import { parseEmbeddedJson } from '../../../base/json/embedded';
import { isPlaceholder, OMITTED_KEY } from '../../../base/json/placeholder';
import { isMap, member, type Value, type ValueMap } from '../../../base/json/value';

export interface Patterns {
  patterns: string[];
  negated: boolean;
}

export interface ConditionTest {
  operator: string;
  /** In lower case. */
  key: string;
  values: string[];
}

export interface LooseStatement {
  allows: boolean;
  /** In lower case. */
  actions: Patterns;
  resources: Patterns;
  everyone: boolean;
  federated: string[];
  tests: ConditionTest[];
}

export function statementsOf(text: string | undefined): LooseStatement[] {
  const statements = member(parseEmbeddedJson(text ?? '')?.value, 'Statement');
  return [statements].flat().filter(isMap).filter(isLegible).map(readStatement);
}

function isLegible(statement: ValueMap): boolean {
  const condition = member(statement, 'Condition');
  const operators = isMap(condition) ? Object.values(condition) : [];
  if (Object.hasOwn(statement, OMITTED_KEY) || isPlaceholder(condition) || !operators.every(isMap)) return false;
  return statement.Effect === 'Allow' || statement.Effect === 'Deny';
}

function readStatement(statement: ValueMap): LooseStatement {
  const actions = patternsOf(statement, 'Action');
  const resources = patternsOf(statement, 'Resource');
  const principal = member(statement, 'Principal');
  const condition = member(statement, 'Condition');
  return {
    allows: statement.Effect === 'Allow',
    actions: { ...actions, patterns: actions.patterns.map((pattern) => pattern.toLowerCase()) },
    // A trust policy has no Resource: it is about its own role.
    resources: resources.patterns.length === 0 && !resources.negated ? { patterns: ['*'], negated: false } : resources,
    everyone:
      principal === '*' || strings(member(principal, 'AWS')).includes('*') || Object.hasOwn(statement, 'NotPrincipal'),
    federated: strings(member(principal, 'Federated')),
    tests: Object.entries(isMap(condition) ? condition : {}).flatMap(([operator, keys]) =>
      Object.entries(keys as ValueMap).map(([key, values]) => ({
        operator,
        key: key.toLowerCase(),
        values: strings(values),
      })),
    ),
  };
}

function patternsOf(statement: ValueMap, element: string): Patterns {
  const negated = Object.hasOwn(statement, `Not${element}`);
  return { patterns: strings(member(statement, negated ? `Not${element}` : element)), negated };
}

function strings(value: Value | undefined): string[] {
  return [value].flat().flatMap((item) => (item === undefined || typeof item === 'object' ? [] : [String(item)]));
}

export function covers({ patterns, negated }: Patterns, name: string): boolean {
  return patterns.some((pattern) => matchesWildcard(pattern, name)) !== negated;
}
