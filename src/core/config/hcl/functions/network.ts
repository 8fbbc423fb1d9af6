import ipaddr from 'ipaddr.js';
import { toBigInt } from '../values/number';
import { BOOL, fail, STRING, unknown } from '../values/value';
import { decimal, reading, rest, text, whole, type Functions, type Parameter } from './define';

interface Network {
  first: bigint;
  prefix: number;
  bits: number;
}

function parseNetwork(cidr: string): Network {
  const [, written = '', length] = /^([^/%]+)\/(\d+)$/.exec(cidr) ?? [];
  // Terraform reads a leading zero as decimal, where the library would read octal.
  const address = written.includes(':') ? written : written.replace(/\b0+(?=\d)/g, '');
  if (!ipaddr.IPv6.isValid(address) && !ipaddr.IPv4.isValidFourPartDecimal(address)) fail('the prefix is not valid');
  const bytes = ipaddr.parse(address).toByteArray();
  const [prefix, bits] = [Number(length), bytes.length * 8];
  if (prefix > bits) fail('the prefix is not valid');
  const value = bytes.reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
  return { first: value - (value % sizeOf({ prefix, bits })), prefix, bits };
}

function sizeOf({ prefix, bits }: Omit<Network, 'first'>): bigint {
  return 1n << BigInt(bits - prefix);
}

function spell(address: bigint, bits: number): string {
  const bytes = Array.from({ length: bits / 8 }, (_, at) => Number((address >> BigInt(bits - 8 * (at + 1))) & 0xffn));
  const parsed = ipaddr.fromByteArray(bytes);
  return parsed instanceof ipaddr.IPv6 ? parsed.toRFC5952String() : parsed.toString();
}

function subnetAt(network: Network, newBits: number, offsetOf: (size: bigint) => bigint): [cidr: string, end: bigint] {
  const prefix = network.prefix + newBits;
  if (newBits < 0 || prefix > network.bits) fail('the prefix cannot be extended so far');
  const size = sizeOf({ prefix, bits: network.bits });
  const offset = offsetOf(size);
  if (offset < 0n || offset + size > sizeOf(network)) fail('the subnet does not fit');
  return [`${spell(network.first + offset, network.bits)}/${prefix}`, offset + size];
}

const big: Parameter<bigint> = {
  ...decimal,
  read: (value) => (decimal.read(value).isInteger() ? toBigInt(decimal.read(value)) : fail('a number is not whole')),
};

export const NETWORK_FUNCTIONS: Functions = {
  cidrcontains: reading(
    [text, text],
    (outer, inner) => {
      const network = parseNetwork(outer);
      const part = parseNetwork(inner.includes('/') ? inner : `${inner}/${inner.includes(':') ? 128 : 32}`);
      if (part.bits !== network.bits) fail('the addresses are of two families');
      return part.first >= network.first && part.first + sizeOf(part) <= network.first + sizeOf(network);
    },
    BOOL,
  ),
  cidrhost: reading(
    [text, big],
    (cidr, host) => {
      const network = parseNetwork(cidr);
      const offset = host < 0n ? host + sizeOf(network) : host;
      return offset < 0n || offset >= sizeOf(network)
        ? fail('the host does not fit')
        : spell(network.first + offset, network.bits);
    },
    STRING,
  ),
  cidrnetmask: reading(
    [text],
    (cidr) => {
      const network = parseNetwork(cidr);
      return network.bits === 32 ? spell((1n << 32n) - sizeOf(network), 32) : fail('IPv6 has no netmask');
    },
    STRING,
  ),
  cidrsubnet: reading(
    [text, whole, big],
    (cidr, newBits, index) =>
      index < 0n
        ? unknown('it numbers a subnet below zero', STRING)
        : subnetAt(parseNetwork(cidr), newBits, (size) => size * index)[0],
    STRING,
  ),
  cidrsubnets: reading([text, rest(whole)], (cidr, extensions) => {
    const network = parseNetwork(cidr);
    let taken = 0n;
    return extensions.map((newBits) => {
      if (newBits < 1 || newBits > 32) fail('the prefix cannot be extended so far');
      const [subnet, end] = subnetAt(network, newBits, (size) => ((taken + size - 1n) / size) * size);
      taken = end;
      return subnet;
    });
  }),
};
