/** Finds one sample string (a word) for each class of strings that some lists of patterns can tell apart. */
import { fillOf, FRESH_CHAR, FRESH_RUN, type Glob, type PatternSet } from './glob';
import type { Budget } from './search';

export interface PatternGoal {
  set: PatternSet;
  /** Whether a match brings the search nearer to a witness. */
  wanted: boolean;
  /** Whether a word is useless unless it goes the wanted way. */
  required: boolean;
}

export interface Sample {
  word: string;
  /** One for each goal. */
  matches: boolean[];
}

/** For any string that meets the required goals, some sample does at least as well on every goal. */
export function* sampleWords(goals: PatternGoal[], budget: Budget): Generator<Sample> {
  const wanted = goals.filter((goal) => goal.wanted);
  const anchor = wanted.find((goal) => goal.required);
  // A variable's value may make two patterns meet that never do as symbols, so we also suppose that they all meet.
  const mayMeet = wanted.length > 1 && wanted.some(({ set }) => set.hasVariables);
  const supposed: Sample[] = [];
  const isUseful = ({ matches }: Sample): boolean =>
    goals.every((goal, at) => !goal.required || matches[at] === goal.wanted);
  for (const sample of candidates(goals, wanted, anchor, budget)) {
    if (isUseful(sample)) yield sample;
    if (mayMeet && goals.some((goal, at) => goal.wanted && sample.matches[at])) {
      supposed.push({ ...sample, matches: goals.map((goal, at) => goal.wanted || !!sample.matches[at]) });
    }
  }
  yield* supposed.filter(isUseful);
}

function* candidates(
  goals: PatternGoal[],
  wanted: PatternGoal[],
  anchor: PatternGoal | undefined,
  budget: Budget,
): Generator<Sample> {
  const sampleOf = (word: string): Sample => {
    budget.spend(goals.length);
    return { word, matches: goals.map(({ set }) => set.matches(word, budget)) };
  };
  if (!anchor) yield sampleOf(FRESH_RUN);
  for (const { set } of anchor ? [anchor] : wanted) for (const pattern of set.patterns) yield sampleOf(fillOf(pattern));
  if (anchor ? anchor.set.isFinite : wanted.length > 0 && wanted.every(({ set }) => set.isFinite) && areStars(goals)) {
    return;
  }
  if (wanted.length > 1 || !areStars(goals)) yield* walk(goals, anchor, budget);
}

/** A pattern with no wildcard but plain stars matches a filled pattern only if it covers that pattern. */
function areStars(goals: PatternGoal[]): boolean {
  return goals.every(({ set, wanted }) => set.matching === 'anywhere' && (wanted || !set.hasSingles));
}

interface PatternState {
  id: number;
  goal: number;
  glob: Glob;
  positions: number[];
}

/**
 * Walks the product of the automata, shortest words first. Only the symbols that a wanted pattern names need trying:
 * a fresh character in any other place keeps the wanted matches, and can only lose unwanted ones. A colon is the
 * exception, since some wildcards stop at it.
 */
function* walk(goals: PatternGoal[], anchor: PatternGoal | undefined, budget: Budget): Generator<Sample> {
  const always = goals.some(({ set }) => set.matching !== 'anywhere') ? [FRESH_CHAR, ':'] : [FRESH_CHAR];
  const anchorAt = anchor ? goals.indexOf(anchor) : -1;
  const start = goals
    .flatMap(({ set }, goal) => set.patterns.map((pattern) => ({ goal, glob: set.glob(pattern) })))
    .map(({ goal, glob }, id) => ({ id, goal, glob, positions: glob.start() }));
  const queue = [{ word: '', states: start }];
  const seenStates = new Set<string>();
  const outcomes = new Set<string>();
  for (const { word, states } of queue) {
    const accepting = states.filter(({ glob, positions }) => glob.accepts(positions));
    const matched = new Set(accepting.map(({ goal }) => goal));
    const outcome = [...matched].join();
    if (!outcomes.has(outcome)) {
      outcomes.add(outcome);
      budget.spend(goals.length);
      yield { word, matches: goals.map((_, at) => matched.has(at)) };
    }
    const named = states.flatMap(({ goal, glob, positions }) => (goals[goal]?.wanted ? glob.expected(positions) : []));
    for (const symbol of new Set([...always, ...named])) {
      budget.spend(20 + 4 * states.length);
      const next = advanceAll(states, symbol, budget);
      if (anchor && !next.some(({ goal }) => goal === anchorAt)) continue;
      const state = next.map(({ id, positions }) => `${id}:${positions.join()}`).join(' ');
      if (!seenStates.has(state)) queue.push({ word: word + symbol, states: next });
      seenStates.add(state);
    }
  }
}

/** Once one pattern of a list accepts whatever follows, its others no longer matter. That keeps the states few. */
function advanceAll(states: PatternState[], symbol: string, budget: Budget): PatternState[] {
  const next: PatternState[] = [];
  let settled = -1;
  for (const { id, goal, glob, positions: from } of states) {
    if (goal === settled) continue;
    const positions = glob.advance(from, symbol);
    if (positions.length === 0) continue;
    budget.spend(positions.length);
    if (glob.isSettled(positions)) {
      while (next.at(-1)?.goal === goal) next.pop();
      settled = goal;
    }
    next.push({ id, goal, glob, positions });
  }
  return next;
}
