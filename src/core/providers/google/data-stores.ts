import { member } from '../../base/json/value';
import { setsAny, storeKinds, type DataStores } from '../../engine/findings/data-loss/stores';
import { expiryOf } from './expiry';

export const dataStores: DataStores = {
  kindOf: storeKinds({
    database: `google_sql_database_instance google_sql_database google_spanner_instance google_spanner_database
      google_bigtable_instance google_bigquery_dataset google_firestore_database google_alloydb_cluster`,
    table: 'google_bigquery_table google_bigtable_table',
    bucket: 'google_storage_bucket',
    disk: 'google_compute_disk google_compute_region_disk',
    'file system': 'google_filestore_instance google_netapp_volume google_lustre_instance',
    'encryption key': 'google_kms_crypto_key',
    vault: 'google_backup_dr_backup_vault',
    snapshot: 'google_compute_snapshot',
    secret: 'google_secret_manager_secret google_secret_manager_regional_secret',
    registry: 'google_artifact_registry_repository google_sourcerepo_repository',
    stream: 'google_managed_kafka_cluster google_managed_kafka_topic',
    cache: 'google_redis_instance google_redis_cluster google_memorystore_instance',
    queue: 'google_pubsub_subscription',
    project: 'google_project',
    'data store':
      'google_parallelstore_instance google_secure_source_manager_instance google_looker_instance google_apigee_organization',
    'log store': 'google_logging_project_bucket_config',
  }),
  expiryOf,
  holdsNoData:
    /^google_(project_usage_export_bucket|cloudbuildv2_repository|container_registry|managed_kafka_connect_cluster|alloydb_instance|sql_source_representation_instance|biglake_\w+|dialogflow_\w+)$/,
  dataSurvives: (_, values) =>
    member(values, 'cluster_type') === 'SECONDARY' ||
    setsAny(values, 'master_instance_name', 'view', 'materialized_view', 'external_data_configuration'),
};
