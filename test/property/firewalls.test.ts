import fc from 'fast-check';
import { test } from 'vitest';
import { checkSamples, differences, edits, entry, product, side, someOf, subsets } from '../support/brute-force';

/** Four hosts stand for the blocks that the rules can tell apart, one more for the rest of IPv4, and one for IPv6. */
const BLOCKS = {
  '10.0.0.0/26': [0],
  '10.0.0.64/26': [1],
  '10.0.0.0/25': [0, 1],
  '10.0.0.128/25': [2, 3],
  '10.0.0.192/26': [3],
  '10.0.0.0/24': [0, 1, 2, 3],
  '0.0.0.0/0': [0, 1, 2, 3, 4],
  '::/0': [5],
};
const HOSTS = [0, 1, 2, 3, 4, 5];
const SERVICES = [...product({ protocol: ['tcp', 'udp'], port: [1, 2, 3, 4] }), { protocol: 'gre' }];

const block = fc.constantFrom(...Object.keys(BLOCKS));
const ports = fc.constantFrom([1, 1], [2, 2], [1, 2], [2, 3], [1, 3], [0, 65535]);
const protocol = fc.constantFrom('tcp', 'tcp', 'udp', 'all');

const hasService = ({ protocol, ports: [from, to] }, service) =>
  protocol === 'all' || (protocol === service.protocol && from <= service.port && service.port <= to);

/** The lowest priority decides, and a deny wins a tie. */
function decide(rules, matches, otherwise) {
  const [first] = rules.filter(matches).sort((a, b) => a.priority - b.priority || a.openness - b.openness);
  return first?.openness ?? otherwise;
}

test('security groups, inline and in resources of their own', async () => {
  const rule = fc.record({ protocol, ports, block, isInline: fc.boolean(), isEgress: fc.boolean() });
  const values = ({ protocol, ports, block }) => ({
    protocol: protocol === 'all' ? '-1' : protocol,
    from_port: ports[0],
    to_port: ports[1],
    [block.includes(':') ? 'ipv6_cidr_blocks' : 'cidr_blocks']: [block],
  });
  const admits = (rules) => (packet) =>
    rules.some(
      (each) =>
        each.isEgress === packet.isEgress &&
        hasService(each, packet.service) &&
        BLOCKS[each.block].includes(packet.host),
    );
  // AWS refuses a rule that a group already has.
  const hasNoTwins = (pairs) => {
    const keyOf = (each) =>
      JSON.stringify([each.isEgress, each.block, each.protocol, each.protocol !== 'all' && each.ports]);
    const keys = pairs.flatMap((pair) => [...new Set(pair.filter(Boolean).map(keyOf))]);
    return new Set(keys).size === keys.length;
  };
  await checkSamples(edits(rule).filter(hasNoTwins), {
    count: 200,
    isExact: true,
    entriesOf(pairs, module, at) {
      const id = `sg-${at}`;
      const inline = (index, isEgress) =>
        side(pairs, index)
          .filter((each) => each.isInline && each.isEgress === isEgress)
          .map(values);
      const [before, after] = [0, 1].map((index) => ({
        id,
        ingress: inline(index, false),
        egress: inline(index, true),
      }));
      const own = (each) =>
        each && !each.isInline
          ? { ...values(each), security_group_id: id, type: each.isEgress ? 'egress' : 'ingress' }
          : null;
      const separate = pairs.map((pair, index) =>
        entry(`${module}aws_security_group_rule.r${index}`, ...pair.map(own)),
      );
      return [
        entry(`${module}aws_security_group.g`, before, after),
        ...separate.filter(({ change }) => change.before || change.after),
      ];
    },
    truthOf: (pairs) =>
      differences(
        product({ service: SERVICES, host: HOSTS, isEgress: [false, true] }),
        admits(side(pairs, 0)),
        admits(side(pairs, 1)),
      ),
  });
});

test('network ACLs whose own list repeats their rules', async () => {
  const rule = fc.record({
    protocol,
    ports,
    block,
    openness: fc.constantFrom(0, 1, 1),
    rank: fc.integer({ min: 1, max: 4 }),
  });
  const numbered = edits(rule).map((pairs) =>
    pairs.map((pair, at) => pair.map((each) => each && { ...each, priority: each.rank * 10 + at })),
  );
  const shared = ({ protocol, ports, block }) => ({
    protocol: { tcp: '6', udp: '17', all: '-1' }[protocol],
    from_port: ports[0],
    to_port: ports[1],
    [block.includes(':') ? 'ipv6_cidr_block' : 'cidr_block']: block,
  });
  const admits = (rules) => (packet) =>
    decide(rules, (each) => hasService(each, packet.service) && BLOCKS[each.block].includes(packet.host), 0);
  await checkSamples(numbered, {
    count: 200,
    isExact: true,
    entriesOf(pairs, module, at) {
      const action = ({ openness }) => (openness ? 'allow' : 'deny');
      const acl = {
        id: `acl-${at}`,
        ingress: side(pairs, 0).map((each) => ({ ...shared(each), action: action(each), rule_no: each.priority })),
      };
      const own = (each) =>
        each && { ...shared(each), network_acl_id: acl.id, rule_action: action(each), rule_number: each.priority };
      return [
        entry(`${module}aws_network_acl.a`, acl, acl),
        ...pairs.map((pair, index) => entry(`${module}aws_network_acl_rule.r${index}`, ...pair.map(own))),
      ];
    },
    truthOf: (pairs) =>
      differences(product({ service: SERVICES, host: HOSTS }), admits(side(pairs, 0)), admits(side(pairs, 1))),
  });
});

const googleRule = (openness) =>
  fc.record({
    protocol,
    ports,
    blocks: someOf(Object.keys(BLOCKS), 1),
    tags: someOf(['a', 'b']),
    targets: someOf(['a', 'b']),
    openness,
    priority: fc.constantFrom(10, 20, 30),
  });
const layer4 = ({ protocol, ports }) => (protocol === 'all' ? [] : [ports.join('-')]);

/** Any one rule that the plan does not show is enough, since only the first that matches a packet counts. */
function googleTruth(pairs, levels, otherwise) {
  const packets = product({ service: SERVICES, host: HOSTS, tags: subsets(['a', 'b']), targets: subsets(['a', 'b']) });
  const matches = (rule, packet) =>
    hasService(rule, packet.service) &&
    (rule.blocks.some((each) => BLOCKS[each].includes(packet.host)) ||
      rule.tags.some((tag) => packet.tags.includes(tag))) &&
    (rule.targets.length === 0 || rule.targets.some((tag) => packet.targets.includes(tag)));
  const unseen = [[], ...product({ priority: [15, 25, 35], openness: levels }).map((rule) => [rule])];
  const cases = new Map(
    packets.map((packet) => {
      const sides = [0, 1].map((index) => side(pairs, index).filter((rule) => matches(rule, packet)));
      return [JSON.stringify(sides), sides];
    }),
  );
  const admits =
    (index) =>
    ({ sides, other }) =>
      decide([...sides[index], ...other], () => true, otherwise);
  return differences(product({ sides: [...cases.values()], other: unseen }), admits(0), admits(1));
}

test('Google firewalls, whatever else the network has', async () => {
  await checkSamples(edits(googleRule(fc.constantFrom(0, 2, 2))), {
    count: 150,
    entriesOf(pairs, module, at) {
      const own = (each) =>
        each && {
          network: `n${at}`,
          priority: each.priority,
          [each.openness ? 'allow' : 'deny']: [{ protocol: each.protocol, ports: layer4(each) }],
          source_ranges: each.blocks,
          source_tags: each.tags,
          target_tags: each.targets,
        };
      return pairs.map((pair, index) => entry(`${module}google_compute_firewall.r${index}`, ...pair.map(own)));
    },
    truthOf: (pairs) => googleTruth(pairs, [0, 2], 0),
  });
});

test('Google firewall policies, where a rule may pass a packet on', async () => {
  await checkSamples(edits(googleRule(fc.constantFrom(0, 1, 2))), {
    count: 150,
    entriesOf(pairs, module, at) {
      const named = (tags) => tags.map((name) => ({ name }));
      const own = (each) =>
        each && {
          firewall_policy: `${at}`,
          priority: each.priority,
          action: ['deny', 'goto_next', 'allow'][each.openness],
          match: [
            {
              layer4_configs: [{ ip_protocol: each.protocol, ports: layer4(each) }],
              src_ip_ranges: each.blocks,
              src_secure_tags: named(each.tags),
            },
          ],
          target_secure_tags: named(each.targets),
        };
      return pairs.map((pair, index) =>
        entry(`${module}google_compute_firewall_policy_rule.r${index}`, ...pair.map(own)),
      );
    },
    truthOf: (pairs) => googleTruth(pairs, [0, 1, 2], 1),
  });
});

test('Azure network security groups, with their default rules', async () => {
  const rule = fc.record({
    protocol: fc.constantFrom('tcp', 'udp'),
    ports,
    source: fc.constantFrom('10.0.0.0/25', '10.0.0.0/24', '*', 'VirtualNetwork', 'AzureLoadBalancer'),
    destination: fc.constantFrom('*', '*', 'VirtualNetwork'),
    openness: fc.constantFrom(0, 1),
    rank: fc.integer({ min: 1, max: 3 }),
  });
  const numbered = edits(rule).map((pairs) =>
    pairs.map((pair, at) => pair.map((each) => each && { ...each, priority: each.rank * 100 + at })),
  );
  const defaults = [
    {
      protocol: 'all',
      ports: [],
      source: 'VirtualNetwork',
      destination: 'VirtualNetwork',
      openness: 1,
      priority: 65000,
    },
    { protocol: 'all', ports: [], source: 'AzureLoadBalancer', destination: '*', openness: 1, priority: 65001 },
  ];
  const holds = (prefix, host, tags) => prefix === '*' || (BLOCKS[prefix]?.includes(host) ?? tags.includes(prefix));
  const admits =
    (rules) =>
    ({ service, host, from, to }) =>
      decide(
        [...rules, ...defaults],
        (each) => hasService(each, service) && holds(each.source, host, from) && holds(each.destination, 4, to),
        0,
      );
  const packets = product({
    service: SERVICES,
    host: [0, 2, 4],
    from: subsets(['VirtualNetwork', 'AzureLoadBalancer']),
    to: subsets(['VirtualNetwork']),
  });
  await checkSamples(numbered, {
    count: 150,
    entriesOf(pairs, module, at) {
      const security_rule = (index) =>
        side(pairs, index).map((each) => ({
          direction: 'Inbound',
          access: each.openness ? 'Allow' : 'Deny',
          priority: each.priority,
          protocol: each.protocol,
          destination_port_range: each.ports.join('-'),
          source_address_prefix: each.source,
          destination_address_prefix: each.destination,
        }));
      const sides = [0, 1].map((index) => ({
        name: `g${at}`,
        resource_group_name: 'r',
        security_rule: security_rule(index),
      }));
      return [entry(`${module}azurerm_network_security_group.g`, ...sides)];
    },
    truthOf: (pairs) => differences(packets, admits(side(pairs, 0)), admits(side(pairs, 1))),
  });
});
