import type { Instance } from '../../model/input';

/** What a provider's schema says of one attribute or block. A list's members share the list's facts and children. */
export interface Facts {
  /** Its members have no order. */
  set: boolean;
  /** The configuration cannot set it. Holds for everything below it too. Never said of a data source. */
  readOnly: boolean;
  /** An optional argument that the provider fills in, and that is never a block. Shipped tables say so only inside blocks. */
  computed: boolean;
  /** Holds for everything below it too. */
  sensitive: boolean;
  /** A map, or a dynamically typed value: the keys below it are the user's. */
  freeForm: boolean;
  /** On a resource that only a supplied schema describes. Its provider may have left a secret unmarked. */
  unvetted?: true;
  /** An attribute that the table does not list has no facts but those that hold for everything below. */
  child(name: string): Facts;
}

export interface Schemas {
  /** Nothing for an unknown provider or type. */
  of(instance: Pick<Instance, 'provider' | 'mode' | 'type'>): Facts | undefined;
}
