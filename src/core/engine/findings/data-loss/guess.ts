/** Recognizes a store that no provider's table lists, by the words of its type and the settings that only stores have. */
import { isMap, member, type Value } from '../../../base/json/value';
import type { StoreKind } from './stores';

/** How a type's name ends. The first match counts. */
const KINDS_BY_NAME: [RegExp, StoreKind][] = [
  [/_(snapshot|snapshot_copy|restore_point)$/, 'snapshot'],
  [/_backup$/, 'backup'],
  [/_bucket$/, 'bucket'],
  [/_table$/, 'table'],
  [/_(database|db|dataset|keyspace|ledger)$/, 'database'],
  [/_(volume|volume_claim|disk|block_?storage)$/, 'disk'],
  [/_(file_?system|file_share|nfs)$/, 'file system'],
  [/_(vault|hsm|hardware_security_module)$/, 'vault'],
  [/_(repository|repo)$/, 'repository'],
  [/_registry$/, 'registry'],
  [/(kafka\w*_(topic|cluster)|_video_stream)$/, 'stream'],
  [/_queue$/, 'queue'],
  [/(search|vector|kendra|pinecone)\w*_(index|collection|domain|data_stream)$/, 'search index'],
  [/_((data|feature|key)?store|data_lake|archive|kv_namespace|object_?storage)$/, 'data store'],
  [/(redis|valkey|memorydb)\w*_(cluster|instance)$/, 'cache'],
  [
    /(database|db|sql|postgres|mongo|cassandra|cockroach|clickhouse|snowflake)\w*_(cluster|instance|server|schema)$/,
    'database',
  ],
];

/** A type with one of these words only points at a store, or configures one. */
const ONLY_REFERS =
  /_(route|routing|policy|trust|link|linked|endpoint|output|input|location|attached|attachment|backend|association|permission|grant|role|member|team|installation|customer_managed|connector|connection)_/;

/** Settings that protect or size stored data. */
const STORE_SETTING =
  /^(skip_final_snapshot|final_snapshot_(identifier|name)|backup_retention_(period|days)|point_in_time_recovery(_enabled)?|pit_enabled|allocated_storage|delete_contents_on_destroy|data_retention_time_in_days)$/;

export function guessStore(type: string, values: Value): StoreKind | undefined {
  const name = type.replace(/_v\d+$/, '');
  if (ONLY_REFERS.test(name)) return undefined;
  const [, kind] = KINDS_BY_NAME.find(([ending]) => ending.test(name)) ?? [];
  return (
    kind ?? (isMap(values) && Object.keys(values).some((key) => STORE_SETTING.test(key)) ? 'data store' : undefined)
  );
}

/** The flags by which providers let a resource go and leave the real thing. */
export function isOnlyAbandoned(values: Value): boolean {
  const keeps = ['skip_destroy', 'retain_on_delete', 'archive_on_destroy', 'keep_on_destroy'];
  return keeps.some((flag) => member(values, flag) === true) || member(values, 'deletion_policy') === 'ABANDON';
}
