/** Network security groups, and a network manager's admin rules. The matching rule with the lowest priority decides. */
import { isText } from '../../../base/json/placeholder';
import { PUBLIC_ADDRESSES } from '../../../engine/access/network/addresses';
import { reattachments } from '../../../engine/access/network/attachments';
import { poolFirewalls } from '../../../engine/access/network/firewall';
import { FirewallNames } from '../../../engine/access/network/names';
import { firewallOutcome } from '../../../engine/access/network/outcome';
import { ALL_PACKETS, type NamedSet } from '../../../engine/access/network/packets';
import {
  addressMatch,
  defaultRules,
  namedMatch,
  numberIn,
  ruleOf,
  rulesOf,
  serviceMatches,
  sourcePortMatches,
} from '../../../engine/access/network/rule';
import type { Action, Direction, End, Match, Rule } from '../../../engine/access/network/rule';
import { sidesOf, type Fields } from '../../../engine/access/pools/fields';
import type { Outcome } from '../../../engine/access/pools/outcome';
import type { Inventory, Resource } from '../../../engine/access/pools/inventory';

const GROUP = 'azurerm_network_security_group';

/** The tags of the default rules. */
const IMPLIED = ['virtualnetwork', 'azureloadbalancer', 'internet'];

function tagMatch(end: End, label: string): Match {
  const key = label.toLowerCase();
  const tag = namedMatch(end, { key, label, kind: 'addresses', isImplied: IMPLIED.includes(key) });
  if (key !== 'internet') return tag;
  // At least every public address, but none of the virtual network.
  const without: NamedSet[] = tagMatch(end, 'VirtualNetwork').packets[0]?.within ?? [];
  const packets = [{ ...ALL_PACKETS, [end]: PUBLIC_ADDRESSES }, ...tag.packets];
  return { ...tag, packets: packets.map((each) => ({ ...each, without })) };
}

function allowedByDefault(direction: Direction, priority: number, ...criteria: Match[]): Rule {
  return ruleOf({ direction, action: 'allow', priority, criteria: criteria.map((match) => [match]) });
}

const WITHIN_NETWORK = [tagMatch('source', 'VirtualNetwork'), tagMatch('destination', 'VirtualNetwork')];
const DEFAULTS = [
  allowedByDefault('inbound', 65000, ...WITHIN_NETWORK),
  allowedByDefault('inbound', 65001, tagMatch('source', 'AzureLoadBalancer')),
  allowedByDefault('outbound', 65000, ...WITHIN_NETWORK),
  allowedByDefault('outbound', 65001, tagMatch('destination', 'Internet')),
  ...defaultRules('deny', 'deny'),
];

export function networkSecurityGroups(inventory: Inventory): Partial<Outcome>[] {
  const resources = inventory.managed(/^azurerm_network_security_(group|rule)$/);
  const subscriptionOf = subscriptions(inventory, resources);
  const idOf = (fields: Fields, attribute: string): string | undefined => {
    const names = [fields.known('resource_group_name'), fields.known(attribute)];
    return names.every(Boolean) ? [subscriptionOf(fields.resource), ...names].join('/').toLowerCase() : undefined;
  };
  const groups = resources.filter(({ instance }) => instance.type === GROUP);
  const names = new FirewallNames(inventory, 'network security group', groups, (fields) => [idOf(fields, 'name')]);
  const firewalls = poolFirewalls(inventory, resources, 'network security group', (fields) => {
    const own = names.of(fields.resource);
    if (own) {
      if (fields.isComputed('security_rule'))
        return { firewall: own, rules: () => [], isInline: true, computed: ['inbound', 'outbound'] };
      return { firewall: own, rules: () => fields.blocks('security_rule').flatMap(securityRule), isInline: true };
    }
    const attribute = 'network_security_group_name';
    const [id, name] = [idOf(fields, attribute), fields.texts('resource_group_name', attribute).join('/')];
    return {
      firewall: id ? names.withId(id, name) : names.referredToBy(fields, attribute),
      rules: () => securityRule(fields),
    };
  });
  // Where there was no group, all was admitted, so a first one takes nothing but access away.
  const associations = inventory.managed(/^azurerm_(subnet_network|network_interface)_security_group_association$/);
  const ended = reattachments(inventory, associations, [
    'network_security_group_id',
    'subnet_id',
    'network_interface_id',
  ]);
  return [
    firewallOutcome(firewalls.values(), { defaults: DEFAULTS }),
    ...ended.filter(({ members = [] }) => members.some(([{ before }]) => before !== null)),
  ];
}

/** A resource that is new has no id, and lies where others of its provider's configuration do. */
function subscriptions(inventory: Inventory, resources: Resource[]): (resource: Resource) => string {
  const own = (resource: Resource): string | undefined =>
    sidesOf(inventory, resource)
      .map((fields) => /^\/subscriptions\/([^/]+)/i.exec(fields.known('id') ?? '')?.[1])
      .find(Boolean);
  const byProvider = new Map(resources.filter(own).map((resource) => [inventory.providerOf(resource), own(resource)]));
  return (resource) =>
    own(resource) ?? byProvider.get(inventory.providerOf(resource)) ?? inventory.providerOf(resource);
}

function securityRule(fields: Fields): Rule[] {
  const endOf = (end: End): Match[] => [
    ...prefixMatches(fields, end, fields.texts(`${end}_address_prefix`, `${end}_address_prefixes`)),
    ...fields.texts(`${end}_application_security_group_ids`).map((id) => {
      const group = { key: id.toLowerCase(), label: `members of ${id.split('/').at(-1)}`, kind: 'members' } as const;
      return namedMatch(end, isText(id) ? group : fields.unread(id));
    }),
  ];
  const action = (['allow', 'deny'] as const).find((each) => each === fields.text('access')?.toLowerCase());
  return ruleWith(fields, action, [endOf('source'), endOf('destination')]);
}

function ruleWith(fields: Fields, action: Action | undefined, ends: Match[][]): Rule[] {
  const ports = (end: End): string[] => fields.texts(`${end}_port_range`, `${end}_port_ranges`);
  return rulesOf(fields, {
    direction: (['inbound', 'outbound'] as const).find((each) => each === fields.text('direction')?.toLowerCase()),
    action,
    priority: numberIn(fields, 'priority'),
    criteria: [
      serviceMatches(fields, fields.text('protocol'), ports('destination')),
      ...ends,
      sourcePortMatches(fields, ports('source')),
    ],
  });
}

function prefixMatches(fields: Fields, end: End, prefixes: string[]): Match[] {
  return prefixes.map((text) => {
    if (/^(\*|any)$/i.test(text)) return { column: end, label: 'anywhere', packets: [ALL_PACKETS] };
    return /^[a-z][\w.]*$/i.test(text)
      ? tagMatch(end, text)
      : addressMatch(fields, end, text === '/0' ? '0.0.0.0/0' : text);
  });
}

/** `Allow` leaves the decision to the network security groups, and `AlwaysAllow` passes them by. */
const ADMIN_ACTIONS = new Map<string | undefined, Action>([
  ['Deny', 'deny'],
  ['Allow', 'pass'],
  ['AlwaysAllow', 'allow'],
]);

export function adminRules(inventory: Inventory): Outcome {
  const collections = inventory.managed(/^azurerm_network_manager_admin_rule_collection$/);
  const names = new FirewallNames(inventory, 'firewall', collections);
  const firewalls = poolFirewalls(
    inventory,
    inventory.managed(/^azurerm_network_manager_admin_rule$/),
    'firewall',
    (fields) => {
      const ends = (['source', 'destination'] as const).map((end) =>
        prefixMatches(
          fields,
          end,
          fields.blocks(end).flatMap((block) => block.texts('address_prefix')),
        ),
      );
      return {
        firewall: names.at(fields, 'admin_rule_collection_id'),
        rules: () => ruleWith(fields, ADMIN_ACTIONS.get(fields.text('action')), ends),
      };
    },
  );
  return firewallOutcome(firewalls.values(), { defaults: defaultRules('pass', 'pass') });
}
