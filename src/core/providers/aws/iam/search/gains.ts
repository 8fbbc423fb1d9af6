/**
 * Finds the gains from one policy to another: requests whose decision goes up in the order deny, none, allow.
 * That happens in two ways only: a new Allow matches where no old Allow and no new Deny does, or an old Deny matches
 * where no new Deny does.
 */
import { mergeStatements } from '../canonical';
import { unfoldAction, type Catalogue } from '../catalogue';
import type { Statement } from '../statement';
import type { Witness } from '../../../../model/access';
import { openParts, type RequestSet } from './split';
import { Budget, OutOfSteps, USUAL_READING, type Reading, type Search } from './search';
import { isClear } from './values';
import { isSafeToShow, witnessFor, witnessWithCurrentAction, type PolicyPair } from './witness';

export interface Gain {
  /** An Allow that came or a Deny that went, cut down to what is new. */
  statement: Statement;
  witness?: Witness;
}

export interface Gains {
  found: Gain[];
  /** Gains if their own conditions can hold, which we cannot tell. They belong in the table, but prove nothing. */
  unproven?: Gain[];
  /** Why there may be more. Without it, there is proof that there are none. */
  gap?: 'steps' | 'doubt';
}

export interface GainOptions {
  budget: Budget;
  catalogue?: Catalogue;
  /** Search under this reading and skip the evaluator, which knows only the usual one. */
  unconfirmed?: Reading;
}

type Confirmed = RequestSet & { witness?: Witness };

/** Of the steps that are left, so that one hard statement leaves some for the others. */
const SHARE_OF_ONE_STATEMENT = 0.7;
/** For choosing witnesses from the catalogue. They never change the answer, so they do not share its budget. */
const WORDING_STEPS = 2_000_000;

export function findGains(pair: PolicyPair, { budget, catalogue, unconfirmed }: GainOptions): Gains {
  const requestSets: Confirmed[] = [];
  const unproven: Gain[] = [];
  let gap: Gains['gap'];
  for (const { statement, exclusions } of candidateGains(pair)) {
    const allowance = budget.left * SHARE_OF_ONE_STATEMENT;
    const search = { reading: unconfirmed ?? USUAL_READING, budget: new Budget(allowance) };
    const ended = withinBudget(() => {
      search.budget.spend(exclusions.length);
      for (const part of openParts(statement, exclusions, search)) {
        const requestSet = { statement: part, exclusions };
        const witness = unconfirmed ? undefined : witnessFor(requestSet, pair, search);
        if (witness === 'doubt') {
          gap ??= 'doubt';
          if (hasOwnDoubt(requestSet)) unproven.push({ statement: part });
        } else if (witness !== 'none') requestSets.push({ ...requestSet, witness });
      }
      return true;
    });
    budget.left -= allowance - Math.max(search.budget.left, 0);
    if (!ended || budget.left < 1) gap = 'steps';
    if (budget.left < 1) break;
  }
  return { found: rowsOf(requestSets, pair, catalogue), unproven, gap };
}

function hasOwnDoubt({ statement, exclusions }: RequestSet): boolean {
  const isShared = (name: string): boolean => exclusions.some(({ tests }) => tests.some((test) => test.name === name));
  return statement.tests.some((test) => !isClear(test) && !isShared(test.name));
}

/** Each statement that could raise a decision, with the statements that would prevent it. */
function candidateGains({ from, to }: PolicyPair): RequestSet[] {
  const only = (effect: string, statements: Statement[]): Statement[] => statements.filter((s) => s.effect === effect);
  const ask = (targets: Statement[], exclusions: Statement[]): RequestSet[] => {
    const asked = new Set(exclusions.map(({ key }) => key));
    return targets
      .filter(({ key }) => !asked.has(key) && asked.add(key))
      .map((statement) => ({ statement, exclusions }));
  };
  const denies = only('Deny', to);
  return ask(only('Allow', to), only('Allow', from).concat(denies)).concat(ask(only('Deny', from), denies));
}

function withinBudget<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof OutOfSteps) return undefined;
    throw error;
  }
}

function rowsOf(requestSets: Confirmed[], pair: PolicyPair, catalogue: Catalogue | undefined): Gain[] {
  if (requestSets.length === 0) return [];
  const byKey = new Map(requestSets.map((requestSet) => [requestSet.statement.key, requestSet]));
  const search = { reading: USUAL_READING, budget: new Budget(WORDING_STEPS) };
  return mergeStatements(requestSets.map(({ statement }) => statement)).map(({ statement, parts }) => {
    const merged = parts.flatMap(({ key }) => byKey.get(key) ?? []);
    const shown = (catalogue && withinBudget(() => withCurrentAction(merged, pair, search, catalogue))) ?? merged[0];
    return { statement, witness: shown?.witness && isSafeToShow(shown.witness, shown) ? shown.witness : undefined };
  });
}

/** Prefers a witness whose action is in the catalogue. Otherwise the first is marked `futureAction`. */
function withCurrentAction(
  requestSets: Confirmed[],
  pair: PolicyPair,
  search: Search,
  catalogue: Catalogue,
): Confirmed | undefined {
  for (const requestSet of requestSets) {
    if (!requestSet.witness || unfoldAction(requestSet.witness.action, catalogue).length > 0) return requestSet;
    const witness = witnessWithCurrentAction(requestSet, pair, search, catalogue);
    if (witness) return { ...requestSet, witness };
  }
  const [first] = requestSets;
  return first?.witness && { ...first, witness: { ...first.witness, futureAction: true } };
}
