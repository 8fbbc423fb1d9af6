import ipaddr from 'ipaddr.js';
import { isText } from '../../../base/json/placeholder';
import { member, type Value } from '../../../base/json/value';
import { protocolName } from '../../access/protocols';
import type { Exposure } from './types';

const LAST_PORT = 65535;
const ANYWHERE = new Set(['*', 'internet', 'any']);

/** The strings in these attributes, each of which may hold one or a list. */
export function textsIn(values: Value, ...attributes: string[]): string[] {
  return attributes.flatMap((attribute) => [member(values, attribute)].flat().filter(isText)).filter(Boolean);
}

/** The IP versions of which these sources admit every address. Two halves do as well as `/0`. */
export function wholeInternet(sources: string[]): (4 | 6)[] {
  if (sources.some((source) => ANYWHERE.has(source.toLowerCase()))) return [4];
  const wide = sources
    .filter((source) => /\/[01]$/.test(source) && ipaddr.isValidCIDR(source))
    .map((source) => ipaddr.parseCIDR(source));
  return ([4, 6] as const).filter((version) => {
    const own = wide.filter(([address]) => address.kind() === `ipv${version}`);
    const halves = own.flatMap(([address, bits]) => (bits === 0 ? [0, 1] : [(address.toByteArray()[0] ?? 0) >> 7]));
    return new Set(halves).size === 2;
  });
}

/** `ranges` are like `22`, `8000-8080` or `*`. */
export function openPorts(sources: string[], written: Value | undefined, ranges: string[]): Exposure[] {
  const protocol = isText(written) ? protocolName(written) : 'all';
  return wholeInternet(sources).flatMap((version) =>
    (ranges.length > 0 ? ranges : ['*']).map((range): Exposure => {
      const [, from, to = from] = /^(\d+)(?:-(\d+))?$/.exec(range) ?? [];
      return { kind: 'ports', protocol, version, from: Number(from ?? 0), to: Number(to ?? LAST_PORT) };
    }),
  );
}

type Ports = Extract<Exposure, { kind: 'ports' }>;

/** Whether the earlier rules, taken together, admit all that this one does. */
export function portsCovered(ports: Ports, earlier: Ports[]): boolean {
  const alike = earlier.filter(
    ({ protocol, version, targeted }) =>
      version === ports.version && ['all', ports.protocol].includes(protocol) && (!targeted || ports.targeted),
  );
  const next = alike
    .sort((a, b) => a.from - b.from)
    .reduce((port, { from, to }) => (from <= port ? Math.max(port, to + 1) : port), ports.from);
  return next > ports.to;
}

export function portsInWords({ protocol, from, to }: Ports): string {
  if (from === 0 && to === LAST_PORT) return protocol === 'all' ? 'all traffic' : `all ${protocol} traffic`;
  return `${protocol === 'all' ? '' : `${protocol} `}${from === to ? `port ${from}` : `ports ${from} to ${to}`}`;
}

export function isWebOrPing({ protocol, from, to }: Ports): boolean {
  return protocol.startsWith('icmp') || (from === to && (from === 80 || from === 443));
}
