import type { Tracer } from '../causes/types';
import type { Language } from '../../model/diff-tree';
import type { Slot } from '../diff/slot';
import type { Input, InputChange } from '../../model/input';
import type { Attribute, RuleText } from '../../model/review';

export type NoiseVerdict = 'noise' | 'likely-noise';

/** The change that is being judged. */
export interface Subject {
  change: InputChange;
  input: Input;
  tracer: Tracer;
  /** Both sides were read from the provider, as in drift or two states. Otherwise the new side is only planned. */
  observed: boolean;
}

/** Each hook answers nothing when in doubt, and the difference is then real. */
export interface Rule extends RuleText {
  id: string;
  /** The whole difference at this place. */
  covers?(slot: Slot, subject: Subject): NoiseVerdict | undefined;
  /** The order of this list's members. */
  ignoresOrder?(slot: Slot, subject: Subject): NoiseVerdict | undefined;
  /** Two strings whose parsed content is equal. */
  ignoresLayout?(slot: Slot, subject: Subject, language: Language): NoiseVerdict | undefined;
  /** The least verdict of the change as a whole. */
  judgesAction?(subject: Subject, attributes: Attribute[]): NoiseVerdict | undefined;
}
