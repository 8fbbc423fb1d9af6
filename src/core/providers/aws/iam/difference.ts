/** Compares two sets of statements by what they decide. */
import type { Catalogue } from './catalogue';
import { allowedAccounts, otherReadings, NAMED_READING } from './readings';
import { findGains, type Gains } from './search/gains';
import { Budget, type Reading } from './search/search';
import type { Statement } from './statement';
import type { Access } from '../../../model/access';

export interface Difference {
  access: Access;
  reason?: string;
  gains: Gains;
  /** Found as gains from the new policy to the old. */
  losses: Gains;
}

/** For each direction. A step is about one test of one pattern. */
export const STEP_BUDGET = 6_000_000;

const GAP_REASONS = {
  steps: 'The policies are too complex for Plansift to compare.',
  doubt: 'The answer depends on a policy variable, or on a condition whose behaviour is not documented.',
};

export function differenceOf(
  before: Statement[],
  after: Statement[],
  { catalogue, resourceType }: { catalogue?: Catalogue; resourceType?: string },
): Difference {
  const [up, down] = [new Budget(STEP_BUDGET), new Budget(STEP_BUDGET)];
  const gainsUnder = (unconfirmed?: Reading): Gains =>
    findGains({ from: before, to: after }, { budget: up, catalogue, unconfirmed });
  const lossesUnder = (unconfirmed?: Reading): Gains =>
    findGains({ from: after, to: before }, { budget: down, catalogue, unconfirmed });

  let [gains, losses] = [gainsUnder(), lossesUnder()];
  const accounts = [allowedAccounts(before), allowedAccounts(after)] as const;
  const keepsAnAccount = [...accounts[0]].some((account) => accounts[1].has(account));
  if (keepsAnAccount || (isEmpty(gains) && isEmpty(losses) && accounts.some(({ size }) => size > 0))) {
    if (isEmpty(gains)) gains = gainsUnder(NAMED_READING);
    if (isEmpty(losses)) losses = lossesUnder(NAMED_READING);
  }
  const difference = judged(gains, losses);
  if (difference.access !== 'same') return difference;

  for (const { reading, reason } of otherReadings(before.concat(after), resourceType)) {
    const otherwise = judged(gainsUnder(reading), lossesUnder(reading));
    if (otherwise.access !== 'same') return { ...otherwise, access: 'undecided', reason: otherwise.reason ?? reason };
  }
  return difference;
}

function isEmpty({ found, gap }: Gains): boolean {
  return found.length === 0 && !gap;
}

/** `wider` needs a gain and a proof that nothing is lost. */
function judged(gains: Gains, losses: Gains): Difference {
  const gap = [gains, losses].find(({ found, gap }) => found.length === 0 && gap)?.gap;
  if (gap) return { access: 'undecided', reason: GAP_REASONS[gap], gains, losses };
  if (isEmpty(gains)) return { access: isEmpty(losses) ? 'same' : 'narrower', gains, losses };
  return { access: isEmpty(losses) ? 'wider' : 'mixed', gains, losses };
}
