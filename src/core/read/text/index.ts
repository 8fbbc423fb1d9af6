/** Plan text of Terraform from 0.12 on, and of OpenTofu: whole, in fragments, or several plans after one another. */
import { readable } from '../../base/json/placeholder';
import type { Input } from '../../model/input';
import { findRuns, type Run } from './runs';

/** `isUnit` says that the lines are one unit's alone, so that any error among them is that unit's. */
export function readText(lines: string[], isUnit: boolean): Input[] {
  const runs = findRuns(lines);
  const summaries = new Set(runs.filter((run) => !isBareSummary(run)).map(summaryOf));
  const kept: Run[] = [];
  for (const run of runs) {
    if (!holdsPlan(run) && !(isUnit && run.failed)) continue;
    const previous = kept.at(-1);
    if (previous && repeats(run, previous)) previous.failed ??= run.failed;
    else if (!isBareSummary(run) || !summaries.has(summaryOf(run))) kept.push(run);
    if (isBareSummary(run)) summaries.add(summaryOf(run));
  }
  return kept.map(inputOf);
}

function holdsPlan(run: Run): boolean {
  return run.part !== 'nothing' || !run.isEmpty || run.isTerraforms || run.isApplying || run.summary !== undefined;
}

/** Pull request comments repeat the summary above or below the plan. */
function isBareSummary(run: Run): boolean {
  return run.part === 'summary' && run.isEmpty && !run.hasHeading && !run.failed && !run.warnings.length;
}

function summaryOf(run: Run): string {
  return [...(run.summary ?? [])].join();
}

/** `show` and `apply` print the plan again, without the last words of `plan`. */
function repeats(run: Run, previous: Run): boolean {
  if (previous.part !== 'farewell' || run.part === 'farewell' || !run.summary || run.hasGap) return false;
  return run.changes.length === previous.changes.length && run.hasHeading && contentOf(run) === contentOf(previous);
}

/** Gaps are numbered by their place in the text, so their numbers are left out. */
function contentOf({ changes, drift, outputs }: Run): string {
  return readable(JSON.stringify([changes, drift, outputs]));
}

function inputOf(run: Run): Input {
  if (run.part !== 'nothing' || !run.isEmpty || !run.isApplying) return run.toInput('text');
  for (const change of run.progress.changes) run.changes.push(change);
  return run.toInput('stream');
}
