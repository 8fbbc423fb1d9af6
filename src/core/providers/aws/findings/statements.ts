/**
 * A lenient reading of a policy, for findings. Unlike a comparison, which must understand all of a policy, a finding
 * needs only one statement that it can be sure of.
 */
import { parseEmbeddedJson } from '../../../base/json/embedded';
import { exactDigits, holdsPlaceholder, isPlaceholder, OMITTED_KEY } from '../../../base/json/placeholder';
import { isMap, member, type Value, type ValueMap } from '../../../base/json/value';
import { matchesWildcard } from '../../../base/wildcard';
import { operatorNamed, type Operator } from '../iam/operators';
import { isUnseen } from '../iam/policy';

export interface Patterns {
  patterns: string[];
  negated: boolean;
}

export interface ConditionTest {
  /** Undefined if IAM has no such operator. */
  operator: Operator | undefined;
  /** In lower case. */
  key: string;
  values: string[];
}

export interface LooseStatement {
  allows: boolean;
  /** In lower case. */
  actions: Patterns;
  resources: Patterns;
  /** `unknown` where the input does not show one of its AWS principals. */
  everyone: boolean | 'unknown';
  federated: string[];
  tests: ConditionTest[];
  /** The input hides its effect or whole conditions. Whatever else is hidden reads as "everything". */
  isPartial: boolean;
}

/** No account is allowed to use a wildcard for its id, but the intent is plain. */
const EVERYONE = /^(\*|arn:[^:]+:iam::\*:root)$/;
const EVERYTHING: Patterns = { patterns: ['*'], negated: false };

export function statementsOf(text: string | undefined): LooseStatement[] {
  const statements = member(parseEmbeddedJson(text ?? '')?.value, 'Statement');
  return [statements].flat().flatMap((statement) => {
    if (isUnseen(statement)) return readStatement({ [OMITTED_KEY]: statement });
    return isMap(statement) ? readStatement(statement) : [];
  });
}

function readStatement(statement: ValueMap): LooseStatement {
  const hidesMembers = Object.hasOwn(statement, OMITTED_KEY);
  const hidesEffect = isUnseen(statement.Effect) || (hidesMembers && statement.Effect === undefined);
  const { Principal: principal, Condition: condition } = statement;
  const operators = Object.entries(isMap(condition) ? condition : {});
  const actions = patternsOf(statement, 'Action') ?? (hidesMembers ? EVERYTHING : { patterns: [], negated: false });
  const named = [...strings(principal), ...strings(member(principal, 'AWS'))];
  return {
    allows: statement.Effect === 'Allow' || hidesEffect,
    actions: {
      ...actions,
      patterns: actions.patterns.map((each) => (holdsPlaceholder(each) ? each : each.toLowerCase())),
    },
    // A trust policy has no Resource: it is about its own role.
    resources: patternsOf(statement, 'Resource') ?? EVERYTHING,
    everyone:
      named.some((name) => EVERYONE.test(name)) ||
      Object.hasOwn(statement, 'NotPrincipal') ||
      (named.some(isUnseen) || (hidesMembers && principal === undefined) ? 'unknown' : false),
    federated: strings(member(principal, 'Federated')),
    tests: operators.flatMap(([name, keys]) =>
      Object.entries(isMap(keys) ? keys : {}).map(([key, values]) => ({
        operator: operatorNamed(name),
        key: key.toLowerCase(),
        values: strings(values),
      })),
    ),
    isPartial:
      hidesMembers ||
      (statement.Effect !== 'Allow' && statement.Effect !== 'Deny') ||
      isPlaceholder(condition) ||
      operators.some(([, keys]) => !isMap(keys) || Object.hasOwn(keys, OMITTED_KEY)),
  };
}

function patternsOf(statement: ValueMap, element: string): Patterns | undefined {
  const negated = Object.hasOwn(statement, `Not${element}`);
  const listed = member(statement, negated ? `Not${element}` : element);
  return listed === undefined ? undefined : { patterns: strings(listed), negated };
}

function strings(value: Value | undefined): string[] {
  return [value]
    .flat()
    .flatMap((item) => (item === undefined || typeof item === 'object' ? [] : [exactDigits(item) ?? String(item)]));
}

export function covers({ patterns, negated }: Patterns, name: string): boolean {
  return patterns.some((pattern) => matchesWildcard(pattern, name)) !== negated;
}

export function takesWildcards({ operator }: ConditionTest): boolean {
  return operator?.relation === 'like' || operator?.relation === 'arn';
}

/** Whether it holds for a request that lacks the key. */
export function holdsWithoutKey({ operator, values }: ConditionTest): boolean {
  if (!operator) return false;
  if (operator.family === 'null') return values.includes('true');
  return operator.ifExists || operator.set === 'all' || (operator.negated && !operator.set);
}
