/** A firewall rule in the terms that all clouds share, and the parts that a provider builds one from. */
import { isText } from '../../../base/json/placeholder';
import type { Fields } from '../pools/fields';
import type { Resource } from '../pools/inventory';
import { parseAddresses } from './addresses';
import { ALL_PACKETS, allCommon, keyOf, merged, type NamedSet, type Packets } from './packets';
import { isIcmp, parsePorts, parseProtocol, SCTP, servicesInWords, servicesOf, TCP, UDP } from './services';
import type { Services } from './services';
import { includes, union } from './ranges';

export type Direction = 'inbound' | 'outbound';
export type End = 'source' | 'destination';
/** `pass` leaves the decision to another firewall, and so lies between the other two. */
export type Action = 'deny' | 'pass' | 'allow';

export const OPENNESS: Record<Action, number> = { deny: 0, pass: 1, allow: 2 };

/** One way to meet a criterion: a port range, a block of addresses, a tag. */
export interface Match {
  column: 'service' | End | 'condition';
  label: string;
  packets: Packets[];
  /** For a list that is kept in other resources: what names it, and those resources. */
  list?: { key: string; resources: Resource[]; isNew: boolean };
}

export interface Declared {
  direction: Direction;
  action: Action;
  /** The lowest decides, and at a tie the least open. */
  priority: number;
  /** A packet must meet one match of each. An empty criterion is met by all. */
  criteria: Match[][];
}

export interface Rule extends Declared {
  packets: Packets[];
  /** Equal for rules that say the same, whatever the lists that they name hold. */
  key: string;
  /** Equal for rules that do the same. */
  effect: string;
  /** Missing for a default rule. */
  owner?: Resource;
  /** It is one of several things that a block may turn out to be, and no ground for a finding. */
  isPresumed?: boolean;
}

export function ruleOf(declared: Declared, owner?: Resource): Rule {
  const { direction, action, priority } = declared;
  const criteria = declared.criteria.filter(({ length }) => length > 0);
  const packets = criteria.map(alternativesOf).reduce(allCommon, [ALL_PACKETS]);
  const head = `${direction} ${action} ${priority} `;
  const effect = head + packets.map(keyOf).sort().join();
  const key = criteria.some((matches) => matches.some(({ list }) => list)) ? head + criteria.map(criterionKey) : effect;
  return { direction, action, priority, criteria, packets, key, effect, owner };
}

function criterionKey(matches: Match[]): string {
  const keys = matches.map(({ list, packets }) => list?.key ?? packets.map(keyOf).join());
  return keys.sort().join();
}

function alternativesOf(matches: Match[]): Packets[] {
  const all = matches.flatMap(({ packets }) => packets);
  const isPlain = ({ within, without }: Packets): boolean => within.length + without.length === 0;
  const plain = all.filter(isPlain);
  return plain.length > 1 ? [merged(plain), ...all.filter((each) => !isPlain(each))] : all;
}

export function defaultRules(inbound: Action, outbound: Action): Rule[] {
  return [
    ruleOf({ direction: 'inbound', action: inbound, priority: Infinity, criteria: [] }),
    ruleOf({ direction: 'outbound', action: outbound, priority: Infinity, criteria: [] }),
  ];
}

/**
 * The rules that a block amounts to. A part that is undefined could not be read: the rule then stands in each direction
 * and with each action that it may have, and before all others, for whichever packets it turns out to decide.
 */
export function rulesOf(
  fields: Fields,
  { direction, action, priority, criteria }: Partial<Declared> & Pick<Declared, 'criteria'>,
  isSurelyEnabled = true,
): Rule[] {
  const isRead = direction && action && priority !== undefined && isSurelyEnabled;
  return (direction ? [direction] : (['inbound', 'outbound'] as const)).flatMap((eachDirection) =>
    (action ? [action] : (['deny', 'allow'] as const)).map((eachAction) => {
      const guard = isRead ? [] : [unreadGuard(fields, eachAction)];
      const declared = { direction: eachDirection, action: eachAction, priority: priority ?? -Infinity };
      const rule = ruleOf({ ...declared, criteria: [...criteria, guard] }, fields.resource);
      return { ...rule, isPresumed: !direction || !action || !isSurelyEnabled };
    }),
  );
}

function unreadGuard(fields: Fields, action: Action): Match {
  const { key, kind } = fields.unread();
  const label = kind === 'unknown' ? 'the rule, which is partly unknown, applies' : 'the rule, as it stands, applies';
  return namedMatch('condition', { key: `${action} ${key}`, kind, label });
}

export function numberIn(fields: Fields, name: string): number | undefined {
  const number = Number(fields.known(name));
  return Number.isFinite(number) ? number : undefined;
}

export function namedMatch(column: Match['column'], set: Omit<NamedSet, 'end'>): Match {
  const end = column === 'source' || column === 'destination' ? column : undefined;
  const within = [{ ...set, key: `${column} ${set.key}`, end }];
  return { column, label: set.label, packets: [{ ...ALL_PACKETS, within }] };
}

/** Each of these names is a set that the plan cannot list. */
export function namedMatches(fields: Fields, end: End, kind: NamedSet['kind'], noun: string, names: string[]): Match[] {
  return names.map((name) =>
    namedMatch(end, isText(name) ? { key: `${noun} ${name}`, label: `${noun} ${name}`, kind } : fields.unread(name)),
  );
}

export function addressMatch(fields: Fields, end: End, text: string): Match {
  const addresses = parseAddresses(text);
  if (!addresses) return namedMatch(end, fields.unread(text));
  return { column: end, label: text, packets: [{ ...ALL_PACKETS, [end]: addresses }] };
}

export function servicesMatch(service: Services, label = servicesInWords(service).join(', ')): Match {
  return { column: 'service', label, packets: [{ ...ALL_PACKETS, service }] };
}

/** A protocol and its ports, each like `22` or `8000-8080`. None means all. */
export function serviceMatches(fields: Fields, protocolText: string | undefined, portTexts: string[]): Match[] {
  const protocol = parseProtocol(protocolText ?? '');
  if (protocol === undefined) return [namedMatch('service', fields.unread([protocolText ?? null, ...portTexts]))];
  const whole = protocol === 'all' ? ALL_PACKETS.service : servicesOf(protocol);
  const protocols = [TCP, UDP, SCTP].filter((each) => protocol === 'all' || protocol === each);
  if (portTexts.length === 0 || protocols.length === 0 || isIcmp(Number(protocol))) return [servicesMatch(whole)];
  return portTexts.map((text) => {
    const ports = parsePorts(text);
    if (!ports) return unreadPorts(fields, whole, text);
    if (includes(ports, ALL_PACKETS.sourcePort)) return servicesMatch(whole);
    const services = union(protocols.map((each) => servicesOf(each, ports)));
    return servicesMatch(services, protocol === 'all' ? `port ${text} of any protocol` : undefined);
  });
}

export function unreadPorts(fields: Fields, service: Services, text: string): Match {
  const set = fields.unread(text);
  const label = `${servicesInWords(service).join().replace(/^all /, '')} ${set.label}`;
  const within = [{ ...set, key: `ports ${set.key}` }];
  return { column: 'service', label, packets: [{ ...ALL_PACKETS, service, within }] };
}

export function sourcePortMatches(fields: Fields, texts: string[]): Match[] {
  if (texts.includes('*')) return [];
  return texts.map((text) => {
    const sourcePort = parsePorts(text);
    if (!sourcePort) return namedMatch('condition', fields.unread(text));
    return { column: 'condition', label: `the source port is ${text}`, packets: [{ ...ALL_PACKETS, sourcePort }] };
  });
}
