import type { Review } from '../model/review';
import type { JudgeSetup } from './judge/context';
import type { JudgedUnit } from './judge/unit';
import type { Secrets } from './secrets/types';

/** A Review, and the clear text behind it. Only `review` may be stored, shown or sent. */
export interface Analysis {
  review: Review;
  /** Files that could not be read while others could. Each is also a notice. */
  unreadable: { name: string; message: string }[];
  units: JudgedUnit[];
  setup: JudgeSetup;
  secrets: Secrets;
}
