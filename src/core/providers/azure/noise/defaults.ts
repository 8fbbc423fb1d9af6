/** Schemas carry no defaults, so those other than false and 0 come from the provider's documentation. */
import { valueAt, type Value } from '../../../base/json/value';
import { fieldOf, type Slot } from '../../../engine/diff/slot';
import type { Defaults } from '../../../engine/rules/provider-default';
import { serviceDefaults } from '../../../engine/rules/service-default';
import type { InputChange } from '../../../model/input';

const WEB_APP = { ftp_publish_basic_authentication_enabled: true, public_network_access_enabled: true };

const DEFAULTS: Defaults = {
  azurerm_container_registry: { export_policy_enabled: true, network_rule_bypass_option: 'AzureServices' },
  azurerm_key_vault: { public_network_access_enabled: true },
  azurerm_linux_web_app: WEB_APP,
  azurerm_redis_cache: { access_keys_authentication_enabled: true, public_network_access_enabled: true },
  azurerm_servicebus_namespace: { local_auth_enabled: true, public_network_access_enabled: true },
  azurerm_storage_account: {
    dns_endpoint_type: 'Standard',
    local_user_enabled: true,
    public_network_access_enabled: true,
    queue_encryption_key_type: 'Service',
    shared_access_key_enabled: true,
    table_encryption_key_type: 'Service',
  },
  azurerm_windows_web_app: WEB_APP,
};

export const isServiceDefault = serviceDefaults({
  'azurerm_kubernetes_cluster default_node_pool.upgrade_settings': [{ max_surge: '10%' }],
  'azurerm_kubernetes_cluster_node_pool upgrade_settings': [{ max_surge: '10%' }],
});

export function defaultOf(slot: Slot, { type }: InputChange): Value | undefined {
  return valueAt(DEFAULTS, [type, fieldOf(slot)]);
}
