/** The firewall rules of a VPC network, and of App Engine. */
import { isText } from '../../../base/json/placeholder';
import { poolFirewalls } from '../../../engine/access/network/firewall';
import { FirewallNames } from '../../../engine/access/network/names';
import { firewallOutcome } from '../../../engine/access/network/outcome';
import {
  addressMatch,
  defaultRules,
  namedMatches,
  numberIn,
  rulesOf,
  serviceMatches,
} from '../../../engine/access/network/rule';
import type { Direction, End, Match, Rule } from '../../../engine/access/network/rule';
import { type Fields } from '../../../engine/access/pools/fields';
import type { Outcome, Pool } from '../../../engine/access/pools/outcome';
import type { Inventory } from '../../../engine/access/pools/inventory';
import { keptIfAbandoned, lastSegment, pathOf, settingOf } from './resource-names';

export function vpcFirewalls(inventory: Inventory): Outcome {
  const networks = new FirewallNames(inventory, 'network', inventory.managed(/^google_compute_network$/), (fields) => [
    networkId(fields, fields.known('name')),
  ]);
  const networkOf = (fields: Fields): Pool | undefined => {
    const id = networkId(fields, fields.known('network'));
    return id === undefined ? networks.referredToBy(fields, 'network') : networks.withId(id);
  };
  const resources = inventory.managed(/^google_compute_firewall$/).map(keptIfAbandoned);
  const firewalls = poolFirewalls(inventory, resources, 'network', (fields) => ({
    firewall: networkOf(fields),
    rules: () => firewallRules(fields),
  }));
  return firewallOutcome(firewalls.values(), { defaults: defaultRules('deny', 'allow') });
}

function networkId(fields: Fields, network: string | undefined): string | undefined {
  if (network === undefined) return undefined;
  const project = /^projects\/([^/]+)\//.exec(pathOf(network))?.[1] ?? settingOf(fields, 'project') ?? '(default)';
  return isText(project) ? `${lastSegment(project)}/${lastSegment(network)}` : undefined;
}

/** Both where it cannot be read. */
export function directionsOf(fields: Fields): Direction[] {
  const [text = 'INGRESS'] = fields.configured('direction');
  if (/^ingress$/i.test(text)) return ['inbound'];
  return /^egress$/i.test(text) ? ['outbound'] : ['inbound', 'outbound'];
}

export function membersOf(fields: Fields, end: End, noun: string, names: string[]): Match[] {
  return namedMatches(fields, end, 'members', `instances with ${noun}`, names);
}

function firewallRules(fields: Fields): Rule[] {
  const disabled = fields.text('disabled') ?? 'false';
  if (disabled === 'true') return [];
  const priority = fields.get('priority') === null ? 1000 : numberIn(fields, 'priority');
  const directions = directionsOf(fields);
  return directions.flatMap((direction) =>
    (['allow', 'deny'] as const).flatMap((action) => {
      const services = fields
        .blocks(action)
        .flatMap((block) => serviceMatches(block, block.text('protocol'), block.texts('ports')));
      if (services.length === 0) return [];
      const criteria = [services, ...endsOf(fields, direction)];
      return rulesOf(
        fields,
        { direction, action, priority, criteria },
        disabled === 'false' && directions.length === 1,
      );
    }),
  );
}

function endsOf(fields: Fields, direction: Direction): Match[][] {
  const [remote, local] =
    direction === 'inbound' ? (['source', 'destination'] as const) : (['destination', 'source'] as const);
  const ranges = (end: End): Match[] => {
    const texts = end === 'source' ? fields.texts('source_ranges') : fields.configured('destination_ranges');
    return texts.map((text) => addressMatch(fields, end, text));
  };
  const instances = (end: End, prefix: string): Match[] => [
    ...membersOf(fields, end, 'tag', fields.texts(`${prefix}_tags`)),
    ...membersOf(fields, end, 'service account', fields.texts(`${prefix}_service_accounts`)),
  ];
  const peers = [...ranges(remote), ...(direction === 'inbound' ? instances(remote, 'source') : [])];
  // A rule that names nobody is about every IPv4 address.
  return [
    peers.length > 0 ? peers : [addressMatch(fields, remote, '0.0.0.0/0')],
    instances(local, 'target'),
    ranges(local),
  ];
}

/** The last rule, which allows all until someone changes it, may not be in the plan: so nothing is taken for granted. */
export function appEngineFirewalls(inventory: Inventory): Outcome {
  const resources = inventory.managed(/^google_app_engine_firewall_rule$/);
  const firewalls = poolFirewalls(inventory, resources, 'firewall', (fields) => {
    const project = settingOf(fields, 'project');
    const range = fields.text('source_range') ?? '';
    const rules = (): Rule[] =>
      rulesOf(fields, {
        direction: 'inbound',
        action: (['allow', 'deny'] as const).find((each) => each === fields.text('action')?.toLowerCase()),
        priority: numberIn(fields, 'priority'),
        criteria: [range === '*' ? [] : [addressMatch(fields, 'source', range)]],
      });
    return {
      firewall: isText(project) ? { key: project, kind: 'firewall', name: `App Engine of ${project}` } : undefined,
      rules,
    };
  });
  return firewallOutcome(firewalls.values(), { defaults: defaultRules('pass', 'pass'), isOuter: true });
}
