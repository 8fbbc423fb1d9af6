/** Finds the plans in the lines of a console, and their blocks. Other lines are checked for failures and counts. */
import type { Instance } from '../../model/input';
import { openerOf, readBlock, readOutput, unparsed, type Block } from './block';
import { compactWarningsAt, diagnosticAt } from './diagnostics';
import { FailureFinder, type Outcome } from './failures';
import { annotate, headingOf, type Heading } from './heading';
import { landmarkOf, NOTHING_PLANNED, tallyIn, type Landmark } from './landmarks';
import { refuseIfBefore012 } from './legacy';
import { Cursor, splitLine, type Line } from './lines';
import { isRefreshLine } from './progress';
import { Run, type Part } from './run';
import type { Statements } from './statements';

const PART_OF: Partial<Record<Landmark, Part>> = {
  drift: 'drift',
  legend: 'legend',
  actions: 'actions',
  partialActions: 'actions',
  summary: 'summary',
  outputs: 'outputs',
};

const UNCOUNTED_ACTIONS: Record<string, string> = { '<=': 'read', '.': 'forget' };

/** A marked attribute outside any block shows that a part of the text is lost. */
const STRAY_ATTRIBUTE = /^\S+ += /;
/** The same for lines that a diff of configuration cannot have. */
const STRAY_CHANGE = /^\S+ += (?:.* -> |\(known after apply\))|^# \(\d+ unchanged /;
const STARTS_A_RUN = /has been successfully initialized|\b(?:terraform|tofu|terragrunt)(?:-bin)? +(?:-\S+ +)*plan\b/;

export class RunFinder {
  readonly #lines: string[];
  readonly #statements: Statements;
  readonly #failures: FailureFinder;
  readonly #cursor: Cursor;
  #run = new Run();
  readonly #runs = [this.#run];
  /** A heading that waits for its block. */
  #pending: { heading: Heading; position: number } | undefined;
  #lastResource: Instance | undefined;
  /** The resource whose change runs the actions that follow. */
  #triggeredBy: Instance | undefined;
  #followsCommand = false;
  #endOfWarning = 0;
  #failed = false;
  #hasOtherErrors = false;

  constructor(lines: string[], statements: Statements) {
    this.#lines = lines;
    this.#statements = statements;
    this.#cursor = new Cursor(lines);
    this.#failures = new FailureFinder(lines);
  }

  /** `failed` is a failure that the log tells of after a plan, without saying that it is that plan's. */
  find(): { runs: Run[]; failed: boolean; hasOtherErrors: boolean } {
    for (let line = this.#cursor.line; line; line = this.#cursor.line) {
      if (line.text && (this.#takeBlock(line) || this.#takeOutput())) continue;
      const isTaken = !line.text || (line.text.startsWith('#') ? this.#takeComment(line.text) : this.#takeProse(line));
      if (!isTaken) this.#takeOtherLine(line);
      this.#cursor.advance();
    }
    this.#settleHeading();
    return { runs: this.#runs, failed: this.#failed, hasOtherErrors: this.#hasOtherErrors };
  }

  #takeBlock(line: Line): boolean {
    const opener = openerOf(line, this.#triggeredBy?.module);
    if (!opener) return false;
    const { type, name, mode } = opener;
    const named = this.#pending?.heading.change;
    if (named?.type !== type || named.name !== name) this.#settleHeading();
    const { heading, position = this.#cursor.position } = this.#pending ?? {};
    // Without a mark or a heading it is configuration, or a state's text.
    if (!opener.mark && !heading?.change.actions.length && this.#run.part !== 'actions') return false;
    this.#pending = undefined;
    const block = readBlock(this.#cursor, opener, heading, position);
    if (mode === 'action') block.change.triggeredBy = this.#triggeredBy?.address;
    this.#add(block, heading);
    if (block.change.unparsed) this.#findErrorsIn(position);
    return true;
  }

  /** Standard error may cut into a block. */
  #findErrorsIn(start: number): void {
    for (let at = start; at < this.#cursor.position; at++) {
      const line = splitLine(this.#lines[at] as string);
      if (line.text && line.column === 0 && !this.#takeDiagnostic(at))
        this.#note(this.#failures.ofLine(line, at, false));
    }
  }

  #takeOutput(): boolean {
    const block = this.#run.part === 'outputs' && readOutput(this.#cursor);
    if (!block) return false;
    this.#run.outputs.push(block.change);
    this.#run.hasGap ||= !block.isClosed;
    return true;
  }

  #takeComment(text: string): boolean {
    const heading = headingOf(text);
    if (heading) {
      this.#settleHeading();
      this.#pending = { heading, position: this.#cursor.position };
      this.#triggeredBy = undefined;
    } else if (this.#pending) annotate(this.#pending.heading, text);
    else if (text.includes('Actions to be invoked')) this.#triggeredBy = this.#lastResource;
    return heading !== undefined && heading.change.actions.length > 0;
  }

  /** Tells whether the line is one of Terraform's. */
  #takeProse(line: Line): boolean {
    if (line.mark) return false;
    const { text } = line;
    const landmark = landmarkOf(text);
    if (landmark) this.#takeLandmark(landmark, line);
    else if (this.#takeDiagnostic(this.#cursor.position)) return true;
    else if (this.#run.progress.take(text)) this.#run.isApplying = true;
    else if (!isRefreshLine(text)) return false;
    else {
      const { isApplying, summary, part } = this.#run;
      if (!isApplying && (summary || part === 'nothing')) this.#enter('refresh');
      this.#run.refreshLines.push(text);
      this.#failures.planHasEnded = false;
    }
    this.#failures.notePlan(line);
    return true;
  }

  #takeDiagnostic(position: number): boolean {
    const diagnostic = diagnosticAt(this.#lines, position);
    if (!diagnostic) return false;
    if (diagnostic.isError) {
      const outcome = this.#failures.ofDiagnostic(diagnostic, position);
      this.#note(outcome, diagnostic.isTerraforms);
    } else {
      this.#run.warnings.push(diagnostic);
      this.#endOfWarning = diagnostic.end;
      this.#statements.take(diagnostic.summary, '');
    }
    return true;
  }

  #takeOtherLine(line: Line): void {
    const { mark, text } = line;
    const run = this.#run;
    const { position } = this.#cursor;
    if (mark) refuseIfBefore012(text, this.#lines[position + 1] ?? '', run.part === 'actions' && !run.changes.length);
    if (run.part === 'legend' && UNCOUNTED_ACTIONS[mark]) run.uncountedActions.add(UNCOUNTED_ACTIONS[mark]);
    if (mark && run.part === 'actions' && STRAY_ATTRIBUTE.test(text)) run.hasGap = true;
    if ((mark || text.startsWith('#')) && STRAY_CHANGE.test(text.slice(0, 2000))) run.hasStrayLines = true;
    if (line.column <= 2 && STARTS_A_RUN.test(text.slice(0, 300))) this.#followsCommand = true;
    this.#statements.take(text, mark);
    this.#note(this.#failures.ofLine(line, position, position < this.#endOfWarning));
  }

  #note(outcome: Outcome | undefined, isTerraforms = false): void {
    if (outcome === 'changes') this.#statements.expectChanges();
    if (outcome === 'other error') this.#hasOtherErrors = true;
    if (outcome !== 'failure') return;
    const run = this.#run;
    run.isTerraforms ||= isTerraforms;
    if (isTerraforms || run.isApplying || (run.part !== 'nothing' && !run.summary)) run.fail();
    else this.#failed = true;
  }

  #takeLandmark(landmark: Landmark, { text, column }: Line): void {
    this.#settleHeading();
    const part = PART_OF[landmark];
    if (part) this.#enter(part);
    if (landmark === 'noChanges') {
      if (this.#run.hasReached('actions')) this.#startRun();
      this.#enter('summary');
    }
    const run = this.#run;
    run.landmarks.add(landmark);
    run.column ??= column;
    this.#failures.planHasEnded = landmark === 'closing' || landmark === 'applied';
    if (text.includes('OpenTofu')) run.tool = 'opentofu';
    if (landmark === 'refreshOnly' || text.includes('still matches')) run.listsAllDrift = true;

    if (landmark === 'summary') run.summary = tallyIn(text);
    else if (landmark === 'noChanges' || landmark === 'refreshOnly' || landmark === 'outputsOnly')
      run.summary ??= NOTHING_PLANNED;
    else if (landmark === 'partialActions' || landmark === 'failure') {
      run.failed = 'planning';
      run.isTerraforms = true;
    } else if (landmark === 'deferrals') run.defers = true;
    else if (landmark === 'closing' && run.part !== 'nothing') run.part = 'closing';
    else if (landmark === 'question') run.isApplying = true;
    else if (landmark === 'applied') this.#endApply(text);
    else if (landmark === 'version') run.version = text.slice(text.indexOf(' v') + 2);
    else if (landmark === 'compactWarnings') {
      for (const warning of compactWarningsAt(this.#lines, this.#cursor.position)) run.warnings.push(warning);
    }
  }

  #endApply(text: string): void {
    if (this.#run.part === 'nothing') this.#run.summary = tallyIn(text);
    else this.#statements.expectApplied(tallyIn(text));
    this.#startRun();
  }

  /** Keeps a heading whose block is missing, as in a list made with `grep`. */
  #settleHeading(): void {
    const { heading, position = 0 } = this.#pending ?? {};
    this.#pending = undefined;
    if (!heading?.change.actions.length) return;
    this.#add({ change: unparsed(heading.change, this.#lines[position]?.trim() ?? ''), isClosed: false }, heading);
  }

  #add({ change, isClosed }: Block, heading: Heading | undefined): void {
    const isDrift = heading?.isDrift ?? (this.#run.part === 'drift' && (!heading || change.actions[0] === 'no-op'));
    // Actions that are invoked by themselves are listed after the summary.
    if (this.#run.hasReached('summary') && change.mode !== 'action') this.#startRun();
    const run = this.#run;
    if (!isDrift && !change.deferred && !run.hasReached('actions')) run.part = 'actions';
    if (change.mode !== 'action') this.#lastResource = change;
    (isDrift ? run.drift : run.changes).push(change);
    run.hasGap ||= !isClosed;
  }

  #enter(part: Part): void {
    if (this.#run.hasReached(part)) this.#startRun();
    this.#run.part = part;
    this.#run.followsCommand ||= this.#followsCommand;
    this.#followsCommand = false;
  }

  #startRun(): void {
    this.#run = new Run();
    this.#runs.push(this.#run);
    this.#triggeredBy = undefined;
  }
}
