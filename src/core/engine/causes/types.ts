import type { Path } from '../../base/json/value';
import type { Cause, Fix } from '../../model/cause';
import type { Input, InputChange } from '../../model/input';
import type { ReadKnowledge } from './read-knowledge';

/** The references of one Input, indexed on demand. */
export interface Tracer {
  causeOf(change: InputChange): { roots: InputChange[]; cause: Cause } | undefined;
  /** Whether another change, or an output that changes, may use this value. True when in doubt. */
  isUsed(owner: InputChange, path: Path): boolean;
  /** Whether the configuration sets the value at `path`. Nothing where it cannot tell, as for a dynamic block. */
  isConfigured(change: InputChange, path: Path): boolean | undefined;
  /** What the expressions of these top-level attributes refer to, sorted. */
  referencesOf(change: InputChange, attributes: string[]): string[];
}

/** What a provider knows of its data sources. */
export interface DataSourceKnowledge extends ReadKnowledge {
  /** A way to do without this deferred read, whose block has the address `name`. */
  alternativeTo?(read: InputChange, name: string): Fix | undefined;
  /** In plan text, which has no references: the deferred read that this change takes an unknown value from. */
  readBehind?(change: InputChange, input: Input): InputChange | undefined;
}
