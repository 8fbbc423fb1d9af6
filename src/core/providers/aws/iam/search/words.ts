/** Finds enough words to stand for every string, as far as some lists of patterns can tell strings apart. */
import { fillOf, FRESH_CHAR, FRESH_RUN, type Glob, type PatternSet } from './glob';
import type { Budget } from './search';

export interface Demand {
  set: PatternSet;
  /** Whether a match brings the search nearer to a witness. */
  wanted: boolean;
  /** Whether a word is useless unless it goes the wanted way. */
  required: boolean;
}

export interface Sample {
  word: string;
  /** One for each demand. */
  matches: boolean[];
}

/** For any string that meets the required demands, some sample does at least as well on every demand. */
export function* sampleWords(demands: Demand[], budget: Budget): Generator<Sample> {
  const wanted = demands.filter((demand) => demand.wanted);
  const anchor = wanted.find((demand) => demand.required);
  // A variable's value may make two patterns meet that never do as symbols, so we also suppose that they all meet.
  const mayMeet = wanted.length > 1 && wanted.some(({ set }) => set.hasVariables);
  const supposed: Sample[] = [];
  const isUseful = ({ matches }: Sample): boolean =>
    demands.every((demand, at) => !demand.required || matches[at] === demand.wanted);
  for (const sample of candidates(demands, wanted, anchor, budget)) {
    if (isUseful(sample)) yield sample;
    if (mayMeet && demands.some((demand, at) => demand.wanted && sample.matches[at])) {
      supposed.push({ ...sample, matches: demands.map((demand, at) => demand.wanted || !!sample.matches[at]) });
    }
  }
  yield* supposed.filter(isUseful);
}

function* candidates(
  demands: Demand[],
  wanted: Demand[],
  anchor: Demand | undefined,
  budget: Budget,
): Generator<Sample> {
  const sampleOf = (word: string): Sample => {
    budget.spend(demands.length);
    return { word, matches: demands.map(({ set }) => set.matches(word, budget)) };
  };
  if (!anchor) yield sampleOf(FRESH_RUN);
  for (const { set } of anchor ? [anchor] : wanted) for (const pattern of set.patterns) yield sampleOf(fillOf(pattern));
  if (
    anchor ? anchor.set.isFinite : wanted.length > 0 && wanted.every(({ set }) => set.isFinite) && areStars(demands)
  ) {
    return;
  }
  if (wanted.length > 1 || !areStars(demands)) yield* walk(demands, anchor, budget);
}

/** A pattern with no wildcard but plain stars matches a filled pattern only if it covers that pattern. */
function areStars(demands: Demand[]): boolean {
  return demands.every(({ set, wanted }) => set.matching === 'anywhere' && (wanted || !set.hasSingles));
}

interface Thread {
  id: number;
  demand: number;
  glob: Glob;
  positions: number[];
}

/**
 * Walks the product of the automata, shortest words first. Only the symbols that a wanted pattern names need trying:
 * a fresh character in any other place keeps the wanted matches, and can only lose unwanted ones. A colon is the
 * exception, since some wildcards stop at it.
 */
function* walk(demands: Demand[], anchor: Demand | undefined, budget: Budget): Generator<Sample> {
  const always = demands.some(({ set }) => set.matching !== 'anywhere') ? [FRESH_CHAR, ':'] : [FRESH_CHAR];
  const anchorAt = anchor ? demands.indexOf(anchor) : -1;
  const start = demands
    .flatMap(({ set }, demand) => set.patterns.map((pattern) => ({ demand, glob: set.glob(pattern) })))
    .map(({ demand, glob }, id) => ({ id, demand, glob, positions: glob.start() }));
  const queue = [{ word: '', threads: start }];
  const states = new Set<string>();
  const outcomes = new Set<string>();
  for (const { word, threads } of queue) {
    const accepting = threads.filter(({ glob, positions }) => glob.accepts(positions));
    const matched = new Set(accepting.map(({ demand }) => demand));
    const outcome = [...matched].join();
    if (!outcomes.has(outcome)) {
      outcomes.add(outcome);
      budget.spend(demands.length);
      yield { word, matches: demands.map((_, at) => matched.has(at)) };
    }
    const named = threads.flatMap(({ demand, glob, positions }) =>
      demands[demand]?.wanted ? glob.expected(positions) : [],
    );
    for (const symbol of new Set([...always, ...named])) {
      budget.spend(20 + 4 * threads.length);
      const next = advanceAll(threads, symbol, budget);
      if (anchor && !next.some(({ demand }) => demand === anchorAt)) continue;
      const state = next.map(({ id, positions }) => `${id}:${positions.join()}`).join(' ');
      if (!states.has(state)) queue.push({ word: word + symbol, threads: next });
      states.add(state);
    }
  }
}

/** Once one pattern of a list accepts whatever follows, its others no longer matter. That keeps the states few. */
function advanceAll(threads: Thread[], symbol: string, budget: Budget): Thread[] {
  const next: Thread[] = [];
  let settled = -1;
  for (const { id, demand, glob, positions: from } of threads) {
    if (demand === settled) continue;
    const positions = glob.advance(from, symbol);
    if (positions.length === 0) continue;
    budget.spend(positions.length);
    if (glob.isSettled(positions)) {
      while (next.at(-1)?.demand === demand) next.pop();
      settled = demand;
    }
    next.push({ id, demand, glob, positions });
  }
  return next;
}
