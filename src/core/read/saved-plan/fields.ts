/** The numbers of the fields that are read, by message of Terraform's and OpenTofu's `planfile.proto`. */

export const PLAN = {
  formatVersion: 1,
  variables: 2,
  resourceChanges: 3,
  outputChanges: 4,
  targets: 5,
  excludes: 6,
  backend: 13,
  toolVersion: 14,
  /** From 1.2. Before that, the providers' hashes. */
  relevantAttributes: 15,
  mode: 17,
  /** From 1.1. */
  drift: 18,
  /** From 1.3. In 1.2, the results of conditions. */
  checks: 19,
  errored: 20,
  timestamp: 21,
  applyable: 25,
  complete: 26,
  deferredChanges: 27,
  stateStore: 29,
  invocations: 30,
  deferredInvocations: 31,
};

export const RESOURCE_CHANGE = {
  deposed: 7,
  provider: 8,
  change: 9,
  replacePaths: 11,
  reason: 12,
  address: 13,
  previousAddress: 14,
};

/** Terraform 1.0 has these in place of a resource change's address. */
export const ADDRESS_PARTS = { module: 1, isData: 2, type: 3, name: 4, stringKey: 5, numberKey: 6 };

export const CHANGE = { action: 1, values: 2, beforeSensitive: 3, afterSensitive: 4, importing: 5 };
export const IMPORTING = { id: 1 };
export const OUTPUT_CHANGE = { name: 1, change: 2, sensitive: 3 };
export const INVOCATION = { address: 1, provider: 2, config: 4, sensitive: 5, resourceTrigger: 6 };
export const RESOURCE_TRIGGER = { address: 1 };
export const DEFERRED_ENTRY = { deferral: 1, entry: 2 };
export const DEFERRAL = { reason: 1 };
export const VARIABLE = { name: 1, value: 2 };
export const RELEVANT_ATTRIBUTE = { resource: 1, path: 2 };
export const CHECK = { address: 2, status: 3, objects: 4 };
export const CHECKED_OBJECT = { address: 1, status: 2 };
export const CONDITION = { address: 1, holds: 3, unknown: 4 };
/** A state store has its workspace in the same field. The configuration beside it holds credentials, and is never read. */
export const BACKEND = { workspace: 3 };
export const VALUE = { msgpack: 1 };
export const PATH = { steps: 1 };
export const STEP = { name: 1, key: 2 };
