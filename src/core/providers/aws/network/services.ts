import type { Fields } from '../../../engine/access/pools/fields';
import { numberIn, serviceMatches, servicesMatch, unreadPorts, type Match } from '../../../engine/access/network/rule';
import { icmpMessages, isIcmp, parseProtocol, servicesOf, TCP, UDP } from '../../../engine/access/network/services';

/** Only TCP and UDP have ports. For ICMP, `icmp` names the attributes of type and code, and what a missing one means. */
export function awsServices(fields: Fields, protocolName: string, icmp: [string, string, missing: number]): Match[] {
  const text = fields.text(protocolName);
  const protocol = parseProtocol(text ?? '');
  if (typeof protocol !== 'number' || !(isIcmp(protocol) || protocol === TCP || protocol === UDP))
    return serviceMatches(fields, text, []);
  const [fromName, toName, missing] = isIcmp(protocol) ? icmp : ['from_port', 'to_port', -1];
  const [from, to] = [fromName, toName].map((name) => (fields.get(name) === null ? missing : numberIn(fields, name)));
  if (from === undefined || to === undefined || (isIcmp(protocol) && Math.max(from, to) > 255))
    return [unreadPorts(fields, servicesOf(protocol), fields.texts(fromName, toName).join('-'))];
  if (isIcmp(protocol)) return [servicesMatch(servicesOf(protocol, icmpMessages(from, to)))];
  return serviceMatches(fields, text, from < 0 && to < 0 ? [] : [`${from}-${to}`]);
}
