/**
 * Finds the lines of a log that tell of a failure. Each counts against the plan, unless the log shows that it comes
 * from a step or a program that does not run Terraform.
 */
import type { Diagnostic } from './diagnostics';
import type { Line } from './lines';

/** `changes` is the exit status 2, which `-detailed-exitcode` gives for a plan that has some. */
export type Outcome = 'failure' | 'other error' | 'changes';

const MAX_LENGTH = 400;

/** How shells and CI services announce a command or a step. */
const STEP =
  /^(?:(?:##\[group\]|::group::)Run|Run(?= (?!the |this |it |failed)[\w./-]*[a-z.])|##\[section\]Starting:|\$) (.+)/;
const TERRAFORM = /terraform|tofu|terragrunt|\btf\b|\b(?:plan|apply|deploy)|\.\/|\.(?:sh|ps1)\b|^(?:make|task|just) /i;
const TERRAFORMS_COMMAND = /\b(?:terraform|tofu|terragrunt)(?:-bin|\.exe)? +(?:-\S+ +)*(?:init|plan|show|apply|run)\b/;
const CHECKER = /lint|\bfmt\b|\bformat\b/i;
const AROUND_A_PLAN = /comment|notif|upload|^(?:curl|gh|npm|echo|cat) /i;

const ANY_SIGN = /err|fail|fatal|crash|panic|exit|kill|fault|interrupt|cancel|abort|timed|goroutine/i;
/** A script's source, a setting, a progress line or a value speaks of failures without telling of one. */
const ONLY_MENTIONS = /\becho\b|^[Ii]f |^[^:\]|]*["'=]|^\S+\.\S+: (?:Re|Cre|Mod|Des|Still|Open|Clos|Prep|Imp)/;
const STRUCTURED_ERROR = /^(?:\w+=\S+ +)*level=(?:error|fatal)\b/i;
const ERROR_LEVEL = /^(?:[\W\d]|(?<=\d)[A-Z])*(?:ERROR?|FATAL?)\b\W+\w|[|\]>] +(?:ERROR\b\W+\w|(?:│ )?Error: )/;
/** `TF_LOG` prints such lines in runs that succeed. */
const DEBUG_LOG = /\[ERROR\] [\w./@-]+: |\b(?:TRACE|DEBUG|WARN)\b/;
const ERROR_ANNOTATION = /^(?:##\[error\]|::error\b|error: )/;
const CRASH =
  /^(?:panic|fatal error): |^Interrupt received|\bKilled(?: {2}|$)|signal: killed|Segmentation fault|^goroutine \d+ \[|^make\b.* Error [13-9]/;
const FAILED_UNITS = /^(?:Failed|Early Exits) +\(?[1-9]\d*\)?$|\b\d+ succeeded, [1-9]\d* failed/;
const TERRAFORMS_OWN = /\b(?:TERRAFORM|OPENTOFU) CRASH\b|Error (?:acquiring|locking) (?:the )?state/;
const EXIT_STATUS = /^\W*(?:error\W+)?(?:[\w ]{0,30}|Job failed: )exit(?:ed with)? (?:code|status):? '?(\d+)'?\.?$/i;

const NO_FAILURES = /\b(?:0|no|without) (?:errors?|fail\w+)|\bfail\w+\W{1,9}(?:0|false)\b/gi;
const FAILS =
  /(?<![\w./-])(?:failed|failure|errored|crashed|timed out|aborted|cancell?ed|with an error|plan error)(?![\w/-])/i;
const SUBJECT =
  /(?<![\w./-])(?:plan|planning|terraform|(?:open)?tofu|terragrunt|(?:unit|module|stack|workspace|project)s?)(?![\w/-]|\.\w)/i;
const TERRAFORMS_TERMS =
  /terraform|tofu|terragrunt|\b(?:state|backend|provider|plugin|workspace|variable|configuration|credentials?|unit|stack|plan failed)\b/i;

export class FailureFinder {
  readonly #lines: string[];
  #step: 'unknown' | 'terraform' | 'checker' | 'other' = 'unknown';
  /** Whether the last plan has printed its last words, so that what follows is not from its run. */
  planHasEnded = false;

  constructor(lines: string[]) {
    this.#lines = lines;
  }

  /** An indented plan is one that a step echoes, not one that it makes. */
  notePlan({ column }: Line): void {
    if (column === 0 && this.#step !== 'unknown') this.#step = 'terraform';
  }

  ofDiagnostic(diagnostic: Diagnostic, position: number): Outcome | undefined {
    if (diagnostic.isTerraforms) return this.#step === 'checker' ? 'other error' : 'failure';
    return this.#ofError(`Error: ${diagnostic.summary.slice(0, MAX_LENGTH)}`, position);
  }

  /** For a line that is no part of a plan. `isInWarning` lines may speak of failures freely. */
  ofLine(line: Line, position: number, isInWarning: boolean): Outcome | undefined {
    const text = line.text.slice(0, MAX_LENGTH);
    if (this.#takeStep(line, text) || !ANY_SIGN.test(text)) return undefined;
    if (ERROR_ANNOTATION.test(text)) return this.#ofError(text, position);
    if (STRUCTURED_ERROR.test(text)) return this.#inThisStep();
    if (ONLY_MENTIONS.test(text) || DEBUG_LOG.test(text)) return undefined;
    if (TERRAFORMS_OWN.test(text)) return 'failure';
    if (FAILED_UNITS.test(text)) return text.includes(',') ? this.#inThisStep() : 'failure';
    if (EXIT_STATUS.test(text)) return this.#ofError(text, position);
    if (CRASH.test(text) || ERROR_LEVEL.test(text)) return this.#inThisStep();

    const words = text.replace(NO_FAILURES, '');
    const saysFailed = !isInWarning && FAILS.test(words) && SUBJECT.test(words) && !CHECKER.test(words);
    return saysFailed && !this.#isOtherStep ? 'failure' : undefined;
  }

  get #isOtherStep(): boolean {
    return this.#step === 'other' || this.#step === 'checker';
  }

  #inThisStep(): Outcome {
    return this.#isOtherStep ? 'other error' : 'failure';
  }

  #takeStep({ mark, column }: Line, text: string): boolean {
    // `set -x` puts a `+` before each command, and so does a plan's legend before `create`.
    const isTraced = mark === '+' && column === 2 && /^(?!create)[a-z./][\w./-]* (?!=)/.test(text);
    const command = isTraced ? text : column === 0 ? STEP.exec(text)?.[1] : undefined;
    if (command === undefined) {
      if (column === 0 && this.#step === 'other' && TERRAFORMS_COMMAND.test(text)) this.#step = 'terraform';
      return false;
    }
    if (TERRAFORMS_COMMAND.test(command)) this.#step = 'terraform';
    else if (CHECKER.test(command)) this.#step = 'checker';
    else this.#step = TERRAFORM.test(command) && !AROUND_A_PLAN.test(command) ? 'unknown' : 'other';
    return true;
  }

  /** Terraform prints a blank line before and after the title of each error, and then a sentence of detail. */
  #ofError(text: string, position: number): Outcome | undefined {
    const status = EXIT_STATUS.exec(text)?.[1];
    if (status === '0') return undefined;
    if (status === '2') return this.#isOtherStep ? undefined : 'changes';
    const isBlank = (at: number): boolean => !this.#lines[at]?.trim();
    const usesTerms = TERRAFORMS_TERMS.test(text);
    const isSetOff = isBlank(position - 1) && isBlank(position + 1);
    const next = this.#lines[position + 2]?.slice(0, MAX_LENGTH) ?? '';
    const hasDetail = status === undefined && /^[A-Z]\S* (?:\S+ ){4}/.test(next) && !STEP.test(next);
    if (TERRAFORMS_OWN.test(text) || ((usesTerms || hasDetail) && isSetOff && this.#step !== 'checker'))
      return 'failure';

    const keepsBlankLines = this.#lines.slice(Math.max(0, position - 50), position).some((line) => !line.trim());
    const isForeign = status
      ? this.#step === 'unknown' && /code/.test(text)
      : keepsBlankLines && !isBlank(position - 1);
    if (this.planHasEnded && isForeign && !usesTerms) this.#step = 'other';
    return this.#inThisStep();
  }
}
