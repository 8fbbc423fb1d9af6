/**
 * Finds where decisions rise from one policy to another. That happens in two ways only: a new Allow matches where no
 * old Allow and no new Deny does, or an old Deny matches where no new Deny does.
 */
import { mergeStatements } from '../canonical';
import { unfoldAction, type Catalogue } from '../catalogue';
import type { Statement } from '../statement';
import type { Witness } from '../../../../model/access';
import { openParts, type Cell } from './cells';
import { Budget, OutOfSteps, USUAL_READING, type Reading, type Search } from './search';
import { isClear } from './values';
import { isSafeToShow, witnessFor, witnessOfToday, type Step } from './witness';

export interface Rise {
  /** An Allow that came or a Deny that went, cut down to what is new. */
  statement: Statement;
  witness?: Witness;
}

export interface Rises {
  found: Rise[];
  /** Rises if their own conditions can hold, which we cannot tell. They belong in the table, but prove nothing. */
  unproven?: Rise[];
  /** Why there may be more. Without it, there is proof that there are none. */
  gap?: 'steps' | 'doubt';
}

export interface RiseOptions {
  budget: Budget;
  catalogue?: Catalogue;
  /** Takes the search's word without a witness, where the evaluator could not give one. */
  unconfirmed?: Reading;
}

type Confirmed = Cell & { witness?: Witness };

/** Of the steps that are left, so that one hard statement does not starve the rest. */
const SHARE_OF_ONE_STATEMENT = 0.7;
/** For choosing witnesses from the catalogue. They never change the answer, so they do not share its budget. */
const WORDING_STEPS = 2_000_000;

export function findRises(step: Step, { budget, catalogue, unconfirmed }: RiseOptions): Rises {
  const cells: Confirmed[] = [];
  const unproven: Rise[] = [];
  let gap: Rises['gap'];
  for (const { statement, rivals } of questions(step)) {
    const allowance = budget.left * SHARE_OF_ONE_STATEMENT;
    const search = { reading: unconfirmed ?? USUAL_READING, budget: new Budget(allowance) };
    const ended = withinBudget(() => {
      search.budget.spend(rivals.length);
      for (const part of openParts(statement, rivals, search)) {
        const cell = { statement: part, rivals };
        const witness = unconfirmed ? undefined : witnessFor(cell, step, search);
        if (witness === 'doubt') {
          gap ??= 'doubt';
          if (hasOwnDoubt(cell)) unproven.push({ statement: part });
        } else if (witness !== 'none') cells.push({ ...cell, witness });
      }
      return true;
    });
    budget.left -= allowance - Math.max(search.budget.left, 0);
    if (!ended || budget.left < 1) gap = 'steps';
    if (budget.left < 1) break;
  }
  return { found: rowsOf(cells, step, catalogue), unproven, gap };
}

function hasOwnDoubt({ statement, rivals }: Cell): boolean {
  const isShared = (name: string): boolean => rivals.some(({ tests }) => tests.some((test) => test.name === name));
  return statement.tests.some((test) => !isClear(test) && !isShared(test.name));
}

/** Each statement that could raise a decision, with the statements that would prevent it. */
function questions({ from, to }: Step): Cell[] {
  const only = (effect: string, statements: Statement[]): Statement[] => statements.filter((s) => s.effect === effect);
  const ask = (targets: Statement[], rivals: Statement[]): Cell[] => {
    const asked = new Set(rivals.map(({ key }) => key));
    return targets.filter(({ key }) => !asked.has(key) && asked.add(key)).map((statement) => ({ statement, rivals }));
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

function rowsOf(cells: Confirmed[], step: Step, catalogue: Catalogue | undefined): Rise[] {
  if (cells.length === 0) return [];
  const byKey = new Map(cells.map((cell) => [cell.statement.key, cell]));
  const search = { reading: USUAL_READING, budget: new Budget(WORDING_STEPS) };
  return mergeStatements(cells.map(({ statement }) => statement)).map(({ statement, parts }) => {
    const merged = parts.flatMap(({ key }) => byKey.get(key) ?? []);
    const shown = (catalogue && withinBudget(() => ofToday(merged, step, search, catalogue))) ?? merged[0];
    return { statement, witness: shown?.witness && isSafeToShow(shown.witness, shown) ? shown.witness : undefined };
  });
}

/** The first cell that has a witness with one of today's actions, or else the first, marked as lying in the future. */
function ofToday(cells: Confirmed[], step: Step, search: Search, catalogue: Catalogue): Confirmed | undefined {
  for (const cell of cells) {
    if (!cell.witness || unfoldAction(cell.witness.action, catalogue).length > 0) return cell;
    const witness = witnessOfToday(cell, step, search, catalogue);
    if (witness) return { ...cell, witness };
  }
  const [first] = cells;
  return first?.witness && { ...first, witness: { ...first.witness, futureAction: true } };
}
