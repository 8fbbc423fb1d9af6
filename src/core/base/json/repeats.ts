/**
 * Recognises an object that the bytes have held before, without finding its end first: no JSON object is the start of
 * another, so bytes that begin with a known object hold exactly that one.
 */
import type { Span } from './scan';

/** The first occurrence of an object. */
export interface Original extends Span {
  /** How many levels it nests. */
  depth: number;
  /** The objects that first differ from this one at some offset, by that offset and their byte there. */
  variants: Map<number, Original> | undefined;
}

export class Repeats {
  readonly #bytes: Uint8Array;
  readonly #words: DataView;
  #first: Original | undefined;
  /** Where the last search ended in vain. */
  #nearest: Original | undefined;
  #difference = 0;

  constructor(bytes: Uint8Array, words: DataView) {
    this.#bytes = bytes;
    this.#words = words;
  }

  /** Each byte is compared once, however many objects are known: a variant has all before its difference in common. */
  originalOf(start: number): Original | undefined {
    const bytes = this.#bytes;
    const words = this.#words;
    let offset = 0;
    for (let known = this.#first; known; known = known.variants?.get(this.#difference)) {
      const from = known.start;
      const length = known.end - from;
      const limit = Math.min(length, bytes.length - start);
      // Doubles compare eight bytes at once. Only the two zeros are equal in other bytes, and JSON has no zero byte.
      while (offset + 8 <= limit && words.getFloat64(from + offset, true) === words.getFloat64(start + offset, true))
        offset += 8;
      while (offset < limit && bytes[from + offset] === bytes[start + offset]) offset++;
      if (offset === length) return known;
      this.#nearest = known;
      this.#difference = offset * 256 + (bytes[start + offset] ?? 0);
    }
    return undefined;
  }

  /** Adds the object that the last search did not find, now that its end is known. */
  add(start: number, end: number, depth: number): Original {
    const original = { start, end, depth, variants: undefined };
    if (this.#nearest) (this.#nearest.variants ??= new Map()).set(this.#difference, original);
    else this.#first = original;
    return original;
  }
}
