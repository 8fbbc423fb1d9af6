import type { Value } from '../base/json/value';
import type { Input } from '../model/input';
import type { Snapshot } from './state/snapshot';

/** One thing that a file holds. A log may hold several plans, each with the name that the log gives it. */
export type Content =
  | { kind: 'plan'; input: Input; label?: string }
  | { kind: 'state'; snapshot: Snapshot }
  | { kind: 'review'; document: Value }
  | { kind: 'schemas'; providers: Value }
  | { kind: 'mute-rules'; text: string };
