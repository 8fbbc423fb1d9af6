import { decodeText } from '../decode';
import { Refusal } from '../refusal';
import { numberFrom } from './number';
import { scanJson, skipSpace, type Fault, type Outline, type Span } from './scan';
import type { Value } from './value';

const LINE_FEED = 10;

/** Valid JSON, whose members are decoded and parsed only when they are asked for. Numbers stay exact. */
export class JsonDocument {
  readonly #bytes: Uint8Array;
  readonly #outline: Outline;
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

  /** Parses anew on each call. */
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
    let exact = '';
    let copied = start;
    for (const number of this.#outline.numbers) {
      if (number.start < start || number.end > end) continue;
      const value = numberFrom(this.#text(number.start, number.end));
      if (typeof value === 'number') continue;
      exact += `${this.#text(copied, number.start)}"${value}"`;
      copied = number.end;
    }
    return JSON.parse(exact + this.#text(copied, end)) as Value;
  }

  #text(start: number, end: number): string {
    return decodeText(this.#bytes.subarray(start, end));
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
