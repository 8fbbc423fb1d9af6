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

const MARK = /^(?:[-+.]\/[-+.]|<=|[-+~!.])\s+/;

export function splitLine(raw: string): Line {
  const content = raw.trimStart();
  const marked = MARK.exec(content)?.[0] ?? '';
  const mark = marked.trimEnd();
  return {
    mark: mark === '!' ? '~' : mark,
    text: content.slice(marked.length).trimEnd(),
    column: raw.length - content.length + marked.length,
  };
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
    const { raw } = this;
    return raw === undefined ? undefined : (this.#line ??= splitLine(raw));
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
