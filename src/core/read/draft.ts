/** A plan that is gathered line by line, from text or from the stream. */
import type { Input, InputChange } from '../model/input';
import type { Notice } from '../model/review';
import { DEFERRED, errored, FRAGMENT, incomplete, NO_SUMMARY } from './notices';
import { mismatchOf, type Tally } from './tally';
import { warningNotices, type Warning } from './warnings';

export class Draft {
  readonly changes: InputChange[] = [];
  readonly drift: InputChange[] = [];
  readonly outputs: InputChange[] = [];
  readonly warnings: Warning[] = [];
  tool: Input['tool'] = 'terraform';
  version?: string;
  listsAllDrift = false;
  /** The tool's own counts. Words such as "No changes" give zeros. Without it, the input was cut short. */
  summary?: Tally;
  hasGap = false;
  defers = false;
  isApplying = false;
  failed?: 'planning' | 'applying';

  get isEmpty(): boolean {
    return !this.changes.length && !this.drift.length && !this.outputs.length;
  }

  fail(): void {
    this.failed ??= this.isApplying ? 'applying' : 'planning';
  }

  toInput(kind: 'text' | 'stream'): Input {
    const { tool, version, changes, drift, outputs, listsAllDrift } = this;
    const notices = [...this.#gaps(), ...warningNotices(this.warnings)];
    if (kind === 'stream') notices.unshift(NO_VALUES);
    return { kind, tool, version, changes, drift, outputs, listsAllDrift, state: [], notices };
  }

  #gaps(): Notice[] {
    if (this.failed === 'planning') return [errored()];
    const cause = this.#whyIncomplete();
    const notice = cause === NO_SUMMARY && !this.hasGap ? FRAGMENT : cause && incomplete(cause);
    return [...(notice ? [notice] : []), ...(this.failed ? [APPLY_FAILED] : [])];
  }

  #whyIncomplete(): string | undefined {
    if (this.defers || this.changes.some((change) => change.deferred)) return DEFERRED;
    if (!this.summary) return NO_SUMMARY;
    return (
      mismatchOf(this.summary, this.changes) ??
      (this.hasGap ? 'A part of the plan is cut short or missing.' : undefined)
    );
  }
}

const NO_VALUES: Notice = {
  id: 'no-values',
  message:
    'This input lists changes without their values, so updates cannot be judged. For a full review, run ' +
    '`terraform plan -out=tfplan`, and give that file.',
};

const APPLY_FAILED: Notice = {
  id: 'apply-failed',
  message: 'The log shows an error while the plan was applied. Some of these changes may not have been made.',
};
