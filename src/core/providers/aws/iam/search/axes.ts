/** The actions, resources and principals worth trying for one statement, each with the exclusions that still match. */
import type { Axis, Element, Entry, Statement } from '../statement';
import { fillOf, isLiteral, PatternSet, type Matching } from './glob';
import { appliesTo, callerOf, callersFor, isEveryone } from './principals';
import type { Search } from './search';
import { sampleWords, type PatternGoal } from './words';

export interface Choice {
  /** One for an axis. For a context key, its values: none if it is missing. */
  words: string[];
  exclusions: Statement[];
}

const sets = new WeakMap<Element, PatternSet>();

function patternsOf(element: Element, axis: Axis, { reading }: Search): PatternSet {
  const matching: Matching = axis === 'resource' ? reading.stars : 'anywhere';
  let set = sets.get(element);
  if (set?.matching !== matching) {
    const patterns = element.entries.map(({ key }) => key);
    sets.set(element, (set = new PatternSet(patterns, matching)));
  }
  return set;
}

export function* axisChoices(
  axis: Axis,
  target: Statement,
  exclusions: Statement[],
  search: Search,
): Generator<Choice> {
  const { reading, budget } = search;
  if (axis === 'principal') {
    for (const caller of callersFor(target, exclusions)) {
      budget.spend(1 + exclusions.length);
      if (!appliesTo(target, caller, reading)) continue;
      yield {
        words: [caller.word],
        exclusions: exclusions.filter((exclusion) => appliesTo(exclusion, caller, reading)),
      };
    }
    return;
  }
  budget.spend(4 * exclusions.length);
  const goals: PatternGoal[] = [];
  const goal = (element: Element | undefined, isOwn: boolean): number =>
    element
      ? goals.push({ set: patternsOf(element, axis, search), wanted: element.negated !== isOwn, required: isOwn }) - 1
      : -1;
  goal(target[axis], true);
  const places = exclusions.map((exclusion) => goal(exclusion[axis], false));
  for (const { word, matches } of sampleWords(goals, budget)) {
    const stillMatches = (place = -1): boolean => place < 0 || matches[place] !== goals[place]?.wanted;
    yield { words: [word], exclusions: exclusions.filter((_, at) => stillMatches(places[at])) };
  }
}

/** Gives the exclusions that match an entry of a positive list, or undefined if no one value stands for the whole entry. */
export function exclusionFilter(
  axis: Axis,
  exclusions: Statement[],
  search: Search,
): (entry: Entry) => Statement[] | undefined {
  const { reading, budget } = search;
  const isNegated = exclusions.some((exclusion) => exclusion[axis]?.negated);
  if (axis === 'principal') {
    return (entry) => {
      budget.spend(1 + exclusions.length);
      const caller = callerOf(entry);
      return isNegated || isEveryone(entry)
        ? undefined
        : exclusions.filter((exclusion) => appliesTo(exclusion, caller, reading));
    };
  }
  const lists = exclusions.map((exclusion) => exclusion[axis] && patternsOf(exclusion[axis], axis, search));
  const fillSuffices = !isNegated && lists.every((set) => !set || (set.matching === 'anywhere' && !set.hasSingles));
  return ({ key }) => {
    if (
      !fillSuffices &&
      (!isLiteral(key) || lists.some((set, at) => set?.hasVariables && exclusions[at]?.[axis]?.negated))
    ) {
      return undefined;
    }
    budget.spend(1 + exclusions.length);
    const word = fillOf(key);
    return exclusions.filter(
      (exclusion, at) => !lists[at] || lists[at].matches(word, budget) !== exclusion[axis]?.negated,
    );
  };
}
