/** Words what a rule does as a row of the table, with a packet that shows it. */
import type { Decision, Permission, Witness } from '../../../model/access';
import { exampleAddress, IPV4, IPV6 } from './addresses';
import type { RuleEffect } from './compare';
import { ALL_PACKETS, type NamedSet, type Packets } from './packets';
import { includes, overlap } from './ranges';
import { type Action, type End, type Match } from './rule';
import { ANY_PORT, exampleService } from './services';

const FATES: Record<Action, string> = { allow: 'admitted', pass: 'left to the next firewall', deny: 'refused' };
const DECISIONS: Record<Action, Decision> = { allow: 'allow', pass: 'none', deny: 'deny' };

export function rowOf(effect: RuleEffect): Permission {
  const { direction, rule, side, criteria, packets, needsUnseenRule } = effect;
  // The firewall's own end goes unsaid where it can be any machine.
  const local = rule.direction === 'inbound' ? 'destination' : 'source';
  const isUnsaid = ({ column, packets: [first] }: Match): boolean => column === local && first === ALL_PACKETS;
  const cells = (column: Match['column']): string[][] =>
    criteria
      .filter((matches) => matches[0]?.column === column && !matches.some(isUnsaid))
      .map((matches) => matches.map(({ label }) => label));
  const [sources = [], ...moreSources] = cells('source');
  const [destinations = [], ...moreDestinations] = cells('destination');
  const [services = ['all traffic']] = cells('service');
  const isInbound = rule.direction === 'inbound';
  const isShown =
    !needsUnseenRule && packets.within.every(isNamed) && packets.without.every(({ kind }) => kind !== 'unknown');
  return {
    effect: (direction === 'gain') === (side === 'after') ? 'Allow' : 'Deny',
    traffic: rule.direction,
    actions: services.map((pattern) => ({ pattern })),
    principals: sources.length === 0 && isInbound ? ['anywhere'] : sources,
    resources: destinations.length === 0 && !isInbound ? ['anywhere'] : destinations,
    conditions: [
      ...moreSources.map((labels) => `it is from ${labels.join(' or ')}`),
      ...moreDestinations.map((labels) => `it is to ${labels.join(' or ')}`),
      ...cells('condition').map((labels) => labels.join(' or ')),
      ...(rule.action === 'pass' ? ['the next firewall decides so'] : []),
    ],
    ...(isShown && { witness: witnessOf(effect) }),
  };
}

function isNamed({ kind }: NamedSet): boolean {
  return kind === 'members' || kind === 'addresses';
}

function witnessOf({ rule, side, packets, instead }: RuleEffect): Witness {
  const [before, after] = side === 'after' ? [instead.action, rule.action] : [rule.action, instead.action];
  const [principal, resource] = (['source', 'destination'] as const).map((end) =>
    endInWords(packets, end, (end === 'source') === (rule.direction === 'inbound')),
  );
  const action = exampleService(packets.service);
  const packet = [
    action,
    principal && `from ${principal}`,
    !includes(packets.sourcePort, ANY_PORT) && `(source port ${packets.sourcePort[0] || 1})`,
    resource && `to ${resource}`,
  ];
  return {
    action,
    ...(principal && { principal }),
    ...(resource && { resource }),
    context: [],
    before: DECISIONS[before],
    after: DECISIONS[after],
    sentence: `${packet.filter(Boolean).join(' ')} was ${FATES[before]}, and is now ${FATES[after]}.`,
  };
}

function endInWords(packets: Packets, end: End, isRemote: boolean): string | undefined {
  const addresses = packets[end];
  const [within, without] = [packets.within, packets.without.filter((set) => isNamed(set) && !set.isImplied)].map(
    (sets) => sets.filter((set) => set.end === end).map(({ label }) => label),
  ) as [string[], string[]];
  const isAny = includes(addresses, IPV4) || includes(addresses, IPV6);
  const address = isAny && (within.length > 0 || !isRemote) ? [] : [exampleAddress(addresses)];
  const named = [...address, ...within].join(' in ') || (without.length > 0 ? 'a machine' : undefined);
  const version = within.length > 0 && isAny && !overlap(addresses, IPV4) ? ' over IPv6' : '';
  return named && named + version + (without.length > 0 ? ` (other than ${without.slice(0, 3).join(', ')})` : '');
}
