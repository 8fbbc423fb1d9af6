import { isText } from '../../../base/json/placeholder';
import { protocolName } from '../../../engine/access/network/services';
import { fieldOf } from '../../../engine/diff/slot';
import { isFreeText, spellAlike } from '../../../engine/rules/fields';
import { onlyRegroups, type Grouping } from '../../../engine/rules/regrouping';
import type { Rule } from '../../../engine/rules/rule';

const SECURITY_GROUP: Grouping = {
  granteeKeys: ['cidr_blocks', 'ipv6_cidr_blocks', 'prefix_list_ids', 'security_groups', 'self'],
  granted: ({ protocol = null, description, ...rest }) => ({
    ...rest,
    protocol: isText(protocol) ? protocolName(protocol) : protocol,
    description: description ?? '',
  }),
  grantee: (value) => value,
};

export const firewallRules: Rule = {
  id: 'firewall-rules',
  title: 'Same firewall rules, grouped differently',
  explanation:
    'The same sources reach the same ports. Rules are only split or merged, or a protocol goes by its number.',
  assumption: 'The service reads a number as that IP protocol.',
  fix: 'Write one block for each port range and description, and name the protocol as the service returns it.',
  covers(slot, { change }) {
    if (slot.freeForm) return undefined;
    if (/^(ip_)?protocol$/.test(slot.name) && spellAlike(slot, protocolName)) {
      if (/security_group|network_acl|compute_\w*firewall/.test(change.type)) return 'noise';
      const isNumbered = [slot.before, slot.after].some((side) => /^\d+$/.test(String(side)));
      return isNumbered && !isFreeText(slot) ? 'likely-noise' : undefined;
    }
    if (!/^aws_(default_)?security_group$/.test(change.type) || !/^(in|e)gress\b/.test(fieldOf(slot))) return undefined;
    let list = slot;
    while (list.parent?.parent) list = list.parent;
    // A list of sources is taken member by member, so that other rules can name their part.
    const isSourceList = Array.isArray(slot.before) && Array.isArray(slot.after);
    return list !== slot && !isSourceList && onlyRegroups(list, slot, SECURITY_GROUP) ? 'noise' : undefined;
  },
};
