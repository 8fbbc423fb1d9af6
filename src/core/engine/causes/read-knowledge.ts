import type { Path, Value, ValueMap } from '../../base/json/value';

/** What a provider knows that helps to tell the result of a deferred read, or of one of its functions. */
export interface ReadKnowledge {
  /** The types that read nothing which an apply could alter. Any other may have good reason to wait. */
  neverNeedToWait?: string[];
  /**
   * By type, the data sources whose result follows from their arguments alone. Each gives the attributes that it sets,
   * or why it would fail. `UNKNOWN` may stand anywhere in the arguments, and has to stand wherever it bears on the result.
   */
  pure?: Record<string, (args: ValueMap) => ValueMap | string>;
  /** The data source that gives the tags which the provider adds to every resource. */
  defaultTagsType?: string;
  /** The provider's own functions, by name. Each gives nothing for arguments that it is not sure of. */
  functions?: Record<string, (...args: Value[]) => Value | undefined>;
  /** The attributes that any result of this type must have, given the arguments of its provider block. */
  impliedByProvider?(type: string, argument: (name: string) => Value): Record<string, Value | undefined>;
  /** What a data source stores for an argument that is left out, by the argument's name. */
  argumentDefaults?: ValueMap;
  /**
   * For a lookup that searches, by the type of what it finds: all the types that can make or alter such an object. A
   * search that is not listed may find what any change brings about.
   */
  writers?: Record<string, RegExp>;
  /** What an object must meet to be found by this argument. Nothing for an argument that is not understood. */
  criteriaOf?(name: string, value: Value): Criterion[] | undefined;
}

/** The object's value at `path` is one of `values`. */
export interface Criterion {
  path: Path;
  values: Value[];
}
