import ipaddr from 'ipaddr.js';
import type { Slot } from '../diff/slot';
import { isFreeText, spellAlike } from './fields';
import type { Rule } from './rule';

const ADDRESS_FIELD =
  /(^|_)(ips?|ipv[46]|cidrs?|address(es)?|ranges?|networks|(name_?|dns_)servers|(allow|white)list)(_|$)/;

/** An address or a range, with its prefix length always written. Octal and shortened IPv4 forms are not read. */
export function canonicalAddress(text: string): string | undefined {
  const [address = '', prefix, ...rest] = text.split('/');
  if (rest.length || text.length > 64) return undefined;
  if (ipaddr.IPv4.isValidFourPartDecimal(address)) return `${address}/${prefix ?? 32}`;
  return ipaddr.IPv6.isValid(address) && !address.includes('.')
    ? `${ipaddr.IPv6.parse(address).toNormalizedString()}/${prefix ?? 128}`
    : undefined;
}

/** A block such as `authorized_networks` holds its address in `value`. */
function fieldHolding(slot: Slot): Slot {
  return slot.name === 'value' && !slot.secret && typeof slot.parent?.step === 'number' ? slot.parent : slot;
}

export const ipAddress: Rule = {
  id: 'ip-address',
  title: 'Same IP address, written differently',
  explanation: 'Both values are the same address: with or without /32 or /128, or IPv6 in its long and short forms.',
  assumption: 'The service reads an address without a prefix length as that one host.',
  fix: 'Write the address as the service returns it.',
  covers(slot) {
    const field = fieldHolding(slot);
    const isAddress = ADDRESS_FIELD.test(field.name) && spellAlike(slot, canonicalAddress);
    return isAddress && !isFreeText(field) ? 'noise' : undefined;
  },
};
