/** Reads the parts that the expiry rules of all providers have. */
import { fingerprint, isMap, listAt, valueAt, type Path, type Value } from '../../../base/json/value';

/** A positive number. Providers store 0 for one that is not set. */
export function limitAt(values: Value | undefined, ...path: Path): number | undefined {
  const limit = Number(valueAt(values, path));
  return limit > 0 ? limit : undefined;
}

/** One text for each value that is set below these blocks, but for the named ones. Each value narrows a rule. */
export function filtersIn(blocks: Value | undefined, except: string[], name = ''): string[] {
  if (Array.isArray(blocks) && blocks.every(isMap)) return blocks.flatMap((block) => filtersIn(block, except, name));
  if (!isMap(blocks)) return !blocks ? [] : [`${name}=${fingerprint(blocks)}`];
  return Object.entries(blocks).flatMap(([key, value]) => (except.includes(key) ? [] : filtersIn(value, except, key)));
}

/** A rule without prefixes covers everything. */
export function prefixesIn(values: Value | undefined, ...path: Path): string[] {
  const prefixes = listAt(values, ...path).map(String);
  return prefixes.length > 0 ? prefixes : [''];
}
