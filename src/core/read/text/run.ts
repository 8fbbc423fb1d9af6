import { Draft } from '../draft';
import type { Landmark } from './landmarks';
import { Progress } from './progress';

/** The parts of a plan, in the order in which they are printed. A part that comes out of turn begins the next plan. */
const PARTS = ['nothing', 'refresh', 'drift', 'legend', 'actions', 'summary', 'outputs', 'closing'] as const;
export type Part = (typeof PARTS)[number];

/** One run of `plan`, `show` or `apply`. */
export class Run extends Draft {
  readonly progress = new Progress();
  readonly landmarks = new Set<Landmark>();
  readonly refreshLines: string[] = [];
  /** The actions that the legend names, and the summary does not count. */
  readonly uncountedActions = new Set<string>();
  part: Part = 'nothing';
  /** Where its first landmark begins. */
  column: number | undefined;
  /** The log shows the command that started it. */
  followsCommand = false;
  /** It has lines of a block outside any block. */
  hasStrayLines = false;
  /** Something shows that Terraform wrote it, even if it holds no plan. */
  isTerraforms = false;

  hasReached(part: Part): boolean {
    return PARTS.indexOf(this.part) >= PARTS.indexOf(part);
  }

  /** It has a heading that opens a plan, which a tail or a summary quoted in a comment lacks. */
  get hasBeginning(): boolean {
    return this.#has('drift') || this.#has('legend') || this.#has('actions') || this.#has('partialActions');
  }

  /** Whether the text announces, or looks back on, something that it does not hold. */
  get lacksWhatItMentions(): boolean {
    const { changes, drift, outputs } = this;
    const addresses = new Set(this.progress.changes.length ? changes.map(({ address }) => address) : []);
    return (
      (this.hasStrayLines && !this.hasBeginning) ||
      ((this.#has('outputs') || this.#has('outputsOnly')) && !outputs.length) ||
      ((this.#has('refreshOnly') || this.#has('afterDrift')) && !(this.#has('drift') && drift.length)) ||
      (this.#has('summary') && !changes.length && !(this.hasBeginning && outputs.length)) ||
      [...this.uncountedActions].some((action) => !changes.some(({ actions }) => actions.includes(action))) ||
      (this.hasReached('actions') && this.progress.changes.some(({ address }) => !addresses.has(address)))
    );
  }

  #has(landmark: Landmark): boolean {
    return this.landmarks.has(landmark);
  }
}
