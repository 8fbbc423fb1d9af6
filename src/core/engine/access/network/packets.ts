/** Sets of packets, and the search for one that a list of rules treats in a given way. */
import type { Unread } from '../pools/fields';
import { ANY_ADDRESS, type Addresses } from './addresses';
import { difference, includes, intersection, overlap, union, type Ranges } from './ranges';
import { ANY_PORT, ANY_SERVICE, type Services } from './services';

/**
 * Packets that the plan can only name, such as those from the members of a group. Nothing is assumed of what it holds,
 * so what is proven here holds whatever that is.
 */
export interface NamedSet {
  key: string;
  label: string;
  end?: 'source' | 'destination';
  /** The `members` of a group or a tag, or a list of `addresses` that is kept elsewhere. */
  kind: 'members' | 'addresses' | Unread['kind'];
  /** Every firewall of its kind refers to it, so an example need not say that a packet is outside it. */
  isImplied?: boolean;
}

/** All packets that meet each of these. */
export interface Packets {
  service: Services;
  sourcePort: Ranges<number>;
  source: Addresses;
  destination: Addresses;
  within: NamedSet[];
  without: NamedSet[];
}

export const ALL_PACKETS: Packets = {
  service: ANY_SERVICE,
  sourcePort: ANY_PORT,
  source: ANY_ADDRESS,
  destination: ANY_ADDRESS,
  within: [],
  without: [],
};

function has(sets: NamedSet[], { key }: NamedSet): boolean {
  return sets.some((set) => set.key === key);
}

function joined(a: NamedSet[], b: NamedSet[]): NamedSet[] {
  return b.length === 0 ? a : [...a, ...b.filter((set) => !has(a, set))];
}

export function meet(a: Packets, b: Packets): boolean {
  return (
    overlap(a.service, b.service) &&
    overlap(a.source, b.source) &&
    overlap(a.destination, b.destination) &&
    overlap(a.sourcePort, b.sourcePort) &&
    !a.without.some((set) => has(b.within, set)) &&
    !b.without.some((set) => has(a.within, set))
  );
}

export function covers(outer: Packets, inner: Packets): boolean {
  return (
    includes(outer.service, inner.service) &&
    includes(outer.source, inner.source) &&
    includes(outer.destination, inner.destination) &&
    includes(outer.sourcePort, inner.sourcePort) &&
    outer.within.every((set) => has(inner.within, set)) &&
    outer.without.every((set) => has(inner.without, set))
  );
}

/** Only for two that meet. */
function common(a: Packets, b: Packets): Packets {
  return {
    service: intersection(a.service, b.service),
    sourcePort: intersection(a.sourcePort, b.sourcePort),
    source: intersection(a.source, b.source),
    destination: intersection(a.destination, b.destination),
    within: joined(a.within, b.within),
    without: joined(a.without, b.without),
  };
}

/** The packets that are in one of `a` and in one of `b`. */
export function allCommon(a: Packets[], b: Packets[]): Packets[] {
  return a.flatMap((one) => b.filter((other) => meet(one, other)).map((other) => common(one, other)));
}

/** Only for sets that name none, and differ in one field. */
export function merged(sets: Packets[]): Packets {
  return {
    ...ALL_PACKETS,
    service: union(sets.map(({ service }) => service)),
    sourcePort: union(sets.map(({ sourcePort }) => sourcePort)),
    source: union(sets.map(({ source }) => source)),
    destination: union(sets.map(({ destination }) => destination)),
  };
}

export function keyOf({ service, sourcePort, source, destination, within, without }: Packets): string {
  const keys = (sets: NamedSet[]): string => JSON.stringify(sets.map(({ key }) => key).sort());
  const text = (addresses: Addresses): string => (addresses === ANY_ADDRESS ? '' : addresses.join());
  return [service, sourcePort, text(source), text(destination), keys(within), keys(without)].join('|');
}

/** What is left of `whole` outside `part`, in pieces. Those that make the plainest example come first. */
function outside(whole: Packets, part: Packets): Packets[] {
  const inside = common(whole, part);
  const { service, source, destination, sourcePort } = inside;
  const pieces: Packets[] = [
    { ...whole, service, source: difference(whole.source, source) },
    { ...whole, service, source, destination: difference(whole.destination, destination) },
    { ...whole, service: difference(whole.service, service) },
    { ...whole, service, source, destination, sourcePort: difference(whole.sourcePort, sourcePort) },
  ].filter(
    (piece) => piece.service.length && piece.source.length && piece.destination.length && piece.sourcePort.length,
  );
  let rest = { ...inside, within: whole.within, without: whole.without };
  for (const [kept, opposite] of [
    ['within', 'without'],
    ['without', 'within'],
  ] as const) {
    for (const set of part[kept].filter((each) => !has(whole[kept], each))) {
      pieces.push({ ...rest, [opposite]: [...rest[opposite], set] });
      rest = { ...rest, [kept]: [...rest[kept], set] };
    }
  }
  return pieces;
}

export interface Step {
  packets: Packets;
  isWanted: boolean;
}

/**
 * Some of these packets whose first matching step is a wanted one. Each step tried is taken from the budget, and once
 * that is spent the answer means nothing.
 */
export function findPackets<S extends Step>(
  start: Packets,
  steps: S[],
  budget: { left: number },
): { packets: Packets; step: S } | undefined {
  const pending = [{ packets: start, steps }];
  for (let next = pending.pop(); next && budget.left > 0; next = pending.pop()) {
    const { packets } = next;
    budget.left -= next.steps.length;
    const near: S[] = [];
    for (const step of next.steps) {
      if (!meet(step.packets, packets)) continue;
      near.push(step);
      if (covers(step.packets, packets)) break;
    }
    const [first, ...rest] = near.slice(0, near.findLastIndex(({ isWanted }) => isWanted) + 1);
    if (first?.isWanted) return { packets: common(packets, first.packets), step: first };
    if (first)
      for (const piece of outside(packets, first.packets).reverse()) pending.push({ packets: piece, steps: rest });
  }
  return undefined;
}
