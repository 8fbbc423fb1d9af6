/** IP addresses as numbers on one line: all of IPv4, and then all of IPv6. */
import ipaddr from 'ipaddr.js';
import { difference, intersection, union, type Ranges } from './ranges';

export type Addresses = Ranges<bigint>;

const FIRST_IPV6 = 1n << 32n;
const END = FIRST_IPV6 + (1n << 128n);

export const IPV4: Addresses = [0n, FIRST_IPV6];
export const IPV6: Addresses = [FIRST_IPV6, END];
export const ANY_ADDRESS: Addresses = [0n, END];

/** A block in CIDR notation, or one address. Octal and shortened IPv4 forms are not read. */
export function parseAddresses(text: string): Addresses | undefined {
  const [, host = '', prefix] = /^([\da-f.:]{2,45})(?:\/(\d{1,3}))?$/i.exec(text.trim()) ?? [];
  const isIpv6 = host.includes(':');
  if (!(isIpv6 ? ipaddr.IPv6.isValid(host) : ipaddr.IPv4.isValidFourPartDecimal(host))) return undefined;
  const bytes = ipaddr.parse(host).toByteArray();
  const hostBits = BigInt(prefix === undefined ? 0 : bytes.length * 8 - Number(prefix));
  if (hostBits < 0n) return undefined;
  const number = bytes.reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
  const first = ((number >> hostBits) << hostBits) + (isIpv6 ? FIRST_IPV6 : 0n);
  return [first, first + (1n << hostBits)];
}

function blocks(list: string): Addresses {
  return union(list.split(' ').map((block) => parseAddresses(block) ?? []));
}

export const PUBLIC_ADDRESSES = difference(
  blocks('0.0.0.0/0 2000::/3'),
  blocks('0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.168.0.0/16 224.0.0.0/3'),
);

const FOR_EXAMPLES = [blocks('203.0.113.0/24 2001:db8::/32'), blocks('192.0.2.0/24'), PUBLIC_ADDRESSES];

/** One of the addresses: from a block that is kept for documentation if possible, and not the first of its block. */
export function exampleAddress(addresses: Addresses): string {
  const preferred = FOR_EXAMPLES.map((some) => intersection(addresses, some)).find(({ length }) => length > 0);
  const [first = 0n, end = 0n] = preferred ?? addresses;
  const chosen = end - first > 8n ? first + 7n : first;
  const [number, length] = chosen < FIRST_IPV6 ? [chosen, 4] : [chosen - FIRST_IPV6, 16];
  const bytes = Array.from({ length }, (_, index) => Number((number >> BigInt(8 * (length - 1 - index))) & 255n));
  return ipaddr.fromByteArray(bytes).toString();
}
