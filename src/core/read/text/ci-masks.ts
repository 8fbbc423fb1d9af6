/** What CI services write in place of a secret. Two such strings that read alike may differ. */
import { Unparsable, type Cursor } from './lines';

export const MASK = '***';

const MASKED_BY_CI = /\*\*\*|\[MASKED\]/;

export function holdsCiMask(text: string): boolean {
  return MASKED_BY_CI.test(text);
}

const MEMBER_OF_MAP = /^(?:"[^"]*"|[^"=]+?) += |^[\w-]+ (?:"[^"]*" )?(?:\*\*\*|\{)/;

/**
 * Each line of a secret is masked by itself, so a secret that is pretty-printed JSON masks every bracket of a log.
 * Tells which bracket the mask at the end of the current line stands for, if the lines below are indented under it.
 */
export function maskedOpening(cursor: Cursor): '{' | '[' | undefined {
  const column = cursor.line?.column ?? 0;
  for (const line of cursor.following()) {
    if (line.column <= column)
      return line.column === column && !line.mark && line.text.startsWith('}') ? '{' : undefined;
    if (line.text.startsWith('#')) {
      if (/ unchanged (?:attribute|block)|At least one attribute/.test(line.text)) return '{';
    } else return MEMBER_OF_MAP.test(line.text.slice(0, 1000)) ? '{' : '[';
  }
  return undefined;
}

/** The masked strings on the marked lines of one block. */
export class CiMasks {
  readonly #marksByText = new Map<string, string>();
  readonly #marks = new Set<string>();

  /** Whether a difference may lie behind them: one mask gives way to another. */
  get mayHideDifference(): boolean {
    return this.#marks.has('~') || (this.#marks.has('+') && this.#marks.has('-'));
  }

  /** Throws for a string that is both removed and added, since parsed it would read as unchanged. */
  note(text: string, mark: string): void {
    if (!mark || !holdsCiMask(text)) return;
    this.#marks.add(mark);
    if (mark === '~') return;
    if ((this.#marksByText.get(text) ?? mark) !== mark) throw new Unparsable();
    this.#marksByText.set(text, mark);
  }
}
