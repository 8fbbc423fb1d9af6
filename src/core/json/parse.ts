import { Refusal } from '../refusal';
import { numberFrom } from './number';
import { scanJson, skipSpace, type Fault, type Outline, type Span } from './scan';
import type { Value } from './value';

/** Valid JSON, whose members are parsed only when they are asked for. Numbers stay exact. */
export class JsonDocument {
  readonly #text: string;
  readonly #outline: Outline;

  constructor(text: string, outline: Outline) {
    this.#text = text;
    this.#outline = outline;
  }

  /** Where in its text the document ends. */
  get end(): number {
    return this.#outline.end;
  }

  get depth(): number {
    return this.#outline.depth;
  }

  keys(): string[] {
    return [...this.#outline.members.keys()];
  }

  has(key: string): boolean {
    return this.#outline.members.has(key);
  }

  mentions(words: string): boolean {
    return this.#text.slice(this.#outline.start, this.end).includes(words);
  }

  /** Parses anew on each call. */
  member(key: string): Value | undefined {
    const span = this.#outline.members.get(key);
    return span && this.#parse(span);
  }

  whole(): Value {
    return this.#parse(this.#outline);
  }

  #parse({ start, end }: Span): Value {
    let exact = '';
    let copied = start;
    for (const number of this.#outline.numbers) {
      if (number.start < start || number.end > end) continue;
      exact += this.#text.slice(copied, number.start);
      exact += JSON.stringify(numberFrom(this.#text.slice(number.start, number.end)));
      copied = number.end;
    }
    return JSON.parse(exact + this.#text.slice(copied, end)) as Value;
  }
}

/** The document that begins at `start`, whatever follows it. */
export function openJson(text: string, start = 0): JsonDocument | Fault {
  const outline = scanJson(text, start);
  return 'faultAt' in outline ? outline : new JsonDocument(text, outline);
}

/** Parses a text that is one JSON value and nothing else. */
export function parseJson(text: string): Value {
  const opened = openJson(text);
  if ('faultAt' in opened) throw faultyJson(text, opened);
  const rest = skipSpace(text, opened.end);
  if (rest < text.length) throw faultyJson(text, { faultAt: rest });
  return opened.whole();
}

/** What is left of a token that the end of the text, or of its last line, cuts in two. */
const CUT_TOKEN = /^(?:t(?:ru?)?|f(?:a(?:ls?)?)?|n(?:ul?)?|-|\.|[eE][-+]?|\\(?:u[\da-fA-F]{0,3})?)?$/;

export function faultyJson(text: string, { faultAt }: Fault): Refusal {
  let line = 1;
  let lineStart = 0;
  for (let at = text.indexOf('\n'); at >= 0 && at < faultAt; at = text.indexOf('\n', lineStart)) {
    line++;
    lineStart = at + 1;
  }
  const position = `line ${line}, column ${faultAt - lineStart + 1}`;
  return new Refusal(
    CUT_TOKEN.test(text.slice(faultAt).trimEnd())
      ? `The JSON is cut off at ${position}. Copy or download the whole file again.`
      : `The JSON is corrupt at ${position}. Write it again straight to a file, as in \`terraform show -json tfplan > plan.json\`: ` +
          'a terminal or a log may wrap, shorten or mask long lines.',
  );
}
