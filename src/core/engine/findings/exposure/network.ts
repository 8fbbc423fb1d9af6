import ipaddr from 'ipaddr.js';
import { isText } from '../../../base/json/placeholder';
import { member, type Value } from '../../../base/json/value';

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
