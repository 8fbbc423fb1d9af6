/**
 * Patterns as automata. They read words: canonical patterns without wildcards, in which a variable is one symbol that
 * only a star or the same variable matches. What holds for such a word holds for every value of the variable.
 */
import { foldCase, SUBSTITUTION } from '../pattern';
import type { Budget, Reading } from './search';

export type Matching = Reading['stars'] | 'ignore-case';

/** In a word: some text, and one character, that no policy mentions. Neither is a valid variable. */
export const FRESH_RUN = '${}';
export const FRESH_CHAR = '${,}';

const RUN = '*';
const ONE = '?';
/** A wildcard with a colon after it, like this one, matches no colon. */
const FIELD_RUN = '*:';

const SYMBOL = new RegExp(`${SUBSTITUTION.source}|\\$\\{,?\\}|.`, 'gsu');

export function symbolsOf(word: string): string[] {
  if (!word.includes('$')) return Array.from(word);
  return (word.match(SYMBOL) ?? []).map((symbol) => (symbol === '$' ? '${$}' : symbol));
}

export function isLiteral(pattern: string): boolean {
  return !/[*?$]/.test(pattern);
}

function isWildcard(symbol: string): boolean {
  return symbol[0] === '*' || symbol[0] === '?';
}

function isVariable(symbol: string): boolean {
  return /^\$\{[^*?$,}]/.test(symbol);
}

/** The word that a pattern matches and that has least in common with any other pattern. */
export function fillOf(pattern: string): string {
  if (!pattern.includes('$'))
    return pattern.replace(/[*?]/g, (wildcard) => (wildcard === RUN ? FRESH_RUN : FRESH_CHAR));
  const symbols = symbolsOf(pattern);
  if (!symbols.some(isWildcard)) return pattern;
  return symbols.map((symbol) => (symbol === RUN ? FRESH_RUN : symbol === ONE ? FRESH_CHAR : symbol)).join('');
}

export class Glob {
  readonly symbols: string[];
  private readonly folds: boolean;

  constructor(pattern: string, matching: Matching) {
    this.symbols = stopAtColons(symbolsOf(pattern), matching);
    this.folds = matching === 'ignore-case';
  }

  /** The positions that reading nothing reaches. */
  start(): number[] {
    return this.reach([], 0);
  }

  advance(positions: number[], given: string): number[] {
    const symbol = this.folds ? foldCase(given) : given;
    const next: number[] = [];
    for (const at of positions) {
      const expected = this.symbols[at];
      if (expected === undefined) continue;
      if (expected === RUN) {
        // Whatever an earlier position could still match, this star matches too.
        next.length = 0;
        this.reach(next, at);
      } else if (expected === FIELD_RUN) {
        if (symbol !== ':') this.reach(next, at);
      } else if (fits(expected, symbol)) this.reach(next, at + 1);
    }
    return next;
  }

  accepts(positions: number[]): boolean {
    return positions.at(-1) === this.symbols.length;
  }

  /** Whether it accepts whatever follows. */
  isSettled(positions: number[]): boolean {
    return this.symbols.at(-1) === RUN && this.accepts(positions);
  }

  /** The symbols that it names at these positions. */
  expected(positions: number[]): string[] {
    const named = positions.flatMap((at) => this.symbols[at] ?? []).filter((symbol) => !isWildcard(symbol));
    return this.folds ? named.flatMap((symbol) => [symbol, symbol.length > 1 ? symbol : symbol.toUpperCase()]) : named;
  }

  /** Keeps the positions in rising order. A star may be empty, so what follows it is reached too. */
  private reach(positions: number[], from: number): number[] {
    for (let at = from; ; at++) {
      if (at > (positions.at(-1) ?? -1)) positions.push(at);
      if (this.symbols[at]?.[0] !== '*') return positions;
    }
  }
}

function fits(expected: string, symbol: string): boolean {
  if (expected === symbol) return true;
  if (expected.length === 1 && expected !== ONE) return false;
  if (isWildcard(expected)) return !isVariable(symbol) && (expected === ONE || symbol !== ':');
  // A variable that has a value ignores its default.
  return isVariable(symbol) && expected.startsWith(`${symbol.slice(0, -1)}, '`);
}

function stopAtColons(symbols: string[], matching: Matching): string[] {
  if (matching === 'segment-end') {
    return symbols.map((symbol, at) => (symbol === RUN && (symbols[at + 1] ?? ':') !== ':' ? FIELD_RUN : symbol));
  }
  if (matching !== 'sixth-field' || symbols.length === 1) return symbols;
  let colons = 0;
  return symbols.map((symbol) => {
    if (symbol === ':') colons++;
    return colons < 5 && isWildcard(symbol) ? `${symbol}:` : symbol;
  });
}

/** The patterns of one list, indexed so that testing a word costs little even where there are thousands. */
export class PatternSet {
  readonly hasSingles: boolean;
  readonly hasVariables: boolean;
  /** Whether it matches nothing but its own patterns. */
  readonly isFinite: boolean;
  /** One word for each pattern. For a literal pattern it is the only one. */
  private readonly fills = new Set<string>();
  /** The patterns that match more, by the service that they name, or under '' if they name none. */
  private readonly open = new Map<string, string[]>();
  private readonly compiled = new Map<string, Glob>();

  constructor(
    readonly patterns: string[],
    readonly matching: Matching,
  ) {
    const others: string[] = [];
    for (const pattern of patterns) {
      const isPlain = isLiteral(pattern);
      this.fills.add(isPlain ? pattern : fillOf(pattern));
      if (isPlain && matching !== 'ignore-case') continue;
      others.push(pattern);
      const service = matching === 'ignore-case' ? '' : serviceOf(pattern);
      const bucket = this.open.get(service);
      if (bucket) bucket.push(pattern);
      else this.open.set(service, [pattern]);
    }
    this.hasSingles = others.some((pattern) => /(?<!\$\{)\?/.test(pattern));
    this.hasVariables = others.some((pattern) => pattern.includes('$') && symbolsOf(pattern).some(isVariable));
    this.isFinite = matching !== 'ignore-case' && others.every((pattern) => this.fills.has(pattern));
  }

  glob(pattern: string): Glob {
    let glob = this.compiled.get(pattern);
    if (!glob) this.compiled.set(pattern, (glob = new Glob(pattern, this.matching)));
    return glob;
  }

  matches(word: string, budget: Budget): boolean {
    if (this.fills.has(word)) return true;
    if (this.open.size === 0) return false;
    const service = serviceOf(word);
    const test = (patterns: string[] | undefined): boolean =>
      patterns !== undefined && patterns.some((pattern) => this.matchesPattern(pattern, word, budget));
    return test(this.open.get('')) || (service !== '' && test(this.open.get(service)));
  }

  private matchesPattern(pattern: string, word: string, budget: Budget): boolean {
    budget.spend(1);
    if (this.matching !== 'ignore-case') {
      const prefixLength = pattern.search(/[*?$]/);
      if (!word.startsWith(pattern.slice(0, prefixLength))) return false;
      if (this.matching === 'anywhere' && prefixLength === pattern.length - 1 && pattern.endsWith(RUN)) return true;
    }
    const glob = this.glob(pattern);
    let positions = glob.start();
    for (const symbol of symbolsOf(word)) {
      budget.spend(positions.length / 2);
      positions = glob.advance(positions, symbol);
      if (positions.length === 0) return false;
    }
    return glob.accepts(positions);
  }
}

function serviceOf(text: string): string {
  const end = text.search(/[:*?$]/);
  return text[end] === ':' ? text.slice(0, end) : '';
}
