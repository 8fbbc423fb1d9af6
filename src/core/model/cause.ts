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
  /** Where one `depends_on` puts off all the reads behind it: the block that has it, and the entry. */
  dependsOn?: { holder: string; target: string };
  /** The module call, not the user's to edit, inside which a read waits. */
  downloadedModule?: string;
  /** The references are hidden, so the roots come from the dependencies that the state records. */
  guessed?: true;
}

export interface Fix {
  text: string;
  code?: string;
}
