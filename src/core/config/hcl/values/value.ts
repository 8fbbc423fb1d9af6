/** Values as Terraform has them: typed, perhaps unknown, and marked with where they came from. */
import { remember } from '../../../base/collections';
import { UNKNOWN } from '../../../base/json/placeholder';
import { joinMarks, type Marks } from './marks';
import { Exact, isWorkable } from './number';

export type Type =
  | { kind: 'any' }
  | { kind: 'string' }
  | { kind: 'number' }
  | { kind: 'bool' }
  | { kind: 'list' | 'set' | 'map'; element: Type }
  | { kind: 'tuple'; elements: Type[] }
  /** `optional` gives the default of each attribute that may be left out. */
  | { kind: 'object'; attributes: Map<string, Type>; optional?: Map<string, HclValue> };

export const ANY: Type = { kind: 'any' };
export const STRING: Type = { kind: 'string' };
export const NUMBER: Type = { kind: 'number' };
export const BOOL: Type = { kind: 'bool' };

/** Less than a map, so that a resource or a module can compute each entry when it is asked for. */
export interface Entries {
  get(key: string): HclValue | undefined;
  keys(): Iterable<string>;
}

interface Marked {
  marks?: Marks;
}

export interface Unknown extends Marked {
  kind: 'unknown';
  type: Type;
  /** What stopped it, as a clause. It names addresses and functions, and never quotes a value. */
  obstacle: string;
  /** For a string: its text, with `UNKNOWN` for each part that is missing. */
  parts?: string;
}

/** `isTypeGuessed`: a plan's values do not tell a list from a tuple, or a map from an object. */
export interface Sequence extends Marked {
  kind: 'list' | 'set' | 'tuple';
  items: HclValue[];
  element?: Type;
  isTypeGuessed?: true;
}

export interface Mapping extends Marked {
  kind: 'map' | 'object';
  entries: Entries;
  element?: Type;
  /** A nested block, which lacks the arguments that it does not set. */
  isBlock?: true;
  isTypeGuessed?: true;
}

export type HclValue =
  | Unknown
  | Sequence
  | Mapping
  | (Marked & { kind: 'null'; type: Type })
  | (Marked & { kind: 'string'; value: string })
  | (Marked & { kind: 'number'; value: Exact })
  | (Marked & { kind: 'bool'; value: boolean });

/** Terraform would fail here too, so `try` and `can` catch it. The marks are those of what made it fail. */
export class EvaluationError {
  readonly reason: string;
  readonly marks: Marks | undefined;

  constructor(reason: string, marks?: Marks) {
    this.reason = reason;
    this.marks = marks;
  }
}

export function fail(reason: string, marks?: Marks): never {
  throw new EvaluationError(reason, marks);
}

export const NULL: HclValue = { kind: 'null', type: ANY };

/** Terraform keeps all text in Unicode's composed form. */
export function string(value: string): HclValue {
  return { kind: 'string', value: /[\u0300-\uffff]/.test(value) ? value.normalize() : value };
}

export function number(value: Exact | number): HclValue {
  const exact = typeof value === 'number' ? new Exact(value) : value;
  return isWorkable(exact) ? { kind: 'number', value: exact } : unknown('a number in it is too large', NUMBER);
}

export function bool(value: boolean): HclValue {
  return { kind: 'bool', value };
}

export function unknown(obstacle: string, type: Type = ANY): Unknown {
  return { kind: 'unknown', type, obstacle };
}

/** The result of an operation that an unknown operand stopped. */
export function stoppedBy({ obstacle, marks }: Unknown, type: Type = ANY): Unknown {
  return { kind: 'unknown', type, obstacle, marks };
}

export function tuple(items: HclValue[]): Sequence {
  return { kind: 'tuple', items };
}

export function list(items: HclValue[], element: Type): Sequence {
  return { kind: 'list', items, element };
}

export function object(entries: Iterable<readonly [string, HclValue]>): Mapping {
  return { kind: 'object', entries: new Map(entries) };
}

export function lazyObject(keys: Iterable<string>, compute: (key: string) => HclValue): Mapping {
  const names = new Set(keys);
  const values = new Map<string, HclValue>();
  const get = (key: string): HclValue | undefined =>
    names.has(key) ? remember(values, key, () => compute(key)) : undefined;
  return { kind: 'object', entries: { get, keys: () => names } };
}

export function isSequence(value: HclValue): value is Sequence {
  return 'items' in value;
}

export function isMapping(value: HclValue): value is Mapping {
  return 'entries' in value;
}

/** By code point, as Go compares UTF-8. JavaScript's own order puts emoji before the end of the basic plane. */
export function compareText(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}

export function keysOf({ entries }: Mapping): string[] {
  return [...entries.keys()].sort(compareText);
}

export function entriesOf(mapping: Mapping): [string, HclValue][] {
  return keysOf(mapping).map((key) => [key, mapping.entries.get(key) as HclValue]);
}

export function marked<T extends HclValue>(value: T, ...added: (Marks | undefined)[]): T {
  if (added.every((marks) => marks === undefined || marks === value.marks)) return value;
  return withMarks(value, joinMarks([...added, value.marks]));
}

export function withMarks<T extends HclValue>(value: T, marks: Marks | undefined): T {
  // V8 copies an object many times slower when the copy gains a key, and most values are strings.
  return value.kind === 'string'
    ? ({ kind: 'string', value: value.value, marks } as T)
    : Object.assign({}, value, { marks });
}

/** A string's text, or as much of it as is known. */
export function knownText(value: HclValue): string {
  return value.kind === 'string' ? value.value : (value.kind === 'unknown' && value.parts) || UNKNOWN;
}

/** A value taken whole. */
export interface Summary {
  marks: Marks | undefined;
  firstUnknown: Unknown | undefined;
  /** In steps of the budget. */
  size: number;
}

export const CHARACTERS_PER_STEP = 64;

/** Remembering a summary costs more than making one of up to this size anew. */
const SMALL_SIZE = 12;

const summaries = new WeakMap<object, Summary>();

export function summaryOf(value: HclValue): Summary {
  if (!isSequence(value) && !isMapping(value)) {
    const firstUnknown = value.kind === 'unknown' ? value : undefined;
    return { marks: value.marks, firstUnknown, size: 1 + knownText(value).length / CHARACTERS_PER_STEP };
  }
  const contents = isSequence(value) ? value.items : value.entries;
  let inner = summaries.get(contents);
  if (!inner) {
    inner = { marks: undefined, firstUnknown: undefined, size: 1 };
    const marks: Marks[] = [];
    for (const member of isSequence(value)
      ? value.items
      : Array.from(value.entries.keys(), (key) => value.entries.get(key) as HclValue)) {
      const summary = summaryOf(member);
      if (summary.marks) marks.push(summary.marks);
      inner.firstUnknown ??= summary.firstUnknown;
      inner.size += summary.size;
    }
    inner.marks = joinMarks(marks);
    if (inner.size > SMALL_SIZE) summaries.set(contents, inner);
  }
  return value.marks ? { ...inner, marks: joinMarks([value.marks, inner.marks]) } : inner;
}
