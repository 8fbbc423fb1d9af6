import {
  setting,
  textsIn,
  type Exposer,
  type Exposers,
  type ExposureKnowledge,
} from '../../engine/findings/exposure/types';

/** The rules of one server add up. */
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
};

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
};

export const exposure: ExposureKnowledge = {
  exposerOf: (type) => (type.endsWith('_firewall_rule') ? firewallRule : EXPOSERS[type]),
};
