/** How alike two members of a list are, for pairing an edited member with its old self. */
import { append } from '../../base/collections';
import { parseEmbeddedJson } from '../../base/json/embedded';
import { isText, UNKNOWN } from '../../base/json/placeholder';
import { fingerprint, isMap, type Value } from '../../base/json/value';

/** What is left of a member without its empty leaves, and without the fields that any new member leaves unknown. */
export interface Essence {
  traits(member: Value | undefined): string[];
  key(member: Value | undefined): string;
}

const IDENTIFYING = /^\.(\w*name|\w*id|key|ref|role)=/i;
/** A trait that more members share tells none apart, and skipping it keeps the pairing linear. */
const MAX_SHARERS = 16;

export function essenceReader(after: Value[]): Essence {
  const unknown = new Set<string>();
  for (const member of after) {
    eachLeaf(member, '', (field, leaf) => {
      if (leaf === UNKNOWN) unknown.add(field);
    });
  }
  const traits = (member: Value | undefined): string[] => {
    const found: string[] = [];
    eachLeaf(member, '', (field, leaf) => leaf && found.push(`${field}=${roughMeaning(leaf)}`), unknown);
    return found;
  };
  return {
    traits,
    key: (member) =>
      isMap(member) ? traits(member).sort().join('\n') : fingerprint(isText(member) ? roughMeaning(member) : member),
  };
}

/**
 * Equal for JSON documents that differ only in layout, in order, or in a list of one against its member. That is too
 * rough for a verdict, and enough to stand a respelled document beside its old self.
 */
function roughMeaning(leaf: Value): string {
  const document = isText(leaf) ? parseEmbeddedJson(leaf) : undefined;
  if (!document) return String(leaf);
  const leaves = new Set<string>();
  eachLeaf(document.value, '', (field, value) => leaves.add(`${field}=${String(value)}`));
  return [...leaves].sort().join('\n');
}

function eachLeaf(
  value: Value | undefined,
  field: string,
  visit: (field: string, leaf: Value | undefined) => void,
  skip?: Set<string>,
): void {
  if (field && skip?.has(field)) return;
  if (Array.isArray(value)) for (const item of value) eachLeaf(item, field, visit, skip);
  else if (isMap(value)) for (const key of Object.keys(value)) eachLeaf(value[key], `${field}.${key}`, visit, skip);
  else visit(field, value);
}

/** Pairs objects at the given positions, the most alike first. Rare traits and names weigh most. */
export function pairByLikeness(
  before: Value[],
  after: Value[],
  old: number[],
  next: number[],
  essence: Essence,
): [number, number][] {
  if (!old.length || !next.length) return [];
  const holders = new Map<string, number[]>();
  const traitCounts = new Map<number, number>();
  for (const from of old.filter((index) => isMap(before[index]))) {
    const traits = new Set(essence.traits(before[from]));
    traitCounts.set(from, traits.size);
    for (const trait of traits) append(holders, trait, from);
  }

  const candidates: { from: number; to: number; weight: number }[] = [];
  for (const to of next.filter((index) => isMap(after[index]))) {
    const traits = new Set(essence.traits(after[to]));
    const matches = new Map<number, { weight: number; shared: number; named: boolean }>();
    let common = 0;
    for (const trait of traits) {
      const sharers = holders.get(trait) ?? [];
      if (sharers.length > MAX_SHARERS) common++;
      else {
        const named = IDENTIFYING.test(trait);
        for (const from of sharers) {
          const match = matches.get(from) ?? { weight: 0, shared: 0, named: false };
          const weight = match.weight + (named ? 8 : 1) / sharers.length;
          matches.set(from, { weight, shared: match.shared + 1, named: named || match.named });
        }
      }
    }
    for (const [from, { weight, shared, named }] of matches) {
      const smaller = Math.min(traits.size, traitCounts.get(from) ?? 0);
      const unrivalled = old.length === 1 && next.length === 1;
      if (named || unrivalled || 2 * (shared + common) > smaller) candidates.push({ from, to, weight });
    }
  }

  const [usedOld, usedNew] = [new Set<number>(), new Set<number>()];
  const pairs: [number, number][] = [];
  for (const { from, to } of candidates.sort((a, b) => b.weight - a.weight)) {
    if (usedOld.has(from) || usedNew.has(to)) continue;
    usedOld.add(from);
    usedNew.add(to);
    pairs.push([from, to]);
  }
  return pairs;
}
