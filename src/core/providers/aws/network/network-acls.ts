/** Network ACLs. In each direction the matching rule with the lowest number decides, and the rest is denied. */
import { reattachments } from '../../../engine/access/network/attachments';
import { poolFirewalls } from '../../../engine/access/network/firewall';
import { FirewallNames } from '../../../engine/access/network/names';
import { firewallOutcome } from '../../../engine/access/network/outcome';
import { addressMatch, defaultRules, numberIn, rulesOf } from '../../../engine/access/network/rule';
import type { Direction, Rule } from '../../../engine/access/network/rule';
import { type Fields } from '../../../engine/access/pools/fields';
import type { Outcome } from '../../../engine/access/pools/outcome';
import type { Inventory } from '../../../engine/access/pools/inventory';
import { adoptions, withDefaultsKept } from './default-resources';
import { computedLists, DIRECTIONS } from './security-groups';
import { awsServices } from './services';

const RULE = 'aws_network_acl_rule';
const BY_EGRESS = new Map<string, Direction>([
  ['false', 'inbound'],
  ['true', 'outbound'],
]);

export function networkAcls(inventory: Inventory): Partial<Outcome>[] {
  const resources = inventory.managed(/^aws_((default_)?network_acl|network_acl_rule)$/).map(withDefaultsKept);
  const acls = resources.filter(({ instance }) => instance.type !== RULE);
  const names = new FirewallNames(inventory, 'network ACL', acls, (fields) => [
    fields.known('id'),
    fields.known('default_network_acl_id'),
  ]);
  const firewalls = poolFirewalls(inventory, resources, 'network ACL', (fields) => {
    if (fields.resource.instance.type === RULE) {
      const rules = (): Rule[] =>
        rulesIn(fields, BY_EGRESS.get(fields.text('egress') ?? 'false'), 'rule_action', 'rule_number');
      return { firewall: names.at(fields, 'network_acl_id'), rules };
    }
    const rules = (): Rule[] =>
      [...DIRECTIONS].flatMap(([name = '', direction]) =>
        fields.isComputed(name)
          ? []
          : fields.blocks(name).flatMap((block) => rulesIn(block, direction, 'action', 'rule_no')),
      );
    return { firewall: names.of(fields.resource), rules, isInline: true, computed: computedLists(fields) };
  });
  // Any subnet that has no other ACL is listed by the default one, whatever the configuration says.
  const attached = acls.filter(({ instance, before }) => instance.type === 'aws_network_acl' && before !== null);
  return [
    firewallOutcome(firewalls.values(), { defaults: defaultRules('deny', 'deny'), isOuter: true }),
    ...adoptions(inventory, acls, names),
    ...reattachments(inventory, attached, ['subnet_ids']),
    ...reattachments(inventory, inventory.managed(/^aws_network_acl_association$/), ['network_acl_id', 'subnet_id']),
  ];
}

function rulesIn(fields: Fields, known: Direction | undefined, actionName: string, numberName: string): Rule[] {
  const action = (['allow', 'deny'] as const).find((each) => each === fields.text(actionName)?.toLowerCase());
  const services = awsServices(fields, 'protocol', ['icmp_type', 'icmp_code', 0]);
  const blocks = fields.texts('cidr_block', 'ipv6_cidr_block');
  return (known ? [known] : [...DIRECTIONS.values()]).flatMap((direction) => {
    const end = direction === 'inbound' ? 'source' : 'destination';
    const criteria = [services, (blocks.length > 0 ? blocks : ['']).map((text) => addressMatch(fields, end, text))];
    return rulesOf(
      fields,
      { direction, action, priority: numberIn(fields, numberName), criteria },
      known !== undefined,
    );
  });
}
