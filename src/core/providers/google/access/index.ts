import { pooledDomain } from '../../../engine/access/pools/domain';
import { firewallPolicies } from './firewall-policies';
import { appEngineFirewalls, vpcFirewalls } from './firewalls';
import { googleIam } from './iam';

export const access = [
  pooledDomain('network', /^google_\w*(firewall|address_group)/, (inventory) => [
    vpcFirewalls(inventory),
    appEngineFirewalls(inventory),
    ...firewallPolicies(inventory),
  ]),
  pooledDomain('google', /^google_\w*iam_/, (inventory) => [googleIam(inventory)]),
];
