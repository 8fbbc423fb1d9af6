import { member } from '../../base/json/value';
import { setsAny, storeKinds, type DataStores } from '../../engine/findings/data-loss/stores';
import { expiryOf } from './expiry';

export const dataStores: DataStores = {
  kindOf: storeKinds({
    database: `aws_db_instance aws_rds_cluster aws_docdb_cluster aws_docdbelastic_cluster aws_neptune_cluster
      aws_dsql_cluster aws_redshift_cluster aws_redshiftserverless_namespace aws_memorydb_cluster
      aws_timestreamwrite_database aws_qldb_ledger aws_lightsail_database aws_keyspaces_keyspace
      aws_neptunegraph_graph aws_timestreaminfluxdb_db_instance aws_timestreaminfluxdb_db_cluster`,
    table: 'aws_dynamodb_table aws_timestreamwrite_table aws_keyspaces_table aws_s3tables_table',
    bucket: `aws_s3_bucket aws_s3_directory_bucket aws_s3tables_table_bucket aws_s3vectors_vector_bucket
      aws_lightsail_bucket`,
    disk: 'aws_ebs_volume aws_lightsail_disk',
    'file system': `aws_efs_file_system aws_fsx_lustre_file_system aws_fsx_windows_file_system
      aws_fsx_ontap_file_system aws_fsx_ontap_volume aws_fsx_openzfs_file_system aws_fsx_openzfs_volume`,
    'search index': 'aws_opensearch_domain aws_elasticsearch_domain aws_opensearchserverless_collection',
    'user directory': 'aws_cognito_user_pool aws_directory_service_directory',
    'encryption key': 'aws_kms_key aws_kms_external_key',
    vault: 'aws_backup_vault aws_glacier_vault',
    snapshot: `aws_db_snapshot aws_db_snapshot_copy aws_db_cluster_snapshot aws_docdb_cluster_snapshot
      aws_neptune_cluster_snapshot aws_redshift_cluster_snapshot aws_ebs_snapshot aws_ebs_snapshot_copy`,
    secret: 'aws_secretsmanager_secret',
    registry: `aws_ecr_repository aws_ecrpublic_repository aws_codeartifact_repository aws_codecommit_repository`,
    stream: 'aws_kinesis_stream aws_msk_cluster aws_msk_serverless_cluster',
    cache: `aws_elasticache_cluster aws_elasticache_replication_group aws_elasticache_serverless_cache`,
    queue: 'aws_sqs_queue aws_mq_broker',
    account: 'aws_organizations_account',
    'data store':
      'aws_media_store_container aws_paymentcryptography_key aws_cloudhsm_v2_cluster aws_workspaces_workspace',
    'log store': 'aws_cloudwatch_log_group aws_cloudtrail_event_data_store aws_prometheus_workspace',
  }),
  expiryOf,
  holdsNoData:
    /^aws_(glue_(catalog_\w+|registry)|schemas_registry|(batch_job|connect|gamelift_game_session|media_convert)_queue|sagemaker_code_repository|kms_custom_key_store|redshift_snapshot_copy|cloudhsm_v2_hsm|cleanrooms_\w+|dynamodb_global_table|\w+_global_cluster|(rds|docdb|neptune)_cluster_instance|rds_reserved_instance|dms_replication_instance|api_gateway_\w+)$/,
  dataSurvives: (type, values) =>
    // Otherwise the account only leaves the organization.
    (type === 'aws_organizations_account' && member(values, 'close_on_deletion') !== true) ||
    setsAny(values, 'replicate_source_db', 'replication_source_identifier') ||
    // A cache cluster in a replication group is one node of it.
    (type === 'aws_elasticache_cluster' && setsAny(values, 'replication_group_id')),
};
