import { MIN_COPY_LENGTH } from '../value-forms';
import type { Span } from '../types';

/** A longer string is cut into pieces, which bounds the work at any one position of a text. */
const MAX_PIECE = 256;

/** Each step shifts four of the hash's 32 bits out, so it depends on exactly the last eight characters. Ignores case. */
function roll(hash: number, code: number): number {
  return (hash << 4) ^ Math.imul(code | 32, 0x2c1b3c6d);
}

/** A place in the filter, which turns nearly all positions away before the map is asked. */
function slotOf(hash: number): number {
  return Math.imul(hash, 0x9e3779b1) >>> 14;
}

/** Finds any number of strings, of at least `MIN_COPY_LENGTH` characters, in one pass over a text. */
export class StringSearch<Kind> {
  private readonly filter = new Uint8Array(2 ** 18);
  private readonly lengthsByStart = new Map<number, number[]>();
  private readonly kinds = new Map<string, Kind>();

  add(wanted: string, kind: Kind): void {
    if (wanted.length < MIN_COPY_LENGTH) return;
    for (let at = 0; at + MAX_PIECE < wanted.length; at += MAX_PIECE)
      this.addPiece(wanted.slice(at, at + MAX_PIECE), kind);
    this.addPiece(wanted.slice(-MAX_PIECE), kind);
  }

  /** Nothing if none is found, which spares most texts an array. */
  find(text: string): (Span & { kind: Kind })[] | undefined {
    const { filter } = this;
    let found: (Span & { kind: Kind })[] | undefined;
    let hash = 0;
    for (let at = 0; at < text.length; at++) {
      hash = roll(hash, text.charCodeAt(at));
      if (!filter[slotOf(hash)] || at < MIN_COPY_LENGTH - 1) continue;
      const start = at + 1 - MIN_COPY_LENGTH;
      for (const length of this.lengthsByStart.get(hash) ?? []) {
        const end = start + length;
        const kind = end <= text.length ? this.kinds.get(text.slice(start, end).toLowerCase()) : undefined;
        if (kind !== undefined) (found ??= []).push({ start, end, kind });
      }
    }
    return found;
  }

  private addPiece(piece: string, kind: Kind): void {
    let hash = 0;
    for (let at = 0; at < MIN_COPY_LENGTH; at++) hash = roll(hash, piece.charCodeAt(at));
    this.filter[slotOf(hash)] = 1;
    this.kinds.set(piece.toLowerCase(), kind);
    const lengths = this.lengthsByStart.get(hash);
    if (!lengths) this.lengthsByStart.set(hash, [piece.length]);
    else if (!lengths.includes(piece.length)) lengths.push(piece.length);
  }
}
