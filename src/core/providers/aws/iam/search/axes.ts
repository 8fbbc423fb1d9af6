/** The actions, resources and principals worth trying for one statement, each with the rivals that still match. */
import type { Axis, Element, Entry, Statement } from '../statement';
import { fillOf, isLiteral, PatternSet, type Matching } from './glob';
import { appliesTo, callerOf, callersFor, isEveryone } from './principals';
import type { Search } from './search';
import { sampleWords, type Demand } from './words';

export interface Choice {
  /** One for an axis. For a context key, its values: none if it is missing. */
  words: string[];
  rivals: Statement[];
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

export function* axisChoices(axis: Axis, target: Statement, rivals: Statement[], search: Search): Generator<Choice> {
  const { reading, budget } = search;
  if (axis === 'principal') {
    for (const caller of callersFor(target, rivals)) {
      budget.spend(1 + rivals.length);
      if (!appliesTo(target, caller, reading)) continue;
      yield { words: [caller.word], rivals: rivals.filter((rival) => appliesTo(rival, caller, reading)) };
    }
    return;
  }
  budget.spend(4 * rivals.length);
  const demands: Demand[] = [];
  const demand = (element: Element | undefined, isOwn: boolean): number =>
    element
      ? demands.push({ set: patternsOf(element, axis, search), wanted: element.negated !== isOwn, required: isOwn }) - 1
      : -1;
  demand(target[axis], true);
  const places = rivals.map((rival) => demand(rival[axis], false));
  for (const { word, matches } of sampleWords(demands, budget)) {
    const stillMatches = (place = -1): boolean => place < 0 || matches[place] !== demands[place]?.wanted;
    yield { words: [word], rivals: rivals.filter((_, at) => stillMatches(places[at])) };
  }
}

/** Gives the rivals that match an entry of a positive list, or undefined if no one value stands for the whole entry. */
export function rivalFilter(
  axis: Axis,
  rivals: Statement[],
  search: Search,
): (entry: Entry) => Statement[] | undefined {
  const { reading, budget } = search;
  const isNegated = rivals.some((rival) => rival[axis]?.negated);
  if (axis === 'principal') {
    return (entry) => {
      budget.spend(1 + rivals.length);
      const caller = callerOf(entry);
      return isNegated || isEveryone(entry) ? undefined : rivals.filter((rival) => appliesTo(rival, caller, reading));
    };
  }
  const lists = rivals.map((rival) => rival[axis] && patternsOf(rival[axis], axis, search));
  const fillSuffices = !isNegated && lists.every((set) => !set || (set.matching === 'anywhere' && !set.hasSingles));
  return ({ key }) => {
    if (
      !fillSuffices &&
      (!isLiteral(key) || lists.some((set, at) => set?.hasVariables && rivals[at]?.[axis]?.negated))
    ) {
      return undefined;
    }
    budget.spend(1 + rivals.length);
    const word = fillOf(key);
    return rivals.filter((rival, at) => !lists[at] || lists[at].matches(word, budget) !== rival[axis]?.negated);
  };
}
