/** One format of line prefix, generalized from samples: any number may stand for a number, any name for a name. */
import type { PrefixSample } from './prefix-samples';

/**
 * A `word` or a `level` must be one that a sample had, or else any sentence could pass for a prefix. The other fields
 * are set off by their form, and may hold anything: a `name` by brackets, quotes or a tab, a `numbered` one by `#`.
 */
type Field = 'word' | 'level' | 'name' | 'numbered' | 'step';

export interface Token {
  text: string;
  pattern: string;
  field?: Field;
  /** What the field holds. */
  value?: string;
}

export interface Prefixed {
  content: string;
  /** The unit, job or service that wrote the line. Empty if the prefix names none. */
  name: string;
  /** The step of a job, if the prefix names one. */
  step?: string;
  /** A `+` in place of the blank after a time says that the line before goes on. */
  continues: boolean;
}

const BLANK = String.raw`[ \t\u00a0\ufeff]`;
const LEVEL = /^(?:trace|debug|info|notice|warn|warning|erro|error|fatal|stdout|stderr)$/i;
const ERROR_LEVEL = /^(?:err|fatal)/i;
const CALENDAR =
  /(?:(?:Mon|Tues?|Wed(?:nes)?|Thu(?:rs)?|Fri|Sat(?:ur)?|Sun)(?:day)?|Jan|Feb|Mar|Apr|May|June?|July?|Aug|Sept?|Oct|Nov|Dec|[AP]M)(?![\p{L}_/])/uy;
const WORD = /[\p{L}_][\p{L}\w./@\\-]{0,200}(?![\p{L}\w./@\\-])/uy;
const NUMBERED = /(?:\p{L}{1,20} )?#\d{1,9}/uy;
const TIME = /\d{1,4}(?::\d\d){1,3}(?:[.,]\d{1,9})?/y;
const DURATION = /(?:\d{1,9}(?:\.\d{1,9})?(?:[mµn]s|[hms])){1,3}(?!\p{L})/uy;
const HEXADECIMAL_ID = /[\da-f]{8,64}(?:-[\da-f]{4,12}){0,4}(?![\p{L}\w])/uy;
const NUMBER = /\d{1,20}(?:\.\d{1,9})?/y;
/** The `T` and the `Z` of a time. */
const NUMBERS_SUFFIX = /(?<=\d)\p{L}{1,2}(?!\p{L})/uy;
const BLANKS = new RegExp(`${BLANK}{1,200}`, 'y');
/** Twelve digits are an account's number; other numbers in brackets count or tell the time. */
const BRACKETED = /\[(?![\s+]*\d[\d\s.,/+hms-]*\](?<!\[\d{12}\]))(?![^\]]{0,40}\d:\d\d)([^\]]{1,500})\]/y;
const QUOTED = /"([^"]{1,200})"/y;
const BEFORE_TAB = /(?<=^|\t)(?![^\t]{0,300}\d:\d\d)([^\s\d[][^\t]{0,300})(?=\t)/y;

const TOKENS: [pattern: RegExp, field?: Field][] = [
  [BEFORE_TAB, 'name'],
  [BRACKETED, 'name'],
  [QUOTED, 'name'],
  [NUMBERED, 'numbered'],
  [BLANKS],
  [TIME],
  [DURATION],
  [HEXADECIMAL_ID],
  [NUMBER],
  [NUMBERS_SUFFIX],
  [CALENDAR],
  [WORD, 'word'],
];

export function tokensOf(prefix: string): Token[] {
  const tokens: Token[] = [];
  for (let at = /^[\s\ufeff]*/.exec(prefix)?.[0].length ?? 0; at < prefix.length;) {
    const token = tokenAt(prefix, at);
    tokens.push(token);
    at += token.text.length;
  }
  return tokens;
}

function tokenAt(prefix: string, at: number): Token {
  for (const [pattern, field] of TOKENS) {
    pattern.lastIndex = at;
    const [text, inner] = pattern.exec(prefix) ?? [];
    if (!text || (pattern === BRACKETED && LEVEL.test(inner?.trim() ?? ''))) continue;
    if (!field) return { text, pattern: pattern.source };
    const isLevel = field === 'word' && LEVEL.test(text);
    return {
      text,
      pattern: inner ? pattern.source : `(${pattern.source})`,
      field: isLevel ? 'level' : pattern === BEFORE_TAB && at > 0 ? 'step' : field,
      value: inner ?? text,
    };
  }
  const text = String.fromCodePoint(prefix.codePointAt(at) ?? 0);
  return { text, pattern: text.replace(/[$()*+./?[\\\]^{|}]/, '\\$&') };
}

/** The starts of a prefix that end in a time. Where a tool runs inside a CI job, the job's own lines have only those. */
export function outerPrefixes(tokens: Token[]): Token[][] {
  const isInner = ({ field }: Token, at: number): boolean => !!field && at > 0 && field !== 'step';
  const end = tokens.findIndex(isInner);
  return tokens
    .slice(0, Math.max(end, 0))
    .flatMap(({ pattern }, at) => (pattern === BLANKS.source ? [tokens.slice(0, at)] : []))
    .filter(holdsTime);
}

function holdsTime(tokens: Token[]): boolean {
  return tokens.some(({ pattern }) => pattern === TIME.source);
}

export function formatKey(tokens: Token[]): string {
  return tokens.map(({ pattern }) => pattern).join('');
}

export class PrefixFormat {
  readonly length: number;
  readonly #tokens: Token[];
  readonly #fields: Field[];
  readonly #namesStep: boolean;
  readonly #knownWords = new Set<string>();
  readonly #varying = new Set<number>();
  #firstValues: string[] | undefined;
  #nameFields: number[] = [];
  #gap = Infinity;
  #isPadded = false;
  /** Its fields differ from line to line of one plan, so they name no unit. */
  #differsByLine = false;
  #pattern = /(?!)/y;

  constructor(tokens: Token[]) {
    this.length = tokens.length;
    this.#tokens = tokens;
    this.#fields = tokens.flatMap(({ field }) => field ?? []);
    this.#namesStep = this.#fields.includes('step') || tokens.some(({ value = '' }) => /^step\b/i.test(value));
  }

  add(tokens: Token[], { text, repeats, opensBlocks, isBeforeErrorsOnly }: PrefixSample, gap: number): void {
    const values = tokens.flatMap(({ value }) => value ?? []);
    this.#knownWords.add(this.#wordsOf(values));
    if (repeats && !isBeforeErrorsOnly) {
      const first = (this.#firstValues ??= values);
      values.forEach((value, at) => value !== first[at] && this.#varying.add(at));
    }
    this.#differsByLine ||= opensBlocks && !repeats;
    this.#nameFields = this.#differsByLine && !this.#firstValues ? [] : this.#chooseNameFields();

    const isPadded = /^(?:\s|\d+\D{0,3}$)/.test(text);
    if (gap >= this.#gap && isPadded <= this.#isPadded) return;
    this.#gap = Math.min(this.#gap, gap);
    this.#isPadded ||= isPadded;
    const start = this.#isPadded ? `${BLANK}{0,8}` : '\ufeff?';
    const end = `(?:${BLANK}{1,${this.#gap}}|(?=\\r?$)${holdsTime(this.#tokens) ? '|\\+' : ''})`;
    this.#pattern = new RegExp(start + formatKey(this.#tokens) + (this.#gap ? end : ''), 'uy');
  }

  split(line: string): Prefixed | undefined {
    this.#pattern.lastIndex = 0;
    const match = this.#pattern.exec(line);
    if (!match) return undefined;
    const content = line.slice(match[0].length);
    const continues = this.#gap > 0 && match[0].endsWith('+');
    if (!this.#fields.length) return { content, name: '', continues };

    const values = match.slice(1);
    if (!this.#knownWords.has(this.#wordsOf(values))) return undefined;
    const name = this.#nameFields.map((at) => values[at]).join(' ');
    if (LEVEL.test(name) && this.#tokens[0]?.pattern !== BEFORE_TAB.source) return undefined;
    const step = this.#namesStep ? (values[this.#fields.indexOf('step')] ?? name) : undefined;
    return { content, name, step, continues };
  }

  /** Any level may stand for another, but a line at the level of an error keeps its prefix, which tells of it. */
  #wordsOf(values: string[]): string {
    let words = '';
    for (const [at, field] of this.#fields.entries()) {
      const value = values[at] as string;
      if (field === 'word' || (field === 'level' && (ERROR_LEVEL.test(value) || !LEVEL.test(value))))
        words += `${value} `;
    }
    return words;
  }

  /** The fields that differ between samples, or else the last name. */
  #chooseNameFields(): number[] {
    const kind: Field = this.#fields.includes('name') ? 'name' : 'numbered';
    const varying = [...this.#varying].filter((at) => this.#fields[at] === kind || this.#fields[at] === 'word');
    const last = this.#fields.lastIndexOf(kind);
    return varying.length ? varying.sort((a, b) => a - b) : last < 0 ? [] : [last];
  }
}
