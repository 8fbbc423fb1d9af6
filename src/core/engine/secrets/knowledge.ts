import type { ResourceValues } from './gather/derived';
import type { SecretCollector } from './gather/collector';

/** What a provider knows of the secrets in its resources, beyond its schema. */
export interface SecretKnowledge {
  /** The attribute that this resource has marked as sensitive although it mostly holds nothing secret. */
  overMarked?(resource: ResourceValues): string | undefined;
  /** Adds the secrets that only this provider can point out, such as unmarked copies. */
  gather?(resource: ResourceValues, collector: SecretCollector): void;
  /** Attributes, at any depth, that a credential is often put in, such as the header that a firewall's rule expects. */
  freeFormAttributes?(type: string): string[] | undefined;
  /** The types whose import id is the secret itself. */
  importedBySecret?: string[];
}
