/**
 * Finds the services that a firewall newly opens to the whole internet. That is nearly all of it, in however many rules
 * and pieces: a few ranges that are left out or denied do not make a port private.
 */
import { groupBy } from '../../../base/collections';
import type { Side } from '../pools/inventory';
import { IPV4, IPV6, parseAddresses, PUBLIC_ADDRESSES, type Addresses } from './addresses';
import { inOrder } from './compare';
import { ALL_PACKETS, covers, keyOf, type Packets } from './packets';
import { difference, includes, intersection, overlap, pairsOf, union } from './ranges';
import type { Rule } from './rule';
import type { Services } from './services';

/** For each IP version, equal blocks that make up its public addresses, or enough of them. */
const BLOCKS = [
  { family: IPV4, blocks: blocksOf(256, (index) => `${index}.0.0.0/8`) },
  { family: IPV6, blocks: blocksOf(32, (index) => `${(32 + index).toString(16)}00::/8`) },
];
const NEARLY_ALL = 7 / 8;

function blocksOf(count: number, nameOf: (index: number) => string): Addresses[] {
  const blocks = Array.from({ length: count }, (_, index) => parseAddresses(nameOf(index)) ?? []);
  return blocks.filter((block) => includes(PUBLIC_ADDRESSES, block));
}

interface Entry {
  rule: Rule;
  packets: Packets;
  /** Which machines it is about: its packets, whatever their source and service. */
  targets: Packets;
}

/** The services, for each rule that has a part in opening them. */
export function newlyPublic(rules: Record<Side, Rule[]>): Map<Rule, Services> {
  const opened = new Map<Rule, Services>();
  for (const { family, blocks } of BLOCKS) {
    const [before, after] = [entriesOf(rules.before, family, blocks), entriesOf(rules.after, family, blocks)];
    const allows = after.filter(({ rule }) => rule.action === 'allow');
    const denies = before.filter(({ rule }) => rule.action !== 'allow');
    for (const [{ targets }] of groupBy(allows, (entry) => keyOf(entry.targets)).values()) {
      const applies = (entry: Entry): boolean => covers(entry.targets, targets);
      const openIn = (entries: Entry[]): Services => publicServices(entries.filter(applies), blocks);
      const fresh = difference(openIn(after), openIn(before));
      for (const { rule, packets } of fresh.length > 0 ? [...allows, ...denies].filter(applies) : []) {
        if (!overlap(packets.service, fresh)) continue;
        opened.set(rule, union([opened.get(rule) ?? [], intersection(packets.service, fresh)]));
      }
    }
  }
  return opened;
}

function isRead({ packets }: Entry): boolean {
  return packets.within.every(({ end }) => end !== undefined);
}

/** An allow counts although its ports are unknown, and a deny only where it surely applies. */
function entriesOf(rules: Rule[], family: Addresses, blocks: Addresses[]): Entry[] {
  const entries = rules.flatMap((rule) =>
    (rule.direction === 'inbound' ? rule.packets : [])
      .filter(({ source, within }) => within.every(({ end }) => end !== 'source') && isWide(source, blocks))
      .filter(({ destination }) => overlap(destination, family))
      .map((packets) => {
        const within = packets.within.filter(({ end }) => end === 'destination');
        const destination = intersection(packets.destination, family);
        return { rule, packets, targets: { ...ALL_PACKETS, destination, within } };
      })
      .filter((entry) => rule.action === 'allow' || (isRead(entry) && isForAnyPort(entry))),
  );
  const byRule = groupBy(entries, ({ rule }) => rule);
  return inOrder([...byRule.keys()]).flatMap((rule) => byRule.get(rule) ?? []);
}

function isForAnyPort({ packets }: Entry): boolean {
  return includes(packets.sourcePort, ALL_PACKETS.sourcePort);
}

function isWide(source: Addresses, blocks: Addresses[]): boolean {
  const [first = 0n, end = 0n] = blocks[0] ?? [];
  return (
    pairsOf(source).some(([from, to]) => to - from >= end - first) && blocks.some((each) => includes(source, each))
  );
}

function publicServices(entries: Entry[], blocks: Addresses[]): Services {
  const matching = (block: Addresses): number[] =>
    entries.flatMap(({ packets }, index) => (includes(packets.source, block) ? index : []));
  // How many more blocks are admitted from each service on.
  const steps = new Map<number, number>();
  for (const alike of groupBy(blocks.map(matching), String).values()) {
    admitted(alike[0].map((index) => entries[index] as Entry)).forEach((bound, index) =>
      steps.set(bound, (steps.get(bound) ?? 0) + (index % 2 ? -alike.length : alike.length)),
    );
  }
  const open: number[] = [];
  let count = 0;
  for (const [bound, step] of [...steps].sort(([a], [b]) => a - b)) {
    count += step;
    if (count >= blocks.length * NEARLY_ALL !== (open.length % 2 === 1)) open.push(bound);
  }
  return open;
}

function admitted(entries: Entry[]): Services {
  const allowed: Services[] = [];
  let undecided = ALL_PACKETS.service;
  for (const { rule, packets } of entries) {
    if (rule.action === 'allow') allowed.push(intersection(packets.service, undecided));
    else undecided = difference(undecided, packets.service);
  }
  return union(allowed);
}

export function isWholeInternet(addresses: Addresses): boolean {
  return BLOCKS.some(
    ({ blocks }) => blocks.filter((block) => includes(addresses, block)).length >= blocks.length * NEARLY_ALL,
  );
}
