/** Resources whose content cannot be rebuilt from the configuration. */
import type { Finding } from '../../model/finding';

export interface DataStore {
  noun: string;
  severity: Finding['severity'];
}

const STORES: [noun: string, severity: Finding['severity'], types: string][] = [
  [
    'database',
    'critical',
    `aws_db_instance aws_rds_cluster aws_docdb_cluster aws_docdbelastic_cluster aws_neptune_cluster aws_dsql_cluster
     aws_redshift_cluster aws_redshiftserverless_namespace aws_memorydb_cluster aws_timestreamwrite_database
     aws_qldb_ledger aws_lightsail_database aws_keyspaces_keyspace aws_neptunegraph_graph
     aws_timestreaminfluxdb_db_instance aws_timestreaminfluxdb_db_cluster
     google_sql_database_instance google_sql_database google_spanner_instance google_spanner_database
     google_bigtable_instance google_bigquery_dataset google_firestore_database google_alloydb_cluster
     azurerm_mssql_server azurerm_mssql_database azurerm_mssql_managed_instance azurerm_mssql_managed_database
     azurerm_sql_server azurerm_sql_database azurerm_postgresql_server azurerm_postgresql_database
     azurerm_postgresql_flexible_server azurerm_postgresql_flexible_server_database azurerm_mysql_server
     azurerm_mysql_database azurerm_mysql_flexible_server azurerm_mysql_flexible_database azurerm_mariadb_server
     azurerm_mariadb_database azurerm_cosmosdb_account azurerm_cosmosdb_sql_database azurerm_cosmosdb_mongo_database
     azurerm_kusto_cluster azurerm_kusto_database azurerm_synapse_sql_pool azurerm_mongo_cluster
     azurerm_cosmosdb_postgresql_cluster azurerm_cosmosdb_cassandra_keyspace azurerm_cosmosdb_gremlin_database`,
  ],
  [
    'table',
    'critical',
    `aws_dynamodb_table aws_timestreamwrite_table aws_keyspaces_table aws_s3tables_table
     google_bigquery_table google_bigtable_table
     azurerm_storage_table azurerm_cosmosdb_sql_container azurerm_cosmosdb_mongo_collection azurerm_cosmosdb_table
     azurerm_cosmosdb_cassandra_table azurerm_cosmosdb_gremlin_graph`,
  ],
  [
    'bucket',
    'critical',
    `aws_s3_bucket aws_s3_directory_bucket aws_s3tables_table_bucket aws_s3vectors_vector_bucket aws_lightsail_bucket
     google_storage_bucket`,
  ],
  ['storage account', 'critical', 'azurerm_storage_account'],
  ['storage container', 'critical', 'azurerm_storage_container azurerm_storage_data_lake_gen2_filesystem'],
  [
    'disk',
    'critical',
    `aws_ebs_volume aws_lightsail_disk google_compute_disk google_compute_region_disk azurerm_managed_disk
     kubernetes_persistent_volume_claim kubernetes_persistent_volume_claim_v1`,
  ],
  [
    'file system',
    'critical',
    `aws_efs_file_system aws_fsx_lustre_file_system aws_fsx_windows_file_system aws_fsx_ontap_file_system
     aws_fsx_ontap_volume aws_fsx_openzfs_file_system aws_fsx_openzfs_volume
     google_filestore_instance google_netapp_volume azurerm_storage_share azurerm_netapp_volume
     google_lustre_instance azurerm_managed_lustre_file_system`,
  ],
  [
    'search index',
    'critical',
    'aws_opensearch_domain aws_elasticsearch_domain aws_opensearchserverless_collection azurerm_search_service',
  ],
  ['user directory', 'critical', 'aws_cognito_user_pool aws_directory_service_directory'],
  ['encryption key', 'critical', 'aws_kms_key aws_kms_external_key google_kms_crypto_key azurerm_key_vault_key'],
  [
    'vault',
    'critical',
    `aws_backup_vault aws_glacier_vault azurerm_key_vault azurerm_recovery_services_vault
     azurerm_data_protection_backup_vault google_backup_dr_backup_vault`,
  ],
  [
    'snapshot',
    'high',
    `aws_db_snapshot aws_db_snapshot_copy aws_db_cluster_snapshot aws_docdb_cluster_snapshot aws_neptune_cluster_snapshot
     aws_redshift_cluster_snapshot aws_ebs_snapshot aws_ebs_snapshot_copy google_compute_snapshot azurerm_snapshot`,
  ],
  ['secret', 'high', 'aws_secretsmanager_secret google_secret_manager_secret google_secret_manager_regional_secret'],
  [
    'registry',
    'high',
    `aws_ecr_repository aws_ecrpublic_repository aws_codeartifact_repository aws_codecommit_repository
     google_artifact_registry_repository google_sourcerepo_repository azurerm_container_registry`,
  ],
  [
    'stream',
    'high',
    `aws_kinesis_stream aws_msk_cluster aws_msk_serverless_cluster azurerm_eventhub azurerm_eventhub_namespace
     google_managed_kafka_cluster google_managed_kafka_topic`,
  ],
  [
    'cache',
    'high',
    `aws_elasticache_cluster aws_elasticache_replication_group aws_elasticache_serverless_cache
     google_redis_instance google_redis_cluster google_memorystore_instance azurerm_redis_cache azurerm_managed_redis`,
  ],
  [
    'queue',
    'medium',
    `aws_sqs_queue aws_mq_broker google_pubsub_subscription azurerm_servicebus_queue azurerm_storage_queue
     azurerm_servicebus_namespace azurerm_servicebus_subscription`,
  ],
  [
    'log store',
    'medium',
    `aws_cloudwatch_log_group aws_cloudtrail_event_data_store aws_prometheus_workspace
     google_logging_project_bucket_config azurerm_log_analytics_workspace`,
  ],
];

export const DATA_STORES = new Map<string, DataStore>(
  STORES.flatMap(([noun, severity, types]) => types.split(/\s+/).map((type) => [type, { noun, severity }] as const)),
);

/** With one of these set, the resource only mirrors or presents data that lives elsewhere. */
export const HOLDS_NO_ORIGINAL = [
  'replicate_source_db',
  'replication_source_identifier',
  'master_instance_name',
  'view',
  'materialized_view',
  'external_data_configuration',
];

/** With this value in this attribute, the resource is a replica. */
export const REPLICA_MARKS: [attribute: string, value: RegExp][] = [
  ['create_mode', /^(Replica|GeoReplica|(Online)?Secondary)$/],
  ['cluster_type', /^SECONDARY$/],
];
