import type { Provider } from '../../engine/provider';
import { dataStores } from './data-stores';
import { exposure } from './exposure';
import { noise } from './noise';
import { azureIdCase } from './rules/azure-id-case';

export const azure: Provider = {
  typePrefixes: ['azurerm', 'azapi', 'azuread'],
  schemas: { azurerm: 'azurerm' },
  rules: [azureIdCase],
  noise,
  dataStores,
  exposure,
};
