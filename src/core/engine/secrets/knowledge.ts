import type { Holder } from './gather/derived';
import type { Vault } from './gather/vault';

/** What a provider knows of the secrets in its resources, beyond its schema. */
export interface SecretKnowledge {
  /** The attribute that this resource has marked as sensitive although it mostly holds nothing secret. */
  overMarked?(holder: Holder): string | undefined;
  /** Adds the secrets that only this provider can point out, such as unmarked copies. */
  gather?(holder: Holder, vault: Vault): void;
  /** The types whose import id is the secret itself. */
  importedBySecret?: string[];
}
