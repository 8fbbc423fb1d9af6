/** Permissions as words, and sets of them as patterns. */
import { matchesSymbols } from '../../../base/wildcard';

/** Matches any run of characters. It is not `*`, which in some names is a character like any other. */
export const ANY = '\u0001';
/** In a word: some text that no pattern mentions. */
export const FRESH = '\u0002';

/** The words that match `pattern` and none of `except`. */
export interface Words {
  pattern: string;
  except?: string[];
}

function matches(pattern: string, word: string): boolean {
  return matchesSymbols(pattern, word, ANY, '');
}

export function holds({ pattern, except = [] }: Words, word: string): boolean {
  return matches(pattern, word) && !except.some((each) => matches(each, word));
}

export class OverBudget extends Error {}

export class WordSet {
  readonly #literals = new Set<string>();
  readonly #others: Words[] = [];

  constructor(all: Words[]) {
    for (const words of all) {
      if (words.pattern.includes(ANY)) this.#others.push(words);
      else if (holds(words, words.pattern)) this.#literals.add(words.pattern);
    }
  }

  has(word: string): boolean {
    return this.#literals.has(word) || this.#others.some((words) => holds(words, word));
  }

  /**
   * One of these words that the set lacks. Whatever matches a pattern's most general word matches all its words, so the
   * rest need be searched only inside the exclusions of what holds that one.
   */
  missing({ pattern, except = [] }: Words, budget: { left: number }): string | undefined {
    if ((budget.left -= 1 + this.#others.length) < 0) throw new OverBudget();
    const word = pattern.replaceAll(ANY, FRESH);
    if (!holds({ pattern, except }, word) || this.#literals.has(word)) return undefined;
    const covers = this.#others.filter((words) => holds(words, word));
    if (covers.length === 0) return word;
    const [fewest = []] = covers.map((cover) => cover.except ?? []).sort((a, b) => a.length - b.length);
    for (const exclusion of fewest.filter((each) => !except.includes(each))) {
      for (const narrower of commonPatterns(pattern, exclusion, budget)) {
        const found = this.missing({ pattern: narrower, except }, budget);
        if (found !== undefined) return found;
      }
    }
    return undefined;
  }
}

/** Patterns that between them match exactly the words which both of these do. */
function commonPatterns(a: string, b: string, budget: { left: number }): string[] {
  if (!a.includes(ANY)) return matches(b, a) ? [a] : [];
  if (!b.includes(ANY)) return matches(a, b) ? [b] : [];
  if (a.length + b.length > 2000) throw new OverBudget();
  const known = new Map<number, string[]>();
  const from = (i: number, j: number): string[] => {
    const key = i * (b.length + 1) + j;
    let found = known.get(key);
    if (!found) known.set(key, (found = [...new Set(ways(i, j))]));
    if ((budget.left -= found.length + 1) < 0) throw new OverBudget();
    return found;
  };
  const after = (head: string, tails: string[]): string[] =>
    tails.map((tail) => (head === ANY && tail.startsWith(ANY) ? tail : head + tail));
  const ways = (i: number, j: number): string[] => {
    const [x, y] = [a[i], b[j]];
    if (x === ANY && y === ANY) return after(ANY, [...from(i + 1, j), ...from(i, j + 1)]);
    if (x === ANY) return [...from(i + 1, j), ...(y === undefined ? [] : after(y, from(i, j + 1)))];
    if (y === ANY) return [...from(i, j + 1), ...(x === undefined ? [] : after(x, from(i + 1, j)))];
    if (x !== y) return [];
    return x === undefined ? [''] : after(x, from(i + 1, j + 1));
  };
  return from(0, 0).sort((x, y) => x.length - y.length);
}

/** Text as a pattern that matches nothing else. A line feed parts the fields of a word. */
export function literal(text: string): string {
  return text.replaceAll(ANY, '\\1').replaceAll(FRESH, '\\2').replaceAll('\n', '\\n');
}
