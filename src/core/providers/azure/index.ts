import type { Provider } from '../../engine/provider';
import { access } from './access';
import { dataStores } from './data-stores';
import { exposure } from './exposure';
import { noise } from './noise';
import { azureIdCase } from './rules/azure-id-case';

export const azure: Provider = {
  typePrefixes: ['azurerm', 'azapi', 'azuread'],
  schemas: { azurerm: 'azurerm' },
  rules: [azureIdCase],
  noise,
  dataSources: {
    neverNeedToWait: ['azapi_client_config', 'azuread_client_config', 'azurerm_client_config'],
    writers: { azurerm_subscription: /^azurerm_subscription$/ },
  },
  secrets: {
    freeFormAttributes: (type) => (/firewall_policy$|frontdoor|cdn_/.test(type) ? ['match_values'] : undefined),
  },
  access,
  dataStores,
  exposure,
};
