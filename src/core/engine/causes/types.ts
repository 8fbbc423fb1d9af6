import type { Path, Value } from '../../base/json/value';
import type { InputChange } from '../../model/input';

/** Why a change has values that are "known after apply". Part of the Review. */
export interface Cause {
  /** The pending changes at the root of it: the ids of `Change.causes`. */
  rootIds: string[];
  /** The nearest changes upstream, for the graph: a policy's deferred read, or that read's pending role. */
  parentIds: string[];
  /** One sentence, in the user's own addresses. */
  explanation: string;
  /** How to stop it, best first. */
  fixes: { text: string; code?: string }[];
}

/** What an unknown value will be, or why nobody can say. */
export type Prediction =
  | {
      /** The policy's JSON. Unknown parts are `UNKNOWN` placeholders; an unknown statement is one in the list. */
      text: string;
      /** The address of the deferred read that it was rebuilt from. */
      document: string;
      /** The document has sensitive marks, which the prediction inherits. */
      sensitive: boolean;
    }
  | { whyNot: string };

/** The references of one Input, indexed on demand. */
export interface Tracer {
  /** For an unknown value at `path`. Nothing where no policy document can be involved. */
  predict(change: InputChange, path: Path): Prediction | undefined;
  causeOf(change: InputChange): { roots: InputChange[]; cause: Cause } | undefined;
  /** Whether another change, or an output that changes, may use this value. True when in doubt. */
  isUsed(owner: InputChange, path: Path): boolean;
  /** Whether the configuration sets the value at `path`. Nothing where it cannot tell, as for a dynamic block. */
  isConfigured(change: InputChange, path: Path): boolean | undefined;
  /** What the expressions of these top-level attributes refer to, sorted. */
  referencesOf(change: InputChange, attributes: string[]): string[];
  /** The `expressions` of the provider block that the resource uses. */
  providerExpressions(change: InputChange): Value | undefined;
}
