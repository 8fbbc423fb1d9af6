/** What CI services write in place of a secret. Two such strings that read alike may differ. */
import { Unparsable } from './lines';

const MASKED_BY_CI = /\*\*\*|\[MASKED\]/;

export function holdsCiMask(text: string): boolean {
  return MASKED_BY_CI.test(text);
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
