/** Plan text of Terraform from 0.12 on, and of OpenTofu: whole, in fragments, or several plans after one another. */
import type { Input } from '../../model/input';
import type { Run } from './run';
import { RunFinder } from './run-finder';
import type { Statements } from './statements';

/** What tells an echo of a plan from another run with equal changes. */
export interface Printing {
  summary: string;
  column: number | undefined;
  hasClosingWords: boolean;
  followsCommand: boolean;
  /** The lines that name the refreshed objects, with their ids. */
  refreshed: string[];
}

export interface TextContent {
  plans: { input: Input; printing: Printing }[];
  /** The text tells of a failure that is part of none of its plans. */
  failed: boolean;
  /** It has errors of programs other than Terraform. */
  hasOtherErrors: boolean;
}

export function readText(lines: string[], statements: Statements): TextContent {
  const { runs, failed, hasOtherErrors } = new RunFinder(lines, statements).find();
  const summaries = new Set(runs.filter((run) => !isQuotedSummary(run)).map(summaryOf));
  const plans = runs.filter((run) => {
    if (!isQuotedSummary(run)) return holdsPlan(run);
    const isNew = !summaries.has(summaryOf(run));
    summaries.add(summaryOf(run));
    return isNew;
  });
  return {
    plans: plans.map((run) => ({ input: inputOf(run), printing: printingOf(run) })),
    failed: failed || runs.some((run) => run.failed && !holdsPlan(run)),
    hasOtherErrors,
  };
}

function holdsPlan(run: Run): boolean {
  return run.part !== 'nothing' || !run.isEmpty || run.isTerraforms || run.isApplying || run.summary !== undefined;
}

/** Pull request comments repeat the summary above or below the plan. */
function isQuotedSummary(run: Run): boolean {
  const isAlone = run.isEmpty && !run.hasBeginning && !run.hasStrayLines && !run.failed && !run.warnings.length;
  return isAlone && run.part === 'summary' && run.landmarks.has('summary') && !run.landmarks.has('outputsOnly');
}

function summaryOf(run: Run): string {
  return [...(run.summary ?? [])].join();
}

function printingOf(run: Run): Printing {
  const { column, followsCommand, refreshLines: refreshed } = run;
  return { summary: summaryOf(run), column, hasClosingWords: run.part === 'closing', followsCommand, refreshed };
}

function inputOf(run: Run): Input {
  run.hasGap ||= run.lacksWhatItMentions;
  if (run.part !== 'nothing' || !run.isEmpty || !run.isApplying) return run.toInput('text');
  for (const change of run.progress.changes) run.changes.push(change);
  return run.toInput('stream');
}
