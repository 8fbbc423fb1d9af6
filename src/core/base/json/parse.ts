import { remember } from '../collections';
import { decodeText } from '../decode';
import { Refusal } from '../refusal';
import { numberFrom } from './number';
import { parsedApart, parsedApartIndex } from './placeholder';
import type { Original } from './repeats';
import { scanJson, skipSpace, type Fault, type Outline, type Span } from './scan';
import { isMap, type Value } from './value';

const LINE_FEED = 10;

/**
 * Valid JSON, whose members are decoded and parsed only when they are asked for. Numbers stay exact. An object that the
 * document repeats is parsed once and shared, so parsed values must never be changed.
 */
export class JsonDocument {
  readonly #bytes: Uint8Array;
  readonly #outline: Outline;
  #parsed: Map<Original, Value> | undefined;
  #spansByKey: Map<string, Span> | undefined;

  constructor(bytes: Uint8Array, outline: Outline) {
    this.#bytes = bytes;
    this.#outline = outline;
  }

  /** Where in its bytes the document ends. */
  get end(): number {
    return this.#outline.end;
  }

  get depth(): number {
    return this.#outline.depth;
  }

  keys(): string[] {
    return [...this.#members.keys()];
  }

  has(key: string): boolean {
    return this.#members.has(key);
  }

  member(key: string): Value | undefined {
    const span = this.#members.get(key);
    return span && this.#parse(span);
  }

  whole(): Value {
    return this.#parse(this.#outline);
  }

  /** The document's first characters. */
  head(length: number): string {
    const { start, end } = this.#outline;
    return this.#text(start, Math.min(end, start + length));
  }

  get #members(): Map<string, Span> {
    return (this.#spansByKey ??= new Map(
      this.#outline.members.map(({ key, value }) => [JSON.parse(this.#text(key.start, key.end)) as string, value]),
    ));
  }

  #parse({ start, end }: Span): Value {
    const { starts, originals } = this.#outline.repeatable;
    const startOf = (index: number): number => starts[index] as number;
    const [first, last] = [firstFrom(start, starts.length, startOf), firstFrom(end, starts.length, startOf)];
    if (first === last) return this.#parsePlainly({ start, end });
    const parsed = (this.#parsed ??= new Map());
    const shared: Value[] = [];
    let around = '';
    let copied = start;
    for (let index = first; index < last; index++) {
      const original = originals[index] as Original;
      around += `${this.#exactText(copied, startOf(index))}"${parsedApart(shared.length)}"`;
      shared.push(remember(parsed, original, () => this.#parsePlainly(original)));
      copied = startOf(index) + original.end - original.start;
    }
    const whole = JSON.parse(around + this.#exactText(copied, end)) as Value;
    putBack(whole, shared);
    return whole;
  }

  #parsePlainly({ start, end }: Span): Value {
    return JSON.parse(this.#exactText(start, end)) as Value;
  }

  /** With a placeholder for each number that a double would round or respell. */
  #exactText(start: number, end: number): string {
    let exact = '';
    let copied = start;
    for (const number of spansWithin(this.#outline.numbers, start, end)) {
      const value = numberFrom(this.#text(number.start, number.end));
      if (typeof value === 'number') continue;
      exact += `${this.#text(copied, number.start)}"${value}"`;
      copied = number.end;
    }
    return exact + this.#text(copied, end);
  }

  #text(start: number, end: number): string {
    return decodeText(this.#bytes.subarray(start, end));
  }
}

/** Of spans that are in order and apart from each other. */
function spansWithin(spans: Span[], start: number, end: number): Span[] {
  if (spans.length === 0) return spans;
  const startOf = (index: number): number => (spans[index] as Span).start;
  return spans.slice(firstFrom(start, spans.length, startOf), firstFrom(end, spans.length, startOf));
}

/** The index of the first of `count` ascending starts that is not before the position. */
function firstFrom(position: number, count: number, startOf: (index: number) => number): number {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (startOf(middle) < position) low = middle + 1;
    else high = middle;
  }
  return low;
}

function putBack(value: Value, shared: Value[]): void {
  if (Array.isArray(value)) for (const item of value) putBack(item, shared);
  else if (isMap(value)) {
    for (const key in value) {
      const item = value[key] as Value;
      const index = typeof item === 'string' ? parsedApartIndex(item) : undefined;
      if (index !== undefined) value[key] = shared[index] as Value;
      else if (typeof item === 'object') putBack(item, shared);
    }
  }
}

/** The document in UTF-8 that begins at `start`, whatever follows it. */
export function openJsonAt(bytes: Uint8Array, start: number): JsonDocument | Fault {
  const outline = scanJson(bytes, start);
  return 'faultAt' in outline ? outline : new JsonDocument(bytes, outline);
}

export function faultyJson(bytes: Uint8Array, { faultAt }: Fault): Refusal {
  let line = 1;
  let lineStart = 0;
  for (let at = bytes.indexOf(LINE_FEED); at >= 0 && at < faultAt; at = bytes.indexOf(LINE_FEED, lineStart)) {
    line++;
    lineStart = at + 1;
  }
  const position = `line ${line}, column ${decodeText(bytes.subarray(lineStart, faultAt)).length + 1}`;
  const isAtEnd = skipSpace(bytes, faultAt) === bytes.length;
  const isInLastEscape = /^u[\da-f]{0,3}\s*$/i.test(decodeText(bytes.subarray(faultAt, faultAt + 8)));
  return new Refusal(
    isAtEnd || isInLastEscape
      ? `The JSON is cut off at ${position}. Copy or download the whole file again.`
      : `The JSON is corrupt at ${position}. A terminal or a log may wrap, shorten or mask long lines: ` +
          'write it straight to a file, as in `terraform show -json tfplan > plan.json`.',
  );
}
