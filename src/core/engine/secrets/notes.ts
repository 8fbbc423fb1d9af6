/** A reviewer may paste a revealed value into a note. Notes are written after redaction, so they are checked apart. */
import { childrenOf, type DiffNode } from '../../model/diff-tree';
import { Finder } from './find/finder';
import { MASK } from './masks';
import { textOf } from './redact/nodes';
import type { Secrets } from './types';
import { looksGenerated } from './value-forms';

const MIN_REVEALED_LENGTH = 4;
/** Lower than for a plan's values: a note that is masked by mistake can be sent as it is. */
const MIN_GENERATED_LENGTH = 12;
/** A word without the punctuation of the sentence around it. */
const WORD = /^([("'`]*)(.*?)([)"'`.,;:!?]{0,5})$/;

export class NoteRedactor {
  readonly #secrets: Pick<Secrets, 'scrub'>;
  readonly #revealed = new Set<string>();

  /** A reopened review has no `secrets`. Then only what has a credential's name or shape is found. */
  constructor(secrets: Pick<Secrets, 'scrub'> | undefined) {
    this.#secrets = secrets ?? new Finder();
  }

  /** Copies of a short or ordinary secret are not searched for in a plan. One that was revealed is, in notes. */
  addRevealed(node: DiffNode): void {
    if (node.kind === 'value' && textOf(node).length >= MIN_REVEALED_LENGTH) this.#revealed.add(textOf(node));
    for (const child of childrenOf(node)) this.addRevealed(child);
  }

  redact(note: string): string {
    let text = this.#secrets.scrub(note);
    for (const value of this.#revealed) if (text.includes(value)) text = maskWholeWords(text, value);
    return text.replace(/\S+/g, (word) => {
      const [, before, bare = '', after] = WORD.exec(word) ?? [];
      return !bare.includes('["') && looksGenerated(bare, MIN_GENERATED_LENGTH)
        ? `${before}${MASK.same}${after}`
        : word;
    });
  }
}

function maskWholeWords(text: string, value: string): string {
  return text.replaceAll(value, (found, at: number) =>
    /\w/.test(text.charAt(at - 1) + text.charAt(at + found.length)) ? found : MASK.same,
  );
}
