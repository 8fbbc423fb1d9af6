/** Numbers, instants and addresses as exact points on a line. */
import ipaddr from 'ipaddr.js';

export type Scale = 'number' | 'date' | 'address';

/** Both ends belong to it. A number or an instant is a span of one point. */
export interface Span {
  low: bigint;
  high: bigint;
}

const DECIMALS = 24;
/** The number 1, or one second. Two more places than any value may have leave room between any two of them. */
export const UNIT = 10n ** BigInt(DECIMALS + 2);
/** IPv6 addresses lie above the IPv4 ones, with a gap between. */
const IPV6_START = 1n << 33n;

const INSTANT = /^(\d{4}-\d\d-\d\d)(?:T(\d\d:\d\d)(?::(\d\d)(\.\d{1,9})?)?(Z|[-+]\d\d:\d\d))?$/;

/** Undefined for a spelling whose meaning is not certain. */
export function spanOf(text: string, scale: Scale): Span | undefined {
  if (scale === 'address') return addressSpan(text);
  const point = scale === 'number' ? numberPoint(text) : instantPoint(text);
  return point === undefined ? undefined : { low: point, high: point };
}

/** Undefined for a point that no value has. */
export function pointText(point: bigint, scale: Scale): string | undefined {
  if (scale === 'address') return addressText(point);
  if (scale === 'number') return numberText(point);
  const fraction = ((point % UNIT) + UNIT) % UNIT;
  const second = new Date(Number((point - fraction) / UNIT) * 1000).toISOString().slice(0, -5);
  return `${second}${numberText(fraction).slice(1)}Z`;
}

function numberPoint(text: string): bigint | undefined {
  const [, sign, whole, fraction = ''] = /^(-?)(\d{1,64})(?:\.(\d+))?$/.exec(text) ?? [];
  if (whole === undefined || fraction.length > DECIMALS) return undefined;
  return BigInt(`${sign}${whole}${fraction.padEnd(DECIMALS + 2, '0')}`);
}

function numberText(point: bigint): string {
  const size = point < 0n ? -point : point;
  const fraction = `.${String(size % UNIT).padStart(DECIMALS + 2, '0')}`.replace(/\.?0*$/, '');
  return `${point < 0n ? '-' : ''}${size / UNIT}${fraction}`;
}

function instantPoint(text: string): bigint | undefined {
  // Seconds since 1970. Fewer digits could be a year or a date without hyphens.
  if (/^\d{9,11}$/.test(text)) return BigInt(text) * UNIT;
  const [, day, minute = '00:00', second = '00', fraction = '', zone = 'Z'] = INSTANT.exec(text) ?? [];
  const time = Date.parse(`${day}T${minute}:${second}${zone}`);
  // Date.parse rolls 30 February over into March.
  if (day === undefined || Number.isNaN(time) || !new Date(day).toISOString().startsWith(day)) return undefined;
  return BigInt(time / 1000) * UNIT + (numberPoint(`0${fraction}`) ?? 0n);
}

function addressSpan(text: string): Span | undefined {
  const [, address = '', prefix] = /^([\d.]+|[\da-f:]+)(?:\/(0|[1-9]\d{0,2}))?$/i.exec(text) ?? [];
  if (!ipaddr.IPv4.isValidFourPartDecimal(address) && !ipaddr.IPv6.isValid(address)) return undefined;
  const bytes = ipaddr.parse(address).toByteArray();
  const hostBits = BigInt(bytes.length * 8 - Number(prefix ?? bytes.length * 8));
  if (hostBits < 0n) return undefined;
  const point = bytes.reduce((sum, byte) => (sum << 8n) + BigInt(byte), 0n);
  const low = ((point >> hostBits) << hostBits) + (bytes.length === 4 ? 0n : IPV6_START);
  return { low, high: low + (1n << hostBits) - 1n };
}

function addressText(point: bigint): string | undefined {
  const [value, length] = point < IPV6_START ? [point, 4] : [point - IPV6_START, 16];
  if (value < 0n || value >> BigInt(length * 8)) return undefined;
  const bytes = Array.from({ length }, (_, at) => Number((value >> BigInt((length - 1 - at) * 8)) & 255n));
  return ipaddr.fromByteArray(bytes).toString();
}
