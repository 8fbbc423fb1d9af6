/** A service is one number: an IP protocol and a destination port or, for ICMP, a type and a code. */
import { pairsOf, type Ranges } from './ranges';

export type Services = Ranges<number>;

const PORTS = 65536;
export const ANY_PORT: Ranges<number> = [0, PORTS];
export const ANY_SERVICE: Services = [0, 256 * PORTS];

export const [ICMP, TCP, UDP, ICMPV6, SCTP] = [1, 6, 17, 58, 132];

const NAMES = new Map([
  [ICMP, 'ICMP'],
  [2, 'IGMP'],
  [TCP, 'TCP'],
  [UDP, 'UDP'],
  [47, 'GRE'],
  [50, 'ESP'],
  [51, 'AH'],
  [ICMPV6, 'ICMPv6'],
  [SCTP, 'SCTP'],
]);
const NUMBERS = new Map([...NAMES].map(([number, name]) => [name.toLowerCase(), number]));

/** By name or number, as any of the clouds spells it. */
export function parseProtocol(text: string): number | 'all' | undefined {
  if (/^(-1|\*|all|any)$/i.test(text)) return 'all';
  return /^\d{1,3}$/.test(text) && Number(text) < 256 ? Number(text) : NUMBERS.get(text.toLowerCase());
}

/** Equal for the spellings of one protocol. */
export function protocolName(text: string): string {
  return String(parseProtocol(text) ?? text.toLowerCase());
}

/** `22`, `8000-8080` or `*`. */
export function parsePorts(text: string): Ranges<number> | undefined {
  if (text === '*') return ANY_PORT;
  const [, from, to = from] = /^\s*(\d+)\s*(?:-\s*(\d+)\s*)?$/.exec(text) ?? [];
  return Number(from) <= Number(to) && Number(to) < PORTS ? [Number(from), Number(to) + 1] : undefined;
}

export function servicesOf(protocol: number, ports = ANY_PORT): Services {
  return ports.map((port) => protocol * PORTS + port);
}

export function isIcmp(protocol: number): boolean {
  return protocol === ICMP || protocol === ICMPV6;
}

/** -1 is any type, or any code. */
export function icmpMessages(type: number, code: number): Ranges<number> {
  if (type < 0) return code < 0 ? ANY_PORT : [...Array(256).keys()].flatMap((each) => icmpMessages(each, code));
  return code < 0 ? [type * 256, (type + 1) * 256] : [type * 256 + code, type * 256 + code + 1];
}

/** `TCP 8000-8080`, `all UDP`, `ICMP type 8`. */
export function servicesInWords(services: Services): string[] {
  return pairsOf(services).map(([from, end]) => {
    const protocol = Math.floor(from / PORTS);
    if (end - from === 256 * PORTS) return 'all traffic';
    if (end > (protocol + 1) * PORTS) return `${serviceInWords(from)} and up to protocol ${Math.ceil(end / PORTS) - 1}`;
    if (end - from === PORTS) return `all ${protocolInWords(protocol)}`;
    if (isIcmp(protocol) && end - from > 1) return serviceInWords(from).replace(/ code 0$/, '');
    return serviceInWords(from) + (end - from > 1 ? `-${(end - 1) % PORTS}` : '');
  });
}

function protocolInWords(protocol: number): string {
  return NAMES.get(protocol) ?? `protocol ${protocol}`;
}

function serviceInWords(service: number): string {
  const [protocol, port] = [Math.floor(service / PORTS), service % PORTS];
  if (isIcmp(protocol)) return `${protocolInWords(protocol)} type ${port >> 8} code ${port & 255}`;
  return [TCP, UDP, SCTP].includes(protocol) ? `${protocolInWords(protocol)} ${port}` : protocolInWords(protocol);
}

/** SSH, remote desktop, PostgreSQL, MySQL, HTTPS, DNS and ping: what a reader would ask about first. */
const TELLING = [
  ...[22, 3389, 5432, 3306, 443].map((port) => TCP * PORTS + port),
  UDP * PORTS + 53,
  ICMP * PORTS + 8 * 256,
  47 * PORTS,
];

export function exampleService(services: Services): string {
  const pairs = pairsOf(services);
  const telling = TELLING.find((service) => pairs.some(([from, end]) => from <= service && service < end));
  return serviceInWords(telling ?? services[0] ?? 0);
}
