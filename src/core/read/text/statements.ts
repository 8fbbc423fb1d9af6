/** What a wrapper or a comment says about the plans of a log. What was read must bear it out. */
import type { Input } from '../../model/input';
import { tallyOf, type Tally } from '../tally';
import { tallyIn } from './landmarks';

const ANY_STATEMENT = /to add, |[pP]roject|Succeeded|^(?:Unit|Module) |truncat|Continued|limit/;
const SUMMARY = /Plan:[\s*]{1,5}\d+ to \w+(?:, \d+ to \w+){2,9}/g;
const NUMBER_OF_PLANS = /^Ran Plan for (\d+) projects|^(\d+) projects?, \d+ with changes|^Succeeded +\(?(\d+)\)?$/;
const NUMBER_WITH_CHANGES = /^\d+ projects?, (\d+) with changes/;
const QUEUED_UNIT = /^(?:Unit|Module) (\S+)$/;
const CUT =
  /\b(?:output|log|plan|comment|message)\b[^.]{0,30}\b(?:(?:was|been) truncated|exceeded (?:the )?limit)|\b(?:output|log|plan) truncated|^\W+truncated\W*$/i;
const GOES_ON_ELSEWHERE = /Continued in next comment/;
const CONTINUED = /^Continued .{0,20}from previous comment/;
const VERBS = ['add', 'change', 'destroy'];

export class Statements {
  #plans = 0;
  #plansWithChanges = 0;
  #missingParts = 0;
  #isCut = false;
  readonly #queuedUnits = new Set<string>();
  readonly #summaries = new Map<string, Tally>();
  readonly #applied: Tally[] = [];

  /** How many plans the log says that it holds, at least. */
  get plans(): number {
    return Math.max(this.#plans, this.#queuedUnits.size);
  }

  /** Takes a line that is not Terraform's, without its mark. */
  take(line: string, mark: string): void {
    if (!ANY_STATEMENT.test(line)) return;
    for (const [summary] of line.matchAll(SUMMARY)) this.#summaries.set(summary, tallyIn(summary));
    const text = line.slice(0, 300);
    const stated = NUMBER_OF_PLANS.exec(text)?.slice(1).find(Boolean);
    this.#plans = Math.max(this.#plans, Number(stated ?? 0));
    this.expectChanges(Number(NUMBER_WITH_CHANGES.exec(text)?.[1] ?? 0));
    if (mark === '-' && QUEUED_UNIT.test(text)) this.#queuedUnits.add(text);
    if (GOES_ON_ELSEWHERE.test(text)) this.#missingParts++;
    if (CONTINUED.test(text)) this.#missingParts--;
    this.#isCut ||= CUT.test(text) && !/["'{]|\bif\b/i.test(text);
  }

  expectChanges(plans = 1): void {
    this.#plansWithChanges = Math.max(this.#plansWithChanges, plans);
  }

  expectApplied(tally: Tally): void {
    this.#applied.push(tally);
  }

  /** `printed` is the number of plans before repeats were dropped. */
  contradiction(inputs: Input[], printed: number): string | undefined {
    if (this.#isCut || this.#missingParts > 0) return 'The text says that it was cut short.';
    if (this.plans > printed)
      return `The log speaks of ${this.plans} units or projects, but holds plans of ${printed}.`;
    if (this.#plansWithChanges > inputs.filter(hasChanges).length)
      return 'The log says that more plans have changes than it shows.';

    const tallies = inputs.map(({ changes }) => tallyOf(changes));
    const total: Tally = new Map(
      VERBS.map((verb) => [verb, tallies.reduce((sum, tally) => sum + count(tally, verb), 0)]),
    );
    const read = new Set([...tallies, total, new Map<string, number>()].map(keyOf));
    if ([...this.#summaries.values()].some((summary) => !read.has(keyOf(summary))))
      return 'The log holds the summary of a plan whose changes it does not show.';
    // An update may turn out at apply to change nothing, so fewer is no contradiction.
    if (this.#applied.some((applied) => VERBS.some((verb) => count(applied, verb) > count(total, verb))))
      return 'The log shows an apply that did more than its plans list.';
    return undefined;
  }
}

function hasChanges({ changes, outputs, drift }: Input): boolean {
  return (
    drift.length > 0 ||
    [...changes, ...outputs].some(
      (change) => change.actions[0] !== 'no-op' || change.previousAddress || change.importing,
    )
  );
}

function count(tally: Tally, verb: string): number {
  return tally.get(verb) ?? 0;
}

function keyOf(tally: Tally): string {
  return VERBS.map((verb) => count(tally, verb)).join();
}
