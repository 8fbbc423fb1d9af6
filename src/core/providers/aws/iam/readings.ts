/** The other ways to read a policy. A difference under any of them rules out `same`. */
import { USUAL_READING, type Reading } from './search/search';
import { accountOf, isEveryone } from './search/principals';
import type { Statement } from './statement';

export interface OtherReading {
  reading: Reading;
  reason: string;
}

const STARS = 'They differ only if a * in a resource stops at a colon, which AWS does not document.';
const PRINCIPALS = 'They name principals in different forms, which not every service takes as equal.';
const TYPES = 'They differ only for a context value that is not written as the type that its condition tests.';

/** In the owner's account a named role needs no identity policy, so naming it grants more than its account does. */
export const NAMED_READING: Reading = { ...USUAL_READING, principals: 'named' };

/** Only those that could make a difference to these statements. */
export function otherReadings(statements: Statement[], resourceType: string | undefined): OtherReading[] {
  const readings: OtherReading[] = [];
  const add = (change: Partial<Reading>, reason: string): void => {
    readings.push({ reading: { ...USUAL_READING, ...change }, reason });
  };
  if (statements.some(({ resource }) => resource?.entries.some(({ key }) => key !== '*' && /[*?]/.test(key)))) {
    add({ stars: 'sixth-field' }, STARS);
    add({ stars: 'segment-end' }, STARS);
  }
  if (statements.some(({ principal }) => principal?.negated || principal?.entries.some(isEveryone))) {
    const isBucket = resourceType === 'aws_s3_bucket_policy' || resourceType === 'aws_s3_bucket';
    add({ principals: isBucket ? 'strict-s3' : 'strict' }, PRINCIPALS);
  }
  if (statements.some(({ tests }) => tests.some(({ operator }) => operator && operator.family !== 'text'))) {
    add({ illTyped: true }, TYPES);
  }
  return readings;
}

/** The accounts that the statements allow as a whole. */
export function allowedAccounts(statements: Statement[]): Set<string> {
  const entries = statements.flatMap(({ effect, principal }) =>
    effect === 'Allow' && principal?.negated === false ? principal.entries : [],
  );
  return new Set(entries.filter((entry) => accountOf(entry) === entry.key).map(({ key }) => key));
}
