/** Security groups, in each of the resource types that hold their rules. Rules only allow, and add up. */
import { flatMapped } from '../../../base/collections';
import { holdsUnknown, isText } from '../../../base/json/placeholder';
import { poolFirewalls, type Declaration } from '../../../engine/access/network/firewall';
import { FirewallNames } from '../../../engine/access/network/names';
import { firewallOutcome } from '../../../engine/access/network/outcome';
import { addressMatch, defaultRules, namedMatch, rulesOf } from '../../../engine/access/network/rule';
import type { Direction, End, Match, Rule } from '../../../engine/access/network/rule';
import { Fields } from '../../../engine/access/pools/fields';
import { narrows, undecided, type Outcome, type Pool } from '../../../engine/access/pools/outcome';
import { isApplied, type Inventory, type Resource } from '../../../engine/access/pools/inventory';
import { adoptions, withDefaultsKept } from './default-resources';
import { PrefixLists } from './prefix-lists';
import { awsServices } from './services';

const GROUP = /^aws_(default_)?security_group$/;
const GROUP_OR_RULE = /^aws_((default_)?security_group|security_group_rule|vpc_security_group_(in|e)gress_rule)$/;

export const DIRECTIONS = new Map<string | undefined, Direction>([
  ['ingress', 'inbound'],
  ['egress', 'outbound'],
]);

export function computedLists(fields: Fields): Direction[] {
  return [...DIRECTIONS].flatMap(([name = '', direction]) => (fields.isComputed(name) ? direction : []));
}

interface Context {
  groups: FirewallNames;
  lists: PrefixLists;
}

export function securityGroups(inventory: Inventory): Partial<Outcome>[] {
  const resources = inventory.managed(GROUP_OR_RULE).map(withDefaultsKept);
  const groups = new FirewallNames(
    inventory,
    'security group',
    resources.filter(({ instance }) => GROUP.test(instance.type)),
  );
  const context = { groups, lists: new PrefixLists(inventory) };
  const firewalls = poolFirewalls(
    inventory,
    resources,
    'security group',
    (fields) => declarationOf(fields, context),
    context.lists.isAltered,
  );
  return [
    firewallOutcome(firewalls.values(), { defaults: defaultRules('deny', 'deny'), onlyAllows: true }),
    context.lists.outcome(),
    ...adoptions(inventory, resources, groups),
    ...inventory
      .managed(/^aws_vpc_security_group_rules_exclusive$/)
      .filter((resource) => isApplied(resource) && resource.after !== null)
      .map((resource) => exclusiveRules(inventory, resource, groups)),
  ];
}

function declarationOf(fields: Fields, context: Context): Declaration {
  const { type } = fields.resource.instance;
  if (GROUP.test(type)) {
    const firewall = context.groups.of(fields.resource);
    const rules = (): Rule[] =>
      [...DIRECTIONS].flatMap(([name = '', direction]) =>
        fields.isComputed(name)
          ? []
          : fields.blocks(name).flatMap((block) => rulesIn(block, direction, firewall, context)),
      );
    return { firewall, rules, isInline: true, computed: computedLists(fields) };
  }
  const firewall = context.groups.at(fields, 'security_group_id');
  const direction = DIRECTIONS.get(/(in|e)gress/.exec(type)?.[0] ?? fields.text('type'));
  return { firewall, rules: () => rulesIn(fields, direction, firewall, context) };
}

/** One rule for each source, since the group's own list groups the sources anew. */
function rulesIn(fields: Fields, known: Direction | undefined, group: Pool | undefined, context: Context): Rule[] {
  const isVpcRule = fields.resource.instance.type.startsWith('aws_vpc_');
  const services = awsServices(fields, isVpcRule ? 'ip_protocol' : 'protocol', ['from_port', 'to_port', -1]);
  return flatMapped(known ? [known] : [...DIRECTIONS.values()], (direction) =>
    flatMapped(peersOf(fields, direction === 'inbound' ? 'source' : 'destination', group, context), (peer) =>
      rulesOf(fields, { direction, action: 'allow', priority: 0, criteria: [services, [peer]] }, known !== undefined),
    ),
  );
}

function peersOf(fields: Fields, end: End, self: Pool | undefined, { groups, lists }: Context): Match[] {
  const isVpcRule = fields.resource.instance.type.startsWith('aws_vpc_');
  const [ranges, listAttribute, groupAttribute] = isVpcRule
    ? [['cidr_ipv4', 'cidr_ipv6'], 'prefix_list_id', 'referenced_security_group_id']
    : [
        ['cidr_blocks', 'ipv6_cidr_blocks'],
        'prefix_list_ids',
        GROUP.test(fields.resource.instance.type) ? 'security_groups' : 'source_security_group_id',
      ];
  const members = ({ key, name }: Pool): Match =>
    namedMatch(end, { key, label: `members of ${name}`, kind: 'members' });
  const named = (attribute: string, names: FirewallNames, match: (pool: Pool) => Match): Match[] =>
    fields.texts(attribute).map((id) => {
      // A group of another account is written ACCOUNT/ID.
      const pool = isText(id) ? names.withId(id.replace(/^\d+\//, '')) : names.referredToBy(fields, attribute);
      return pool ? match(pool) : namedMatch(end, fields.unread(id));
    });
  const selves = isVpcRule ? [] : fields.texts('self').filter((text) => text !== 'false');
  const peers = [
    ...fields.texts(...ranges).map((text) => addressMatch(fields, end, text)),
    ...named(listAttribute, lists.names, (pool) => lists.match(fields, end, pool)),
    ...selves.map((text) => (self && text === 'true' ? members(self) : namedMatch(end, fields.unread(text)))),
  ];
  // The provider refuses a source group beside a range or `self`, and computes it where it is left out.
  const isRuledOut = selves.length + fields.texts(...ranges).length > 0 && fields.known(groupAttribute) === undefined;
  const isUnset =
    groupAttribute === 'source_security_group_id' &&
    (isRuledOut || (peers.length > 0 && fields.isComputed(groupAttribute)));
  return isUnset ? peers : [...peers, ...named(groupAttribute, groups, members)];
}

/** It revokes each rule that it does not list, and adds none. */
function exclusiveRules(inventory: Inventory, resource: Resource, groups: FirewallNames): Partial<Outcome> {
  const [before, after] = [new Fields(inventory, resource, 'before'), new Fields(inventory, resource, 'after')];
  const [old = [], listed = []] = [before, after].map((fields) => fields.texts('ingress_rule_ids', 'egress_rule_ids'));
  if (inventory.period === 'drift' && listed.some((id) => !old.includes(id)))
    return undecided(resource, 'The group has gained a rule, of which the plan shows only the id.');
  const pool = groups.at(after, 'security_group_id');
  const owned = inventory
    .managed(/^aws_vpc_security_group_(in|e)gress_rule$/)
    .filter(
      (rule) => rule.before !== null && groups.at(new Fields(inventory, rule, 'before'), 'security_group_id') === pool,
    )
    .map((rule) => ({
      id: new Fields(inventory, rule, 'before').known('id'),
      isGoing: rule.change?.actions.includes('delete'),
    }));
  const existing = new Set([...old, ...owned.flatMap(({ id }) => (id && !holdsUnknown(listed) ? id : []))]);
  for (const { id = '', isGoing } of owned) if (isGoing) existing.delete(id);
  const revoked = [...existing].filter((id) => isText(id) && !listed.includes(id));
  if (inventory.period !== 'plan' || (revoked.length === 0 && (resource.before !== null || pool?.isNew))) return {};
  const outcome = narrows(resource, 'It revokes each rule of the group that it does not list.', pool);
  if (revoked.length === 0) return outcome;
  const alert = {
    id: 'exclusive-detach',
    resource,
    severity: 'high',
    title: 'A rule is removed from a security group',
    does: `revoke ${revoked.join(', ')}, which it does not list`,
    doesIfSensitive: 'revoke rules that it does not list',
    fix: 'If the group still needs a rule, list its id before you apply.',
  } as const;
  return { ...outcome, alerts: [alert] };
}
