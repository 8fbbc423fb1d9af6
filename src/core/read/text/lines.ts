/** One line of plan text, taken apart. */
export interface Line {
  /** `+`, `-`, `~`, `-/+` and the like; empty if there is none. */
  mark: string;
  /** What follows the mark, trimmed. */
  text: string;
  /** Where that text begins. Tools that move marks to the margin for a Markdown diff leave it in place. */
  column: number;
}

/** Raised inside a block that does not follow Terraform's layout. The block is then shown as text. */
export class Unparsable extends Error {}

const LONG_MARK = /(?:[-+.]\/[-+.]|<=|!~)(?=\s)/y;

export function splitLine(raw: string): Line {
  const start = skipBlanks(raw, 0);
  const written = markAt(raw, start);
  // Bots write `!` or `!~` for `~`, since Markdown colours lines that begin with `!`.
  const mark = written.startsWith('!') ? '~' : written;
  const column = mark ? skipBlanks(raw, start + written.length) : start;
  const text = raw.slice(column).trimEnd();
  // Terraform escapes a no-break space outside a heredoc, so a bare one is a space that a web page changed.
  return { mark, text: text.includes('\u00a0') ? text.replaceAll('\u00a0', ' ') : text, column };
}

function markAt(raw: string, start: number): string {
  const char = raw[start];
  if (char !== '+' && char !== '-' && char !== '~' && char !== '!' && char !== '.' && char !== '<') return '';
  if (char !== '<' && skipBlanks(raw, start + 1) > start + 1) return char;
  LONG_MARK.lastIndex = start;
  return LONG_MARK.exec(raw)?.[0] ?? '';
}

function skipBlanks(raw: string, start: number): number {
  let at = start;
  for (; at < raw.length; at++) {
    const code = raw.charCodeAt(at);
    if (code !== 0x20 && code !== 0x09 && code !== 0xa0) break;
  }
  return at;
}

/** Only ever moves forward, which keeps reading linear whatever the text holds. */
export class Cursor {
  readonly #lines: string[];
  #position = 0;
  #line: Line | undefined;

  constructor(lines: string[]) {
    this.#lines = lines;
  }

  get position(): number {
    return this.#position;
  }

  get raw(): string | undefined {
    return this.#lines[this.#position];
  }

  /** The current line, or `undefined` at the end. */
  get line(): Line | undefined {
    if (this.#line) return this.#line;
    const { raw } = this;
    return raw === undefined ? undefined : (this.#line = splitLine(raw));
  }

  /** The lines after the current one that are not blank. */
  *following(): Generator<Line> {
    for (let at = this.#position + 1; at < this.#lines.length; at++) {
      const line = splitLine(this.#lines[at] as string);
      if (line.text) yield line;
    }
  }

  advance(): void {
    this.#position++;
    this.#line = undefined;
  }

  /** The text from an earlier position up to the current line. */
  since(position: number): string {
    return this.#lines
      .slice(position, this.#position)
      .map((line) => line.trimEnd())
      .join('\n')
      .trimEnd();
  }
}
