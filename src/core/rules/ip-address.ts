import ipaddr from 'ipaddr.js';
import { isFreeText, spellAlike } from './fields';
import type { Rule } from './rule';

const ADDRESS_FIELD = /(^|_)(ips?|ipv[46]|cidrs?|address(es)?|prefix(es)?|ranges?|(allow|white)list)(_|$)/;

/** An address or a range, with its prefix length always written. Octal and shortened IPv4 forms are not read. */
export function canonicalAddress(text: string): string | undefined {
  const [address = '', prefix, ...rest] = text.split('/');
  if (rest.length || text.length > 64) return undefined;
  if (ipaddr.IPv4.isValidFourPartDecimal(address)) return `${address}/${prefix ?? 32}`;
  return ipaddr.IPv6.isValid(address) && !address.includes('.')
    ? `${ipaddr.IPv6.parse(address).toNormalizedString()}/${prefix ?? 128}`
    : undefined;
}

export const ipAddress: Rule = {
  id: 'ip-address',
  title: 'Spelling of an IP address',
  explanation: 'The same bits: a single address with or without /32 or /128, or IPv6 written another way.',
  assumption: 'The service reads a bare address as that one host.',
  fix: 'Write the address as the service returns it.',
  covers: (slot) =>
    ADDRESS_FIELD.test(slot.name) && spellAlike(slot, canonicalAddress) && !isFreeText(slot) ? 'noise' : undefined,
};
