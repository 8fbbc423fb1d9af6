import type { Value } from '../base/json/value';
import type { StateResource } from './input';

/** What a saved plan holds beyond its JSON. All of it is clear text, and none of it may reach a Review as it is. */
export interface SavedPlan {
  /** By module key: empty for the root, and `plant.job` for a nested call. */
  modules: Map<string, SavedModule>;
  /** The root's variables as they were given: unconverted, and without those left at their default. */
  variables: Map<string, Value>;
  /** The data sources of the last run's state, which include the last result of each deferred read. Empty if none is. */
  lastReads: StateResource[];
  workspace?: string;
  /** When the plan was made, in RFC 3339. */
  timestamp?: string;
  /** Before 1.8, neither tool stored the marks of what only a provider's schema calls sensitive. */
  hasSchemaMarks: boolean;
}

export interface SavedModule {
  /** The call's source address. Empty for the root; it starts with `./` or `../` for a local module. */
  source: string;
  /** Relative to the root module, which is `.`. */
  directory: string;
  /** Each source file's text, by file name. They are unpacked only when asked for. */
  files(): Map<string, string>;
}
