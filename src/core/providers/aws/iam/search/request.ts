/** The one question behind every comparison: is there a request that a statement matches and none of its exclusions do? */
import { AXES, type Statement } from '../statement';
import { axisChoices, type Choice } from './axes';
import { contextChoices } from './context';
import { OutOfSteps, type Search } from './search';

/** A request whose strings may still hold policy variables, `FRESH_RUN` and `FRESH_CHAR`. */
export interface SymbolicRequest {
  action: string;
  resource: string;
  principal: string;
  /** By the key's name in lower case. No words: the key is missing. */
  context: Map<string, string[]>;
}

/** `none` is a proof. `doubt` means that there were candidates and `accept` took none of them. */
export type Answer = 'found' | 'none' | 'doubt';

const MOST_CANDIDATES = 40;
/** The search recurses once for each context key. */
const MOST_KEYS = 500;

/** Fixes one dimension at a time, keeping the exclusions that still match. Throws `OutOfSteps`. */
export function findRequest(
  target: Statement,
  allExclusions: Statement[],
  search: Search,
  accept: (symbolic: SymbolicRequest) => boolean = () => true,
): Answer {
  search.budget.spend(30);
  const chosen: string[][] = [];
  /** For each depth, the sets of exclusions that left no request. Any superset leaves none either. */
  const failed: Statement[][][] = [];
  const keys: string[] = [];
  let candidates = 0;

  const finish = (): boolean => {
    candidates++;
    const [action = '', resource = '', principal = ''] = chosen.slice(0, AXES.length).map(([word]) => word);
    const context = new Map(keys.map((name, at) => [name, chosen[AXES.length + at] ?? []]));
    return accept({ action, resource, principal, context });
  };

  const choicesAt = (depth: number, exclusions: Statement[]): Iterable<Choice> | 'covered' | 'done' => {
    const axis = AXES[depth];
    if (axis) return axisChoices(axis, target, exclusions, search);
    keys.length = depth - AXES.length;
    if (keys.length > MOST_KEYS) throw new OutOfSteps();
    const fixed = new Set(keys);
    const openKey = ({ tests }: Statement): string | undefined => tests.find(({ name }) => !fixed.has(name))?.name;
    const open = exclusions.map(openKey);
    if (open.includes(undefined)) return 'covered';
    const name = openKey(target) ?? open[0];
    if (name === undefined) return 'done';
    keys.push(name);
    return contextChoices(name, target, exclusions, search);
  };

  const descend = (depth: number, exclusions: Statement[]): boolean => {
    const choices = choicesAt(depth, exclusions);
    if (typeof choices === 'string') return choices === 'done' && finish();
    // Below the axes the next key depends on the exclusions, so failures compare only among one key's choices.
    const failures = depth < AXES.length ? (failed[depth] ??= []) : [];
    for (const choice of choices) {
      search.budget.spend(3 + failures.length);
      if (failures.some((failure) => isWithin(failure, choice.exclusions))) continue;
      const before = candidates;
      chosen[depth] = choice.words;
      if (descend(depth + 1, choice.exclusions)) return true;
      if (candidates >= MOST_CANDIDATES) return false;
      if (candidates === before) failures.push(choice.exclusions);
    }
    return false;
  };

  if (descend(0, allExclusions)) return 'found';
  return candidates > 0 ? 'doubt' : 'none';
}

/** Both lists keep the order of the exclusions that they were filtered from. */
function isWithin(part: Statement[], whole: Statement[]): boolean {
  let found = 0;
  for (const statement of whole) if (statement === part[found]) found++;
  return found === part.length;
}
