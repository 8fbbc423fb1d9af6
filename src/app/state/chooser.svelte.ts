import { stampOf, type Drop } from '../input/sources';
import type { OpenReview } from './open-review.svelte';

export type Choice = 'review' | 'revision' | 'same' | 'cancel';

/** A plan was dropped on an open review, and waits for the user to say what it is. */
export interface Question {
  name: string;
  earlierName: string;
  /** It gives the very review that is open, which lacks its file. */
  mayBeSame: boolean;
  /** The open review has marks or notes that a new review would leave behind for good. */
  losesWork: boolean;
  answer: (choice: Choice) => void;
}

/** Tells what files that are dropped on an open review are to it, and asks the user where that is unclear. */
export class Chooser {
  question = $state.raw<Question>();

  async choose(earlier: OpenReview, drop: Drop, facts: { mayBeSame: boolean; isState: boolean }): Promise<Choice> {
    const { mayBeSame, isState } = facts;
    if (mayBeSame && stampOf(drop) !== undefined && stampOf(drop) === earlier.record.stamp) return 'same';
    const losesWork = earlier.saving.hasUnsavedWork;
    if (!losesWork && (isState || earlier.summary.loneState)) return 'review';
    const about = { name: drop.name, earlierName: earlier.record.name, mayBeSame, losesWork };
    const choice = new Promise<Choice>((answer) => (this.question = { ...about, answer }));
    return choice.finally(() => (this.question = undefined));
  }
}
