/** The callers worth trying: each one named, an unnamed role in each named account, and strangers. */
import { hasKey, type Entry, type Statement } from '../statement';
import { FRESH_RUN } from './glob';
import type { Reading } from './search';

export interface Caller {
  /** For the witness. */
  word: string;
  /** The entry that names it, if any. */
  key?: string;
  /** The entry that names its account. */
  account?: string;
}

const STRANGERS: Caller[] = [
  { word: `AWS arn:aws:iam::${FRESH_RUN}:role/${FRESH_RUN}` },
  { word: `Service ${FRESH_RUN}.amazonaws.com` },
];

/** The key of the account that an entry is in, or names. */
export function accountOf({ key }: Entry): string | undefined {
  const [, partition, account] = /^AWS arn:([^:]+):(?:iam|sts)::(\d{12}):/.exec(key) ?? [];
  return account && `AWS arn:${partition}:iam::${account}:root`;
}

export function isEveryone({ key }: Entry): boolean {
  return key === '*' || key === 'AWS *';
}

export function callerOf(entry: Entry): Caller {
  const account = accountOf(entry);
  if (account !== entry.key) return { word: entry.key, key: entry.key, account };
  return { word: account.replace(/root$/, () => `role/${FRESH_RUN}`), key: account, account };
}

/** Naming someone in a positive exclusion only makes that exclusion match, so such names need no trying. */
export function callersFor(target: Statement, exclusions: Statement[]): Caller[] {
  const own = target.principal?.negated === false ? target.principal.entries : undefined;
  const spared = exclusions.flatMap(({ principal }) => (principal?.negated ? principal.entries : []));
  const strangers = !own || own.some(isEveryone) ? STRANGERS : [];
  return strangers.concat([...(own ?? []), ...spared].filter((entry) => !isEveryone(entry)).map(callerOf));
}

export function appliesTo({ principal, effect }: Statement, caller: Caller, { principals }: Reading): boolean {
  if (!principal) return true;
  const lists = (key: string | undefined): boolean => key !== undefined && hasKey(principal.entries, key);
  const needsName = principal.negated ? principals.startsWith('strict') : principals === 'named' && effect === 'Allow';
  const listed =
    lists('*') ||
    (lists('AWS *') && (principals !== 'strict' || caller.word.startsWith('AWS '))) ||
    lists(caller.key) ||
    (!needsName && lists(caller.account));
  return listed !== principal.negated;
}
