import { textsIn } from '../../engine/findings/exposure/network';
import { setting, type Exposer, type Exposers, type ExposureKnowledge } from '../../engine/findings/exposure/types';

/** 0.0.0.0 to 0.0.0.0 means Azure's own services, not everyone. */
const firewallRule: Exposer = {
  object: [
    'server',
    'server_id',
    'server_name',
    'cluster_id',
    'mongo_cluster_id',
    'redis_cache_name',
    'synapse_workspace_id',
  ],
  read(values) {
    const range = textsIn(values, 'start_ip_address', 'start_ip', 'end_ip_address', 'end_ip').join(' ');
    return setting(range === '0.0.0.0 255.255.255.255', 'lets the whole internet connect to a database');
  },
};

const SERVERS =
  'mssql sql postgresql postgresql_flexible_server mysql mysql_flexible_server mariadb redis synapse cosmosdb_postgresql mongo_cluster';

const EXPOSERS: Exposers = {
  azurerm_storage_container: {
    read(values) {
      const [level] = textsIn(values, 'container_access_type');
      return [
        ...setting(level === 'blob' || level === 'container', 'lets everyone read its blobs'),
        ...setting(level === 'container', 'lets everyone list its blobs'),
      ];
    },
  },
  ...Object.fromEntries(SERVERS.split(' ').map((server) => [`azurerm_${server}_firewall_rule`, firewallRule])),
};

export const exposure: ExposureKnowledge = { exposerOf: (type) => EXPOSERS[type] };
