/** Why a change has values that are "known after apply". Part of the Review. */
export interface Cause {
  /** The pending changes at the root of it: the ids of `Change.causes`. */
  rootIds: string[];
  /** The nearest changes upstream, for the graph: a policy's deferred read, or that read's pending role. */
  parentIds: string[];
  /** One sentence, in the user's own addresses. */
  explanation: string;
  /** How to stop it, best first. */
  fixes: Fix[];
}

export interface Fix {
  text: string;
  code?: string;
}
