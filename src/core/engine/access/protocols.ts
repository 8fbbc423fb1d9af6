const PROTOCOLS = new Map([
  ['-1', 'all'],
  ['*', 'all'],
  ['1', 'icmp'],
  ['6', 'tcp'],
  ['17', 'udp'],
  ['58', 'icmpv6'],
]);

/** An IP protocol's name in lower case, from its name or number. */
export function protocolName(text: string): string {
  return PROTOCOLS.get(text) ?? text.toLowerCase();
}
