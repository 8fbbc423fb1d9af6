/**
 * Whether a condition holds for the IAM or STS request with which a policy's holder would raise its own access. The
 * holder picks the target and how to call, so a test stands in its way only if that request cannot meet it.
 */
import { matchesWildcard } from '../../../../base/wildcard';
import { isUnseen } from '../../iam/policy';
import { holdsWithoutKey, takesWildcards, type ConditionTest } from '../statements';

export interface Attempt {
  /** In lower case. */
  action: string;
  /** The keys that this request carries, each with its value. */
  context?: Record<string, string>;
}

/** Tags, which an untagged target lacks, and keys that only a service sets when it calls on its own behalf. */
const ABSENT_GLOBAL_KEY =
  /^aws:(resourcetag\/|requesttag\/|tagkeys$|source(arn|account|owner|org)|principalservicename)/;

/** The holder's own account, identity, network, time and so on, and what it passes to STS. */
function isUpToHolder(key: string, { action }: Attempt): boolean {
  if (key.startsWith('aws:')) return !ABSENT_GLOBAL_KEY.test(key);
  return key.startsWith('sts:') && action.startsWith('sts:');
}

/** `either` where the holder can make it hold or fail. An unknown value is taken to stand in its way. */
function outcome(test: ConditionTest, attempt: Attempt): boolean | 'either' | 'unknown' {
  const { operator, key, values } = test;
  const given = attempt.context?.[key];
  if (!operator) return 'unknown';
  if (given === undefined) return isUpToHolder(key, attempt) ? 'either' : holdsWithoutKey(test);
  if (operator.family === 'null') return values.includes('false');
  const matches = (value: string): boolean =>
    takesWildcards(test) ? matchesWildcard(value, given) : value.toLowerCase() === given.toLowerCase();
  if (values.some(matches)) return !operator.negated;
  return values.some(isUnseen) ? 'unknown' : operator.negated;
}

export function canMeet(tests: ConditionTest[], attempt: Attempt): boolean {
  return tests.map((test) => outcome(test, attempt)).every((each) => each === true || each === 'either');
}

export function cannotAvoid(tests: ConditionTest[], attempt: Attempt): boolean {
  return tests.map((test) => outcome(test, attempt)).every((each) => each === true || each === 'unknown');
}
