/** Finds the plans in the lines of a console, and their blocks. Lines that belong to none are passed over. */
import { Draft } from '../draft';
import type { Instance } from '../../model/input';
import { openerOf, readBlock, readOutput, unparsed, type Block } from './block';
import { compactWarningsAt, diagnosticAt } from './diagnostics';
import { annotate, headingOf, type Heading } from './heading';
import { landmarkOf, NOTHING_PLANNED, tallyIn, type Landmark } from './landmarks';
import { Cursor, type Line } from './lines';
import { isRefreshLine, Progress } from './progress';

/** The parts of a plan, in the order in which they are printed. A part that comes out of turn begins the next plan. */
const PARTS = ['nothing', 'refresh', 'drift', 'legend', 'actions', 'summary', 'outputs', 'farewell'] as const;
type Part = (typeof PARTS)[number];

const PART_OF: Partial<Record<Landmark, Part>> = {
  drift: 'drift',
  legend: 'legend',
  actions: 'actions',
  partialActions: 'actions',
  summary: 'summary',
  outputs: 'outputs',
};

/** What a CI service adds about a step's exit status. 2 is what `-detailed-exitcode` gives for changes. */
const EXIT_STATUS = /^(?:Process completed with exit code|\w+ exited with code 2)/;

/** A marked attribute outside any block shows that a part of the text is lost. */
const STRAY_ATTRIBUTE = /^\S+ += /;

/** One run of `plan`, `show` or `apply`. */
export class Run extends Draft {
  readonly progress = new Progress();
  part: Part = 'nothing';
  /** It has a heading of a plan's own, which a summary quoted in a comment lacks. */
  hasHeading = false;
  /** Something shows that Terraform wrote it, even if it holds no plan. */
  isTerraforms = false;

  hasReached(part: Part): boolean {
    return PARTS.indexOf(this.part) >= PARTS.indexOf(part);
  }
}

export function findRuns(lines: string[]): Run[] {
  return new RunFinder(lines).find();
}

class RunFinder {
  readonly #lines: string[];
  readonly #cursor: Cursor;
  #run = new Run();
  readonly #runs = [this.#run];
  /** A heading that waits for its block. */
  #pending: { heading: Heading; position: number } | undefined;
  #lastResource: Instance | undefined;
  /** The resource whose change runs the actions that follow. */
  #triggeredBy: Instance | undefined;

  constructor(lines: string[]) {
    this.#lines = lines;
    this.#cursor = new Cursor(lines);
  }

  find(): Run[] {
    for (let line = this.#cursor.line; line; line = this.#cursor.line) {
      if (line.text && (this.#takeBlock(line) || this.#takeOutput())) continue;
      if (line.text.startsWith('#')) this.#takeComment(line.text);
      else if (line.text && !line.mark) this.#takeProse(line.text);
      else if (this.#run.part === 'actions' && STRAY_ATTRIBUTE.test(line.text)) this.#run.hasGap = true;
      this.#cursor.advance();
    }
    this.#settleHeading();
    return this.#runs;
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
    return true;
  }

  #takeOutput(): boolean {
    const block = this.#run.part === 'outputs' && readOutput(this.#cursor);
    if (!block) return false;
    this.#run.outputs.push(block.change);
    this.#run.hasGap ||= !block.isClosed;
    return true;
  }

  #takeComment(text: string): void {
    const heading = headingOf(text);
    if (heading) {
      this.#settleHeading();
      this.#pending = { heading, position: this.#cursor.position };
      this.#triggeredBy = undefined;
    } else if (this.#pending) annotate(this.#pending.heading, text);
    else if (text.includes('Actions to be invoked')) this.#triggeredBy = this.#lastResource;
  }

  #takeProse(text: string): void {
    const landmark = landmarkOf(text);
    if (landmark) return this.#takeLandmark(landmark, text);
    const diagnostic = diagnosticAt(this.#lines, this.#cursor.position);
    const run = this.#run;
    if (diagnostic) {
      if (!diagnostic.isError) run.warnings.push(diagnostic);
      else if (!EXIT_STATUS.test(diagnostic.summary)) {
        run.fail();
        run.isTerraforms ||= diagnostic.isTerraforms;
      }
    } else if (run.progress.take(text)) run.isApplying = true;
    else if (isRefreshLine(text) && !run.isApplying && (run.summary || run.part === 'nothing')) {
      this.#enter('refresh');
    }
  }

  #takeLandmark(landmark: Landmark, text: string): void {
    this.#settleHeading();
    const part = PART_OF[landmark];
    if (part) this.#enter(part);
    if (landmark === 'noChanges') {
      if (this.#run.hasReached('actions')) this.#startRun();
      this.#enter('summary');
    }
    const run = this.#run;
    run.hasHeading ||= part !== undefined && part !== 'summary';
    if (text.includes('OpenTofu')) run.tool = 'opentofu';
    if (landmark === 'refreshOnly' || text.includes('still matches')) run.listsAllDrift = true;

    if (landmark === 'summary') run.summary = tallyIn(text);
    else if (landmark === 'noChanges' || landmark === 'refreshOnly' || landmark === 'outputsOnly')
      run.summary ??= NOTHING_PLANNED;
    else if (landmark === 'partialActions' || landmark === 'failure') {
      run.failed = 'planning';
      run.isTerraforms = true;
    } else if (landmark === 'deferrals') run.defers = true;
    else if (landmark === 'farewell' && run.part !== 'nothing') run.part = 'farewell';
    else if (landmark === 'question') run.isApplying = true;
    else if (landmark === 'applied') this.#endApply(text);
    else if (landmark === 'version') run.version = text.slice(text.indexOf(' v') + 2);
    else if (landmark === 'compactWarnings') {
      for (const warning of compactWarningsAt(this.#lines, this.#cursor.position)) run.warnings.push(warning);
    }
  }

  #endApply(text: string): void {
    if (this.#run.part === 'nothing') this.#run.summary = tallyIn(text);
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
  }

  #startRun(): void {
    this.#run = new Run();
    this.#runs.push(this.#run);
    this.#triggeredBy = undefined;
  }
}
