import type { Tracer } from './causes/types';
import type { Input, InputChange } from '../model/input';
import type { Change, Review } from '../model/review';
import type { Schemas } from './schema/types';
import type { Secrets } from './secrets/types';

/** One Input with its verdicts, before redaction. */
export interface JudgedUnit {
  input: Input;
  tracer: Tracer;
  /** No-ops are not in it. */
  changes: Map<InputChange, Change>;
}

/** A Review, and the clear text behind it. Only `review` may be stored, shown or sent. */
export interface Analysis {
  review: Review;
  /** Files that could not be read while others could. Each is also a notice. */
  unreadable: { name: string; message: string }[];
  units: JudgedUnit[];
  schemas: Schemas;
  secrets: Secrets;
}
