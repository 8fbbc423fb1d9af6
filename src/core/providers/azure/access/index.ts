import { pooledDomain } from '../../../engine/access/pools/domain';
import { adminRules, networkSecurityGroups } from './firewalls';
import { azureRoles } from './roles';

export const access = [
  pooledDomain('network', /^azurerm_\w*(security_group|security_rule|admin_rule)/, (inventory) => [
    ...networkSecurityGroups(inventory),
    adminRules(inventory),
  ]),
  pooledDomain('azure', /^(azurerm_\w*role_|azapi_)/, (inventory) => [azureRoles(inventory)]),
];
