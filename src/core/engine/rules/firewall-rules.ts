import { fieldOf } from '../diff/slot';
import { isText } from '../../base/json/placeholder';
import { spellAlike } from './fields';
import { onlyRegroups, type Grouping } from './regrouping';
import type { Rule } from './rule';

const PROTOCOLS = new Map([
  ['-1', 'all'],
  ['1', 'icmp'],
  ['6', 'tcp'],
  ['17', 'udp'],
  ['58', 'icmpv6'],
]);

function protocolName(text: string): string {
  return PROTOCOLS.get(text) ?? text.toLowerCase();
}

const SECURITY_GROUP: Grouping = {
  partyKeys: ['cidr_blocks', 'ipv6_cidr_blocks', 'prefix_list_ids', 'security_groups', 'self'],
  gift: ({ protocol = null, description, ...rest }) => ({
    ...rest,
    protocol: isText(protocol) ? protocolName(protocol) : protocol,
    description: description ?? '',
  }),
  party: (value) => value,
};

export const firewallRules: Rule = {
  id: 'firewall-rules',
  title: 'Firewall rules regrouped',
  explanation:
    'The same sources reach the same ports. Rules are only split or merged, or a protocol goes by its number.',
  assumption: 'None.',
  fix: 'Write one block for each port range and description, and name the protocol as the service returns it.',
  covers(slot, { change }) {
    if (slot.freeForm || !/security_group|network_acl|compute_\w*firewall/.test(change.type)) return undefined;
    if (/^(ip_)?protocol$/.test(slot.name)) return spellAlike(slot, protocolName) ? 'noise' : undefined;
    if (!/^aws_(default_)?security_group$/.test(change.type) || !/^(in|e)gress\b/.test(fieldOf(slot))) return undefined;
    let list = slot;
    while (list.parent?.parent) list = list.parent;
    // A list of sources is taken member by member, so that other rules can name their part.
    const isSourceList = Array.isArray(slot.before) && Array.isArray(slot.after);
    return list !== slot && !isSourceList && onlyRegroups(list, slot, SECURITY_GROUP) ? 'noise' : undefined;
  },
};
