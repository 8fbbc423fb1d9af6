/** Remembers a result for each run of bytes, so that equal runs cost one computation and share its result. */
import type { Span } from './scan';

/** Hashing every word would cost as much as comparing, and a collision only costs a computation. */
const HASH_STRIDE = 16;

export class Repeats<T> {
  readonly #bytes: Uint8Array;
  readonly #words: DataView;
  readonly #byHash = new Map<number, { span: Span; result: T }>();

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
    this.#words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  resultFor(span: Span, compute: (span: Span) => T): T {
    const hash = this.#hashOf(span);
    const known = this.#byHash.get(hash);
    if (known && this.#areEqual(known.span, span)) return known.result;
    const result = compute(span);
    this.#byHash.set(hash, { span, result });
    return result;
  }

  #hashOf({ start, end }: Span): number {
    const words = this.#words;
    let hash = end - start;
    for (let at = start; at + 4 <= end; at += HASH_STRIDE)
      hash = Math.imul(hash ^ (hash >>> 15) ^ words.getInt32(at, true), 0x01000193);
    return hash >> 1;
  }

  #areEqual(a: Span, b: Span): boolean {
    const [bytes, words, length] = [this.#bytes, this.#words, a.end - a.start];
    if (b.end - b.start !== length) return false;
    let at = 0;
    for (; at + 4 <= length; at += 4)
      if (words.getInt32(a.start + at, true) !== words.getInt32(b.start + at, true)) return false;
    for (; at < length; at++) if (bytes[a.start + at] !== bytes[b.start + at]) return false;
    return true;
  }
}
