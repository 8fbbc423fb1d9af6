/** The strings that two lists of patterns both match, as a list of patterns. Nothing where no short list says it. */
import { groupBy, remember } from '../../../base/collections';
import { matchesWildcard } from '../../../base/wildcard';
import { elementOf, type Element, type Entry } from './statement';

const MOST_PATTERNS = 16;
/** Matching two patterns takes the product of their lengths, and recurses as deep as their sum. */
const LONGEST_PATTERN = 300;

/** A missing element matches everything. An empty one in the result matches nothing. */
export function intersectElements(a: Element | undefined, b: Element | undefined): Element | undefined | 'inexact' {
  if (!a || matchesAll(a)) return b ?? a;
  if (!b || matchesAll(b)) return a;
  if (a.negated && b.negated) return elementOf(a.entries.concat(b.entries), true);
  const [listed, other] = a.negated ? [b, a] : [a, b];
  const candidatesFor = indexByService(other.entries);
  const entries: Entry[] = [];
  for (const entry of listed.entries) {
    const candidates = candidatesFor(entry);
    if (candidates.some(({ key }) => covers(key, entry.key))) {
      if (!other.negated) entries.push(entry);
      continue;
    }
    const shared = candidates.map((candidate) => intersectEntries(entry, candidate));
    if (shared.some((each) => !each || (other.negated && each.length > 0))) return 'inexact';
    for (const each of other.negated ? [entry] : shared.flatMap((found) => found ?? [])) entries.push(each);
  }
  return elementOf(entries);
}

function matchesAll({ negated, entries }: Element): boolean {
  return !negated && entries.some(({ key }) => key === '*');
}

/** The text before the first colon: an action's service. Nothing where it holds a wildcard or a variable. */
export function serviceOf({ key }: Entry): string | undefined {
  return /^[^:*?$]+(?=:)/.exec(key)?.[0];
}

function indexByService(entries: Entry[]): (entry: Entry) => Entry[] {
  const byService = groupBy(entries, serviceOf);
  return (entry) => {
    const service = serviceOf(entry);
    return service === undefined ? entries : [...(byService.get(service) ?? []), ...(byService.get(undefined) ?? [])];
  };
}

function covers(pattern: string, other: string): boolean {
  if (pattern === other) return true;
  if (pattern.includes('$') || (pattern.includes('?') && /[*$]/.test(other))) return false;
  return matchesWildcard(pattern, other);
}

function intersectEntries(a: Entry, b: Entry): Entry[] | undefined {
  if (covers(a.key, b.key)) return [b];
  const [startOfA = '', startOfB = ''] = [a, b].map(({ key }) => key.split(/[*?$]/, 1)[0]);
  if (!startOfA.startsWith(startOfB) && !startOfB.startsWith(startOfA)) return [];
  if ([a, b].some(({ key }) => key.includes('$') || key.length > LONGEST_PATTERN)) return undefined;
  // Field by field, since a star that crosses colons would add patterns that no real ARN matches.
  const [these, those] = [fieldsOf(a.key), fieldsOf(b.key)];
  const pairs = these.length === those.length ? these.map((field, at) => [field, those[at]]) : [[a.key, b.key]];
  let patterns: string[][] = [[]];
  for (const [first = '', second = ''] of pairs) {
    const fields = intersectPatterns(first, second);
    if (!fields || fields.length * patterns.length > MOST_PATTERNS) return undefined;
    patterns = patterns.flatMap((start) => fields.map((field) => [...start, field]));
  }
  return patterns.map((fields) => ({ text: fields.join(':'), key: fields.join(':') }));
}

function fieldsOf(pattern: string): string[] {
  const fields = pattern.split(':');
  return fields.length > 6 ? [...fields.slice(0, 5), fields.slice(5).join(':')] : fields;
}

function intersectPatterns(a: string, b: string): string[] | undefined {
  const known = new Map<number, string[]>();
  let isTooMany = false;
  const prefixed = (symbol: string, rests: string[]): string[] =>
    rests.map((rest) => (symbol === '*' && rest.startsWith('*') ? rest : symbol + rest));
  const step = (i: number, j: number): string[] => {
    const [x, y] = [a[i], b[j]];
    if (x === '*' && y === '*') return prefixed('*', [...from(i + 1, j), ...from(i, j + 1)]);
    if (x === '*') return [...from(i + 1, j), ...(y === undefined ? [] : prefixed(y, from(i, j + 1)))];
    if (y === '*') return [...from(i, j + 1), ...(x === undefined ? [] : prefixed(x, from(i + 1, j)))];
    if (x === undefined || y === undefined) return x === y ? [''] : [];
    return x === y || x === '?' || y === '?' ? prefixed(x === '?' ? y : x, from(i + 1, j + 1)) : [];
  };
  const from = (i: number, j: number): string[] =>
    remember(known, i * (b.length + 1) + j, () => {
      const found = isTooMany ? [] : [...new Set(step(i, j))];
      const needed = found.filter((each, at) => !found.some((other, place) => isBroader(other, each, place < at)));
      isTooMany ||= needed.length > MOST_PATTERNS;
      return needed;
    });
  const patterns = from(0, 0);
  return isTooMany ? undefined : patterns;
}

/** Of two patterns that cover each other, the one that comes first is kept. */
function isBroader(pattern: string, other: string, comesFirst: boolean): boolean {
  return pattern !== other && covers(pattern, other) && (comesFirst || !covers(other, pattern));
}
