import type { InputChange } from '../../../model/input';
import type { SourceRange, Step } from '../../../model/source';

/** What a value was made from. Marks on a collection hold for all that is taken out of it. */
export interface Marks {
  /** `by-default`: a provider marks all values of its kind, such as a plain parameter's, and `nonsensitive` may lift that. */
  sensitive?: true | 'by-default';
  /** The deferred reads that are assumed to answer as they did last time. */
  lookups?: ReadonlySet<string>;
  step?: Step;
  /** Set with a step that is a change's unknown attribute. */
  supplier?: InputChange;
  /** Steps are linked rather than copied, since few values are ever asked for theirs. */
  earlier?: Marks[];
}

export const SENSITIVE: Marks = { sensitive: true };

const MAX_STEPS = 24;
const MAX_VISITS = 400;

export function joinMarks(all: (Marks | undefined)[]): Marks | undefined {
  const first = all.find((marks) => marks !== undefined);
  if (all.every((marks) => marks === undefined || marks === first)) return first;
  const earlier = [...new Set(all)].filter((marks) => marks !== undefined);
  let lookups: ReadonlySet<string> | undefined;
  let own: Set<string> | undefined;
  for (const marks of earlier) {
    if (!lookups) lookups = marks.lookups;
    else if (marks.lookups && marks.lookups !== lookups) {
      for (const lookup of marks.lookups) if (!lookups.has(lookup)) lookups = (own ??= new Set(lookups)).add(lookup);
    }
  }
  return {
    sensitive:
      earlier.some(({ sensitive }) => sensitive === true) || earlier.find(({ sensitive }) => sensitive)?.sensitive,
    lookups,
    earlier,
  };
}

/** The changes whose unknown values it takes, without those that they take in turn. */
export function suppliersOf(marks: Marks | undefined): InputChange[] {
  const suppliers = new Set<InputChange>();
  const reached = new Set(marks && [marks]);
  for (const { supplier, earlier = [] } of reached) {
    if (supplier) suppliers.add(supplier);
    else for (const next of earlier) if (reached.size < MAX_VISITS) reached.add(next);
  }
  return [...suppliers];
}

/** Nearest first. */
export function stepsOf(marks: Marks | undefined): Step[] {
  const steps = new Map<SourceRange, Step>();
  const reached = new Set(marks && [marks]);
  for (const { step, earlier = [] } of reached) {
    if (step && !steps.has(step.range)) steps.set(step.range, step);
    if (steps.size === MAX_STEPS) break;
    for (const next of earlier) if (reached.size < MAX_VISITS) reached.add(next);
  }
  return [...steps.values()];
}
