/** Hierarchical, global and regional firewall policies. What no rule decides goes on to the next firewall. */
import { holdsPlaceholder, isPlaceholder, isText } from '../../../base/json/placeholder';
import { equalValues, fingerprint, isMap, member } from '../../../base/json/value';
import { reattachments } from '../../../engine/access/network/attachments';
import { poolFirewalls } from '../../../engine/access/network/firewall';
import { FirewallNames } from '../../../engine/access/network/names';
import { firewallOutcome } from '../../../engine/access/network/outcome';
import {
  addressMatch,
  defaultRules,
  namedMatch,
  namedMatches,
  numberIn,
  rulesOf,
  serviceMatches,
} from '../../../engine/access/network/rule';
import type { Action, Direction, End, Match, Rule } from '../../../engine/access/network/rule';
import { type Fields } from '../../../engine/access/pools/fields';
import { undecided, type Outcome } from '../../../engine/access/pools/outcome';
import type { Inventory } from '../../../engine/access/pools/inventory';
import { directionsOf, membersOf } from './firewalls';
import { keptIfAbandoned, lastSegment, pathOf, settingOf } from './resource-names';

const FAMILY = '^google_compute_((region_)?network_)?firewall_policy';

const ACTIONS = new Map<string | undefined, Action>([
  ['allow', 'allow'],
  ['deny', 'deny'],
  ['goto_next', 'pass'],
]);

/** After `src_` or `dest_`: lists that Google or another resource keeps. They add to the address ranges. */
const LISTS = {
  address_groups: 'address group',
  fqdns: 'domain',
  region_codes: 'country',
  threat_intelligences: 'list',
};
const UNDERSTOOD = new RegExp(
  `^(layer4_configs?|src_secure_tags?|(src|dest)_(ip_ranges|${Object.keys(LISTS).join('|')}))$`,
);

export function firewallPolicies(inventory: Inventory): Partial<Outcome>[] {
  const policies = inventory.managed(new RegExp(`${FAMILY}(_with_rules)?$`));
  const names = new FirewallNames(inventory, 'firewall policy', policies, (fields) =>
    ['name', 'policy_id', 'id'].map((attribute) => policyId(fields, fields.known(attribute))),
  );
  const resources = inventory.managed(new RegExp(`${FAMILY}_(with_rules|rule)$`)).map(keptIfAbandoned);
  const firewalls = poolFirewalls(inventory, resources, 'firewall policy', (fields) => {
    const own = names.of(fields.resource);
    if (own) return { firewall: own, rules: () => fields.blocks('rule').flatMap(policyRules), isInline: true };
    const id = policyId(fields, fields.known('firewall_policy'));
    const firewall = id === undefined ? names.referredToBy(fields, 'firewall_policy') : names.withId(id);
    return { firewall, rules: () => policyRules(fields) };
  });
  const edited = inventory
    .managed(/^google_network_security_address_group$/)
    .filter(
      ({ before, after }) =>
        before !== null && after !== null && !equalValues(member(before, 'items'), member(after, 'items')),
    );
  return [
    firewallOutcome(firewalls.values(), { defaults: defaultRules('pass', 'pass') }),
    ...reattachments(inventory, inventory.managed(new RegExp(`${FAMILY}_association$`)), [
      'firewall_policy',
      'attachment_target',
    ]),
    ...edited.map((group) => undecided(group, 'The rules that name this address group may allow it or deny it.')),
  ];
}

/** A hierarchical policy has a number, and any other a name within its project and region. */
function policyId(fields: Fields, text: string | undefined): string | undefined {
  if (text === undefined) return undefined;
  const { type } = fields.resource.instance;
  const inPath = (collection: string): string | undefined =>
    new RegExp(`(?:^|/)${collection}/([^/]+)/`).exec(pathOf(text))?.[1];
  const place = [
    type.includes('_network_') ? (inPath('projects') ?? settingOf(fields, 'project')) : undefined,
    type.includes('_region_') ? (inPath('regions') ?? settingOf(fields, 'region')) : undefined,
  ];
  const id = [...place.flatMap((each) => each ?? []), text].map(lastSegment).join('/');
  return holdsPlaceholder(id) ? undefined : id;
}

function policyRules(fields: Fields): Rule[] {
  const disabled = fields.text('disabled') ?? 'false';
  if (disabled === 'true') return [];
  const match = fields.block('match');
  const services = ['layer4_configs', 'layer4_config']
    .flatMap((name) => match.blocks(name))
    .flatMap((block) => serviceMatches(block, block.text('ip_protocol'), block.texts('ports')));
  const directions = directionsOf(fields);
  const isSure = disabled === 'false' && directions.length === 1;
  return directions.flatMap((direction) => {
    const criteria = [services, ...endsOf(fields, match, direction), ...otherCriteria(match)];
    const rule = { direction, priority: numberIn(fields, 'priority'), criteria };
    if (fields.text('action') !== 'apply_security_profile_group')
      return rulesOf(fields, { ...rule, action: ACTIONS.get(fields.text('action')) }, isSure);
    // What the inspection lets through is admitted, and the rest is dropped.
    const group = fields.text('security_profile_group');
    const passes = isText(group)
      ? namedMatch('condition', {
          key: group,
          label: `it passes the inspection of ${lastSegment(group)}`,
          kind: 'members',
        })
      : namedMatch('condition', fields.unread(group ?? null));
    const later = rule.priority === undefined ? undefined : rule.priority + 0.5;
    return [
      ...rulesOf(fields, { ...rule, action: 'allow', criteria: [...criteria, [passes]] }, isSure),
      ...rulesOf(fields, { ...rule, action: 'deny', priority: later }, isSure),
    ];
  });
}

function endsOf(fields: Fields, match: Fields, direction: Direction): Match[][] {
  const local = direction === 'inbound' ? 'destination' : 'source';
  const tags = (holder: Fields, end: End, name: string): Match[] => {
    const blocks = [name, `${name}s`].flatMap((each) => holder.blocks(each));
    return membersOf(
      fields,
      end,
      'secure tag',
      blocks.flatMap((block) => block.texts('name')),
    );
  };
  const peers = (end: End, prefix: string): Match[] => [
    ...match.texts(`${prefix}_ip_ranges`).map((text) => addressMatch(fields, end, text)),
    ...Object.entries(LISTS).flatMap(([name, noun]) =>
      namedMatches(fields, end, 'addresses', noun, match.texts(`${prefix}_${name}`)),
    ),
  ];
  const targets = (noun: string, name: string): Match[] =>
    namedMatches(fields, local, 'members', noun, fields.texts(name).map(pathOf));
  const kinds = fields.configured('target_type').filter((kind) => kind !== 'INSTANCES');
  return [
    [...peers('source', 'src'), ...tags(match, 'source', 'src_secure_tag')],
    peers('destination', 'dest'),
    [
      ...membersOf(fields, local, 'service account', fields.texts('target_service_accounts')),
      ...tags(fields, local, 'target_secure_tag'),
    ],
    targets('instances in', 'target_resources'),
    targets('forwarding rule', 'target_forwarding_rules'),
    ...kinds.map((kind) => [namedMatch('condition', fields.unread(['target_type', kind]))]),
  ];
}

/** Such as the kind of network that a packet comes from. Each narrows the rule in a way that only its value tells. */
function otherCriteria(match: Fields): Match[][] {
  const names = Object.keys(isMap(match.values) ? match.values : {}).filter(
    (name) => isText(name) && !UNDERSTOOD.test(name),
  );
  return names.flatMap((name) => {
    // The provider fills in the one of `…_scope` and `…_context` that is left out.
    const isFilledIn = /_network_(scope|context)$/.test(name) && isPlaceholder(match.get(name));
    const values = isFilledIn ? [] : match.texts(name).filter((text) => text !== 'UNSPECIFIED');
    const end = name.startsWith('src_') && values.join() !== 'INTERNET' ? 'source' : 'condition';
    const matches = values.map((value) =>
      namedMatch(
        end,
        isText(value)
          ? { key: fingerprint([name, value]), label: `${name} ${value}`, kind: 'members' }
          : match.unread(value),
      ),
    );
    return [matches];
  });
}
