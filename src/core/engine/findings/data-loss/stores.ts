/** Resources whose content cannot be rebuilt from the configuration. */
import { listAt, type Value } from '../../../base/json/value';
import type { Severity } from '../../../model/finding';
import { textOf } from '../../access/resource';

/** Each kind of store, and how grave its loss is. */
export const STORE_SEVERITIES = {
  database: 'critical',
  table: 'critical',
  bucket: 'critical',
  'storage account': 'critical',
  'storage container': 'critical',
  disk: 'critical',
  'file system': 'critical',
  'search index': 'critical',
  'user directory': 'critical',
  'encryption key': 'critical',
  vault: 'critical',
  snapshot: 'high',
  secret: 'high',
  registry: 'high',
  stream: 'high',
  cache: 'high',
  queue: 'medium',
  'log store': 'medium',
  'data store': 'critical',
  repository: 'critical',
  project: 'critical',
  account: 'critical',
  'resource group': 'high',
  namespace: 'high',
  backup: 'high',
} satisfies Record<string, Severity>;

export type StoreKind = keyof typeof STORE_SEVERITIES;

/** What a provider knows of the resources that hold data. */
export interface DataStores {
  kindOf(type: string): StoreKind | undefined;
  /** Whether the data outlives this resource, which is a replica or a view, or is only abandoned. */
  dataSurvives?(type: string, values: Value): boolean;
  /** The types whose names suggest a store, although they hold nothing that the configuration cannot rebuild. */
  holdsNoData?: RegExp;
  /** The rules by which a resource deletes old data. */
  expiryOf?(type: string, values: Value): ExpiryRules | undefined;
}

export interface ExpiryRules {
  /** The name of the store. Missing while it is unknown. */
  store: string | undefined;
  rules: ExpiryRule[];
}

export interface ExpiryRule {
  /** What it deletes, in the plural: `objects`, `old versions`. */
  deletes: string;
  /** What it leaves alone: the days since they were written, or how many of the newest. Missing if unknown. */
  keeps: { days?: number; newest?: number };
  prefix: string;
  /** Whatever else narrows it, each as a text that is equal for equal filters. */
  filters: string[];
}

/** Looks a type up in a table of the types of each kind, apart by white space. */
export function storeKinds(typesByKind: Partial<Record<StoreKind, string>>): DataStores['kindOf'] {
  const kinds = new Map(
    Object.entries(typesByKind).flatMap(([kind, types]) => types.split(/\s+/).map((type) => [type, kind as StoreKind])),
  );
  return (type) => kinds.get(type);
}

export function setsAny(values: Value, ...attributes: string[]): boolean {
  return attributes.some((name) => textOf(values, name) !== undefined || listAt(values, name).length > 0);
}
