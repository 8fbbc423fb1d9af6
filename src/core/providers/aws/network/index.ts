import { pooledDomain } from '../../../engine/access/pools/domain';
import { networkAcls } from './network-acls';
import { securityGroups } from './security-groups';

const TYPES = /^aws_\w*(security_group|network_acl|managed_prefix_list)/;

export const network = pooledDomain('network', TYPES, (inventory) => [
  ...securityGroups(inventory),
  ...networkAcls(inventory),
]);
