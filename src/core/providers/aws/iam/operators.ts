/** The condition operators. */

export type Family = 'text' | 'bool' | 'number' | 'date' | 'address' | 'binary' | 'null';
export type Relation = 'equals' | 'ignore-case' | 'like' | 'arn' | '<' | '<=' | '>' | '>=';

export interface Operator {
  family: Family;
  relation: Relation;
  /** The values mean "none of". */
  negated: boolean;
  ifExists: boolean;
  set?: 'any' | 'all';
  /** Equal for operators that mean the same, given values in canonical form. */
  key: string;
}

const ordered = (name: string, family: Family): [string, Family, Relation, string?][] => [
  [`${name}Equals`, family, 'equals', `${name}NotEquals`],
  [`${name}LessThan`, family, '<'],
  [`${name}LessThanEquals`, family, '<='],
  [`${name}GreaterThan`, family, '>'],
  [`${name}GreaterThanEquals`, family, '>='],
];

/** Name, family, relation, and the name of the negation. */
const BASES: [string, Family, Relation, string?][] = [
  ['StringEquals', 'text', 'equals', 'StringNotEquals'],
  ['StringEqualsIgnoreCase', 'text', 'ignore-case', 'StringNotEqualsIgnoreCase'],
  ['StringLike', 'text', 'like', 'StringNotLike'],
  ['ArnEquals', 'text', 'arn', 'ArnNotEquals'],
  ['ArnLike', 'text', 'arn', 'ArnNotLike'],
  ['Bool', 'bool', 'equals'],
  ['BinaryEquals', 'binary', 'equals'],
  ['IpAddress', 'address', 'equals', 'NotIpAddress'],
  ...ordered('Numeric', 'number'),
  ...ordered('Date', 'date'),
];

const PREFIXES = [
  ['', undefined],
  ['ForAnyValue:', 'any'],
  ['ForAllValues:', 'all'],
] as const;

const OPERATORS = new Map<string, Operator>([
  ['Null', { family: 'null', relation: 'equals', negated: false, ifExists: false, key: 'null' }],
]);

function register(name: string, family: Family, relation: Relation, negated: boolean): void {
  for (const [prefix, set] of PREFIXES) {
    for (const suffix of ['', 'IfExists']) {
      // These hold for a missing key already, so the suffix adds nothing.
      const ifExists = suffix !== '' && !(set === 'all' || (negated && !set));
      const key = [set, family, relation === 'like' ? 'equals' : relation, negated, ifExists].join();
      OPERATORS.set(prefix + name + suffix, { family, relation, negated, ifExists, set, key });
    }
  }
}

for (const [name, family, relation, negation] of BASES) {
  register(name, family, relation, false);
  if (negation) register(negation, family, relation, true);
}

export function operatorNamed(name: string): Operator | undefined {
  return OPERATORS.get(name);
}

/** Whether a test with several values is the OR of one test for each. */
export function splitsByValue(operator: Operator | undefined): boolean {
  return operator !== undefined && !operator.negated && operator.set !== 'all';
}
