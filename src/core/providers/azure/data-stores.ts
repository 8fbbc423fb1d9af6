import { member, stringAt } from '../../base/json/value';
import { storeKinds, type DataStores } from '../../engine/findings/data-loss/stores';
import { expiryOf } from './expiry';

export const dataStores: DataStores = {
  kindOf: storeKinds({
    database: `azurerm_mssql_server azurerm_mssql_database azurerm_mssql_managed_instance
      azurerm_mssql_managed_database azurerm_sql_server azurerm_sql_database azurerm_postgresql_server
      azurerm_postgresql_database azurerm_postgresql_flexible_server
      azurerm_postgresql_flexible_server_database azurerm_mysql_server azurerm_mysql_database
      azurerm_mysql_flexible_server azurerm_mysql_flexible_database azurerm_mariadb_server
      azurerm_mariadb_database azurerm_cosmosdb_account azurerm_cosmosdb_sql_database
      azurerm_cosmosdb_mongo_database azurerm_kusto_cluster azurerm_kusto_database
      azurerm_synapse_sql_pool azurerm_mongo_cluster azurerm_cosmosdb_postgresql_cluster
      azurerm_cosmosdb_cassandra_keyspace azurerm_cosmosdb_gremlin_database`,
    table: `azurerm_storage_table azurerm_cosmosdb_sql_container azurerm_cosmosdb_mongo_collection
      azurerm_cosmosdb_table azurerm_cosmosdb_cassandra_table azurerm_cosmosdb_gremlin_graph`,
    'storage account': 'azurerm_storage_account',
    'storage container': 'azurerm_storage_container azurerm_storage_data_lake_gen2_filesystem',
    disk: 'azurerm_managed_disk',
    'file system': 'azurerm_storage_share azurerm_netapp_volume azurerm_managed_lustre_file_system',
    'search index': 'azurerm_search_service',
    'encryption key': 'azurerm_key_vault_key azurerm_key_vault_managed_hardware_security_module_key',
    vault: 'azurerm_key_vault azurerm_recovery_services_vault azurerm_data_protection_backup_vault',
    snapshot: 'azurerm_snapshot',
    registry: 'azurerm_container_registry',
    stream: 'azurerm_eventhub azurerm_eventhub_namespace',
    cache: 'azurerm_redis_cache azurerm_managed_redis',
    queue: `azurerm_servicebus_queue azurerm_storage_queue azurerm_servicebus_namespace
      azurerm_servicebus_subscription`,
    secret: 'azurerm_key_vault_secret azurerm_key_vault_certificate',
    'resource group': 'azurerm_resource_group',
    account: 'azurerm_subscription',
    'user directory': 'azurerm_aadb2c_directory',
    'log store': 'azurerm_log_analytics_workspace',
  }),
  expiryOf,
  holdsNoData:
    /^azurerm_(data_(factory|share|protection_backup_instance)_\w+|log_analytics_workspace_table|container_connected_registry|cosmosdb_sql_dedicated_gateway)$/,
  // A replica that was promoted keeps its `create_mode`, and holds the only copy of later writes.
  dataSurvives: (_, values) =>
    /^(Replica|GeoReplica|(Online)?Secondary)$/.test(stringAt(values, 'create_mode') ?? '') &&
    member(values, 'replication_role') !== 'None',
};
