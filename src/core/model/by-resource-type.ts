/** What each provider supplies for one stage of the analysis. */
export interface ByResourceType<T> {
  all: T[];
  /** From the provider that the resource type belongs to. */
  of(type: string): T | undefined;
}
