/** The one question behind every comparison: is there a request that a statement matches and none of its rivals do? */
import { AXES, type Statement } from '../statement';
import { axisChoices, type Choice } from './axes';
import { contextChoices } from './context';
import { OutOfSteps, type Search } from './search';

/** A request in words, which may still hold fresh symbols and variables. */
export interface Draft {
  action: string;
  resource: string;
  principal: string;
  /** By the key's name in lower case. No words: the key is missing. */
  context: Map<string, string[]>;
}

/** `none` is a proof. `doubt` means that there were drafts and `accept` took none of them. */
export type Answer = 'found' | 'none' | 'doubt';

const MOST_DRAFTS = 40;
/** The search recurses once for each context key. */
const MOST_KEYS = 500;

/** Fixes one dimension at a time, keeping the rivals that still match. Throws `OutOfSteps`. */
export function findRequest(
  target: Statement,
  allRivals: Statement[],
  search: Search,
  accept: (draft: Draft) => boolean = () => true,
): Answer {
  search.budget.spend(30);
  const chosen: string[][] = [];
  /** For each depth, the sets of rivals that left no request. Any superset leaves none either. */
  const failed: Statement[][][] = [];
  const keys: string[] = [];
  let drafts = 0;

  const finish = (): boolean => {
    drafts++;
    const [action = '', resource = '', principal = ''] = chosen.slice(0, AXES.length).map(([word]) => word);
    const context = new Map(keys.map((name, at) => [name, chosen[AXES.length + at] ?? []]));
    return accept({ action, resource, principal, context });
  };

  const choicesAt = (depth: number, rivals: Statement[]): Iterable<Choice> | 'covered' | 'done' => {
    const axis = AXES[depth];
    if (axis) return axisChoices(axis, target, rivals, search);
    keys.length = depth - AXES.length;
    if (keys.length > MOST_KEYS) throw new OutOfSteps();
    const fixed = new Set(keys);
    const openKey = ({ tests }: Statement): string | undefined => tests.find(({ name }) => !fixed.has(name))?.name;
    const open = rivals.map(openKey);
    if (open.includes(undefined)) return 'covered';
    const name = openKey(target) ?? open[0];
    if (name === undefined) return 'done';
    keys.push(name);
    return contextChoices(name, target, rivals, search);
  };

  const descend = (depth: number, rivals: Statement[]): boolean => {
    const choices = choicesAt(depth, rivals);
    if (typeof choices === 'string') return choices === 'done' && finish();
    // Below the axes the next key depends on the rivals, so failures compare only among one key's choices.
    const failures = depth < AXES.length ? (failed[depth] ??= []) : [];
    for (const choice of choices) {
      search.budget.spend(3 + failures.length);
      if (failures.some((failure) => isWithin(failure, choice.rivals))) continue;
      const before = drafts;
      chosen[depth] = choice.words;
      if (descend(depth + 1, choice.rivals)) return true;
      if (drafts >= MOST_DRAFTS) return false;
      if (drafts === before) failures.push(choice.rivals);
    }
    return false;
  };

  if (descend(0, allRivals)) return 'found';
  return drafts > 0 ? 'doubt' : 'none';
}

/** Both lists keep the order of the rivals that they were filtered from. */
function isWithin(part: Statement[], whole: Statement[]): boolean {
  let found = 0;
  for (const statement of whole) if (statement === part[found]) found++;
  return found === part.length;
}
